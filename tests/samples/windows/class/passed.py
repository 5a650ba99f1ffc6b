print("Grüße,", input())
