"""Lets a name that the student lacks cost only the tests that reach it.

At home, `from calc import add, sub` stops a whole test file if `sub` is missing. Here each such
statement stands in a `try`. Nothing changes unless it fails. If it does, the rest of the file is
loaded, and whatever asks for the name later gets the very exception that Python raised.
"""

from __future__ import annotations

import ast
import builtins
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

from testat_errors import is_misfit
from testat_reporter import Reporter

_HANDLER = "__testat_leaves_out__"
# Python looks these up in a way that passes `__missing__` by.
_FIXED_BUILT_INS = ("__import__", "__build_class__", "getattr", "iter", "reversed")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class _BuiltIns(dict[str, object]):
    """Python asks this for each name that a module does not have."""

    def __init__(self, reporter: Reporter) -> None:
        super().__init__((name, vars(builtins)[name]) for name in _FIXED_BUILT_INS)
        self._reporter = reporter
        self.lacking: dict[str, BaseException] = {}
        # A test that catches an exception may wipe its traceback, so each is described at once.
        self.descriptions: dict[BaseException, dict[str, Any]] = {}

    def __missing__(self, name: str) -> object:
        if name not in self.lacking:
            return vars(builtins)[name]
        # The test may catch it, as one that expects any exception does. It has failed all the same.
        thrown = self.lacking[name]
        if self._reporter.is_in_test:
            self._reporter.failed(self._reporter.scope, thrown, **self.descriptions[thrown])
        raise thrown


def install(reporter: Reporter) -> None:
    files = reporter.driver.files

    def leaves_out(names: tuple[str, ...], is_a_method: bool) -> bool:
        """Called where a statement that was to define these `names` has failed."""
        thrown = sys.exc_info()[1]
        module = sys._getframe(1).f_globals
        own = module["__builtins__"]
        if not isinstance(own, _BuiltIns):
            own = _BuiltIns(reporter)
        if thrown is None or not (is_misfit(thrown, files) or thrown in own.lacking.values()):
            return False
        if isinstance(thrown, NameError):
            thrown = own.lacking.get(getattr(thrown, "name", ""), thrown)
        module["__builtins__"] = own
        description = own.descriptions.setdefault(thrown, reporter.driver.describe(thrown))
        for name in names:
            reporter.driver.send({"lacks": {"name": name, "thrown": description}})
            if not is_a_method:
                module.pop(name, None)
                own.lacking[name] = thrown
        return True

    plain_compile = SourceFileLoader.source_to_code

    def source_to_code(loader: Any, data: bytes, path: str, **options: Any) -> CodeType:
        if not files.is_test(str(path)):
            return plain_compile(loader, data, path, **options)
        tree = ast.parse(data, path)
        guard(tree)
        return compile(tree, path, "exec", dont_inherit=True)

    vars(builtins)[_HANDLER] = leaves_out
    setattr(SourceFileLoader, "source_to_code", source_to_code)  # noqa: B010


def guard(module: ast.Module) -> None:
    statements = [part for statement in module.body for part in _one_name_each(statement)]
    module.body = [_guarded(statement, _names_defined_by(statement)) for statement in statements]


def _one_name_each(statement: ast.stmt) -> list[ast.stmt]:
    parts: list[ast.stmt] = [statement]
    if isinstance(statement, ast.Import):
        parts = [ast.Import([name]) for name in statement.names]
    elif isinstance(statement, ast.ImportFrom):
        parts = [ast.ImportFrom(statement.module, [it], statement.level) for it in statement.names]
    return [ast.copy_location(part, statement) for part in parts]


def _names_defined_by(statement: ast.stmt) -> list[str]:
    """Empty for a statement that is there for some other effect, and so can't be left out."""
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        name = statement.names[0].asname or statement.names[0].name.partition(".")[0]
        is_about_syntax = getattr(statement, "module", None) == "__future__"
        return [] if name == "*" or is_about_syntax else [name]
    if isinstance(statement, (*_FUNCTIONS, ast.ClassDef)):
        return [statement.name]
    if isinstance(statement, ast.Assign):
        names = [target.id for target in statement.targets if isinstance(target, ast.Name)]
        return names if len(names) == len(statement.targets) and "pytestmark" not in names else []
    return []


def _guarded(statement: ast.stmt, names: list[str], is_a_method: bool = False) -> ast.stmt:
    if isinstance(statement, ast.ClassDef):
        statement.body = [_guarded_if_a_test(member) for member in statement.body]
    if not names:
        return statement
    arguments: list[ast.expr] = [
        ast.Tuple([ast.Constant(name) for name in names], ast.Load()),
        ast.Constant(is_a_method),
    ]
    is_left_out = ast.Call(ast.Name(_HANDLER, ast.Load()), arguments, [])
    choice = ast.If(is_left_out, [ast.Pass()], [ast.Raise(None, None)])
    handler = ast.copy_location(ast.ExceptHandler(None, None, [choice]), statement)
    attempt = ast.Try([statement], [ast.fix_missing_locations(handler)], [], [])
    return ast.copy_location(attempt, statement)


def _guarded_if_a_test(member: ast.stmt) -> ast.stmt:
    """Only its decorators can fail while a class is made."""
    if isinstance(member, _FUNCTIONS) and member.name.startswith("test") and member.decorator_list:
        return _guarded(member, [member.name], is_a_method=True)
    return member
