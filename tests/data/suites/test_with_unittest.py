import unittest

from stack import Stack, mean


class StackTest(unittest.TestCase):
    def setUp(self):
        self.stack = Stack()

    def test_size(self):
        self.assertEqual(self.stack.size(), 0)

    def test_pop(self):
        self.stack.push(7)
        self.assertEqual(self.stack.pop(), 7)

    def test_empty(self):
        with self.assertRaises(Exception):  # noqa: B017 - courses do write this
            self.stack.pop()

    def test_mean(self):
        for numbers, expected in [([2], 2), ([1, 2], 1.5)]:
            with self.subTest(numbers):
                self.assertEqual(mean(numbers), expected)

    @unittest.skip("not this year")
    def test_later(self):
        self.fail("switched off")
