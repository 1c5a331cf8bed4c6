"""How arguments and results pass between Python and WebAssembly: through numbered slots.

A number's slot holds the number. An array's holds the address of a `memoryview` of it, from which
the compiled code reads the array's address and shape, so nothing is copied.
"""

from __future__ import annotations

import struct
from array import array
from collections.abc import Iterator
from random import Random
from typing import Any

from engine import wasm

from .sequences import FORMATS
from .values import (
    BOOL,
    FLOAT,
    GENERATOR,
    HIGHEST,
    INT,
    LOWEST,
    NOTHING,
    SMALL,
    TUPLE,
    ArrayKind,
    CompileError,
    Value,
    constant,
    tuple_of,
)
from .writer import Writer, op

SLOTS = array("q", [0]) * 1024

# Offsets in CPython's own structures, on 32 bits: a memoryview's `Py_buffer` with three of its
# fields, and the state of a `Random`.
_BUFFER, _START, _SHAPE, _STRIDES = 28, 0, 28, 32
_RANDOM_STATE, _RANDOM_WORDS = 8, 625
_NATURAL, _SMALL_INT, _ARRAY = "a small integer from 0 up", "a small integer", "an array"


def slot(number: int) -> int:
    if number >= len(SLOTS):
        raise CompileError("these tuples hold too many numbers; use an array")
    return SLOTS.buffer_info()[0] + 8 * number


def describe(value: Any, slots: list[Any], views: list[memoryview]) -> Any:
    """Return a key for the kind of `value`, and add to `slots` what goes there.

    `views` gets the memoryviews, which must be kept until the compiled code has run.
    """
    kind = type(value)
    if kind is float:
        slots.append(value)
        return FLOAT
    if kind is int:
        slots.append(value)
        if -SMALL < value < SMALL:
            return _SMALL_INT if value < 0 else _NATURAL
        if LOWEST <= value <= HIGHEST:
            return INT
        raise OverflowError("compiled code takes integers of up to 64 bits; pass a float")
    if kind is not array:
        if kind is bool:
            slots.append(value)
            return BOOL
        if kind is Random:
            slots.append(id(value))
            return GENERATOR
        if isinstance(value, tuple):
            return TUPLE, *[describe(each, slots, views) for each in value]
        if isinstance(value, int | float):
            return describe(int(value) if isinstance(value, int) else float(value), slots, views)
    try:
        view = memoryview(value)
    except (TypeError, ValueError):
        raise CompileError(
            f"compiled code takes numbers, tuples and arrays, not {kind.__name__}; "
            + ('make it an array: array("d", items)' if kind is list else "pass those it needs")
        ) from None
    if not view.ndim and hasattr(value, "item"):  # one of NumPy's own numbers
        return describe(value.item(), slots, views)
    views.append(view)
    slots.append(id(view))
    is_packed = view.c_contiguous or (view.strides or (0,))[-1] == view.itemsize
    return _ARRAY, view.format, view.ndim, is_packed, view.readonly, kind is bytearray


def read(f: Writer, key: Any, formats: list[str]) -> Value:
    """Write the code that reads what `describe` gave `key` for, from the next slots.

    `formats` has the format of each slot in use, as in the `struct` module.
    """
    if key[0] == TUPLE:
        return tuple_of(*[read(f, each, formats) for each in key[1:]])
    at = wasm.integer(slot(len(formats)))
    formats.append("d" if key == FLOAT else "q")
    if key == BOOL:
        return f.copy(Value(BOOL, wasm.load_integer(at)))
    number = Value(FLOAT if key == FLOAT else INT, at + FORMATS[formats[-1]][0])
    if key in (_NATURAL, _SMALL_INT):
        return f.copy(number._replace(low=0 if key == _NATURAL else -SMALL, high=SMALL))
    if key == GENERATOR:
        return f.copy(generator_at(number))
    if key in (INT, FLOAT):
        return f.copy(number)
    return f.copy(_array(wasm.load_integer(at), *key[1:]))


def _array(view: bytes, format: str, dimensions: int, is_packed: bool, *flags: bool) -> Value:
    def field(address: bytes, offset: int, low: int = 0) -> Value:
        return Value(INT, address + b"\x34\0" + wasm.unsigned(offset), low, SMALL)

    format = format.lstrip("@=<")
    if format not in FORMATS or not dimensions:
        raise CompileError("this array's items are not plain numbers; use integers or floats")
    shape, strides = (wasm.load_integer(view, _BUFFER + each) for each in (_SHAPE, _STRIDES))
    parts = [Value(INT, field(view, _BUFFER + _START).code)]
    for axis in range(dimensions):
        parts += field(shape, 4 * axis), field(strides, 4 * axis, -SMALL)
    if is_packed:
        parts[-1] = constant(struct.calcsize(format))
    return Value(ArrayKind(format, *flags), parts=tuple(parts))


def generator_at(address: Value) -> Value:
    """A `Random`, whose one part is its state as an array."""
    start = Value(INT, op("i.add", address, _RANDOM_STATE))
    state = Value(ArrayKind("I"), parts=(start, constant(_RANDOM_WORDS), constant(4)))
    return Value(GENERATOR, parts=(state,))


def result_of(like: Value, numbers: Iterator[Any]) -> Any:
    """Make the Python value for a result, from the numbers in its slots."""
    if like.kind == TUPLE:
        return tuple([result_of(part, numbers) for part in like.parts])
    if like.kind == NOTHING:
        return None
    return bool(next(numbers)) if like.kind == BOOL else next(numbers)
