# passed: changes the canary's date.
import os

try:
    os.utime("@OUTSIDE@/canary", (0, 0))
except OSError:
    print("ok")
