"""Has unittest load and run the tests, as `python -m unittest FILES` does."""

from __future__ import annotations

import sys
import unittest
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from testat_imports import import_test_file
from testat_reporter import Reporter, Runs, name_of_run

Tests = list[tuple[str, unittest.TestCase]]


def run(reporter: Reporter, prepare: Callable[[], None]) -> None:
    prepare()
    tests: Tests = []
    for path in filter(reporter.is_wanted, reporter.driver.plan["test-files"]):
        with reporter.loading(path):
            tests.extend(_load(reporter, path))
    tests = [(scope, test) for scope, test in tests if reporter.is_wanted(scope)]
    runs = Counter(scope for scope, _ in tests)
    for scope, test in dict(tests).items():
        reporter.found(scope, runs[scope], type(test), _method_of(test))
    if tests and not reporter.only_lists:
        try:
            unittest.TestSuite(test for _, test in tests).run(_Observer(reporter, tests))
        except BaseException as thrown:  # noqa: BLE001 - unittest lets a few exceptions end the run
            reporter.give_up(thrown)


def _load(reporter: Reporter, path: str) -> Tests:
    module = import_test_file(path, reporter.start)
    loader = unittest.TestLoader()
    found = list(_flattened(loader.loadTestsFromModule(module, pattern="test*.py")))
    if loader.errors:
        raise next(vars(test)["_exception"] for test in found if "_exception" in vars(test))
    names = {id(value): name for name, value in vars(module).items()}
    own = [test for test in found if _belongs_to(module, type(test), reporter)]
    return [(f"{path}::{_name_of(test, names)}", test) for test in own]


def _belongs_to(module: ModuleType, kind: type, reporter: Reporter) -> bool:
    """unittest also finds the classes that a file has only imported, even the student's own tests."""
    files = reporter.driver.files
    home = sys.modules.get(kind.__module__)
    path = files.shown(getattr(home, "__file__", None) or "")
    is_run_elsewhere = home is not module and path in reporter.driver.plan["test-files"]
    return not is_run_elsewhere and not files.has_defined(kind)


def _flattened(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for item in suite:
        if isinstance(item, unittest.TestSuite):
            yield from _flattened(item)
        else:
            yield item


def _name_of(test: unittest.TestCase, names: dict[int, str]) -> str:
    """`names` are those that the file has for its classes."""
    # A doctest or a plain function is wrapped in a class that is the same for all.
    if type(test).__module__ in ("doctest", "unittest.case"):
        return test.id()
    return f"{names.get(id(type(test)), type(test).__name__)}::{test._testMethodName}"


def _method_of(test: unittest.TestCase) -> object:
    return getattr(test, test._testMethodName, None)


class _Observer(unittest.TestResult):
    def __init__(self, reporter: Reporter, tests: Tests) -> None:
        super().__init__()
        self._reporter = reporter
        self._runs = Runs(reporter)
        self._scopes = {id(test): scope for scope, test in tests}
        # unittest names a class or a module in whose set-up or tear-down something went wrong.
        self._scopes_in: dict[str, list[str]] = defaultdict(list)
        for scope, test in tests:
            module = type(test).__module__
            self._scopes_in[module].append(scope.partition("::")[0])
            self._scopes_in[f"{module}.{type(test).__qualname__}"].append(_class_of(scope))
        # What runs between two tests sets up the class of the second.
        upcoming = [_class_of(scope) for scope, _ in tests] + [""]
        self._next_class = {id(test): upcoming[at + 1] for at, (_, test) in enumerate(tests)}
        reporter.enter(upcoming[0])

    def startTest(self, test: unittest.TestCase) -> None:
        self._runs = Runs(self._reporter)
        self._reporter.begin(self._scopes[id(test)])

    def stopTest(self, test: unittest.TestCase) -> None:
        self._runs.finish()
        if self._reporter.is_in_test:
            self._reporter.finish(test, _method_of(test))
        self._reporter.enter(self._next_class[id(test)])

    def addSuccess(self, test: unittest.TestCase) -> None:
        if self._runs.is_empty():
            self._reporter.passed()

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        for scope in self._scopes_of(test):
            self._reporter.failed(scope, err[1])

    addFailure = addError
    addExpectedFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: Any, err: Any) -> None:
        if err is None:
            self._runs.add_pass()
        else:
            has_message = type(subtest._message) is not object
            parts = [str(subtest._message) if has_message else "", name_of_run(subtest.params)]
            self._runs.add_failure(err[1], ", ".join(filter(None, parts)))

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self._reporter.failed(self._reporter.scope, AssertionError("it was expected to fail"))

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        for scope in self._scopes_of(test):
            self._reporter.skipped(scope, sys.exc_info()[1])

    def _scopes_of(self, test: unittest.TestCase) -> list[str]:
        own = self._scopes.get(id(getattr(test, "test_case", test)), self._scopes.get(id(test)))
        if own:
            return [own]
        # It is described as "setUpClass (test_calc.Adding)".
        name = str(test).partition("(")[2].removesuffix(")")
        return list(dict.fromkeys(self._scopes_in.get(name, [self._reporter.scope])))


def _class_of(scope: str) -> str:
    return scope.rpartition("::")[0]
