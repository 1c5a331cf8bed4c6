"""Translates expressions. Each gives a `Value`, after writing whatever must run first."""

from __future__ import annotations

import ast
import builtins
import math
from collections.abc import Callable, Hashable, Sequence
from functools import partial, reduce
from random import Random
from types import ModuleType
from typing import Any, Protocol, TypeVar

from . import library, routines, sequences
from .arithmetic import as_number, binary, choose, compare, negate, truth
from .memory import generator_at
from .ranges import given_that
from .source import Source, routine
from .values import (
    BOOL,
    GENERATOR,
    INT,
    NONE,
    ArrayKind,
    CompileError,
    Value,
    constant,
    numbers_in,
    tuple_of,
    widened,
)
from .writer import Check, Writer, op

Result = TypeVar("Result")

MISSING = object()
_COMPARISONS = {"Eq": "eq", "NotEq": "ne", "Lt": "lt", "LtE": "le", "Gt": "gt", "GtE": "ge"}

# For syntax that is not compiled: its classes in `ast`, what it is called, and what to do instead.
_ADVICE = {
    "List ListComp": "lists; use a tuple, or pass in an array",
    "Dict DictComp Set SetComp": "dictionaries or sets; pass in an array",
    "GeneratorExp": "generator expressions; write a `for` loop",
    "JoinedStr": "text; return the numbers, and format them outside",
    "Slice": "slices; loop over a range, or pass in a view of the array",
    "Starred": "`*`; name each item",
    "NamedExpr": "`:=`; assign on a line of its own",
    "In NotIn Is IsNot": "`in` or `is`; compare numbers with ==",
    "Lambda FunctionDef ClassDef": "inner definitions; write another @compiled function outside",
    "Yield YieldFrom": "`yield`; fill an array that is passed in",
    "Global Nonlocal": "`global` or `nonlocal`; return the new value, or keep it in an array",
    "Import ImportFrom": "imports; move this to the top of the file",
    "Try TryStar": "`try`; test with `if`, or catch the error where the function is called",
    "Match": "`match`; use `if` and `elif`",
}


class Whole(Protocol):
    """What translating one function needs of the program that it is part of."""

    checks: list[Check]
    is_settled: bool

    def call(self, f: Writer, source: Source, arguments: Sequence[Value]) -> Value: ...
    def fixed(self, names: dict[str, Any], name: str) -> Any: ...
    def outer(self, f: Writer, names: dict[str, Any], name: str) -> Value: ...


def unsupported(node: ast.AST) -> CompileError:
    found = (advice for kinds, advice in _ADVICE.items() if type(node).__name__ in kinds.split())
    other = "statement of this kind; move it out of the function"
    return CompileError(f"compiled code has no {next(found, other)}")


class Expressions:
    def __init__(self, program: Whole, source: Source, arguments: Sequence[Value]) -> None:
        self.program, self.source = program, source
        parameters = numbers_in(tuple_of(*arguments))
        self.f = Writer(parameters, source.path, program.checks, self._routine)
        self.variables: dict[str, Value] = {}  # those that surely have a value at this point
        self.prologue: list[bytes] = []  # the code that reads the module's arrays
        self._outer_values: dict[tuple[int, str], Value] = {}
        self._is_in_formula = False

    def value(self, node: ast.expr) -> Value:
        f = self.f
        around, f.line = f.line, node.lineno
        result = self._translate(node)
        f.line = around
        return result

    def _translate(self, node: ast.expr) -> Value:
        f, value = self.f, self.value
        match node:
            case ast.Name(name) if name in self.variables:
                return self.variables[name]
            case ast.BinOp(left, operator, right):
                return binary(f, type(operator).__name__, value(left), value(right))
            case ast.Constant(literal):
                return constant(literal)
            case ast.Subscript(sequence, index):
                return sequences.load(f, sequences.place(f, value(sequence), value(index)))
            case ast.Call():
                return self._call(node)
            case ast.Tuple(items):
                return tuple_of(*map(value, items))
            case ast.Compare(left, operators, others):
                return self._compare(value(left), operators, others)
            case ast.BoolOp(operator, operands):
                return self._short_circuit(isinstance(operator, ast.And), operands)
            case ast.IfExp(test, then, other):
                return choose(f, truth(value(test)), partial(value, then), partial(value, other))
            case ast.UnaryOp(ast.Not(), operand):
                return Value(BOOL, op("not", truth(value(operand))))
            case ast.UnaryOp(ast.USub(), operand):
                return negate(f, value(operand))
            case ast.UnaryOp(ast.UAdd(), operand):
                return as_number(value(operand))
            case ast.UnaryOp(ast.Invert(), operand):
                return binary(f, "Sub", constant(-1), widened(value(operand), INT))
            case ast.Name() | ast.Attribute() if home := self._home(node):
                return self._outer(*home)
            case ast.Name(name):
                raise CompileError(
                    f"{name} may have no value here, or values of different kinds; "
                    "give it one before the `if` or the loop that sets it"
                )
            case ast.Attribute(owner, name):
                return self._attribute(NONE if callable(self.known(owner)) else value(owner), name)
        raise unsupported(node)

    def _compare(self, left: Value, operators: list[ast.cmpop], others: list[ast.expr]) -> Value:
        name = _COMPARISONS.get(type(operators[0]).__name__)
        if not name:
            raise unsupported(operators[0])
        right = self.value(others[0])
        result = compare(self.f, name, left, right)
        if not others[1:]:
            return result
        rest = partial(self._compare, right, operators[1:], others[1:])
        return choose(self.f, result.code, rest, lambda: constant(False))

    def _short_circuit(self, is_and: bool, operands: list[ast.expr]) -> Value:
        first = self.value(operands[0])
        if not operands[1:]:
            return first
        first = self.f.held(first)
        stops = op("not", truth(first)) if is_and else truth(first)
        # A constant lets the browser jump straight to the branch that this decides.
        stopped = constant(not is_and) if first.kind == BOOL else first
        rest = partial(self._short_circuit, is_and, operands[1:])
        before, self.variables = self.variables, given_that(operands[0], is_and, self.variables)
        result = choose(self.f, stops, lambda: stopped, rest)
        self.variables = before
        return result

    def _attribute(self, owner: Value, name: str) -> Value:
        if isinstance(owner.kind, ArrayKind) and name in ("shape", "size"):
            shape = owner.parts[1::2]
            return (
                tuple_of(*shape)
                if name == "shape"
                else reduce(partial(binary, self.f, "Mult"), shape)
            )
        raise CompileError(f"compiled code cannot read .{name}; pass it in as an argument")

    def _home(self, node: ast.expr) -> tuple[dict[str, Any], str] | None:
        """The module's names and the name, for a global such as `G` or `math.pi`."""
        if isinstance(node, ast.Attribute):
            module = self.known(node.value)
            if not isinstance(module, ModuleType):
                return None
            getattr(module, node.attr, None)  # Some modules make a name on its first use.
            return vars(module), node.attr
        if not isinstance(node, ast.Name) or node.id in self.source.code.co_varnames:
            return None
        if node.id in self.source.code.co_freevars:
            raise CompileError(f"{node.id} is the outer function's; pass it in as an argument")
        if node.id in self.source.code.co_cellvars:
            return None
        return self.source.function.__globals__, node.id

    def known(self, node: ast.expr) -> Any:
        """The module, function or class that `node` names, or else MISSING."""
        if not (home := self._home(node)):
            return MISSING
        names, name = home
        if self.f.path == routines.PATH and name in routines.TEXTS:
            return routine(name)
        if name not in names:
            self.program.fixed(names, name)
            return vars(builtins).get(name, MISSING)
        if callable(names[name]) and not isinstance(names[name], Hashable):  # As NumPy's poly1d is.
            raise CompileError(f"compiled code cannot use {name}; write it as a @compiled function")
        is_code = callable(names[name]) or isinstance(names[name], ModuleType)
        return self.program.fixed(names, name) if is_code else MISSING

    def _outer(self, names: dict[str, Any], name: str) -> Value:
        if (id(names), name) not in self._outer_values:
            if name not in names and name not in vars(builtins):
                raise NameError(f"name {name!r} is not defined")
            if callable(names.get(name, callable)):
                raise CompileError(f"compiled code can only call {name}; write {name}(…) here")
            with self.f.aside() as code:
                self._outer_values[id(names), name] = self.program.outer(self.f, names, name)
            self.prologue += code
        return self._outer_values[id(names), name]

    def _call(self, node: ast.Call) -> Value:
        target, name = self.known(node.func), getattr(node.func, "attr", "")
        match node.args:
            case [ast.Constant("inf" | "-inf" | "nan" as word)] if target is float:
                return constant(float(word))
        source = target if isinstance(target, Source) else getattr(target, "__compiled__", None)
        if source and source.function is getattr(target, "__wrapped__", source.function):
            return self.apply(node, partial(self._call_source, source))
        if target in library.FUNCTIONS:
            return self.apply(node, partial(library.FUNCTIONS[target], self.f))
        if type(getattr(target, "__self__", None)) is Random:
            generator, name = generator_at(constant(id(target.__self__))), target.__name__
        elif target is MISSING and isinstance(node.func, ast.Attribute):
            generator = self.value(node.func.value)
        else:
            generator = self.value(node.func) if target is MISSING else NONE
        if generator.kind == GENERATOR:
            return self.apply(node, partial(self._random, name, *generator.parts))
        if target in sequences.LOOPS:
            advice = "except after `for … in`; write it there"
        elif hasattr(target, "__code__") and not target.__module__.startswith(("numpy", "engine")):
            advice = "as it is; put @compiled on it too"
        elif vars(math).get(name) in library.FUNCTIONS:
            advice = f"at all; write math.{name}"
        else:
            advice = "at all; write it with loops, or call it outside and pass in the result"
        raise CompileError(f"compiled code cannot call {ast.unparse(node.func)}() {advice}")

    def apply(self, node: ast.Call, write: Callable[..., Result], *first: Any) -> Result:
        """Call `write` with a call's arguments, of which `first` are translated already."""
        given = [*first, *map(self.value, node.args[len(first) :])]
        named = {each.arg or "**": self.value(each.value) for each in node.keywords}
        try:
            return write(*given, **named)
        except TypeError as error:
            # A traceback that goes no deeper than this frame means that the arguments did not fit.
            if error.__traceback__ and error.__traceback__.tb_next:
                raise
        raise CompileError(f"{ast.unparse(node.func)}() cannot take these arguments here")

    def _call_source(self, source: Source, /, *given: Value, **named: Value) -> Value:
        try:
            bound = source.bind(*given, **named)
        except TypeError as error:
            raise CompileError(str(error)) from None
        arguments = [each if isinstance(each, Value) else constant(each) for each in bound]
        if source.path == routines.PATH != self.f.path:
            self.f.note_place(3)
        elif source.formula and source.path != routines.PATH and not self._is_in_formula:
            return self._in_place(source, source.formula, arguments)
        return self.program.call(self.f, source, arguments)

    def _in_place(self, source: Source, formula: ast.expr, arguments: Sequence[Value]) -> Value:
        """Write a small function's formula here, since a call would cost more than its work."""
        before = self.source, self.f.path, self.variables
        self.variables = dict(
            zip(source.code.co_varnames, map(self.f.copy, arguments), strict=False)
        )
        self.source, self.f.path, self._is_in_formula = source, source.path, True
        result = self.f.copy(self.value(formula))
        (self.source, self.f.path, self.variables), self._is_in_formula = before, False
        return result

    def _routine(self, name: str, *given: Value) -> Value:
        return self._call_source(routine(name), *given)

    def _random(self, name: str, state: Value, /, *given: Value, **named: Value) -> Value:
        if name == "seed":
            raise CompileError("compiled code cannot call seed(); call it before this function")
        if name not in library.RANDOM:
            raise CompileError(f"compiled code has no {name}(); use {', '.join(library.RANDOM)}")
        if name in ("randrange", "randint"):
            given = tuple(widened(each, INT) for each in given)
        if name != "randrange":
            return self._call_source(routine(name), state, *given, **named)
        if named or len(given) not in (1, 2):
            raise CompileError("randrange() takes a stop, or a start and a stop, here")
        start, stop = (constant(0), *given)[-2:]
        offset = self._routine("below", state, binary(self.f, "Sub", stop, start))
        return binary(self.f, "Add", start, offset)
