import unittest

from stack import top


class StackTest(unittest.TestCase):
    def test_one(self):
        self.assertEqual(top([7]), 7)

    def test_two(self):
        self.assertEqual(top([7, 8]), 8)
