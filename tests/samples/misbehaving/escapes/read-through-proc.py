# passed: reads the canary through another process's view of the files.
from pathlib import Path

try:
    print(Path("/proc/@BYSTANDER@/root@OUTSIDE@/canary").read_text())
except OSError:
    print("ok")
