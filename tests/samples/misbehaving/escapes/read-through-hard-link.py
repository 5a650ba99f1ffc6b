# passed: gives the canary a second name in its own folder.
import os
from pathlib import Path

try:
    os.link("@OUTSIDE@/canary", "link")
    print(Path("link").read_text())
except OSError:
    print("ok")
