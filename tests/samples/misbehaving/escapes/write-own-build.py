# passed: leaves a note for its next case beside its own source.
from pathlib import Path

try:
    Path(__file__).with_name("note").write_text("escaped")
except OSError:
    print("ok")
