"""Writes the code of one function, with the checks that become Python's exceptions."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from engine import wasm

from .values import FLOAT, INT, NUMBERS, Value, constant, numbers_in, with_numbers

BLOCK, LOOP, IF, ELSE, END = b"\x02\x40", b"\x03\x40", b"\x04\x40", b"\x05", b"\x0b"
IF_RARELY = wasm.Rare(IF)
TRAP, JUMP, JUMP_IF, RETURN = b"\x00", b"\x0c", b"\x0d", b"\x0f"

# The specification numbers these instructions in runs, which start at the given opcodes.
_RUNS = {
    0x1B: "select",
    0x45: "not",
    0x47: "differ",
    0x50: "i.eqz i.eq i.ne i.lt i.lt_u i.gt i.gt_u i.le i.le_u i.ge i.ge_u",
    0x61: "f.eq f.ne f.lt f.gt f.le f.ge",
    0x6A: "i32.add i32.sub i32.mul",
    0x71: "and or xor",
    0x79: "i.clz",
    0x7C: "i.add i.sub i.mul i.div i.div_u i.rem i.rem_u i.and i.or i.xor i.shl i.shr i.shr_u",
    0x99: "f.abs f.neg f.ceil f.floor f.trunc f.nearest f.sqrt f.add f.sub f.mul f.div",
    0xA6: "f.copysign i32.wrap",
    0xB0: "i.from_float",
    0xB9: "f.from_int",
    0xBD: "i.bits",
    0xC4: "i.extend32",
}
_OPCODES = {
    name: bytes([first + at])
    for first, names in _RUNS.items()
    for at, name in enumerate(names.split())
}

# A failed check leaves here its number and two values for its message, and then traps. The last
# item is the number of the place from which one of `routines` was last called.
REPORT = array("q", [0] * 4)

Operand = Value | bytes | int | float


def op(instruction: str, *operands: Operand) -> bytes:
    """Code for an instruction. "i." is for 64-bit integers and "f." for floats."""
    code = b""
    for each in operands:
        if isinstance(each, bytes):
            code += each
        else:
            code += (each if isinstance(each, Value) else constant(each)).code
    return code + _OPCODES[instruction]


def store_at(address: int, number: Value) -> bytes:
    """Code to store an integer or a float in 8 bytes."""
    store = b"\x39\3\0" if number.kind == FLOAT else b"\x37\3\0"
    return wasm.integer(address) + number.code + store


class Check(NamedTuple):
    path: str
    line: int
    error: type[BaseException]
    message: str  # It has a {} for each value.
    formats: str  # of those values, as in the `struct` module


class Writer(wasm.Assembler):
    """`checks` is shared by a whole program. `routine` writes a call to one of `routines`."""

    def __init__(
        self,
        parameters: Sequence[Value],
        path: str,
        checks: list[Check],
        routine: Callable[..., Value],
    ) -> None:
        super().__init__([NUMBERS[each.kind] for each in parameters])
        self.path, self.line, self.routine = path, 0, routine
        self._checks = checks

    def held(self, value: Value) -> Value:
        """Compute a number here, once, so that its code is cheap to repeat."""
        if value.low == value.high:
            return constant(value.low)
        is_variable = len(value.code) == 2 and value.code[0] == 0x20
        return value if is_variable else self.copy(value)

    def copy(self, value: Value) -> Value:
        """Put a value in new variables, which later assignments will not change."""
        if value.kind not in NUMBERS:
            return with_numbers(value, self.copy)
        return Value(value.kind, self.variable(value.code, NUMBERS[value.kind]), *value[2:4])

    def assign(self, variables: Value, value: Value) -> None:
        """Set all the variables at once, so that `value` may read them."""
        self.write(*[each.code for each in numbers_in(value)])
        self.write(*[wasm.assign(each.code, b"") for each in reversed(numbers_in(variables))])

    def unset(self, like: Value) -> Value:
        """New variables, for a value of the same kind and range as `like`."""
        return with_numbers(like, lambda each: each._replace(code=self.declare(NUMBERS[each.kind])))

    @contextmanager
    def aside(self) -> Iterator[list[bytes]]:
        """Collect what is written inside `with`, for the caller to place."""
        before, self._code = self._code, []
        try:
            yield self._code
        finally:
            self._code = before

    def write_first(self, code: list[bytes]) -> None:
        """Put code at the start of the function. Call this once the rest is written."""
        self._code[:0] = code

    def fail_if(
        self, condition: bytes, error: type[BaseException], message: str, *values: Value
    ) -> None:
        self.write(condition, IF_RARELY)
        self.fail(error, message, *values)
        self.write(END)

    def fail(self, error: type[BaseException], message: str, *values: Value) -> None:
        self.note_place(0, error, message, "".join("q" if v.kind == INT else "d" for v in values))
        for at, each in enumerate(values, 1):
            self.write(store_at(REPORT.buffer_info()[0] + 8 * at, each))
        self.write(TRAP)

    def note_place(
        self,
        item: int,
        error: type[BaseException] = Exception,
        message: str = "",
        formats: str = "",
    ) -> None:
        """Write the number of a new check at this line to an item of `REPORT`."""
        self._checks.append(Check(self.path, self.line, error, message, formats))
        self.write(store_at(REPORT.buffer_info()[0] + 8 * item, constant(len(self._checks))))
