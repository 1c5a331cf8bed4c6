"""Follows each variable's kind along the paths through a function.

A variable may change its kind, as in Python. Where paths meet, it takes the widest kind that it has
on any of them: `total = 0` becomes a float before a loop that adds floats to it. That is only known
once the later path is translated, so the program is translated again until nothing changes.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence

from engine import wasm

from .expressions import Expressions, Whole
from .source import Source
from .values import NUMBERS, Value, common, converted, numbers_in, with_code
from .writer import END, JUMP

# A point where paths meet: where those of an `if` are "joined", at the "top" of a loop, before the
# "next" round of a `for`, or "after" a loop. The numbers tell apart an unrolled loop's copies.
Meeting = tuple[ast.stmt, str, tuple[int, ...]]


class Findings:
    """What one translation of a function passes on to the next."""

    def __init__(self) -> None:
        self.result: Value | None = None
        self.meetings: dict[Meeting, dict[str, Value]] = {}


class Paths(Expressions):
    def __init__(
        self, program: Whole, source: Source, arguments: Sequence[Value], findings: Findings
    ) -> None:
        super().__init__(program, source, arguments)
        self._findings = findings
        self._is_reached = True
        self._reached: set[Meeting] = set()
        self._homes: dict[tuple[str, int, object], bytes] = {}
        self._blocks: list[Meeting | None] = []  # the open blocks, with where a jump to each leads

    def _variable(self, name: str, like: Value) -> Value:
        """The WebAssembly variables that hold `name` while it has the kind of `like`."""
        keys = [(name, at, each.kind) for at, each in enumerate(numbers_in(like))]
        for key in keys:
            if key not in self._homes:
                self._homes[key] = self.f.declare(NUMBERS[key[2]])
        return with_code(like, map(self._homes.__getitem__, keys))

    def _set(self, name: str, value: Value) -> None:
        self.variables[name] = self._variable(name, value)
        self.f.assign(self.variables[name], value)

    def _jump(self, meeting: Meeting) -> None:
        self._arrive(meeting)
        self.f.write(JUMP, wasm.unsigned(self._blocks[::-1].index(meeting)))
        self._is_reached = False

    def _close(self, meeting: Meeting) -> None:
        """End the innermost block, whose jumps lead to `meeting`."""
        self._arrive(meeting)
        self.f.write(END)
        self._blocks.pop()
        self._go_on_from(meeting)

    def _arrive(self, meeting: Meeting) -> None:
        """Merge the variables into those of a meeting point, and convert any that must widen."""
        if not self._is_reached:
            return
        merged = self._findings.meetings.setdefault(meeting, dict(self.variables))
        is_back_edge = meeting[1] == "top" and meeting in self._reached
        for name, before in list(merged.items()):
            value = self.variables.get(name)
            if value is before:
                continue
            like = value and common(before, value)
            if not value or not like:
                del merged[name]
                self.program.is_settled &= not is_back_edge
                continue
            merged[name] = like
            if meeting in self._reached and _kinds(like) != _kinds(before):
                self.program.is_settled = False
            if is_back_edge and like != common(before, before):
                self.program.is_settled = False
            if _kinds(like) != _kinds(value):
                self.f.assign(self._variable(name, like), converted(value, like))
        self._reached.add(meeting)

    def _go_on_from(self, meeting: Meeting) -> None:
        self._is_reached = meeting in self._reached
        merged = self._findings.meetings.get(meeting, {})
        for name, like in merged.items():
            if like is not self.variables.get(name):
                merged[name] = self._variable(name, like)
        self.variables = dict(merged)


def _kinds(value: Value) -> list[object]:
    return [each.kind for each in numbers_in(value)]
