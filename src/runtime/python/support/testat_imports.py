"""Where a suite's imports lead. Python's own rules come first, and these only where it finds nothing."""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from testat_driver import Driver

_FRAMEWORKS = ("unittest", "pytest", "doctest")


class _OtherNames:
    """Finds a student's file that has another name, or lies in no package."""

    def __init__(self, paths: dict[str, str]) -> None:
        self._paths = paths

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name in self._paths:
            return importlib.util.spec_from_file_location(name, self._paths[name])
        is_package = any(known.startswith(f"{name}.") for known in self._paths)
        return ModuleSpec(name, None, is_package=True) if is_package else None


class _OtherFolders:
    """Finds what only an IDE would find. Whether the course's own set-up would is not known, so testat is told."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        spec = None if path else PathFinder.find_spec(name, self._driver.students_folders())
        if spec:
            self._driver.send("imported-elsewhere")
        return spec


class _Anything:
    """Stands in for the student's code while tests are listed without a reference. No test runs with it."""

    def __getattr__(self, name: str) -> _Anything:
        # The frameworks look at everything that a test file has imported.
        if name.startswith(("_", "pytest", "load_tests")):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **keywords: object) -> object:
        is_decorator = len(arguments) == 1 and callable(arguments[0])
        return arguments[0] if is_decorator else self

    def __mro_entries__(self, bases: object) -> tuple[()]:
        return ()


class _StandIns:
    def __init__(self, packages: list[str]) -> None:
        self._packages = packages

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self._packages:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = _Anything().__getattr__


def open_folders(driver: Driver, is_alone: bool) -> None:
    """Called once the framework is loaded, as a student's file may be named like one of its modules."""
    plan = driver.plan
    sys.path.insert(0, os.getcwd())
    sys.path[:0] = map(driver.place, plan["folders-of-tests"])
    for path in plan["course"]:
        while path := os.path.dirname(path):
            if os.path.abspath(path) not in sys.path:
                sys.path.append(os.path.abspath(path))
    # An exercise may well ask for a `queue.py`.
    for name in plan["imports"]:
        if name in driver.paths and name not in _FRAMEWORKS:
            sys.modules.pop(name, None)
    other_names = {name: driver.place(path) for name, path in plan["other-names"].items()}
    sys.meta_path.append(_StandIns(plan["imports"]) if is_alone else _OtherNames(other_names))
    sys.meta_path.append(_OtherFolders(driver))


def import_test_file(path: str, start: str) -> ModuleType:
    """As a part of its package if it needs that, and otherwise as `unittest discover` would in its folder."""
    path = os.path.normpath(os.path.join(start, path))
    folder, name = os.path.split(path.removesuffix(".py"))
    with open(path, "rb") as file:
        is_in_package = b"from ." in file.read()
    while folder != start and (is_in_package or os.path.exists(f"{folder}/__init__.py")):
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
        is_in_package = False
    sys.path.insert(0, folder)
    if "." in name and all(part.isidentifier() for part in name.split(".")):
        return importlib.import_module(name)
    known = sys.modules.get(name)
    if known and getattr(known, "__file__", None) == path:
        return known
    # Two folders may each have a file of this name.
    name = path if known else name
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path} is no module")
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
