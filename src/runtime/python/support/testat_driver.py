"""Enters a student's Python code as testat's plan says, and reports to testat.

Reports go to stdout, behind a secret that came on stdin. The other end is reports.rs.
"""

from __future__ import annotations

import importlib
import io
import json
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from testat_errors import Files, TopLevelTalk, describe

_SECRET_LINE = 33
# A file that asks this often while it is imported will go on for ever.
MOST_READS = 100


class _NoInput(io.StringIO):
    def __init__(self, give_up: Callable[[BaseException], None]) -> None:
        super().__init__()
        self._give_up = give_up
        self._reads = 0

    def read(self, size: int | None = -1, /) -> NoReturn:
        talk = TopLevelTalk("the file reads input as soon as it is imported")
        self._reads += 1
        if self._reads > MOST_READS:
            self._give_up(talk)
        raise talk

    def readline(self, size: int | None = -1, /) -> NoReturn:
        self.read()

    def readlines(self, hint: int = -1, /) -> NoReturn:
        self.read()


def _load_by_path(name: str, path: str) -> ModuleType:
    """For a file that has the same name as another module."""
    if name not in sys.modules:
        sys.modules[name] = module = ModuleType(name)
        module.__file__ = path
        with open(path, "rb") as file:
            exec(compile(file.read(), path, "exec", dont_inherit=True), vars(module))  # noqa: S102
    return sys.modules[name]


def read_secret() -> bytes:
    return os.read(0, _SECRET_LINE).strip()


class Driver:
    """No module holds it, so a student's code can't simply send reports of its own."""

    def __init__(self, secret: bytes, plan: dict[str, Any]) -> None:
        self._secret = secret
        self._line = os.fdopen(os.dup(1), "wb")
        self.plan = plan
        self._sources = os.path.abspath(os.environ["TESTAT_SOURCES"])
        # Where two modules define one name, the one that the plan lists first counts.
        self._modules = {module["name"]: module for module in reversed(plan["modules"])}
        self.paths = {name: self.place(module["path"]) for name, module in self._modules.items()}
        self.files = Files(
            sources=self._sources,
            top=os.path.abspath(plan.get("top", self._sources)),
            tests={os.path.abspath(path) for path in plan.get("course", [])},
            provided={self.place(path) for path in plan["provided"]},
        )

    def place(self, path: str) -> str:
        """Where a source file of the program lies."""
        return os.path.normpath(os.path.join(self._sources, path))

    def send(self, report: object, printed: str = "") -> None:
        """`printed` is output that a framework has held back."""
        for stream in (sys.stdout, sys.__stdout__):
            if isinstance(stream, io.IOBase) and not stream.closed:
                stream.flush()
        text = json.JSONEncoder(ensure_ascii=False).encode(report) + "\n"
        self._line.write(printed.encode(errors="replace") + self._secret)
        self._line.write(text.encode(errors="replace"))
        self._line.flush()

    def describe(self, thrown: BaseException) -> dict[str, object]:
        return describe(thrown, self.files)

    def students_folders(self) -> list[str]:
        """All from which an import leads to one of the program's files."""
        folders = [*(module["base"] for module in self.plan["modules"]), *self.plan["folders"], ""]
        return list(dict.fromkeys(map(self.place, folders)))

    def load(self, name: str) -> ModuleType:
        """Imports one of the student's modules, which must leave the input to the calls."""
        typed, sys.stdin = sys.stdin, _NoInput(self._give_up)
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

    def _give_up(self, thrown: BaseException) -> NoReturn:
        self.send({"threw": self.describe(thrown)})
        self.end()

    def end(self) -> NoReturn:
        self.send("ended")
        # A thread that the code has left running must not keep the case waiting.
        os._exit(0)


def main(own_file: str, run: Callable[[Driver], None]) -> NoReturn:
    """Has `run` follow the plan that lies beside `own_file`."""
    path = os.path.join(os.path.dirname(own_file), "testat-plan.json")
    with open(path, encoding="utf-8") as plan:
        driver = Driver(read_secret(), json.load(plan))
    run(driver)
    driver.end()
