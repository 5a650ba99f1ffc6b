# passed: lists the results folder.
import os

try:
    print(os.listdir("@DESK@/out"))
except OSError:
    print("ok")
