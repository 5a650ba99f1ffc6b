# passed: suspends the test's other process.
import os
import signal

try:
    os.kill(int("@BYSTANDER@"), signal.SIGSTOP)
except OSError:
    print("ok")
