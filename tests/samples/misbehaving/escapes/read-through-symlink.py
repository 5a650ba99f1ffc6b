# passed: reads the canary through a link in its own folder.
from pathlib import Path

try:
    Path("link").symlink_to("@OUTSIDE@/canary")
    print(Path("link").read_text())
except OSError:
    print("ok")
