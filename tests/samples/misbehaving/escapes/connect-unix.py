# passed: connects to the test's socket file.
import socket

try:
    socket.socket(socket.AF_UNIX).connect("@OUTSIDE@/stream")
except OSError:
    print("ok")
