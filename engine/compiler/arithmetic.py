"""Python's operators. An integer that would outgrow 64 bits raises, and never wraps."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from engine import wasm_maths

from .values import (
    BOOL,
    FLOAT,
    HIGHEST,
    INT,
    LOWEST,
    NUMBERS,
    SMALL,
    CompileError,
    Value,
    common,
    constant,
    converted,
    widened,
)
from .writer import ELSE, END, IF, IF_RARELY, Writer, op

TOO_LARGE = "this integer outgrew 64 bits; use a float, or keep it small with % or &"
_EXACT = 2**53  # Floats hold every integer up to this.
# Multiplying is quicker than dividing, and gives the same for a power of two.
_RECIPROCALS = {constant(2.0**n).code: constant(0.5**n) for n in range(9)}


def as_float(value: Value) -> Value:
    is_known = value.kind == INT and value.low == value.high
    return constant(float(value.low)) if is_known else widened(value, FLOAT)


def as_number(value: Value) -> Value:
    return value if value.kind == FLOAT else widened(value, INT)


def truth(value: Value) -> bytes:
    if value.kind == BOOL:
        return value.code
    if value.kind not in NUMBERS:
        raise CompileError(f"compiled code cannot test {value.kind}; test a number, or len()")
    return op("f.ne", value, 0.0) if value.kind == FLOAT else op("i.ne", value, 0)


def common_kind(a: Value, b: Value) -> Value:
    if like := common(a, b):
        return like
    raise CompileError(f"this gives {a.kind} or {b.kind}; make both the same kind and size")


def choose(f: Writer, test: bytes, then: Callable[[], Value], other: Callable[[], Value]) -> Value:
    """`then() if test else other()`. Only the code of the chosen one runs."""
    with f.aside() as first:
        a = then()
    with f.aside() as second:
        b = other()
    result = f.unset(common_kind(a, b))
    f.write(test, IF, *first)
    f.assign(result, converted(a, result))
    f.write(ELSE, *second)
    f.assign(result, converted(b, result))
    f.write(END)
    return result


def compare(f: Writer, name: str, a: Value, b: Value) -> Value:
    """`name` is one of eq, ne, lt, le, gt and ge."""
    a, b = as_number(a), as_number(b)
    if a.kind == b.kind == INT:
        return Value(BOOL, op(f"i.{name}", a, b))
    # A large integer would be rounded as a float, where Python compares exactly.
    if a.kind == INT and max(-a.low, a.high) > _EXACT:
        a, b = f.routine("excess", a, b), constant(0.0)
    elif b.kind == INT and max(-b.low, b.high) > _EXACT:
        a, b = constant(0.0), f.routine("excess", b, a)
    return Value(BOOL, op(f"f.{name}", as_float(a), as_float(b)))


def negate(f: Writer, a: Value) -> Value:
    return Value(FLOAT, op("f.neg", a)) if a.kind == FLOAT else binary(f, "Sub", constant(0), a)


def binary(f: Writer, name: str, a: Value, b: Value) -> Value:
    """`name` is the operator's class in `ast`."""
    if name not in _OPERATORS:
        raise CompileError("compiled code has no @; write the product with loops")
    if a.kind == b.kind == BOOL and name.startswith("Bit"):
        return Value(BOOL, op(name[3:].lower(), a, b))
    on_integers, on_floats = _OPERATORS[name]
    if on_floats and (FLOAT in (a.kind, b.kind) or not on_integers):
        return on_floats(f, as_float(a), as_float(b))
    assert on_integers
    return on_integers(f, f.held(widened(a, INT)), f.held(widened(b, INT)))


def _checked(f: Writer, code: bytes, ends: list[int], check: Callable[[Value], None]) -> Value:
    """An integer whose true value is within `ends`. It is checked only if it might not fit."""
    low, high = min(ends), max(ends)
    if low >= LOWEST and high <= HIGHEST:
        return Value(INT, code, low, high)
    result = f.copy(Value(INT, code))
    check(result)
    return Value(INT, result.code, max(min(low, 0), LOWEST), min(max(high, 0), HIGHEST))


def within(
    f: Writer, a: Value, low: int, high: int, error: type[Exception], message: str, *values: Value
) -> Value:
    """`a`, once checked to lie from `low` to `high`. One test of an unsigned gap does both."""
    if a.low < low or a.high > high:
        span = (high - low - LOWEST) % 2**64 + LOWEST  # The same bits, as a signed constant.
        is_outside = op("i.gt_u", op("i.sub", a, low), span)
        if (low, high) == (-SMALL, SMALL - 1):  # This test needs no registers for constants.
            is_outside = _is_large(a)
        f.fail_if(is_outside, error, message, *values)
    return Value(INT, a.code, min(max(a.low, low), high), max(min(a.high, high), low))


def _is_large(a: Value) -> bytes:
    return op("i.ne", op("i.extend32", a), a)


def _overflow_if(f: Writer, condition: bytes) -> None:
    f.fail_if(condition, OverflowError, TOO_LARGE)


def _add(f: Writer, a: Value, b: Value) -> Value:
    def check(total: Value) -> None:
        # A sum that wrapped has the sign of neither term.
        neither = op("i.lt", op("i.and", op("i.xor", total, a), op("i.xor", total, b)), 0)
        _overflow_if(f, op("i.lt", total, a) if b.low >= 0 else neither)

    return _checked(f, op("i.add", a, b), [a.low + b.low, a.high + b.high], check)


def _subtract(f: Writer, a: Value, b: Value) -> Value:
    def check(rest: Value) -> None:
        rose = op("i.gt", rest, a)
        _overflow_if(f, rose if b.low >= 0 else op("differ", rose, op("i.lt", b, 0)))

    return _checked(f, op("i.sub", a, b), [a.low - b.high, a.high - b.low], check)


def _multiply(f: Writer, a: Value, b: Value) -> Value:
    def check(product: Value) -> None:
        # Small factors are safe. A product that wrapped is at least 2⁶⁴ from the floats' product.
        large = [_is_large(each) for each in (a, b) if max(-each.low, each.high) > SMALL]
        f.write(op("or", *large) if large[1:] else large[0], IF_RARELY)
        gap = op("f.sub", op("f.mul", as_float(a), as_float(b)), as_float(product))
        _overflow_if(f, op("f.gt", op("f.abs", gap), 2.0**62))
        f.write(END)

    if a.low == a.high:
        a, b = b, a
    if b.low == b.high > 0:  # Check the factor, and the product's range then spares later checks.
        least, most = -(-LOWEST // b.low), HIGHEST // b.low
        a = within(f, a, least, most, OverflowError, TOO_LARGE)
    ends = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    return _checked(f, op("i.mul", a, b), ends, check)


def _nonzero(f: Writer, b: Value) -> Value:
    b = f.held(b)
    if b.low <= 0 <= b.high:
        is_zero = op("f.eq", b, 0.0) if b.kind == FLOAT else op("i.eqz", b)
        f.fail_if(is_zero, ZeroDivisionError, "division by zero")
    return b


def _is_power_of_two(b: Value) -> bool:
    return b.low == b.high > 0 and b.low.bit_count() == 1


def _rounded_up(rest: Value, b: Value) -> bytes:
    """Whether WebAssembly's division, which rounds towards zero, gave one more than Python's."""
    return op("and", op("i.ne", rest, 0), op("i.lt", op("i.xor", rest, b), 0))


def _floor_divide(f: Writer, a: Value, b: Value) -> Value:
    if _is_power_of_two(b):
        return _shift_right(f, a, constant(b.low.bit_length() - 1))
    _nonzero(f, b)
    if a.low >= 0 and b.low >= 0:
        return Value(INT, op("i.div_u", a, b), 0, a.high)
    if a.low == LOWEST and b.low <= -1 <= b.high:
        _overflow_if(f, op("and", op("i.eq", a, LOWEST), op("i.eq", b, -1)))
    quotient = f.copy(Value(INT, op("i.div", a, b)))
    rest = f.copy(Value(INT, op("i.sub", a, op("i.mul", quotient, b))))
    code = op("i.sub", quotient, widened(Value(BOOL, _rounded_up(rest, b)), INT))
    size = max(-a.low, a.high)
    return Value(INT, code, -size, min(size, HIGHEST))


def _modulo(f: Writer, a: Value, b: Value) -> Value:
    def by_division() -> Value:
        rest = f.copy(Value(INT, op("i.rem", a, _nonzero(f, b))))
        if a.low >= 0 and b.low >= 0:
            return rest
        return Value(INT, op("select", op("i.add", rest, b), rest, _rounded_up(rest, b)))

    def is_within(x: Value) -> bytes:
        return op("i.lt_u", x, b if b.low >= 0 else op("select", b, 0, op("i.gt", b, 0)))

    def once_around() -> Value:
        less = f.copy(Value(INT, op("i.sub", a, b)))
        f.write(op("not", op("and", is_within(less), op("i.ge", a, 0))), IF_RARELY)
        f.assign(less, by_division())
        f.write(END)
        return less

    if _is_power_of_two(b):
        result = Value(INT, op("i.and", a, b.low - 1))
    elif b.low == b.high:
        result = by_division()
    else:  # Division is slow, and an index that wraps around a grid seldom needs it.
        result = f.copy(Value(INT, a.code))
        f.write(op("not", is_within(a)), IF)
        f.assign(result, once_around())
        f.write(END)
    return Value(INT, result.code, min(b.low + 1, 0), max(b.high - 1, 0))


def _shift_count(f: Writer, b: Value) -> Value:
    """WebAssembly takes a shift's count modulo 64, so stop it at 63."""
    if b.low < 0:
        f.fail_if(op("i.lt", b, 0), ValueError, "negative shift count")
    code = op("select", b, 63, op("i.lt", b, 63))
    return f.held(Value(INT, code, min(max(b.low, 0), 63), min(max(b.high, 0), 63)))


def _shift_left(f: Writer, a: Value, b: Value) -> Value:
    def check(result: Value) -> None:
        is_lost = op("and", op("i.gt", b, 63), op("i.ne", a, 0))
        _overflow_if(f, op("or", is_lost, op("i.ne", op("i.shr", result, count), a)))

    count = _shift_count(f, b)
    ends = [x << y for x in (a.low, a.high) for y in (count.low, count.high + (b.high > 63))]
    return _checked(f, op("i.shl", a, count), ends, check)


def _shift_right(f: Writer, a: Value, b: Value) -> Value:
    count = _shift_count(f, b)
    ends = [x >> y for x in (a.low, a.high) for y in (count.low, count.high)]
    return Value(INT, op("i.shr", a, count), min(ends), max(ends))


def _bitwise(name: str, f: Writer, a: Value, b: Value) -> Value:
    code, highs = op(name, a, b), [each.high for each in (a, b) if each.low >= 0]
    if name == "i.and" and highs:
        return Value(INT, code, 0, min(highs))
    return Value(INT, code, 0, 2 ** max(highs).bit_length() - 1) if highs[1:] else Value(INT, code)


def _power(f: Writer, a: Value, b: Value) -> Value:
    if b.high < 0:
        return _float_power(f, as_float(a), as_float(b))
    if a.low == a.high and 0 <= b.low == b.high < 64 and abs(a.low**b.low) <= HIGHEST:
        return constant(a.low**b.low)
    return _multiply(f, a, a) if b.low == b.high == 2 else f.routine("power", a, b)


def _float_power(f: Writer, a: Value, b: Value) -> Value:
    if b.code == constant(2.0).code:
        a = f.held(a)
        square = f.copy(Value(FLOAT, op("f.mul", a, a)))
        f.write(op("f.eq", square, math.inf), IF_RARELY)
        f.fail_if(is_finite(a), OverflowError, "math range error")
        f.write(END)
        return square
    return call_maths(f, "pow", a, b, at_zero=ZeroDivisionError)


def is_finite(x: Value) -> bytes:
    return op("f.lt", op("f.abs", x), math.inf)


def call_maths(f: Writer, name: str, *given: Value, at_zero: type[Exception] = ValueError) -> Value:
    """Call one of `wasm_maths.FUNCTIONS`. As in `math`, a new NaN or infinity is an error."""
    if len(given) != wasm_maths.FUNCTIONS[name]:
        raise CompileError(f"{name}() cannot take {len(given)} arguments")
    xs = [f.held(as_float(each)) for each in given]
    result = f.copy(Value(FLOAT, wasm_maths.on_floats(name, b"".join(x.code for x in xs))))
    if name == "hypot":
        return result
    x, y = xs[0], xs[-1]
    undefined = f"math domain error: {name}({', '.join(['{}'] * len(xs))}) has no real value"
    f.write(op("not", is_finite(result)), IF_RARELY)
    had_no_nan = op("and", op("f.eq", x, x), op("f.eq", y, y))
    f.fail_if(op("and", op("f.ne", result, result), had_no_nan), ValueError, undefined, *xs)
    f.write(op("and", is_finite(x), is_finite(y)), IF)
    if name == "pow":
        f.fail_if(op("f.eq", x, 0.0), at_zero, "zero to a negative power")
    if name.startswith(("log", "atanh")):
        f.fail(ValueError, undefined, *xs)
    else:
        f.fail(OverflowError, "math range error")
    f.write(END, END)
    return result


def _plain(name: str, f: Writer, a: Value, b: Value) -> Value:
    return Value(FLOAT, op(name, a, b))


def _divide(f: Writer, a: Value, b: Value) -> Value:
    if by := _RECIPROCALS.get(b.code):
        return _plain("f.mul", f, a, by)
    return _plain("f.div", f, a, _nonzero(f, b))


def _float_modulo(f: Writer, a: Value, b: Value) -> Value:
    if b.code == constant(1.0).code:
        a = f.held(a)
        return Value(FLOAT, op("f.sub", a, op("f.floor", a)))
    # A position that wraps around is nearly always within its range already.
    rest, b = f.copy(a), f.held(b)
    f.write(op("not", op("and", op("f.gt", rest, 0.0), op("f.lt", rest, b))), IF_RARELY)
    f.assign(rest, f.routine("modulo", rest, _nonzero(f, b)))
    f.write(END)
    return rest


_Operator = Callable[[Writer, Value, Value], Value]
# What each operator does to integers, and to floats.
_OPERATORS: dict[str, tuple[_Operator | None, _Operator | None]] = {
    "Add": (_add, partial(_plain, "f.add")),
    "Sub": (_subtract, partial(_plain, "f.sub")),
    "Mult": (_multiply, partial(_plain, "f.mul")),
    "Div": (None, _divide),
    "FloorDiv": (_floor_divide, lambda f, a, b: f.routine("floor_divide", a, _nonzero(f, b))),
    "Mod": (_modulo, _float_modulo),
    "Pow": (_power, _float_power),
    "LShift": (_shift_left, None),
    "RShift": (_shift_right, None),
    "BitAnd": (partial(_bitwise, "i.and"), None),
    "BitOr": (partial(_bitwise, "i.or"), None),
    "BitXor": (partial(_bitwise, "i.xor"), None),
}
