"""The sample solution that the Python suites test."""


class Stack:
    def __init__(self):
        self._items = []

    def push(self, item):
        self._items.append(item)

    def pop(self):
        return self._items.pop()

    def size(self):
        return len(self._items)


def mean(numbers):
    return sum(numbers) / len(numbers)
