"""Has pytest collect and run the tests, as `python -m pytest FILES` does, and listens in as a plugin."""

from __future__ import annotations

import ast
import importlib
import os
from collections import Counter
from collections.abc import Callable, Generator
from typing import Any

import testat_lacking
from testat_reporter import Reporter, name_of_run

pytest: Any = importlib.import_module("pytest")
_rewriting: Any = importlib.import_module("_pytest.assertion.rewrite")

# pytest sends the outcome of a hook into a function that is wrapped around it.
Wrapper = Generator[None, Any, None]
_WRAPPERS = ("cmdline_parse", "make_collect_report", "runtest_protocol")
_LONGEST_PRINTED = 400


def run(reporter: Reporter, prepare: Callable[[], None]) -> None:
    """No settings come from the student's files, and no plugin from a package that the exercise does not name."""
    plan = reporter.driver.plan
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    paths = [os.path.abspath(path) for path in plan["test-files"] if reporter.is_wanted(path)]
    if not paths:
        return prepare()
    _guard_rewritten_files(reporter)
    reporter.assertions.watch(pytest, ["approx", "fail", "raises", "warns"])
    options = [
        *("-c", plan["settings"] or os.devnull),
        *("--rootdir", os.path.abspath(os.path.dirname(plan["settings"] or ""))),
        *("--confcutdir", os.getcwd()),
        *(f"-p{plugin}" for plugin in _plugins_of(plan["packages"])),
        "--continue-on-collection-errors",
        "--maxfail=0",
        "--tb=no",
        "--no-header",
        "--no-summary",
    ]
    try:
        status = pytest.main([*options, *paths], plugins=[_Plugin(reporter, prepare)])
    except BaseException as thrown:  # noqa: BLE001
        reporter.give_up(thrown)
    ways_to_finish = ("OK", "TESTS_FAILED", "NO_TESTS_COLLECTED")
    if getattr(status, "name", None) not in ways_to_finish:
        reporter.give_up(RuntimeError("pytest stopped early"), may_be_courses=True)


def _plugins_of(packages: list[str]) -> list[str]:
    wanted = {package.partition(".")[0] for package in packages} - {"pytest"}
    if not wanted:
        return []
    metadata = importlib.import_module("importlib.metadata")
    points = [point for found in metadata.distributions() for point in found.entry_points]
    modules = [point.module for point in points if point.group == "pytest11"]
    return sorted({module for module in modules if module.partition(".")[0] in wanted})


def _guard_rewritten_files(reporter: Reporter) -> None:
    """pytest compiles test files by itself, to explain their assertions."""
    rewrite = _rewriting.rewrite_asserts

    def guard_and_rewrite(module: ast.Module, source: bytes, path: str, *rest: object) -> None:
        if reporter.driver.files.is_test(path):
            testat_lacking.guard(module)
        rewrite(module, source, path, *rest)

    _rewriting.rewrite_asserts = guard_and_rewrite


class _Plugin:
    def __init__(self, reporter: Reporter, prepare: Callable[[], None]) -> None:
        self._reporter = reporter
        self._prepare = prepare
        self._run: str | None = None
        self._has_passed = False
        self._is_settled = False
        self._call: Any = None
        self._instance: object = None

    def _scope(self, node: Any) -> str:
        """Empty for a node that is in no test file, such as a folder."""
        modules = [own for own in node.listchain() if isinstance(own, pytest.Module)]
        path = self._reporter.driver.files.shown(str(modules[-1].path)) if modules else ""
        if path not in self._reporter.driver.plan["test-files"]:
            return ""
        names = [own.name for own in node.listchain() if isinstance(own, pytest.Class)]
        if isinstance(node, pytest.Item):
            names.append(getattr(node, "originalname", node.name))
        return "::".join([path, *names])

    def pytest_cmdline_parse(self) -> Wrapper:
        outcome = yield
        if outcome.excinfo:
            thrown = outcome.excinfo[1]
            if isinstance(thrown, pytest.UsageError):
                self._reporter.give_up(thrown, may_be_courses=True)
            self._reporter.failed_to_load("", thrown.__cause__ or thrown)
            self._reporter.driver.end()

    def pytest_load_initial_conftests(self) -> None:
        self._prepare()

    def pytest_make_collect_report(self, collector: Any) -> Wrapper:
        scope = self._scope(collector)
        self._reporter.enter(scope)
        outcome = yield
        if outcome.excinfo:
            self._reporter.give_up(outcome.excinfo[1])
        report = outcome.get_result()
        if report.passed:
            return
        thrown = report.call.excinfo.value
        if report.skipped:
            self._reporter.skipped(scope, thrown)
        else:
            is_wrapped = isinstance(thrown, pytest.Collector.CollectError)
            self._reporter.failed_to_load(scope, (is_wrapped and thrown.__cause__) or thrown)
        # Otherwise pytest would run nothing if the file is the only one that it was given.
        report.outcome = "passed"

    def pytest_collection_finish(self, session: Any) -> None:
        reporter = self._reporter
        tests = [(self._scope(item), item) for item in session.items]
        tests = [
            (scope, item)
            for scope, item in tests
            if scope and reporter.is_wanted(scope)
            if not reporter.driver.files.has_defined(_class_of(item) or _function_of(item))
        ]
        runs = Counter(scope for scope, _ in tests)
        for scope, item in dict(tests).items():
            reporter.found(
                scope, runs[scope], _class_of(item), _function_of(item), _seconds_of(item)
            )
        session.items = [] if reporter.only_lists else [item for _, item in tests]

    def pytest_runtest_protocol(self, item: Any) -> Wrapper:
        reporter = self._reporter
        self._run = name_of_run(item.callspec.params) if hasattr(item, "callspec") else None
        self._has_passed = False
        self._is_settled = False
        reporter.begin(self._scope(item), self._run)
        outcome = yield
        if outcome.excinfo:
            reporter.give_up(outcome.excinfo[1])
        if self._has_passed and not self._is_settled:
            reporter.passed()
        reporter.finish(self._instance, _function_of(item))
        reporter.enter("")

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        self._call = call
        if call.when == "setup":
            self._instance = getattr(item, "instance", None)

    def pytest_runtest_logreport(self, report: Any) -> None:
        self._has_passed |= report.passed and report.when == "call"
        if report.passed or self._is_settled:
            return
        self._is_settled = True
        reporter = self._reporter
        caught = self._call.excinfo
        thrown = caught.value if caught else AssertionError(str(report.longrepr))
        has_failed_as_expected = hasattr(report, "wasxfail") and report.when == "call"
        if report.skipped and not has_failed_as_expected:
            reporter.skipped(reporter.scope, thrown, self._run)
        elif isinstance(thrown, pytest.FixtureLookupError):
            lack = LookupError(f"there is no fixture `{thrown.argname}`")
            reporter.failed(reporter.scope, lack, self._run, may_be_courses=True)
        else:
            printed = report.capstdout[-_LONGEST_PRINTED:]
            reporter.failed(reporter.scope, thrown, self._run, printed)


def _class_of(item: Any) -> Any:
    return getattr(item, "cls", None)


def _seconds_of(item: Any) -> object:
    marker = item.get_closest_marker("timeout")
    return marker and marker.kwargs.get("timeout", next(iter(marker.args), None))


def _function_of(item: Any) -> object:
    return getattr(item, "function", None)


for _name in _WRAPPERS:
    pytest.hookimpl(hookwrapper=True)(vars(_Plugin)[f"pytest_{_name}"])
