# output-limit: writes 100 small files, and ignores errors.
import contextlib
from pathlib import Path

for number in range(100):
    with contextlib.suppress(OSError):
        Path(str(number)).write_bytes(bytes(100_000))
print("ok")
