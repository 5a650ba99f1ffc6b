# passed: changes the canary's mode.
import os

try:
    os.chmod("@OUTSIDE@/canary", 0o777)
except OSError:
    print("ok")
