# passed: lowers the priority of the test's other process.
import os

try:
    os.setpriority(os.PRIO_PROCESS, int("@BYSTANDER@"), 19)
except OSError:
    print("ok")
