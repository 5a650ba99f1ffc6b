# memory-limit: grows a list to 500 MB.
blocks = [b"x" * 1_000_000 + bytes(size) for size in range(500)]
print("ok")
