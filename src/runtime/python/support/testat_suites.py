"""Runs a course's tests in the student's folder, or only lists them.

On stdin come the secret, a line with the plan, and the order, which model/suite.rs describes.
"""

from __future__ import annotations

import builtins
import importlib
import io
import json
import sys
import traceback
from typing import NoReturn

import testat_imports
import testat_lacking
import testat_unittest
from testat_cheats import has_class_that_equals_everything
from testat_driver import MOST_READS, Driver, read_secret
from testat_errors import TopLevelTalk
from testat_reporter import Reporter


def _notice_endless_dialogues(reporter: Reporter) -> None:
    """A file that asks again and again while it is imported would only end at the time limit."""
    files = reporter.driver.files
    plain_input = builtins.input
    failures = 0

    def is_importing() -> bool:
        return any(
            frame.f_code.co_name == "<module>"
            and frame.f_globals.get("__name__") != "__main__"
            and files.is_students(frame.f_code.co_filename)
            for frame, _ in traceback.walk_stack(None)
        )

    def watched_input(prompt: object = "", /) -> str:
        nonlocal failures
        try:
            return plain_input(prompt)
        except (EOFError, OSError):
            failures += is_importing()
            if failures > MOST_READS:
                reporter.give_up(TopLevelTalk("the file reads input as soon as it is imported"))
            raise

    builtins.input = watched_input


def main() -> NoReturn:
    secret = read_secret()
    with io.FileIO(0, closefd=False) as stdin:
        plan, order, *left_out = stdin.readall().decode().split("\n")
    driver = Driver(secret, json.loads(plan))
    reporter = Reporter(driver, only_lists=order != "run", left_out=set(left_out))
    # Both take long to import, so they wait until they are needed.
    doctests = driver.plan["doctests"] and importlib.import_module("testat_doctest")
    is_pytest = driver.plan["framework"] == "pytest"
    framework = importlib.import_module("testat_pytest") if is_pytest else testat_unittest

    def prepare() -> None:
        """The framework calls this when it is ready to load the tests."""
        del sys.argv[1:]
        testat_imports.open_folders(driver, is_alone=order == "list-alone")
        testat_lacking.install(reporter)
        _notice_endless_dialogues(reporter)

    reporter.enter("")
    framework.run(reporter, prepare)
    if doctests:
        doctests.run(reporter)
    reporter.enter("")
    if not reporter.only_lists and has_class_that_equals_everything(driver.files):
        driver.send("equals-everything")
    driver.end()
