"""Gathers a function and those that it calls into a WebAssembly module, and runs it."""

from __future__ import annotations

import struct
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NoReturn

from engine import wasm, wasm_maths

from . import memory, routines
from .arithmetic import as_number
from .expressions import MISSING
from .paths import Findings
from .source import Source, raise_at
from .statements import Statements
from .values import (
    BOOL,
    FLOAT,
    INT,
    NOTHING,
    NUMBERS,
    SMALL,
    TUPLE,
    Value,
    common,
    constant,
    numbers_in,
    tuple_of,
)
from .writer import REPORT, Check, Writer, store_at

Names = dict[str, Any]


class Program:
    """One function, compiled for the kinds of argument in `keys`.

    The module's numbers are compiled in as constants, unless `varying` has their names. Those, and
    the module's arrays, are passed in on each call, after the arguments.
    """

    def __init__(self, source: Source, keys: Sequence[Any], varying: set[str]) -> None:
        self._varying = varying
        self._findings: dict[object, Findings] = defaultdict(Findings)
        self.is_settled = False
        while not self.is_settled:
            self._translate(source, keys)
        self._run = wasm.ask_browser("load", wasm_maths.module(self._functions))

    def _translate(self, source: Source, keys: Sequence[Any]) -> None:
        self.is_settled = True
        self.checks: list[Check] = []
        self._functions: list[Any] = []
        self._indexes: dict[object, int] = {}
        self._fixed: dict[tuple[int, str], tuple[Names, str, Any]] = {}
        self._passed: list[tuple[Names, str, Any]] = []
        self._formats: list[str] = []
        self._first_slots: dict[tuple[int, str], int] = {}

        f = Writer([], source.path, self.checks, constant)
        self._result = self.call(f, source, [memory.read(f, key, self._formats) for key in keys])
        if not _is_plain(self._result):
            source.refuse("a compiled function returns only numbers; change arrays in place")
        numbers = [as_number(each) for each in numbers_in(self._result)]
        f.write(*[store_at(memory.slot(at), each) for at, each in enumerate(numbers)])
        self._functions.append(f.finish())
        self._pack = struct.Struct("".join(self._formats)).pack_into
        formats = "".join("d" if each.kind == FLOAT else "q" for each in numbers)
        self._unpack = struct.Struct(formats).unpack_from

    def call(self, f: Writer, source: Source, arguments: Sequence[Value]) -> Value:
        """Write a call, and translate the function if it is new for such arguments."""
        given = tuple_of(*arguments)
        parameters = _parameter(given)
        key = source, parameters
        findings = self._findings[key]
        if key not in self._indexes:
            self._indexes[key] = index = len(self._functions)
            self._functions.append(None)
            self._functions[index] = Statements(
                self, source, parameters.parts, findings
            ).translate()
        if not findings.result:  # It calls itself before any `return`, so guess the narrowest.
            self.is_settled = False
        result = f.unset(findings.result or Value(BOOL))
        f.write(*[each.code for each in numbers_in(given)])
        f.write(wasm_maths.call(self._indexes[key]))
        f.write(*[wasm.assign(each.code, b"") for each in reversed(numbers_in(result))])
        return result

    def fixed(self, names: Names, name: str) -> Any:
        """Look up a global, and note that the program is right only while it stays the same."""
        value = names.get(name, MISSING)
        if names is not routines.NAMES:
            self._fixed[id(names), name] = names, name, value
        return value

    def outer(self, f: Writer, names: Names, name: str) -> Value:
        if name not in self._varying and _is_constant(names[name]):
            return constant(self.fixed(names, name))
        key = memory.describe(names[name], [], [])
        if (id(names), name) in self._first_slots:
            return memory.read(f, key, self._formats[: self._first_slots[id(names), name]])
        self._first_slots[id(names), name] = len(self._formats)
        self._passed.append((names, name, key))
        return memory.read(f, key, self._formats)

    def add_globals(self, slots: list[Any], views: list[memoryview]) -> bool:
        """Add the globals that are passed in. Return False if a change needs a new program."""
        for names, name, value in self._fixed.values():
            if names.get(name, MISSING) is not value:
                self._varying.add(name)
                return False
        for names, name, key in self._passed:
            if name not in names or memory.describe(names[name], slots, views) != key:
                return False
        return True

    def run(self, slots: list[Any]) -> Any:
        self._pack(memory.SLOTS, 0, *slots)
        try:
            self._run()
        except Exception as error:
            if REPORT[0]:
                self._raise_failed_check()
            if getattr(error, "name", "") in ("RangeError", "InternalError"):
                raise RecursionError("maximum recursion depth exceeded") from None
            raise
        if self._result.kind == NOTHING:
            return None
        return memory.result_of(self._result, iter(self._unpack(memory.SLOTS)))

    def _raise_failed_check(self) -> NoReturn:
        check = self.checks[REPORT[0] - 1]
        place = self.checks[REPORT[3] - 1] if check.path == routines.PATH else check
        REPORT[0] = 0
        values = struct.unpack_from(check.formats, REPORT, 8)
        message = check.message.format(*values) if values else check.message
        raise_at(place.path, place.line, check.error(message) if message else check.error(), "")


def _parameter(argument: Value) -> Value:
    """What a function may assume of an argument. Of an integer, only its size and sign."""
    if argument.kind == TUPLE:
        return tuple_of(*map(_parameter, argument.parts))
    if argument.kind == INT:
        is_small = argument.low >= -SMALL and argument.high <= SMALL
        return Value(INT, b"", -SMALL if argument.low < 0 else 0, SMALL) if is_small else Value(INT)
    return common(argument, argument) or argument


def _is_constant(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return type(value) in (bool, int, float)


def _is_plain(result: Value) -> bool:
    if result.kind == TUPLE:
        return all(map(_is_plain, result.parts))
    return result.kind in NUMBERS or result.kind == NOTHING
