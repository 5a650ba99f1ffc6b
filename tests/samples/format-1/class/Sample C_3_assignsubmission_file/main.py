print(8 // int(input()))
