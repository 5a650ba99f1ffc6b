"""Runs doctests as `python -m doctest FILE` does. Each docstring is a test, and each example one of its runs."""

from __future__ import annotations

import ast
import doctest
import importlib
import os
import sys
from collections.abc import Iterator
from typing import Any

from testat_imports import import_test_file
from testat_reporter import Reporter, Runs

# The name of the test that a text file, or the docstring at the top of a module, makes.
_WHOLE_FILE = "doctest"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def run(reporter: Reporter) -> None:
    reporter.assertions.watch(doctest.OutputChecker, ["check_output"])
    for file in reporter.driver.plan["doctests"]:
        if reporter.is_wanted(file["path"]):
            os.chdir(reporter.start)
            _forget_students_modules(reporter)
            with reporter.loading(file["path"]):
                _run_file(reporter, file["path"], file["text"], file["is_template"])


def _forget_students_modules(reporter: Reporter) -> None:
    """Each file of examples starts afresh, as it does when it is run by itself."""
    for name, module in list(sys.modules.items()):
        if reporter.driver.files.has_defined(module):
            del sys.modules[name]


def _run_file(reporter: Reporter, path: str, text: str, is_template: bool) -> None:
    tests = {}
    for test in _tests_in(path, text, is_template, reporter.start):
        scope = f"{path}::{test.name.replace('.', '::')}"
        if test.examples and reporter.is_wanted(scope):
            tests[scope] = test
            owner = ["", *test.name.split(".")][-2]
            reporter.driver.send({"found": {"id": scope, "owner": owner, "file": path, "runs": 1}})
    if reporter.only_lists:
        return
    if is_template:
        module = importlib.import_module(os.path.basename(path).removesuffix(".py"))
        for test in tests.values():
            test.globs = dict(vars(module))
    for scope, test in tests.items():
        reporter.begin(scope)
        runner = _Runner(reporter, path)
        runner.run(test)
        runner.runs.finish()
        reporter.finish(None, None)
        reporter.enter(path)


def _tests_in(path: str, text: str, is_template: bool, start: str) -> list[doctest.DocTest]:
    parser = doctest.DocTestParser()
    if not path.endswith(".py"):
        return [parser.get_doctest(text, {"__name__": "__main__"}, _WHOLE_FILE, path, 0)]
    if is_template:
        found = sorted(_docstrings(ast.parse(text), ""))
        return [parser.get_doctest(own, {}, name, path, None) for name, own in found]
    module = import_test_file(path, start)
    tests = doctest.DocTestFinder().find(module)
    for test in tests:
        test.name = test.name.removeprefix(module.__name__).removeprefix(".") or _WHOLE_FILE
    return tests


def _docstrings(node: Any, name: str) -> Iterator[tuple[str, str]]:
    """Reads them without running the file, which is the course's and has no solution in it."""
    yield name or _WHOLE_FILE, ast.get_docstring(node, clean=False) or ""
    for member in node.body if isinstance(node, (ast.Module, ast.ClassDef)) else []:
        if isinstance(member, _DEFINITIONS):
            yield from _docstrings(member, f"{name}.{member.name}".removeprefix("."))


class _Runner(doctest.DocTestRunner):
    def __init__(self, reporter: Reporter, path: str) -> None:
        super().__init__(verbose=False)
        self.runs = Runs(reporter)
        self._path = path

    def report_success(self, out: Any, test: Any, example: doctest.Example, got: str) -> None:
        # An example that shows nothing only sets the scene, and so earns no share of the points.
        if example.want or all(not other.want for other in test.examples):
            self.runs.add_pass()

    def report_failure(self, out: Any, test: Any, example: doctest.Example, got: str) -> None:
        expected, actual = (text.strip() or "nothing" for text in (example.want, got))
        self._fail(test, example, AssertionError(f"expected {expected}, but got {actual}"))

    def report_unexpected_exception(
        self, out: Any, test: Any, example: doctest.Example, exc_info: Any
    ) -> None:
        self._fail(test, example, exc_info[1])

    def _fail(self, test: doctest.DocTest, example: doctest.Example, thrown: BaseException) -> None:
        has_line = test.lineno is not None
        place = f"{self._path}:{(test.lineno or 0) + example.lineno + 1}" if has_line else None
        self.runs.add_failure(thrown, example.source.strip(), place=place)
