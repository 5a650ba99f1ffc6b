print("Hallo,", input())
