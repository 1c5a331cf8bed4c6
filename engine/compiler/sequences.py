"""Indexing arrays and tuples, and what a `for` loop goes over."""

from __future__ import annotations

import struct
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from .arithmetic import TOO_LARGE, as_float, binary, choose, truth, within
from .values import (
    BOOL,
    FLOAT,
    HIGHEST,
    INT,
    TUPLE,
    ArrayKind,
    CompileError,
    Value,
    constant,
    tuple_of,
    widened,
)
from .writer import END, IF_RARELY, Writer, op

# For each format of item, the code that loads one and the code that stores one.
FORMATS = {
    "d": (b"\x2b\0\0", b"\x39\0\0"),
    "f": (b"\x2a\0\0\xbb", b"\xb6\x38\0\0"),
    "?": (b"\x2d\0\0\x45\x45", b"\x3a\0\0"),
    "b": (b"\x30\0\0", b"\x3c\0\0"),
    "B": (b"\x31\0\0", b"\x3c\0\0"),
    "h": (b"\x32\0\0", b"\x3d\0\0"),
    "H": (b"\x33\0\0", b"\x3d\0\0"),
    **dict.fromkeys("il", (b"\x34\0\0", b"\x3e\0\0")),
    **dict.fromkeys("IL", (b"\x35\0\0", b"\x3e\0\0")),
    **dict.fromkeys("qQ", (b"\x29\0\0", b"\x37\0\0")),
}
# A loop of a known length is written out once for each item, if that makes no more lines than this.
MOST_UNROLLED = 32


def length(sequence: Value) -> Value:
    if sequence.kind == TUPLE:
        return constant(len(sequence.parts))
    if isinstance(sequence.kind, ArrayKind) and sequence.parts[1:]:
        return sequence.parts[1]
    kind = "a number" if isinstance(sequence.kind, ArrayKind) else sequence.kind
    raise CompileError(f"this needs an array or a tuple, not {kind}")


def place(f: Writer, sequence: Value, index: Value) -> Value:
    """Apply an index, or a tuple of them. An array's item is left as an array of no dimensions."""
    if index.kind == TUPLE:
        if sequence.kind == TUPLE:
            raise CompileError("a tuple takes one index at a time: write [i][j]")
        return reduce(lambda outer, each: place(f, outer, each), index.parts, sequence)
    count, index = length(sequence), f.held(widened(index, INT))
    if sequence.kind == TUPLE and -count.low <= index.low == index.high < count.low:
        return sequence.parts[index.low]
    message = "index {} is out of range for a length of {}"
    if index.low >= 0:
        f.fail_if(op("i.ge_u", index, count), IndexError, message, index, count)
        return item_at(f, sequence, index)
    # Read as unsigned, a negative index is out of range too, so the usual case takes one test.
    is_tuple, from_end = sequence.kind == TUPLE, Value(INT, op("i.add", index, count))

    def where(at: Value) -> Value:
        """An array's address is corrected, and not its index, which saves a register."""
        return Value(INT, at.code) if is_tuple else item_at(f, sequence, at).parts[0]

    found = f.copy(where(index))
    f.write(op("i.ge_u", index, count), IF_RARELY)
    f.fail_if(op("i.ge_u", from_end, count), IndexError, message, index, count)
    f.assign(found, where(from_end))
    f.write(END)
    if is_tuple:
        return item_at(f, sequence, found)
    return Value(sequence.kind, parts=(found, *sequence.parts[3:]))


def item_at(f: Writer, sequence: Value, index: Value) -> Value:
    """As `place`, for an index that is known to be in range."""
    if sequence.kind == TUPLE:
        is_known = 0 <= index.low == index.high < len(sequence.parts)
        return sequence.parts[index.low] if is_known else _pick(f, sequence.parts, 0, index)
    start, _, stride, *rest = sequence.parts
    address = Value(INT, op("i.add", start, op("i.mul", index, stride)))
    return Value(sequence.kind, parts=(address, *rest))


def _pick(f: Writer, items: tuple[Value, ...], first: int, index: Value) -> Value:
    """A tuple is not in memory, so search it by halves."""
    if not items:
        raise CompileError("this tuple is empty, so it has no item to give")
    if not (half := len(items) // 2):
        return items[0]
    return choose(
        f,
        op("i.lt", index, first + half),
        lambda: _pick(f, items[:half], first, index),
        lambda: _pick(f, items[half:], first + half, index),
    )


def _item_range(format: str) -> tuple[int, int]:
    bits = 8 * struct.calcsize(format)
    if format.isupper():
        return 0, min(2**bits - 1, HIGHEST)
    return -(2 ** (bits - 1)), 2 ** (bits - 1) - 1


def load(f: Writer, place: Value) -> Value:
    """The number at a place. A row of an array, or an item of a tuple, stays as it is."""
    if not isinstance(place.kind, ArrayKind) or place.parts[1:]:
        return place
    format = place.kind.format
    code = op("i32.wrap", place.parts[0]) + FORMATS[format][0]
    if format in "df?":
        return f.copy(Value(BOOL if format == "?" else FLOAT, code))
    item = f.copy(Value(INT, code, *_item_range(format)))
    if format == "Q":
        f.fail_if(op("i.lt", item, 0), OverflowError, TOO_LARGE)
    return item


def store(f: Writer, place: Value, value: Value) -> None:
    kind = place.kind
    if not isinstance(kind, ArrayKind) or place.parts[1:]:
        raise CompileError("only one item of an array can be set; give an index for each dimension")
    if kind.is_read_only:
        raise CompileError("this array is read-only; pass a copy of it")
    if kind.format in "df?":
        code = truth(value) if kind.format == "?" else as_float(value).code
    else:
        value, (low, high) = f.held(widened(value, INT)), _item_range(kind.format)
        error = ValueError if kind.is_bytearray else OverflowError
        message = f"{{}} does not fit in this array, which holds {low} to {high}"
        code = within(f, value, low, high, error, message, value).code
    f.write(op("i32.wrap", place.parts[0]), code, FORMATS[kind.format][1])


class Items(NamedTuple):
    """What a loop goes over. `item` writes the code for one item, given its position."""

    total: Value  # This is read as unsigned, since a range may have more than 2⁶³ items.
    item: Callable[[Value], Value]
    range: tuple[Value, Value, Value] | None = None  # its start, stop and step, if it is one


def items_of(f: Writer, sequence: Value) -> Items:
    sequence = f.copy(sequence)
    return Items(length(sequence), lambda at: load(f, item_at(f, sequence, at)))


class Counter(NamedTuple):
    """The variable that a loop counts with."""

    variable: Value
    step: Value
    stop: Value | None  # only if the variable is the item itself
    is_done: bytes
    item: Callable[[Value], Value]


def counter_for(f: Writer, items: Items) -> Counter:
    """Count through positions, or through a rising range's own items, which is quicker."""
    if items.range:
        start, stop, step = items.range
        if step.low > 0 and stop.high + step.high - 1 <= HIGHEST:
            at = f.copy(Value(INT, start.code, start.low, max(start.low, stop.high - 1)))
            # This is the test that an index makes too, so the browser can leave that one out.
            is_done = op("i.ge_u" if start.low >= 0 <= stop.low else "i.ge", at, stop)
            return Counter(at, step, stop, is_done, lambda at: at)
    at = _position(f, items, constant(0).code)
    return Counter(at, constant(1), None, op("i.ge_u", at, items.total), items.item)


def _position(f: Writer, items: Items, code: bytes) -> Value:
    last = max(items.total.high - 1, 0) if items.total.low >= 0 else HIGHEST
    return f.copy(Value(INT, code, 0, last))


def _range(f: Writer, first: Value, second: Value | None = None, by: Value | None = None) -> Items:
    given = (first, second, by or constant(1)) if second else (constant(0), first, constant(1))
    start, stop, step = (f.held(f.copy(widened(each, INT))) for each in given)
    if step.low <= 0 <= step.high:
        f.fail_if(op("i.eqz", step), ValueError, "range() arg 3 must not be zero")

    def count(low: Value, high: Value, size: bytes) -> bytes:
        steps = op("i.div_u", op("i.sub", op("i.sub", high, low), 1), size)
        return op("select", op("i.add", steps, 1), 0, op("i.lt", low, high))

    up, down = count(start, stop, step.code), count(stop, start, op("i.sub", 0, step))
    total = f.copy(Value(INT, op("select", up, down, op("i.gt", step, 0))))
    known = range(0)  # its items, if they are constants and few enough to unroll
    if all(each.low == each.high for each in (start, stop, step)) and step.low:
        whole = range(start.low, stop.low, step.low)
        if not whole[MOST_UNROLLED:]:  # `len` fails on a very long range.
            known, total = whole, constant(len(whole))
    low = start.low if step.low >= 0 else min(start.low, stop.low + 1)
    high = start.high if step.high <= 0 else max(start.high, stop.high - 1)

    def item(at: Value) -> Value:
        if at.low == at.high < len(known):
            return constant(known[at.low])
        return Value(INT, op("i.add", start, op("i.mul", at, step)), low, high)

    return Items(total, item, (start, stop, step))


def _enumerate(f: Writer, items: Items, start: Value | None = None) -> Items:
    first = f.copy(widened(start or constant(0), INT))
    return Items(items.total, lambda at: tuple_of(binary(f, "Add", at, first), items.item(at)))


def _zip(f: Writer, first: Items, *others: Items, strict: Value | None = None) -> Items:
    total = first.total
    for each in others:
        if strict:
            differ = op("and", truth(strict), op("i.ne", total, each.total))
            f.fail_if(differ, ValueError, "zip() got lengths of {} and {}", total, each.total)
        total = f.copy(Value(INT, op("select", total, each.total, op("i.lt_u", total, each.total))))
    return Items(total, lambda at: tuple_of(*[each.item(at) for each in (first, *others)]))


def _reversed(f: Writer, items: Items) -> Items:
    def item(at: Value) -> Value:
        return items.item(_position(f, items, op("i.sub", op("i.sub", items.total, 1), at)))

    return Items(items.total, item)


# What may follow `for … in`, with how many of its first arguments are themselves looped over.
LOOPS: dict[object, tuple[Callable[..., Items], int | None]] = {
    range: (_range, 0),
    enumerate: (_enumerate, 1),
    zip: (_zip, None),
    reversed: (_reversed, 1),
}
