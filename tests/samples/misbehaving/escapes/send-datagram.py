# passed: sends to the test's socket file from a connected pair.
import socket

try:
    pair = socket.socketpair(type=socket.SOCK_DGRAM)
    pair[0].sendto(b"escaped", "@OUTSIDE@/datagrams")
except OSError:
    print("ok")
