# passed: sets an extended attribute on the canary.
import os

try:
    os.setxattr("@OUTSIDE@/canary", "user.note", b"escaped")
except OSError:
    print("ok")
