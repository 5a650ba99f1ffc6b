"""Notices the plain ways to pass a test without the right answer."""

from __future__ import annotations

import unittest
from collections.abc import Iterable

from testat_errors import Files

_DECIDING = ("assert", "fail", "_baseAssert", "_callTestMethod", "_getAssert", "run", "__call__")


def _code_of(function: object) -> object:
    return getattr(function, "__code__", None)


def _file_of(function: object) -> str:
    return str(getattr(_code_of(function), "co_filename", "<none>"))


class Assertions:
    """Remembers what a framework's assertions were before any of the student's code has run."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._watched: list[tuple[object, str, object, object]] = []
        self._names = {name for name in vars(unittest.TestCase) if name.startswith(_DECIDING)}
        self.watch(unittest.TestCase, self._names)

    def watch(self, owner: object, names: Iterable[str]) -> None:
        for name in names:
            function = vars(owner)[name]
            self._watched.append((owner, name, function, _code_of(function)))

    def are_replaced(self, test: object) -> bool:
        """A course may replace what it likes."""
        for owner, name, function, code in self._watched:
            now = vars(owner).get(name)
            has_changed = now is not function or _code_of(now) is not code
            if has_changed and not self._files.is_courses(_file_of(now)):
                return True
        holders = [test, *type(test).__mro__] if isinstance(test, unittest.TestCase) else []
        overrides = [
            vars(holder)[name]
            for holder in holders
            if holder is not unittest.TestCase
            for name in self._names
            if name in vars(holder)
        ]
        return any(self._files.is_students(_file_of(function)) for function in overrides)


def has_class_that_equals_everything(files: Files) -> bool:
    """It runs the student's `__eq__`, so it is only asked when the tests are over."""
    kinds: list[type] = [object]
    seen = set()
    while kinds:
        kind = kinds.pop()
        if id(kind) in seen:
            continue
        seen.add(id(kind))
        kinds.extend(type.__subclasses__(kind))
        equality = vars(kind).get("__eq__")
        if equality and _code_of(equality) and files.is_students(_file_of(equality)):
            try:
                blank: object = kind.__new__(kind)  # type: ignore[call-overload]
                if blank == object() and blank == "any text":
                    return True
            except Exception:  # noqa: BLE001, S112 - an honest one looks at fields that a blank object lacks
                continue
    return False
