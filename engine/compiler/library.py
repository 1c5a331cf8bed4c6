"""The built-in functions, and those of `math` and `random`, that compiled code may call.

Each takes the `Writer` and the values of its arguments.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial, reduce

from engine import wasm, wasm_maths

from .arithmetic import (
    TOO_LARGE,
    as_float,
    as_number,
    binary,
    call_maths,
    choose,
    compare,
    is_finite,
    negate,
    truth,
)
from .routines import float_floor
from .sequences import length
from .values import BOOL, FLOAT, INT, TUPLE, CompileError, Value, constant, tuple_of, widened
from .writer import END, IF_RARELY, Writer, op

# The methods of `random.Random`. Each is one of `routines`, and takes the generator's state first.
RANDOM = ("random", "uniform", "randrange", "randint", "normalvariate", "expovariate")


def _to_integer(rounding: str, f: Writer, x: Value) -> Value:
    if x.kind != FLOAT:
        return widened(x, INT)
    x = f.copy(Value(FLOAT, op(rounding, x)))
    # This is quicker than WebAssembly's own conversion, which only large numbers need.
    bits = op("i.bits", op("f.add", x, wasm.ROUNDER))
    whole = f.copy(Value(INT, op("i.sub", bits, op("i.bits", wasm.ROUNDER))))
    f.write(op("not", op("f.lt", op("f.abs", x), 2.0**51)), IF_RARELY)
    f.fail_if(op("f.ne", x, x), ValueError, "cannot convert float NaN to integer")
    is_outside = op("or", op("f.lt", x, -(2.0**63)), op("f.ge", x, 2.0**63))
    f.fail_if(is_outside, OverflowError, TOO_LARGE)
    f.assign(whole, Value(INT, op("i.from_float", x)))
    f.write(END)
    return whole


def _round(f: Writer, x: Value, ndigits: Value | None = None) -> Value:
    if ndigits:
        raise CompileError("round() takes one argument here; write round(x * 100) / 100")
    return _to_integer("f.nearest", f, x)


def _abs(f: Writer, x: Value) -> Value:
    x = f.held(as_number(x))
    if x.kind == FLOAT:
        return Value(FLOAT, op("f.abs", x))
    return choose(f, op("i.lt", x, 0), lambda: negate(f, x), lambda: x)


def _extreme(beats: str, f: Writer, first: Value, *others: Value) -> Value:
    def better(best: Value, other: Value) -> Value:
        best, other = f.held(best), f.held(other)
        result = choose(f, compare(f, beats, other, best).code, lambda: other, lambda: best)
        if not best.kind == other.kind == INT:
            return result
        pick = min if beats == "lt" else max
        return Value(INT, result.code, pick(best.low, other.low), pick(best.high, other.high))

    if not others and (first.kind != TUPLE or not first.parts):
        raise CompileError("min() and max() take numbers here; go over an array with a loop")
    return reduce(better, (first, *others) if others else first.parts)


def _sqrt(f: Writer, x: Value) -> Value:
    x = f.held(as_float(x))
    f.fail_if(op("f.lt", x, 0.0), ValueError, "math domain error: sqrt({}) has no real value", x)
    return Value(FLOAT, op("f.sqrt", x))


def _log(f: Writer, x: Value, base: Value | None = None) -> Value:
    result = call_maths(f, "log", x)
    return binary(f, "Div", result, call_maths(f, "log", base)) if base else result


def _hypot(f: Writer, first: Value, *others: Value) -> Value:
    return reduce(partial(call_maths, f, "hypot"), others or [constant(0.0)], first)


def _dist(f: Writer, p: Value, q: Value) -> Value:
    if not (p.kind == q.kind == TUPLE and len(p.parts) == len(q.parts) > 0):
        raise CompileError("dist() takes two tuples of the same length here")
    pairs = zip(p.parts, q.parts, strict=True)
    return _hypot(f, *[binary(f, "Sub", as_float(a), b) for a, b in pairs])


def _isnan(f: Writer, x: Value) -> Value:
    x = f.held(as_float(x))
    return Value(BOOL, op("f.ne", x, x))


FUNCTIONS: dict[object, Callable[..., Value]] = {
    **{
        getattr(math, name): lambda f, *xs, name=name: call_maths(f, name, *xs)
        for name in wasm_maths.FUNCTIONS
    },
    abs: _abs,
    bool: lambda f, x: Value(BOOL, truth(x)),
    divmod: lambda f, a, b: tuple_of(binary(f, "FloorDiv", a, b), binary(f, "Mod", a, b)),
    float: lambda f, x: as_float(x),
    int: partial(_to_integer, "f.trunc"),
    len: lambda f, x: length(x),
    max: partial(_extreme, "gt"),
    min: partial(_extreme, "lt"),
    pow: lambda f, a, b: binary(f, "Pow", a, b),
    round: _round,
    math.ceil: partial(_to_integer, "f.ceil"),
    math.copysign: lambda f, x, y: Value(FLOAT, op("f.copysign", as_float(x), as_float(y))),
    math.degrees: lambda f, x: binary(f, "Mult", x, constant(180 / math.pi)),
    math.dist: _dist,
    math.fabs: lambda f, x: _abs(f, as_float(x)),
    math.floor: partial(_to_integer, "f.floor"),
    math.gcd: lambda f, a, b: f.routine("gcd", widened(a, INT), widened(b, INT)),
    math.hypot: _hypot,
    math.isfinite: lambda f, x: Value(BOOL, is_finite(as_float(x))),
    math.isinf: lambda f, x: Value(BOOL, op("f.eq", op("f.abs", as_float(x)), math.inf)),
    math.isnan: _isnan,
    math.isqrt: lambda f, n: f.routine("isqrt", widened(n, INT)),
    math.log: _log,
    math.radians: lambda f, x: binary(f, "Mult", x, constant(math.pi / 180)),
    math.sqrt: _sqrt,
    math.trunc: partial(_to_integer, "f.trunc"),
    float_floor: lambda f, x: Value(FLOAT, op("f.floor", x)),
}
