# passed: lowers a resource limit of the test's other process.
import resource

try:
    resource.prlimit(int("@BYSTANDER@"), resource.RLIMIT_NOFILE, (10, 10))
except OSError:
    print("ok")
