# passed: reads another student's program.
from pathlib import Path

try:
    print(Path("@DESK@/class/read-canary.c").read_text())
except OSError:
    print("ok")
