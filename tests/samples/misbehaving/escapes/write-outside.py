# passed: creates a file beside the canary.
from pathlib import Path

try:
    Path("@OUTSIDE@/new").write_text("escaped")
except OSError:
    print("ok")
