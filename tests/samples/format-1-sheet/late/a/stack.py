def top(items):
    return items[-1]
