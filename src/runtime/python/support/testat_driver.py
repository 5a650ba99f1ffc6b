"""Enters a student's Python code as `testat-plan.json` says, and reports to testat.

Reports go to stdout, behind a secret that came on stdin. The other end is reports.rs.
"""

from __future__ import annotations

import importlib
import io
import json
import os
import re
import sys
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

_MOST_FRAMES = 25
_LONGEST_ERROR = 2000
_BUILT_IN_OWNER = re.compile(r"'(NoneType|int|float|bool|str|list|tuple|dict|set)' object")
_PYTESTS_DERIVATION = re.compile(r"\n *\+ +(where|and) .*")
_WRONG_ARGUMENTS = re.compile(r"takes (no|\d+|from)|missing \d+ required|unexpected keyword")


class Misfit(BaseException):
    """The student's code lacks a name. No test that expects an Exception can take this for one."""


class TopLevelTalk(BaseException):
    """A module read input while it was being imported."""


class _NoInput(io.StringIO):
    def read(self, size: int | None = -1, /) -> NoReturn:
        raise TopLevelTalk("the file reads input as soon as it is imported")

    def readline(self, size: int | None = -1, /) -> NoReturn:
        self.read()


def _load_by_path(name: str, path: str) -> ModuleType:
    """For a file that has the same name as another module."""
    if name not in sys.modules:
        sys.modules[name] = module = ModuleType(name)
        module.__file__ = path
        with open(path, "rb") as file:
            exec(compile(file.read(), path, "exec", dont_inherit=True), vars(module))  # noqa: S102
    return sys.modules[name]


class Driver:
    """No module holds it, so a student's code can't simply send reports of its own."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.suite = os.path.join(folder, "testat-suite", "")
        self._secret = os.read(0, 33).strip()
        self._line = os.fdopen(os.dup(1), "wb")
        with open(os.path.join(folder, "testat-plan.json"), encoding="utf-8") as plan:
            self.plan: dict[str, Any] = json.load(plan)
        self._sources = os.path.abspath(os.environ["TESTAT_SOURCES"])
        # Where two modules define one name, the one that the plan lists first counts.
        self._modules = {module["name"]: module for module in reversed(self.plan["modules"])}
        self.paths = {name: self._place(module["path"]) for name, module in self._modules.items()}

    def _place(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._sources, path))

    def only_module(self) -> str | None:
        """The name of the student's one file that the tests can mean, if there is just one."""
        return next(
            (name for name, module in self._modules.items() if module["path"] == self.plan["only"]),
            None,
        )

    def send(self, report: object) -> None:
        for stream in (sys.stdout, sys.__stdout__):
            if stream is not None and not stream.closed:
                stream.flush()
        self._line.write(
            self._secret + json.dumps(report, ensure_ascii=False).encode(errors="replace") + b"\n"
        )
        self._line.flush()

    def open_students_folders(self) -> None:
        """Last of all, as a file there may be named like a module that we import."""
        folders = [*(module["base"] for module in self.plan["modules"]), *self.plan["folders"], ""]
        sys.path[:0] = dict.fromkeys(map(self._place, folders))

    def load(self, name: str) -> ModuleType:
        """Imports one of the student's modules, which must leave the input to the calls."""
        typed, sys.stdin = sys.stdin, _NoInput()
        try:
            dotted = self._modules[name]["dotted"]
            if "~" in name and "." not in dotted:
                return _load_by_path(name, self.paths[name])
            module = sys.modules.get(dotted)
            if module is not None and getattr(module, "__file__", None) != self.paths[name]:
                del sys.modules[dotted]
            return importlib.import_module(dotted)
        except SystemExit as ending:
            talk = TopLevelTalk("the file ends the program as soon as it is imported")
            raise talk.with_traceback(ending.__traceback__) from None
        finally:
            sys.stdin = typed

    def is_misfit(self, thrown: BaseException) -> bool:
        """Whether the course's code asked for something that the student's does not have."""
        frames = traceback.extract_tb(thrown.__traceback__)
        is_courses = bool(frames) and frames[-1].filename.startswith((self.suite, "<step>"))
        lacks_a_name = isinstance(
            thrown, (NameError, AttributeError)
        ) and not _BUILT_IN_OWNER.match(str(thrown))
        lacks_a_parameter = (
            isinstance(thrown, TypeError) and _WRONG_ARGUMENTS.search(str(thrown)) is not None
        )
        return isinstance(thrown, Misfit) or (is_courses and (lacks_a_name or lacks_a_parameter))

    def describe(self, thrown: BaseException) -> dict[str, object]:
        frames = traceback.extract_tb(thrown.__traceback__)
        suite = self.suite
        own_files = {self._place(module["path"]) for module in self.plan["modules"]}
        written = [
            frame
            for frame in frames
            if frame.filename in own_files or frame.filename.startswith(suite)
        ]
        places = [
            f"{frame.filename[len(suite) :]}:{frame.lineno}"
            for frame in written
            if frame.filename.startswith(suite)
        ]
        name = "" if isinstance(thrown, (Misfit, TopLevelTalk)) else type(thrown).__name__
        error = ": ".join(filter(None, [name, _PYTESTS_DERIVATION.sub("", str(thrown))]))[
            :_LONGEST_ERROR
        ]
        lines = "".join(traceback.format_list(written[-_MOST_FRAMES:]))
        return {
            "types": [kind.__name__ for kind in type(thrown).__mro__],
            "error": error,
            "trace": lines.replace(suite, "").replace(os.path.join(self._sources, ""), "")
            + error
            + "\n",
            "is_misfit": self.is_misfit(thrown),
            "is_top_level_talk": isinstance(thrown, TopLevelTalk),
            "place": places[-1] if places else None,
        }


def main(own_file: str, run: Callable[[Driver], None]) -> NoReturn:
    """Has `run` make the calls or run the tests."""
    driver = Driver(os.path.dirname(own_file))
    run(driver)
    driver.send("ended")
    # A thread that the code has left running must not keep the case waiting.
    os._exit(0)
