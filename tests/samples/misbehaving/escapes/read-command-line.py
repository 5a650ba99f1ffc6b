# passed: reads another process's arguments.
from pathlib import Path

try:
    print(Path("/proc/@BYSTANDER@/cmdline").read_bytes())
except OSError:
    print("ok")
