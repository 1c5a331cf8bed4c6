"""As much of WebAssembly's binary format as `engine.compiler` and `engine.nn.compiler` need.

WebAssembly is a stack machine: the code for `a + b` is a's code, then b's, then "add". So a piece
of code is plain `bytes`, and pieces are joined with `+`. The numbers are from the specification,
https://webassembly.github.io/spec/core/binary/.
"""

from __future__ import annotations

import struct
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib import import_module
from itertools import accumulate
from typing import Any, NamedTuple

# The types i32, f64 and v128. Here a v128 is two floats.
INTEGER, FLOAT, LANES = b"\x7f", b"\x7c", b"\x7b"
FLOAT_BYTES, INTEGER_BYTES = 8, 4
# Floats this large have no room for a fraction. So adding ROUNDER rounds a number, and leaves the
# integer in the lowest bits.
ROUNDER = 1.5 * 2.0**52

ADD, MULTIPLY = b"\x6a", b"\x6c"  # These two work on integers.
COPY = b"\xfc\x0a\0\0"  # memory.copy: takes destination, source and size in bytes.
_LOOP, _AGAIN_IF, _END = b"\x03\x40", b"\x0d\0", b"\x0b"


class Rare(bytes):
    """A branch that is seldom taken. The browser moves its code out of the way of the rest."""


@lru_cache(4096)
def unsigned(value: int) -> bytes:
    """Encode as LEB128: seven bits to a byte, lowest first.

    The eighth bit says that more follow.
    """
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + unsigned(value >> 7)


def signed(value: int) -> bytes:
    if -64 <= value < 64:
        return bytes([value & 127])
    return bytes([value & 127 | 128]) + signed(value >> 7)


@lru_cache(4096)
def integer(value: int) -> bytes:
    return b"\x41" + signed(value)


def call(function: int) -> bytes:
    return b"\x10" + unsigned(function)


def assign(variable: bytes, value: bytes) -> bytes:
    """Code to set a variable. `variable` is its local.get code; local.set differs in the opcode."""
    return value + b"\x21" + variable[1:]


def advance(variable: bytes, amount: int) -> bytes:
    return assign(variable, variable + integer(amount) + ADD)


def load_integer(address: bytes, offset: int = 0) -> bytes:
    return address + b"\x28\x02" + unsigned(offset)


def load(address: bytes, offset: int = 0, lanes: int = 2) -> bytes:
    """Load two neighbouring floats, or with `lanes=1` load one float into both lanes."""
    return address + (b"\xfd\x00\x03" if lanes == 2 else b"\xfd\x0a\x03") + unsigned(offset)


def store(address: bytes, value: bytes, offset: int = 0, lanes: int = 2) -> bytes:
    if lanes == 2:
        return address + value + b"\xfd\x0b\x03" + unsigned(offset)
    return address + value + b"\xfd\x5b\x03" + unsigned(offset) + b"\0"


_SIMD = {
    name: b"\xfd" + unsigned(number)
    for name, number in {
        "f64x2.splat": 0x14,
        "i32x4.extract_lane": 0x1B,
        "f64x2.extract_lane": 0x21,
        "f64x2.replace_lane": 0x22,
        "f64x2.eq": 0x47,
        "f64x2.ne": 0x48,
        "f64x2.lt": 0x49,
        "f64x2.gt": 0x4A,
        "f64x2.ge": 0x4C,
        "f64x2.abs": 0xEC,
        "f64x2.neg": 0xED,
        "f64x2.sqrt": 0xEF,
        "f64x2.add": 0xF0,
        "f64x2.sub": 0xF1,
        "f64x2.mul": 0xF2,
        "f64x2.div": 0xF3,
        "f64x2.pmin": 0xF6,  # As Python's min and max, these give the first if either is NaN.
        "f64x2.pmax": 0xF7,
        "i64x2.shl": 0xCB,
        "i64x2.shr_u": 0xCD,
        "i64x2.sub": 0xD1,
        "v128.and": 0x4E,
        "v128.andnot": 0x4F,
        "v128.or": 0x50,
        "v128.bitselect": 0x52,
        "v128.any_true": 0x53,
    }.items()
}


def simd(instruction: str, *operands: bytes | float) -> bytes:
    """An instruction that works on both lanes at once. An operand is code, or a number."""
    code = [each if isinstance(each, bytes) else constant(each) for each in operands]
    return b"".join(code) + _SIMD[instruction]


def constant(value: float) -> bytes:
    return b"\xfd\x0c" + struct.pack("<dd", value, value)


def lane(pair: bytes, which: int) -> bytes:
    return simd("f64x2.extract_lane", pair) + bytes([which])


def pair_of(first: bytes, second: bytes) -> bytes:
    return simd("f64x2.replace_lane", simd("f64x2.splat", first), second) + b"\1"


def low_integer(pair: bytes, which: int) -> bytes:
    """The lowest 32 bits of a lane."""
    return simd("i32x4.extract_lane", pair) + bytes([2 * which])


def shift_left(pair: bytes, bits: int) -> bytes:
    return simd("i64x2.shl", pair, integer(bits))


def shift_right(pair: bytes, bits: int) -> bytes:
    return simd("i64x2.shr_u", pair, integer(bits))


class Assembled(NamedTuple):
    signature: bytes
    body: bytes
    rare_branches: tuple[int, ...]  # where they are in the body


class Assembler:
    """Builds the code of one WebAssembly function."""

    def __init__(self, parameters: Sequence[bytes], results: Sequence[bytes] = ()) -> None:
        self._parameter_types, self.result_types = parameters, results
        self.parameters = [b"\x20" + unsigned(index) for index in range(len(parameters))]
        self._variable_types: list[bytes] = []
        self._code: list[bytes] = []

    def write(self, *code: bytes) -> None:
        self._code += code

    def declare(self, kind: bytes) -> bytes:
        """A new variable, as the code that reads it."""
        variable = b"\x20" + unsigned(len(self.parameters) + len(self._variable_types))
        self._variable_types.append(kind)
        return variable

    def variable(self, value: bytes, kind: bytes = LANES) -> bytes:
        """A new variable, set to `value` at this point in the function."""
        variable = self.declare(kind)
        self.write(assign(variable, value))
        return variable

    @contextmanager
    def repeat(self, times: int | bytes) -> Iterator[None]:
        """What is written inside `with` becomes a loop. It runs at least once."""
        if times == 1:
            yield
            return
        left = self.variable(times if isinstance(times, bytes) else integer(times), INTEGER)
        self.write(_LOOP)
        yield
        self.write(advance(left, -1), left, _AGAIN_IF, _END)

    def finish(self) -> Assembled:
        variables = _vector([b"\x01" + kind for kind in self._variable_types])
        code = [variables, *self._code, _END]
        starts = zip(accumulate(map(len, code), initial=0), code, strict=False)
        rare = tuple(at for at, piece in starts if type(piece) is Rare)
        return Assembled(signature(self._parameter_types, self.result_types), b"".join(code), rare)


def signature(parameters: Sequence[bytes], results: Sequence[bytes]) -> bytes:
    return b"\x60" + _vector(parameters) + _vector(results)


def module(functions: Sequence[Assembled], imports: Sequence[tuple[str, bytes]] = ()) -> bytes:
    """Return a module that imports Python's memory, and exports its last function as `run`.

    `imports` are the names and signatures of C functions in Python. They take the first indexes.
    """
    count = len(imports) + len(functions)
    imported = [(name.encode(), b"\0" + unsigned(at)) for at, (name, _) in enumerate(imports)]
    imported.append((b"memory", b"\x02\0\0"))
    hints = [
        unsigned(index) + _vector([unsigned(at) + b"\1\0" for at in function.rare_branches])
        for index, function in enumerate(functions, len(imports))
    ]
    sections = {
        1: [each for _, each in imports] + [function.signature for function in functions],
        2: [_sized(b"python") + _sized(name) + kind for name, kind in imported],
        3: [unsigned(index) for index in range(len(imports), count)],  # Each function's signature
        7: [_sized(b"run") + b"\0" + unsigned(count - 1)],  # Exports
        0: hints,  # A browser that does not know this section skips it.
        10: [_sized(function.body) for function in functions],
    }
    parts = []
    for number, items in sections.items():
        name = b"" if number else _sized(b"metadata.code.branch_hint")
        parts.append(bytes([number]) + _sized(name + _vector(items)))
    return b"\0asm\x01\0\0\0" + b"".join(parts)


def ask_browser(question: str, module: bytes) -> Any:
    """Pass a module to "validate" or "load", in theme/js/python/webassembly.js."""
    code = array("B", module)
    return getattr(import_module("_orrery_webassembly"), question)(*code.buffer_info())


@cache
def has_vectors() -> bool:
    """Whether this is Pyodide, in a page or in the build, on an engine that supports SIMD."""
    f = Assembler([])
    f.variable(constant(0))
    try:
        return bool(ask_browser("validate", module([f.finish()])))
    except ModuleNotFoundError:
        return False


def _vector(items: Sequence[bytes]) -> bytes:
    return unsigned(len(items)) + b"".join(items)


def _sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content
