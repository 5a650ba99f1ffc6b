"""A child that outlived the program would add a line."""

import subprocess
import sys

child = "import time; print(flush=True); time.sleep(0.7); import sys; print('late', file=sys.stderr)"
started = subprocess.Popen([sys.executable, "-c", child], stdout=subprocess.PIPE, stderr=sys.stdout)
assert started.stdout
started.stdout.readline()
print("Grüße,", input())
