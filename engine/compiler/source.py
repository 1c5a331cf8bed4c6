"""Finds a function's syntax tree, and raises errors at its lines."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import cache, cached_property
from importlib.util import decode_source
from types import FunctionType
from typing import Any, NoReturn

from . import routines
from .ranges import step_of
from .values import CompileError


class Source:
    """A function to compile. `text` is all the code around it, or None if that is in its file."""

    def __init__(self, function: Callable[..., Any], text: str | None) -> None:
        assert isinstance(function, FunctionType)
        self.function, self.code = function, function.__code__
        self.path = self.code.co_filename
        self._text = text

    @cached_property
    def tree(self) -> ast.FunctionDef:
        """Parse only the function's own lines, since a long module takes longer than compiling."""
        lines = self._read().replace("\r\n", "\n").replace("\r", "\n").split("\n")
        start = self.code.co_firstlineno - 1
        below = enumerate(lines[start:], start + 1)
        head = next(at for at, line in below if line.lstrip().startswith(("def", "async")))
        end = max(head, *(last or 0 for _, last, _, _ in self.code.co_positions()))
        indent = len(lines[start]) - len(lines[start].lstrip())
        # Lines with no bytecode may follow. The function ends where another statement begins.
        while end < len(lines) and not _begins_statement(lines[end], indent):
            end += 1
        above = "\n" * (start - 1) + "if True:\n" if indent else "\n" * start
        found = ast.parse(above + "\n".join(lines[start:end]), self.path).body[0]
        found = found.body[0] if isinstance(found, ast.If) else found
        if not isinstance(found, ast.FunctionDef) or found.args.vararg or found.args.kwarg:
            self.refuse("@compiled takes a plain `def` that names each of its arguments")
        return found

    @cached_property
    def formula(self) -> ast.expr | None:
        """What the function returns, if it does nothing else."""
        match self.tree.body:
            case [ast.Return(value)] | [ast.Expr(ast.Constant()), ast.Return(value)]:
                return value
        return None

    @cached_property
    def bind(self) -> Callable[..., tuple[Any, ...]]:
        """A function that takes the same arguments, and returns them all in order."""
        given = self.tree.args
        by_place, either, by_name = (
            [each.arg for each in group]
            for group in (given.posonlyargs, given.args, given.kwonlyargs)
        )
        listed = [*by_place, *["/"][: len(by_place)], *either, *["*"][: len(by_name)], *by_name]
        returned = "".join(f"{name}," for name in by_place + either + by_name)
        bind: FunctionType = eval(f"lambda {','.join(listed)}: ({returned})")
        for name in ("__defaults__", "__kwdefaults__", "__qualname__"):
            setattr(bind, name, getattr(self.function, name))
        return bind

    def assigned_in(self, loop: ast.stmt) -> dict[str, list[int | None]]:
        """The variables that a loop sets, with the step of each assignment that has one."""
        found: dict[str, list[int | None]] = {}
        for target, step in self._assignments.items():
            if loop.lineno <= target.lineno <= (loop.end_lineno or 0):
                found.setdefault(target.id, []).append(step)
        return found

    @cached_property
    def _assignments(self) -> dict[ast.Name, int | None]:
        found: dict[ast.Name, int | None] = {}
        for node in ast.walk(self.tree):
            if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
                found[node.target] = step_of(node)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                found.setdefault(node)
        return found

    def refuse(self, message: str) -> NoReturn:
        raise_at(self.path, self.code.co_firstlineno, CompileError(message))

    def _read(self) -> str:
        if self._text is not None:
            return self._text
        try:
            with open(self.path, "rb") as file:  # noqa: PTH123
                return decode_source(file.read())
        except OSError:
            self.refuse("@compiled needs the function's source; define it in a file or a cell")


def _begins_statement(line: str, indent: int) -> bool:
    text = line.lstrip()
    return len(line) - len(text) <= indent and text[:1] not in "#)]}"


@cache
def routine(name: str) -> Source:
    text, defined = routines.TEXTS[name], dict[str, Any]()
    exec(compile(text, routines.PATH, "exec"), routines.NAMES, defined)
    return Source(defined[name], text)


def raise_at(path: str, line: int, error: BaseException, module: str = __name__) -> NoReturn:
    """Raise `error` with a line of the author's as the last in its traceback.

    `module` tells `error_report` whose words the message is in.
    """
    code = compile("raise error from None", path, "exec").replace(co_firstlineno=line)
    exec(code, {"error": error, "__name__": module})
    raise AssertionError
