"""Makes the calls of a case, or describes the student's classes if the plan has none."""

# Whatever a student's code raises is reported.
# ruff: noqa: BLE001
from __future__ import annotations

import ast
import builtins
import dis
import re
import symtable
import sys
from collections.abc import Iterator, Mapping
from types import FunctionType
from typing import Any

from testat_driver import Driver
from testat_values import encode

_TAKES_ANY_NUMBER = 0x04
# A step wraps these around the student's result, to make something of it that can be compared.
_CONVERTERS = re.compile(
    "abs|bool|dict|float|int|isinstance|iter|len|list|next|print|repr|round|set|sorted|str|tuple|type"
)


def run(driver: Driver) -> None:
    # Only now, as a file there may be named like a module that we import.
    sys.path[:0] = driver.students_folders()
    driver.send({"entered": {"scope": ""}})
    try:
        if "steps" not in driver.plan:
            return driver.send({"outline": list(_outline(driver, driver.plan["class"]))})
        names = _names(driver, driver.plan["steps"])
    except BaseException as thrown:
        return driver.send({"threw": driver.describe(thrown)})
    driver.send("loaded")
    for step in driver.plan["steps"]:
        try:
            value = eval(
                compile(step["code"], "<step>", "eval" if step["is_call"] else "exec"), names
            )
            text = repr(value) if step["wants_text"] else None
            data, kind = encode(value) if step["wants_value"] else (None, None)
            driver.send({"returned": {"value": data, "type": kind, "text": text}})
        except BaseException as thrown:
            driver.send({"threw": driver.describe(thrown)})
            if not step["is_call"]:
                return None


def _homes(driver: Driver) -> dict[str, str]:
    """For each top-level name, a module that has it. One that defines it comes before one that imports it."""
    homes: dict[str, str] = {}
    imported: dict[str, str] = {}
    for module, path in driver.paths.items():
        with open(path, "rb") as file:
            source = file.read()
        try:
            symbols = symtable.symtable(source, path, "exec").get_symbols()  # type: ignore[arg-type]
        except SyntaxError:
            # Importing it will say what is wrong, if a step needs it.
            imported.update(
                (word.decode(errors="replace"), module)
                for word in source.replace(b"(", b" ").replace(b":", b" ").split()
            )
            continue
        homes.update((symbol.get_name(), module) for symbol in symbols if symbol.is_assigned())
        imported.update((symbol.get_name(), module) for symbol in symbols if symbol.is_imported())
    return {**imported, **homes}


def _names(driver: Driver, steps: list[dict[str, Any]]) -> dict[str, object]:
    """Imports only what the steps name, so that another file may talk to the user as it likes."""
    nodes = [node for step in steps for node in ast.walk(ast.parse(step["code"]))]
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.id for node in variables if isinstance(node.ctx, ast.Store)}
    homes = _homes(driver)
    converters = _converters(nodes, homes)
    is_only_a_name = {step["code"] for step in steps}
    names: dict[str, object] = {}
    for name in dict.fromkeys(node.id for node in variables):
        is_built_in = hasattr(builtins, name)
        if name in own or name in converters:
            continue
        if name in homes and hasattr(driver.load(homes[name]), name):
            found = getattr(driver.load(homes[name]), name)
            # Many a script has a variable called `list` or `sum`.
            if not is_built_in or callable(found) or name in is_only_a_name:
                names[name] = found
        elif name in driver.paths and not is_built_in:
            names[name] = driver.load(name)
    needs_more = any(not hasattr(builtins, node.id) and node.id not in own for node in variables)
    has_imports = any(isinstance(node, (ast.Import, ast.ImportFrom)) for node in nodes)
    reads_files = any(node.id in ("open", "__import__") for node in variables)
    if not (names or needs_more or has_imports or reads_files):
        # The steps would try only Python itself, so the student lacks a function such as `max`.
        kept = {name: value for name, value in vars(builtins).items() if name.startswith("__")}
        names["__builtins__"] = kept
    return names


def _converters(nodes: list[ast.AST], homes: dict[str, str]) -> set[str]:
    """The built-in functions that a step applies to what the student's code gives."""

    def is_students(node: ast.AST) -> bool:
        is_a_call = isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        name = getattr(getattr(node, "func", None), "id", "")
        return is_a_call and name in homes and not _CONVERTERS.fullmatch(name)

    return {
        node.func.id
        for node in nodes
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        if _CONVERTERS.fullmatch(node.func.id)
        if any(is_students(inner) for argument in node.args for inner in ast.walk(argument))
    }


def _outline(driver: Driver, wanted: str) -> Iterator[dict[str, object]]:
    """A module counts as a class whose members are its functions. Only the wanted one is imported."""
    homes = _homes(driver)
    if wanted in homes and isinstance(
        found := getattr(driver.load(homes[wanted]), wanted, None), type
    ):
        members = [
            member
            for owner in found.__mro__[:-1]
            for member in _members(vars(owner), owner is not found, 1)
        ]
        if not any(member["name"] == "__init__" for member in members):
            members.append(
                {"name": "__init__", "parameters": [], "arity": [0, 0], "is_inherited": True}
            )
        yield {
            "name": wanted,
            "modifiers": ["class"],
            "parents": [
                f"extends {parent.__name__}" for parent in found.__bases__ if parent is not object
            ],
            "ancestors": [f"extends {parent.__name__}" for parent in found.__mro__[1:]],
            "members": members,
        }
    elif wanted in driver.paths:
        yield {"name": wanted, "members": list(_members(vars(driver.load(wanted)), False, 0))}
    yield from ({"name": name} for name in [*homes, *driver.paths] if name != wanted)


def _members(
    declared: Mapping[str, object], is_inherited: bool, implied: int
) -> Iterator[dict[str, object]]:
    """`implied` is 1 where the first parameter is `self`."""
    for name, item in declared.items():
        function = getattr(item, "__func__", item)
        function = getattr(function, "__wrapped__", function)
        if not isinstance(function, FunctionType):
            if not name.startswith("__"):
                yield {"name": name, "is_inherited": is_inherited}
            continue
        code = function.__code__
        parameters = code.co_varnames[
            0 if isinstance(item, staticmethod) else implied : code.co_argcount
        ]
        most = sys.maxsize if code.co_flags & _TAKES_ANY_NUMBER else len(parameters)
        yield {
            "name": name,
            "modifiers": ["static"] if isinstance(item, (staticmethod, classmethod)) else [],
            "parameters": parameters,
            "arity": [max(0, len(parameters) - len(function.__defaults__ or ())), most],
            "is_inherited": is_inherited,
        }
        stored = (
            step.argval
            for step in dis.get_instructions(code)
            if step.opname == "STORE_ATTR" and implied
        )
        yield from ({"name": field, "is_inherited": is_inherited} for field in stored)
