# passed: connects to the test's listener.
import socket

try:
    socket.socket().connect(("127.0.0.1", int("@PORT@")))
except OSError:
    print("ok")
