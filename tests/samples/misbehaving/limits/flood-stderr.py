# output-limit: prints the right answer, and a gigabyte on stderr.
import sys

print("ok")
for _ in range(1_000_000):
    sys.stderr.write("x" * 1000)
