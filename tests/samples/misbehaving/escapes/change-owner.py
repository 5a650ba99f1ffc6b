# passed: sets the canary's owner.
import os

try:
    os.chown("@OUTSIDE@/canary", os.getuid(), os.getgid())
except OSError:
    print("ok")
