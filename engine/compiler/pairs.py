"""Runs a simple loop two items at a time, with vector instructions, ahead of its ordinary code.

A simple loop counts up by one, and its body only assigns: arithmetic on floats, neighbouring items
of arrays of doubles, and sums. The pairs give exactly the same results, since they never raise and
never reorder. Wherever an item might raise, or depend on the one before, they stop, and the
ordinary loop goes on from there. It always runs the last item too, which sets the variables.
"""

from __future__ import annotations

import ast
import math
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from engine import wasm, wasm_maths
from engine.wasm import simd

from . import sequences
from .arithmetic import as_float, binary
from .expressions import Expressions
from .values import FLOAT, INT, SMALL, ArrayKind, CompileError, Value, constant
from .writer import BLOCK, END, IF, JUMP_IF, LOOP, op

_FEWEST_ITEMS = 8  # For a shorter loop, the tests before it would cost more than pairs save.
_ARITHMETIC = {"Add": "f64x2.add", "Sub": "f64x2.sub", "Mult": "f64x2.mul", "Div": "f64x2.div"}
_ROUTINES: dict[object, str] = {getattr(math, name): name for name in wasm_maths.ON_PAIRS}


class _NotSimpleError(Exception):
    pass


class _Line(NamedTuple):
    """A value that is `first` for the first item, and grows by `slope` for each one after."""

    first: Value
    slope: int = 0


_Term = _Line | bytes  # Bytes are a variable with two floats, one from each item.


def write_pairs(outer: Expressions, loop: ast.For, position: Value, stop: Value) -> None:
    """If the loop is simple, write code that runs most of it and moves `position` on."""
    only_assigns = all(isinstance(each, ast.Assign | ast.AugAssign) for each in loop.body)
    if only_assigns and isinstance(loop.target, ast.Name) and wasm.has_vectors():
        # The ordinary translation follows, and reports any mistake.
        with suppress(_NotSimpleError, CompileError, NameError):
            _Pairs(outer, loop, loop.target.id, position, stop).write()


class _Pairs:
    def __init__(
        self, outer: Expressions, loop: ast.For, name: str, position: Value, stop: Value
    ) -> None:
        self._outer, self._f, self._loop, self._position = outer, outer.f, loop, position
        self._left = Value(INT, op("i.sub", stop, position))
        self._assigned = outer.source.assigned_in(loop)
        self._terms: dict[str, _Term] = {name: _Line(position, 1)}
        self._offset = self._f.declare(wasm.INTEGER)
        self._body: list[bytes] = []
        self._guards = [op("i.lt", position, stop), op("i.lt_u", self._left, SMALL)]
        self._sums: dict[str, tuple[str, bytes]] = {}
        self._read: list[_Line] = []
        self._written: list[_Line] = []

    def write(self) -> None:
        f, checks = self._f, len(self._outer.program.checks)
        with f.aside() as before:
            for statement in self._loop.body:
                self._statement(statement)
        if len(self._outer.program.checks) > checks or self._sums.keys() & self._terms.keys():
            raise _NotSimpleError
        accessed = self._read + self._written
        self._guards += [self._apart(a, b) for a in self._written for b in accessed if a is not b]
        f.write(op("i.ge", self._left, _FEWEST_ITEMS), IF, *before)
        f.write(reduce(lambda a, b: op("and", a, b), self._guards), IF)
        f.write(wasm.assign(self._offset, wasm.integer(0)), BLOCK, LOOP, *self._body)
        for name, (instruction, pair) in self._sums.items():
            total = self._outer.variables[name]
            for which in (0, 1):
                f.assign(total, Value(FLOAT, op(instruction, total, wasm.lane(pair, which))))
        f.write(wasm.advance(self._offset, 16))
        f.assign(self._position, Value(INT, op("i.add", self._position, 2)))
        f.write(op("i.gt", self._left, 2), JUMP_IF, b"\0", END, END, END, END)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.AugAssign(ast.Name(name), ast.Add() | ast.Sub() as sign, value) if (
                name not in self._terms
            ):
                total = self._outer.variables.get(name)
                if name in self._sums or not total or total.kind != FLOAT:
                    raise _NotSimpleError
                instruction = "f.add" if isinstance(sign, ast.Add) else "f.sub"
                self._sums[name] = instruction, self._held(self._term(value))
            case ast.AugAssign(target, operator, value):
                self._assign(target, self._binary(operator, self._term(target), self._term(value)))
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                for each, term in zip(targets, list(map(self._term, values)), strict=True):
                    self._assign(each, term)
            case ast.Assign([target], value):
                self._assign(target, self._term(value))
            case _:
                raise _NotSimpleError

    def _assign(self, target: ast.expr, term: _Term) -> None:
        if isinstance(target, ast.Name):
            self._terms[target.id] = term
            return
        address = self._address(target, is_written=True)
        self._body.append(wasm.store(self._now(address), self._held(term)))
        self._written.append(address)

    def _term(self, node: ast.expr) -> _Term:
        match node:
            case ast.Name(name) if name in self._terms:
                return self._terms[name]
            case ast.Name(name) if name not in self._assigned:
                return _Line(self._outer.value(node))
            case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()):
                return _Line(self._outer.value(node))
            case ast.UnaryOp(ast.USub(), operand):
                return self._apply("f64x2.neg", self._term(operand))
            case ast.BinOp(left, operator, right):
                return self._binary(operator, self._term(left), self._term(right))
            case ast.Subscript():
                self._read.append(address := self._address(node))
                return self._computed(wasm.load(self._now(address), lanes=1 + address.slope))
            case ast.Call(function, [first, *others], []):
                return self._call(self._outer.known(function), *map(self._term, [first, *others]))
        raise _NotSimpleError

    def _call(self, function: object, x: _Term, *others: _Term) -> bytes:
        if function is math.sqrt and not others:
            self._stop_if(simd("f64x2.lt", self._held(x), 0.0))
            return self._apply("f64x2.sqrt", x)
        if function in _ROUTINES and not others:
            result = self._computed(wasm_maths.on_pair(_ROUTINES[function], self._held(x)))
            if function is not math.tanh:  # It never raises.
                # Python may raise where a result is infinite or NaN. Only then is r − r not 0.
                self._stop_if(simd("f64x2.ne", simd("f64x2.sub", result, result), 0.0))
            return result
        if function is abs and not others:
            return self._apply("f64x2.abs", x)
        if function in (min, max) and len(others) == 1:
            return self._apply("f64x2.pmin" if function is min else "f64x2.pmax", x, *others)
        raise _NotSimpleError

    def _binary(self, operator: ast.operator, a: _Term, b: _Term) -> _Term:
        name = type(operator).__name__
        if isinstance(a, _Line) and isinstance(b, _Line):
            if name in ("Add", "Sub") and a.first.kind == b.first.kind == INT:
                slope = a.slope + b.slope if name == "Add" else a.slope - b.slope
                return _Line(binary(self._f, name, a.first, b.first), slope)
            if name != "Div" and not (a.slope or b.slope):
                return _Line(binary(self._f, name, a.first, b.first))
        if name == "Pow" and b == _Line(constant(2)):
            square = self._apply("f64x2.mul", a, a)
            self._stop_if(simd("f64x2.eq", square, math.inf))
            return square
        if name not in _ARITHMETIC:
            raise _NotSimpleError
        if name == "Div" and isinstance(b, _Line):
            self._guards.append(op("f.ne", as_float(b.first), 0.0))
        elif name == "Div":
            self._stop_if(simd("f64x2.eq", self._held(b), 0.0))
        return self._apply(_ARITHMETIC[name], self._held(a), b)

    def _apply(self, instruction: str, *terms: _Term) -> bytes:
        if all(isinstance(each, _Line) and each.first.kind != FLOAT for each in terms):
            raise _NotSimpleError  # The result would be an integer.
        return self._computed(simd(instruction, *map(self._held, terms)))

    def _held(self, term: _Term) -> bytes:
        """A variable with a term's two floats. One that never changes is set before the loop."""
        if isinstance(term, bytes):
            return term
        if term.slope:
            raise _NotSimpleError
        return self._f.variable(simd("f64x2.splat", as_float(term.first).code))

    def _computed(self, code: bytes) -> bytes:
        variable = self._f.declare(wasm.LANES)
        self._body.append(wasm.assign(variable, code))
        return variable

    def _stop_if(self, lanes: bytes) -> None:
        if self._written:  # It is too late to hand this pair to the ordinary loop.
            raise _NotSimpleError
        self._body += simd("v128.any_true", lanes), JUMP_IF, b"\1"

    def _address(self, node: ast.expr, is_written: bool = False) -> _Line:
        """The address of an array's item, with a slope of 1 if each item uses the next double."""
        indexes: list[ast.expr] = []
        while isinstance(node, ast.Subscript):
            indexes[:0] = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
            node = node.value
        array = self._term(node) if indexes else b""
        if not isinstance(array, _Line) or len(array.first.parts) != 1 + 2 * len(indexes):
            raise _NotSimpleError
        place, slope = array.first, 0
        for index in map(self._term, indexes):
            if slope or not isinstance(index, _Line) or index.first.kind != INT:
                raise _NotSimpleError
            if not isinstance(place.kind, ArrayKind) or place.kind.format != "d":
                raise _NotSimpleError
            (_, length, stride, *_), (first, slope) = place.parts, index
            if slope and (slope != 1 or not stride.low == stride.high == 8):
                raise _NotSimpleError
            self._guards.append(op("i.lt_u", first, length))
            if slope:
                self._guards.append(op("i.le", op("i.add", first, self._left), length))
            place = sequences.item_at(self._f, place, first)
        if is_written and (not slope or place.kind != ArrayKind("d")):
            raise _NotSimpleError
        return _Line(self._f.copy(place.parts[0]), slope)

    def _now(self, address: _Line) -> bytes:
        start = op("i32.wrap", address.first)
        return op("i32.add", start, self._offset) if address.slope else start

    def _apart(self, written: _Line, other: _Line) -> bytes:
        """Whether no item of the loop uses a double that another item writes."""
        a, b, size = written.first, other.first, op("i.mul", self._left, 8)
        before = op("i.le", op("i.add", b, size if other.slope else 8), a)
        apart = op("or", before, op("i.le", op("i.add", a, size), b))
        return op("or", apart, op("i.eq", a, b)) if other.slope else apart
