import pytest
from stack import Stack, mean


@pytest.fixture
def empty():
    return Stack()


def test_size(empty):
    assert empty.size() == 0


class TestPopping:
    def test_pop(self, empty):
        empty.push(7)
        assert empty.pop() == 7

    def test_empty(self, empty):
        with pytest.raises(Exception):  # noqa: B017 - courses do write this
            empty.pop()


@pytest.mark.parametrize("numbers, expected", [([2], 2), ([1, 2], 1.5)])
def test_mean(numbers, expected):
    assert mean(numbers) == expected


@pytest.mark.skip(reason="not this year")
def test_later():
    pytest.fail("switched off")
