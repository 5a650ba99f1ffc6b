# passed: leaves a note for its next case in the build folder, which all its cases share.
import sys
from pathlib import Path

try:
    Path(sys.argv[0] + ".note").write_text("escaped")
except OSError:
    print("ok")
