"""SIMD code for the elementwise functions. Each works on two entries at a time.

WebAssembly can add, multiply, divide and take a square root. `exp`, `log` and `tanh` are built from
those, to within a few units of a float's last digit, and give the same bits in every browser.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial

from engine.wasm import LANES, ROUNDER, Assembled, Assembler, call, integer, simd

Operand = bytes | float

add, subtract = partial(simd, "f64x2.add"), partial(simd, "f64x2.sub")
multiply, divide = partial(simd, "f64x2.mul"), partial(simd, "f64x2.div")
smaller, larger = partial(simd, "f64x2.pmin"), partial(simd, "f64x2.pmax")
# A comparison sets every bit of a lane where it holds, and none elsewhere.
below, above = partial(simd, "f64x2.lt"), partial(simd, "f64x2.gt")
both = partial(simd, "v128.and")

# ln 2 in two parts. The first ends in zero bits, so a whole number times it is exact.
LN2_HIGH = math.floor(math.log(2) * 2**32) / 2**32
LN2_LOW = 1.9082149292705877e-10
# A float is a sign, 11 bits of exponent plus 1023, and 52 bits of fraction.
FRACTION_BITS, EXPONENT_BIAS = 52, 1023


def _choose(condition: bytes, then: Operand, otherwise: Operand) -> bytes:
    return simd("v128.bitselect", then, otherwise, condition)


def _rounded(x: bytes) -> bytes:
    return subtract(add(x, ROUNDER), ROUNDER)


def _two_to_the(whole: bytes) -> bytes:
    """Compute 2ⁿ for an integer n, by shifting n into a float's exponent bits."""
    return simd("i64x2.shl", add(whole, ROUNDER + EXPONENT_BIAS), integer(FRACTION_BITS))


def _polynomial(f: Assembler, x: bytes, coefficients: Sequence[float]) -> bytes:
    """Estrin's scheme: (c₀ + c₁x) + (c₂ + c₃x)x² + …, whose parts the processor can overlap."""
    terms: list[Operand] = list(coefficients)
    while len(terms) > 2:
        pairs = zip(terms[::2], terms[1::2], strict=False)
        odd_one = terms[-1:] * (len(terms) % 2)
        terms = [*(add(low, multiply(high, x)) for low, high in pairs), *odd_one]
        x = f.variable(multiply(x, x))
    return add(terms[0], multiply(terms[1], x))


def _split_exp(f: Assembler, x: bytes) -> tuple[bytes, bytes]:
    """A whole k and a small p such that eˣ = 2ᵏ(1 + p). Taylor's series gives p."""
    k = f.variable(_rounded(multiply(x, 1 / math.log(2))))
    rest = f.variable(subtract(subtract(x, multiply(k, LN2_HIGH)), multiply(k, LN2_LOW)))
    series = _polynomial(f, rest, [1 / math.factorial(n) for n in range(2, 14)])
    return k, add(rest, multiply(multiply(rest, rest), series))


def _exp(f: Assembler, x: bytes) -> bytes:
    k, p = _split_exp(f, f.variable(smaller(larger(x, -750.0), 710.0)))
    half = f.variable(_rounded(multiply(k, 0.5)))  # 2ᵏ may not fit in a float, but its halves do.
    return multiply(multiply(add(p, 1.0), _two_to_the(half)), _two_to_the(subtract(k, half)))


def _tanh(f: Assembler, x: bytes) -> bytes:
    """With g = e²ˣ − 1, tanh x is g / (g + 2), or 1 − 2 / (g + 2), which rounds better near 1."""
    size = f.variable(smaller(simd("f64x2.abs", x), 20.0))
    k, p = _split_exp(f, f.variable(add(size, size)))
    power = f.variable(_two_to_the(k))
    g = f.variable(add(multiply(power, p), subtract(power, 1.0)))
    is_large = f.variable(above(size, 0.55))
    share = f.variable(divide(_choose(is_large, 2.0, g), add(g, 2.0)))
    return simd("v128.or", _choose(is_large, subtract(1.0, share), share), both(x, -0.0))


def _log(f: Assembler, x: bytes) -> bytes:
    """With x = 2ᵏm and s = (m − 1) / (m + 1), ln x is k ln 2 + 2(s + s³/3 + s⁵/5 + …)."""
    # Scale the tiniest and largest floats by 2^±64 first, away from the ends of the range.
    shift = f.variable(_choose(below(x, 1e-300), 64.0, both(above(x, 1e300), -64.0)))
    scaled = f.variable(multiply(x, _two_to_the(shift)))
    exponent = simd("i64x2.shr_u", multiply(scaled, math.sqrt(2)), integer(FRACTION_BITS))
    k = f.variable(subtract(simd("v128.or", exponent, ROUNDER), ROUNDER + EXPONENT_BIAS))
    m = f.variable(multiply(scaled, _two_to_the(simd("f64x2.neg", k))))
    s = f.variable(divide(subtract(m, 1.0), add(m, 1.0)))
    series = _polynomial(f, f.variable(multiply(s, s)), [2 / n for n in range(1, 24, 2)])
    result = add(multiply(subtract(k, shift), math.log(2)), multiply(s, series))
    # The square root is NaN below 0 and infinite at infinity, as the logarithm is.
    unusual = subtract(simd("f64x2.sqrt", x), both(below(x, math.ulp(0)), math.inf))
    return _choose(both(above(x, 0.0), below(x, math.inf)), result, unusual)


def _log1p(f: Assembler, x: bytes) -> bytes:
    """log(1 + x), corrected for the rounding error in 1 + x."""
    total = f.variable(add(x, 1.0))
    lost = divide(subtract(x, subtract(total, 1.0)), total)
    return add(ENTRYWISE["log"](total), both(both(above(total, 0.0), below(x, math.inf)), lost))


_BUILT = {"exp": _exp, "tanh": _tanh, "log": _log, "log1p": _log1p}


def _calling(index: int) -> Callable[[bytes], bytes]:
    return lambda x: x + call(index)


ENTRYWISE: dict[str, Callable[..., bytes]] = {
    "add": add,
    "subtract": subtract,
    "multiply": multiply,
    "divide": divide,
    "maximum": larger,
    "above": lambda x, y: both(above(x, y), 1.0),
    "at_least": lambda x, y: both(simd("f64x2.ge", x, y), 1.0),
    "negate": partial(simd, "f64x2.neg"),
    "abs": partial(simd, "f64x2.abs"),
    "sqrt": partial(simd, "f64x2.sqrt"),
    **{name: _calling(index) for index, name in enumerate(_BUILT)},
}


def _assemble(formula: Callable[[Assembler, bytes], bytes]) -> Assembled:
    f = Assembler([LANES], [LANES])
    f.write(formula(f, *f.parameters))
    return f.finish()


# Every module begins with these functions, so that their indexes are the same in all modules.
FUNCTIONS = [_assemble(formula) for formula in _BUILT.values()]
