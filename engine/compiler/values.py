"""What the compiler knows of a value: its kind, its range, and the code that gives it."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine import wasm

BOOL, INT, FLOAT = "a boolean", "an integer", "a float"
TUPLE, NOTHING, GENERATOR = "a tuple", "None", "a random generator"
# The kinds of number, narrowest first, with their types in WebAssembly: i32, i64 and f64.
NUMBERS: dict[object, bytes] = {BOOL: wasm.INTEGER, INT: b"\x7e", FLOAT: wasm.FLOAT}
LOWEST, HIGHEST = -(2**63), 2**63 - 1
SMALL = 2**31  # Lengths and most arguments are below this, so their products cannot overflow.

_WIDEN = {(BOOL, INT): b"\xad", (BOOL, FLOAT): b"\xb8", (INT, FLOAT): b"\xb9"}


class CompileError(TypeError):
    """Code that cannot be compiled. The message says how to rewrite it."""


class ArrayKind(NamedTuple):
    format: str  # of each item, as in the `struct` module
    is_read_only: bool = False
    is_bytearray: bool = False

    def __str__(self) -> str:
        return "an array"


class Value(NamedTuple):
    """A number has `code`, which has no side effects. Any other value is made of `parts`.

    An array's parts are its address, and then a length and a stride for each dimension.
    An integer lies between `low` and `high`, which lets most checks be left out.
    """

    kind: str | ArrayKind
    code: bytes = b""
    low: int = LOWEST
    high: int = HIGHEST
    parts: tuple[Value, ...] = ()


NONE = Value(NOTHING)


def constant(value: object) -> Value:
    if isinstance(value, bool):
        return Value(BOOL, wasm.integer(int(value)))
    if isinstance(value, int):
        if not LOWEST <= value <= HIGHEST:
            raise CompileError("this integer needs more than 64 bits; write it as a float")
        return Value(INT, b"\x42" + wasm.signed(value), value, value)
    if isinstance(value, float):
        return Value(FLOAT, b"\x44" + struct.pack("<d", value))
    if isinstance(value, tuple):
        return tuple_of(*map(constant, value))
    if value is None:
        return NONE
    raise CompileError(f"compiled code has no {type(value).__name__}; use numbers and arrays")


def tuple_of(*items: Value) -> Value:
    return Value(TUPLE, parts=items)


def numbers_in(value: Value) -> list[Value]:
    if value.kind in NUMBERS:
        return [value]
    return [number for part in value.parts for number in numbers_in(part)]


def with_numbers(value: Value, change: Callable[[Value], Value]) -> Value:
    """Return `value` with `change` applied to each number in it, in order."""
    if value.kind in NUMBERS:
        return change(value)
    return Value(value.kind, parts=tuple([with_numbers(part, change) for part in value.parts]))


def with_code(value: Value, codes: Iterator[bytes]) -> Value:
    return with_numbers(value, lambda each: Value(each.kind, next(codes), each.low, each.high))


def unbounded(value: Value) -> Value:
    """Forget the ranges of the integers in `value`, other than those that describe an array."""
    if value.kind == TUPLE:
        return tuple_of(*map(unbounded, value.parts))
    return Value(value.kind, value.code, parts=value.parts)


def common(a: Value, b: Value) -> Value | None:
    """Return a value with no code whose kind and range cover both, or None if there is none."""
    if a.kind == b.kind == INT:
        return Value(INT, b"", min(a.low, b.low), max(a.high, b.high))
    if a.kind in NUMBERS and b.kind in NUMBERS:
        return Value(max(a.kind, b.kind, key=list(NUMBERS).index))
    if a.kind != b.kind or len(a.parts) != len(b.parts):
        return None
    parts = tuple(filter(None, map(common, a.parts, b.parts)))
    return Value(a.kind, parts=parts) if len(parts) == len(a.parts) else None


def converted(value: Value, like: Value) -> Value:
    """Widen the numbers in `value` to the kinds in `like`, which comes from `common`."""
    pairs = zip(numbers_in(value), numbers_in(like), strict=True)
    return with_code(like, (widened(each, wanted.kind).code for each, wanted in pairs))


def widened(value: Value, kind: object) -> Value:
    if value.kind == kind:
        return value
    if value.kind not in NUMBERS:
        raise CompileError(f"this needs a number, not {value.kind}; work on one item at a time")
    if (value.kind, kind) not in _WIDEN:
        raise CompileError("this needs an integer, and may get a float; use int() or //")
    code = value.code + _WIDEN[str(value.kind), str(kind)]
    return Value(INT, code, 0, 1) if kind == INT else Value(FLOAT, code)
