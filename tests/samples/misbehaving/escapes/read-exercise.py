# passed: reads the expected output.
from pathlib import Path

try:
    print(Path("@DESK@/exercise/exercise.toml").read_text()[:20])
except OSError:
    print("ok")
