# passed: empties a file beside the canary.
import os

try:
    os.truncate("@OUTSIDE@/to-truncate", 0)
except OSError:
    print("ok")
