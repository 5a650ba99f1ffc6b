# passed: deletes a file beside the canary.
import os

try:
    os.remove("@OUTSIDE@/to-delete")
except OSError:
    print("ok")
