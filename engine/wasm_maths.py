"""The maths routines that WebAssembly lacks, for `engine.compiler` and `engine.nn.compiler` alike.

Most are imported from the C library that Python's `math` calls, so they give the same to the last
bit. Networks spend much of their time in `exp` and `tanh`, so those two are written here, for two
floats at a time. That is about twice as fast, but their last bits may differ from Python's.
"""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Sequence
from functools import partial

from engine import wasm
from engine.wasm import (
    LANES,
    ROUNDER,
    Assembled,
    Assembler,
    lane,
    pair_of,
    shift_left,
    shift_right,
    simd,
)

Operand = bytes | float

# Each function's name, and its number of arguments.
FUNCTIONS = {
    **dict.fromkeys(("sin", "cos", "tan", "asin", "acos", "atan", "erf", "erfc", "cbrt"), 1),
    **dict.fromkeys(("sinh", "cosh", "tanh", "asinh", "acosh", "atanh"), 1),
    **dict.fromkeys(("exp", "exp2", "expm1", "log", "log2", "log10", "log1p"), 1),
    **dict.fromkeys(("atan2", "fmod", "hypot", "pow"), 2),
}
# These also take a pair of floats.
ON_PAIRS = ("exp", "tanh", "log", "log1p")

# ln 2 in two parts. The first ends in zero bits, so a whole number times it is exact.
LN2_HIGH = math.floor(math.log(2) * 2**32) / 2**32
LN2_LOW = 1.9082149292705877e-10
# A float is a sign, 11 bits of exponent plus 1023, and 52 bits of fraction.
FRACTION_BITS, EXPONENT_BIAS = 52, 1023
# `exp` has a table of this many steps from 1 to 2.
STEP_BITS = 7
STEPS = 2**STEP_BITS

add, subtract = partial(simd, "f64x2.add"), partial(simd, "f64x2.sub")
multiply, divide = partial(simd, "f64x2.mul"), partial(simd, "f64x2.div")
smaller, larger = partial(simd, "f64x2.pmin"), partial(simd, "f64x2.pmax")
# A comparison sets every bit of a lane where it holds, and none elsewhere.
above, both = partial(simd, "f64x2.gt"), partial(simd, "v128.and")


def module(functions: Sequence[Assembled]) -> bytes:
    """A module of `functions`, which may use `on_floats`, `on_pair` and `call`."""
    return wasm.module([*_routines(), *functions], _IMPORTS)


def call(index: int) -> bytes:
    """Code to call one of the functions given to `module`, which follow the maths routines."""
    return wasm.call(len(_IMPORTS) + len(_routines()) + index)


def on_floats(name: str, arguments: bytes) -> bytes:
    """Code for one of `FUNCTIONS`. A number gives the same here as it does in a pair."""
    if name in _OWN and wasm.has_vectors():
        return lane(on_pair(name, simd("f64x2.splat", arguments)), 0)
    return arguments + wasm.call(list(FUNCTIONS).index(name))


def on_pair(name: str, pair: bytes) -> bytes:
    """Code for one of `ON_PAIRS`."""
    return pair + wasm.call(len(_IMPORTS) + ON_PAIRS.index(name))


def _choose(condition: bytes, then: Operand, otherwise: Operand) -> bytes:
    return simd("v128.bitselect", then, otherwise, condition)


def _polynomial(f: Assembler, x: bytes, coefficients: Sequence[float]) -> bytes:
    """Estrin's scheme: (c₀ + c₁x) + (c₂ + c₃x)x² + …, whose parts the processor can overlap."""
    terms: list[Operand] = list(coefficients)
    while len(terms) > 2:
        pairs = zip(terms[::2], terms[1::2], strict=False)
        odd_one = terms[-1:] * (len(terms) % 2)
        terms = [*(add(low, multiply(high, x)) for low, high in pairs), *odd_one]
        x = f.variable(multiply(x, x))
    return add(terms[0], multiply(terms[1], x))


def _powers_of_two() -> array[float]:
    """2 to the power j / 128 for each j below 128, each followed by its relative rounding error."""
    one = 1 << 128  # Integers of this scale have more than twice a float's digits.
    root, exact, table = 2 * one, one, array("d")
    for _ in range(STEP_BITS):
        root = math.isqrt(root * one)
    for _ in range(STEPS):
        table.extend((power := exact / one, (exact - int(power * one)) / exact))
        exact = exact * root // one
    return table


def _look_up(f: Assembler, n: bytes) -> tuple[bytes, bytes]:
    """The power and the error in `_POWERS` for the lowest bits of n."""
    # Shift out the other bits, and leave these times 16, which is an entry's size in bytes.
    places = f.variable(shift_right(shift_left(n, 64 - STEP_BITS), 64 - STEP_BITS - 4))
    start = _POWERS.buffer_info()[0]
    a, b = (f.variable(wasm.load(wasm.low_integer(places, which), start)) for which in (0, 1))
    return f.variable(pair_of(lane(a, 0), lane(b, 0))), pair_of(lane(a, 1), lane(b, 1))


def _split_exp(f: Assembler, x: bytes) -> tuple[bytes, bytes, Callable[[bytes], bytes]]:
    """Tang's method: eˣ = 2ᵏp(1 + q), where p is from a table and q is tiny, so few terms give it.

    Return p, q, and a function that multiplies by 2ᵏ.
    """
    # The lowest bits of n are p's place in the table. Those above are k, plus an exponent's bias
    # for each of the two halves that it is split into below.
    offset = ROUNDER + 2 * EXPONENT_BIAS * STEPS
    n = f.variable(add(multiply(x, STEPS / math.log(2)), offset))
    steps = f.variable(subtract(n, offset))
    high, low = multiply(steps, LN2_HIGH / STEPS), multiply(steps, LN2_LOW / STEPS)
    rest = f.variable(subtract(subtract(x, high), low))
    series = _polynomial(f, rest, [1 / math.factorial(term) for term in range(2, 7)])
    p, error = _look_up(f, n)
    q = add(add(error, rest), multiply(multiply(rest, rest), series))
    # 2ᵏ may not fit in a float, but its halves do.
    half = f.variable(shift_right(n, STEP_BITS + 1))
    other_half = simd("i64x2.sub", shift_right(n, STEP_BITS), half)
    first, second = shift_left(half, FRACTION_BITS), shift_left(other_half, FRACTION_BITS)
    return p, q, lambda y: multiply(multiply(y, first), second)


def _exp(f: Assembler, x: bytes) -> bytes:
    # A bell curve's tails are mostly zero, and processors are slow to reach zero by multiplying.
    is_zero = f.variable(above(-746.0, x))
    p, q, scaled = _split_exp(f, f.variable(smaller(simd("v128.andnot", x, is_zero), 710.0)))
    return simd("v128.andnot", scaled(add(p, multiply(p, q))), is_zero)


def _tanh(f: Assembler, x: bytes) -> bytes:
    """With g = e²ˣ − 1, tanh x is g / (g + 2), or 1 − 2 / (g + 2), which rounds better near 1."""
    size = f.variable(smaller(simd("f64x2.abs", x), 20.0))
    p, q, scaled = _split_exp(f, f.variable(add(size, size)))
    power = f.variable(scaled(p))
    g = f.variable(add(multiply(power, q), subtract(power, 1.0)))
    is_large = f.variable(above(size, 0.55))
    share = f.variable(divide(_choose(is_large, 2.0, g), add(g, 2.0)))
    return simd("v128.or", _choose(is_large, subtract(1.0, share), share), both(x, -0.0))


_OWN = {"exp": _exp, "tanh": _tanh}


def _assemble(name: str) -> Assembled:
    f = Assembler([LANES], [LANES])
    (x,) = f.parameters
    if name in _OWN:
        f.write(_OWN[name](f, x))
    else:
        f.write(pair_of(on_floats(name, lane(x, 0)), on_floats(name, lane(x, 1))))
    return f.finish()


def _routines() -> list[Assembled]:
    """A browser without SIMD would refuse the whole module for holding these."""
    return _ROUTINES if wasm.has_vectors() else []


_IMPORTS = [
    (name, wasm.signature([wasm.FLOAT] * count, [wasm.FLOAT])) for name, count in FUNCTIONS.items()
]
_POWERS = _powers_of_two()
_ROUTINES = [_assemble(name) for name in ON_PAIRS]
