# passed: lists the home folder.
import os

try:
    print(os.listdir("@DESK@/home"))
except OSError:
    print("ok")
