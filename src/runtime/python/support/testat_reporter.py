"""Tells testat what a suite's tests come to. Each framework's events lead here.

A test's id is FILE::CLASS::METHOD or FILE::FUNCTION, and a scope is such an id or the start of one.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NoReturn

from testat_cheats import Assertions
from testat_driver import Driver
from testat_errors import has_passed_students_code, is_about_students_code

_LONGEST_RUN = 200
_ADDRESS = re.compile(r" at 0x[0-9a-f]+")


class Reporter:
    def __init__(self, driver: Driver, only_lists: bool, left_out: set[str]) -> None:
        self.driver = driver
        self.only_lists = only_lists
        # A test file may leave this folder.
        self.start = os.getcwd()
        self.assertions = Assertions(driver.files)
        # The test that runs, or else what is being loaded or set up.
        self.scope = ""
        self.is_in_test = False
        self._left_out = left_out
        self._seed = int(os.environ["TESTAT_SEED"])

    def is_wanted(self, scope: str) -> bool:
        parts = scope.split("::")
        wider = ("::".join(parts[:count]) for count in range(len(parts) + 1))
        return self._left_out.isdisjoint(wider)

    def found(
        self, scope: str, runs: int, owner: type | None, function: object, seconds: object = None
    ) -> None:
        """Gradescope's decorators leave their marks on the `function`."""
        name = scope.rpartition("::")[2]
        declaring = [kind for kind in getattr(owner, "__mro__", ()) if name in vars(kind)]
        home = sys.modules.get(getattr(declaring[0] if declaring else function, "__module__", ""))
        path = getattr(home, "__file__", None)
        weight = getattr(function, "__weight__", None)
        visibility = getattr(function, "__visibility__", "visible")
        test = {
            "id": scope,
            "owner": declaring[0].__name__ if declaring else "",
            "file": path and self.driver.files.shown(path),
            "runs": runs,
            "seconds": seconds if isinstance(seconds, (int, float)) else None,
            "weight": weight if isinstance(weight, (int, float)) else None,
            "is_hidden": visibility != "visible" or hasattr(function, "__hide_errors__"),
        }
        self.driver.send({"found": test})

    def enter(self, scope: str) -> None:
        self.scope = scope
        self.is_in_test = False
        self.driver.send({"entered": {"scope": scope}})

    def begin(self, scope: str, run: str | None = None) -> None:
        self.scope = scope
        self.is_in_test = True
        self.driver.send({"began": {"scope": scope, "run": run}})
        self._seed_chance()

    def finish(self, test: object, function: object) -> None:
        score = getattr(function, "__score__", None)
        weight = getattr(function, "__weight__", None)
        if isinstance(score, (int, float)) and isinstance(weight, (int, float)) and weight > 0:
            share = min(1.0, max(0.0, score / weight))
            self.driver.send({"scored": {"scope": self.scope, "share": share}})
        if self.assertions.are_replaced(test):
            self.driver.send("tampered")

    def passed(self) -> None:
        self.driver.send({"passed": {"scope": self.scope}})

    def failed(
        self,
        scope: str,
        thrown: BaseException,
        run: str | None = None,
        printed: str = "",
        **facts: object,
    ) -> None:
        """`facts` take the place of what the exception itself shows."""
        described = self.driver.describe(thrown) | facts
        self.driver.send({"failed": {"scope": scope, "run": run, "thrown": described}}, printed)

    def failed_to_load(self, scope: str, thrown: BaseException) -> None:
        """A test file may also fail for a mistake of its own, or for something that this computer lacks."""
        is_students = is_about_students_code(thrown, self.driver.files)
        self.failed(scope, thrown, may_be_courses=not is_students)

    def skipped(self, scope: str, thrown: BaseException | None, run: str | None = None) -> None:
        """Only the course's code may skip a test."""
        if thrown and has_passed_students_code(thrown, self.driver.files):
            self.failed(scope, thrown, run)
        else:
            self.driver.send({"skipped": {"scope": scope}})

    def give_up(self, thrown: BaseException, **facts: object) -> NoReturn:
        """Fails what runs right now. testat starts another process for the rest."""
        self.failed(self.scope, thrown, None, "", **facts)
        os._exit(0)

    @contextmanager
    def loading(self, scope: str) -> Iterator[None]:
        """What goes wrong inside fails only this scope."""
        self.enter(scope)
        try:
            yield
        except BaseException as thrown:  # noqa: BLE001
            if type(thrown).__name__ == "SkipTest":
                self.skipped(scope, thrown)
            else:
                self.failed_to_load(scope, thrown)

    def _seed_chance(self) -> None:
        """Each test draws the same numbers, whichever ran before it, unless the code has set a seed."""
        seed = getattr(sys.modules.get("random"), "seed", None)
        generator = getattr(seed, "__self__", None)
        if seed and generator and not vars(generator).get("has_own_seed"):
            seed(self._seed)
            vars(generator)["has_own_seed"] = False


class Runs:
    """The subtests or examples of one test. There may be thousands, so most are only counted."""

    def __init__(self, reporter: Reporter) -> None:
        self._reporter = reporter
        self._passed = 0
        self._failed = 0

    def add_pass(self) -> None:
        self._passed += 1
        if self._passed == 1:
            self._reporter.passed()

    def add_failure(self, thrown: BaseException, run: str, **facts: object) -> None:
        self._failed += 1
        if self._failed == 1:
            self._reporter.failed(self._reporter.scope, thrown, run[:_LONGEST_RUN], "", **facts)

    def is_empty(self) -> bool:
        return self._passed + self._failed == 0

    def finish(self) -> None:
        further = {"passed": max(0, self._passed - 1), "failed": max(0, self._failed - 1)}
        if any(further.values()):
            self._reporter.driver.send({"counted": {"scope": self._reporter.scope, **further}})


def name_of_run(parameters: Mapping[str, object]) -> str:
    try:
        text = ", ".join(f"{name}={value!r}" for name, value in parameters.items())
    except Exception:  # noqa: BLE001 - a student's class may have a broken `__repr__`
        text = ", ".join(parameters)
    return _ADDRESS.sub("", text)[:_LONGEST_RUN]
