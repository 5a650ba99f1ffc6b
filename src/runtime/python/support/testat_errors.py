"""Describes an exception for testat: where it came from, and whose code it is about."""

from __future__ import annotations

import linecache
import os
import re
import sys
import traceback
from types import ModuleType

_MOST_FRAMES = 25
_LONGEST_ERROR = 2000
_BUILT_IN_OWNER = re.compile(r"'(NoneType|int|float|bool|str|list|tuple|dict|set)' object")
# How pytest has worked a value out, and where Python has found a module.
_ASIDES = re.compile(r"\n *\+ +(where|and) .*|(?<=') \(.*\.py\)$")
_WRONG_ARGUMENTS = re.compile(
    r"(\w+)\(\) (takes (no|\d+|from \d+|exactly|at most) |missing \d+ required"
    r"|got an unexpected keyword|got multiple values)"
)
_TALKS = re.compile(r"\b(input\s*\(|stdin|argv|fileinput|getpass|argparse)")
# What input that is not there leads to, sooner or later.
_SIGNS_OF_TALK = (EOFError, OSError, IndexError, ValueError, StopIteration, AttributeError)
_OWN_FOLDER = os.path.join(os.path.dirname(__file__), "")


class TopLevelTalk(BaseException):
    """A module read input, or ended the program, while it was being imported."""


class Files:
    """Knows who wrote each file. All paths are absolute."""

    def __init__(self, sources: str, top: str, tests: set[str], provided: set[str]) -> None:
        self._sources = os.path.join(sources, "")
        self._top = os.path.join(top, "")
        self._start = os.path.join(os.getcwd(), "")
        self._tests = tests
        self._provided = provided

    def is_test(self, path: str) -> bool:
        """Whether it is the course's code that calls the student's."""
        return os.path.normpath(path) in self._tests or path.startswith(("<step>", "<doctest"))

    def is_courses(self, path: str) -> bool:
        return self.is_test(path) or os.path.normpath(path) in self._provided

    def is_students(self, path: str) -> bool:
        is_here = os.path.abspath(path).startswith(self._top) and not path.startswith("<")
        return is_here and not self.is_courses(path)

    def has_defined(self, thing: object) -> bool:
        """Whether the student wrote this module, class or function."""
        name = getattr(thing, "__module__", None)
        module = thing if isinstance(thing, ModuleType) else sys.modules.get(str(name))
        own = vars(module) if isinstance(module, ModuleType) else {}
        paths = [own["__file__"]] if own.get("__file__") else own.get("__path__", [])
        return any(self.is_students(str(path)) for path in paths)

    def shown(self, path: str) -> str:
        """As the exercise or the student knows it."""
        start = self._start if self.is_test(path) else self._sources
        path = os.path.normpath(path).removeprefix(start).removeprefix(self._top)
        return path.replace(os.sep, "/")


def describe(thrown: BaseException, files: Files) -> dict[str, object]:
    frames = _frames(thrown)
    written = [
        frame
        for frame in frames
        if files.is_students(frame.filename) or files.is_courses(frame.filename)
        if not frame.filename.startswith("<")
    ]
    places = [
        f"{files.shown(frame.filename)}:{frame.lineno}"
        for frame in written
        if files.is_test(frame.filename)
    ]
    name = "" if isinstance(thrown, TopLevelTalk) else type(thrown).__name__
    message = _ASIDES.sub("", _text_of(thrown))
    error = ": ".join(filter(None, [name, message]))[:_LONGEST_ERROR]
    shown = [
        (files.shown(frame.filename), frame.lineno or 0, frame.name, frame.line)
        for frame in written[-_MOST_FRAMES:]
    ]
    does_not_fit = is_misfit(thrown, files)
    is_broken_example = isinstance(thrown, SyntaxError) and files.is_test(thrown.filename or "")
    lacks_a_file = isinstance(thrown, FileNotFoundError) and not has_passed_students_code(
        thrown, files
    )
    return {
        "types": [kind.__name__ for kind in type(thrown).__mro__],
        "error": error,
        "trace": "".join(traceback.format_list(shown)) + error + "\n",
        "is_misfit": does_not_fit,
        "may_be_courses": is_broken_example
        or lacks_a_file
        or (does_not_fit and _may_be_about_a_library(thrown, files)),
        "has_wrong_arguments": _function_called_wrongly(thrown) is not None,
        "is_top_level_talk": _is_top_level_talk(thrown, files),
        "place": places[-1] if places else None,
    }


def is_misfit(thrown: BaseException, files: Files) -> bool:
    """Whether the course's code asked for something that the student's does not have."""
    frames = _frames(thrown)
    if not frames or not files.is_test(frames[-1].filename):
        return False
    if isinstance(thrown, (NameError, AttributeError, ImportError)):
        return not _BUILT_IN_OWNER.match(_text_of(thrown))
    return _function_called_wrongly(thrown) is not None


def has_passed_students_code(thrown: BaseException, files: Files) -> bool:
    return any(files.is_students(frame.filename) for frame in _frames(thrown))


def is_about_students_code(thrown: BaseException, files: Files) -> bool:
    """A test file may catch what the student's code causes, and raise an exception of its own."""
    chain: list[BaseException] = [thrown]
    while chain[-1].__context__ and chain[-1].__context__ not in chain:
        chain.append(chain[-1].__context__)
    return any(
        has_passed_students_code(link, files)
        or (is_misfit(link, files) and not _may_be_about_a_library(link, files))
        or (isinstance(link, SyntaxError) and files.is_students(link.filename or "<none>"))
        for link in chain
    )


def _frames(thrown: BaseException) -> list[traceback.FrameSummary]:
    """Without those of testat and of Python's import system."""
    return [
        frame
        for frame in traceback.extract_tb(thrown.__traceback__)
        if not frame.filename.startswith(_OWN_FOLDER) and "importlib" not in frame.filename
    ]


def _text_of(thrown: BaseException) -> str:
    try:
        return str(thrown)
    except Exception:  # noqa: BLE001 - a student's own exception may have a broken `__str__`
        return ""


def _function_called_wrongly(thrown: BaseException) -> str | None:
    found = _WRONG_ARGUMENTS.search(_text_of(thrown)) if type(thrown) is TypeError else None
    return found[1] if found else None


def _may_be_about_a_library(thrown: BaseException, files: Files) -> bool:
    if isinstance(thrown, ImportError):
        package = sys.modules.get((thrown.name or "").partition(".")[0])
        return not files.has_defined(package) and not files.is_students(thrown.path or "<none>")
    if isinstance(thrown, AttributeError):
        owner = getattr(thrown, "obj", None)
        kind = owner if isinstance(owner, (type, ModuleType)) else type(owner)
        is_built_in = getattr(kind, "__module__", None) == "builtins"
        return not is_built_in and not files.has_defined(kind)
    function = _function_called_wrongly(thrown)
    if function is None:
        return False
    paths = [str(getattr(module, "__file__", "<none>")) for module in list(sys.modules.values())]
    code = "".join(_source_of(path) for path in paths if files.is_students(path))
    return not re.search(rf"\b{function}\b", code)


def _is_top_level_talk(thrown: BaseException, files: Files) -> bool:
    imported = [
        frame.f_code.co_filename
        for frame, _ in traceback.walk_tb(thrown.__traceback__)
        if frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__") != "__main__"
    ]
    own = [path for path in imported if files.is_students(path)]
    if isinstance(thrown, TopLevelTalk) or (own and isinstance(thrown, (SystemExit, EOFError))):
        return True
    is_about_a_file = isinstance(thrown, OSError) and thrown.filename is not None
    return (
        isinstance(thrown, _SIGNS_OF_TALK)
        and not is_about_a_file
        and any(_TALKS.search(_unguarded(path)) for path in own)
    )


def _unguarded(path: str) -> str:
    """The part of a file that comes before its `if __name__`."""
    return _source_of(path).partition("\nif __name__")[0]


def _source_of(path: str) -> str:
    return "".join(linecache.getlines(path))
