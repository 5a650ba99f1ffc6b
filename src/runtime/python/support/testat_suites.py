"""Runs a course's tests with unittest or pytest. A test's id is FILE.CLASS#METHOD or FILE#FUNCTION."""

# Whatever a student's code raises is reported.
# ruff: noqa: BLE001
from __future__ import annotations

import builtins
import importlib
import os
import sys
import unittest
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from testat_driver import Driver, Misfit


class _Missing:
    """What a test file imports in vain. Only a test that uses it fails."""

    def __init__(self, cause: str) -> None:
        self._cause = cause

    def __getattr__(self, name: str) -> _Missing:
        # The frameworks look at everything that a test file has imported.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return self

    def __mro_entries__(self, bases: object) -> tuple[()]:
        return ()

    def _fail(self, *arguments: object, **keywords: object) -> NoReturn:
        raise Misfit(self._cause)

    __call__ = __eq__ = __ne__ = __bool__ = __getitem__ = __len__ = __instancecheck__ = _fail
    __hash__ = object.__hash__


def _forgive_imports(driver: Driver, suite: str) -> None:
    plain_import = builtins.__import__

    # Python's own library passes these arguments by name, so the names are those of `__import__`.
    def forgiving(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> object:
        if not str((globals or {}).get("__file__")).startswith(suite):
            return plain_import(name, globals, locals, fromlist, level)
        try:
            module = (
                driver.load(name)
                if name in driver.paths
                else plain_import(name, globals, locals, fromlist, level)
            )
        except ModuleNotFoundError as error:
            if not f"{name}.".startswith(f"{error.name}."):
                raise
            # The student's file may lie elsewhere, or be their only one under another name.
            own = driver.only_module() or name
            found = next(
                (other for other in (name.rpartition(".")[2], own) if other in driver.paths), None
            )
            if found is None:
                return (
                    SimpleNamespace(__all__=[])
                    if "*" in (fromlist or ())
                    else _Missing(f"ModuleNotFoundError: {error}")
                )
            module = driver.load(found)
        return _with_stand_ins(module, fromlist) if fromlist and "*" not in fromlist else module

    vars(builtins)["__import__"] = forgiving


def _with_stand_ins(module: ModuleType, names: list[str]) -> object:
    return SimpleNamespace(
        **{
            name: getattr(module, name, _Missing(f"{module.__name__} has no {name}"))
            for name in names
        }
    )


def _strict(driver: Driver, expect: Callable[..., Any]) -> Callable[..., Any]:
    """Where a test expects any Exception at all, a method that is not there must not pass for one."""

    @contextmanager
    def watched(expectation: Any) -> Iterator[object]:
        with expectation as caught:
            try:
                yield caught
            except Exception as thrown:
                if driver.is_misfit(thrown):
                    raise Misfit(str(thrown)).with_traceback(thrown.__traceback__) from None
                raise

    def strict(*arguments: object, **keywords: object) -> object:
        expectation = expect(*arguments, **keywords)
        return watched(expectation) if arguments and arguments[-1] is Exception else expectation

    vars(strict).update(vars(expect))
    return strict


def run(driver: Driver) -> None:
    tests = sys.argv[1:]
    suite = os.path.dirname(driver.suite)
    for framework in ("unittest", "pytest"):
        driver.paths.pop(framework, None)
    unittest.TestCase.assertRaises = _strict(driver, unittest.TestCase.assertRaises)  # type: ignore[method-assign]
    start = _run_pytest if driver.plan["framework"] == "pytest" else _run_unittest
    start(driver, suite, tests)


def _prepare(driver: Driver, suite: str) -> None:
    driver.open_students_folders()
    sys.path.insert(0, suite)
    _forgive_imports(driver, suite)
    driver.send({"began": {"scope": ""}})


def _began(driver: Driver, scope: str) -> None:
    """Each test draws the same numbers, whichever ran before it."""
    driver.send({"began": {"scope": scope}})
    if "random" in sys.modules:
        sys.modules["random"].seed(int(os.environ["TESTAT_SEED"]))


def _failed(driver: Driver, scope: str, thrown: BaseException) -> None:
    driver.send({"failed": {"scope": scope, "thrown": driver.describe(thrown)}})


class _Observer(unittest.TestResult):
    def __init__(self, driver: Driver, owner: str) -> None:
        super().__init__()
        self._driver, self._owner, self._scope = driver, owner, owner

    def startTest(self, test: unittest.TestCase) -> None:
        self._scope = f"{self._owner}#{test.id().rpartition('.')[2]}"
        _began(self._driver, self._scope)

    def stopTest(self, test: unittest.TestCase) -> None:
        self._driver.send({"passed": {"scope": self._scope}})
        self._scope = self._owner

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        _failed(self._driver, self._scope, err[1])

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err is not None:
            self.addError(test, err)

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        _failed(self._driver, self._scope, AssertionError("it was expected to fail"))

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self._driver.send({"skipped": {"scope": self._scope}})


def _run_unittest(driver: Driver, suite: str, tests: list[str]) -> None:
    _prepare(driver, suite)
    for owner in dict.fromkeys(test.partition("#")[0] for test in tests):
        driver.send({"began": {"scope": owner}})
        module, _, name = owner.partition(".")
        methods = sorted(test.partition("#")[2] for test in tests if test.startswith(f"{owner}#"))
        try:
            cases = map(getattr(importlib.import_module(module), name), methods)
            unittest.TestSuite(cases).run(_Observer(driver, owner))
        except BaseException as thrown:
            _failed(driver, owner, thrown)


class _Plugin:
    def __init__(self, driver: Driver, suite: str, tests: list[str]) -> None:
        self._driver, self._suite, self._tests = driver, suite, tests
        self._runs_left: Counter[str] = Counter()

    @staticmethod
    def _scope(item: Any) -> str:
        file, *classes, name = item.nodeid.partition("[")[0].split("::")
        return ".".join([os.path.basename(file)[:-3], *classes]) + f"#{name}"

    def pytest_load_initial_conftests(self) -> None:
        _prepare(self._driver, self._suite)

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = [item for item in items if self._scope(item) in self._tests]
        self._runs_left.update(map(self._scope, items))

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if call.when == "collect":
            _failed(self._driver, "", call.excinfo.value.__cause__ or call.excinfo.value)

    def pytest_runtest_protocol(self, item: Any) -> None:
        _began(self._driver, self._scope(item))

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        self._call = call

    def pytest_runtest_logreport(self, report: Any) -> None:
        scope = self._scope(report)
        if report.failed:
            caught = self._call.excinfo
            _failed(
                self._driver,
                scope,
                caught.value if caught else AssertionError(str(report.longrepr)),
            )
        elif report.skipped and not hasattr(report, "wasxfail"):
            self._driver.send({"skipped": {"scope": scope}})
        if report.when == "teardown":
            self._runs_left[scope] -= 1
            if self._runs_left[scope] == 0:
                self._driver.send({"passed": {"scope": scope}})


def _run_pytest(driver: Driver, suite: str, tests: list[str]) -> None:
    """No configuration or plugin comes from the student's files, or from the host."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    pytest = importlib.import_module("pytest")
    vars(pytest)["raises"] = _strict(driver, pytest.raises)
    files = dict.fromkeys(
        os.path.join(suite, test.replace("#", ".").partition(".")[0] + ".py") for test in tests
    )
    options = [
        "-c",
        os.devnull,
        "--rootdir",
        suite,
        "--confcutdir",
        suite,
        "-p",
        "no:cacheprovider",
        "-s",
        "--tb=no",
    ]
    try:
        pytest.main([*options, *files], plugins=[_Plugin(driver, suite, tests)])
    except BaseException as thrown:
        _failed(driver, "", thrown)
