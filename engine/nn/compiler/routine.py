"""Compiles a recorded formula in the browser, and calls it on Python's own arrays, by address."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence
from typing import Any

from engine import wasm

from .schedule import Schedule
from .symbols import Symbol


def zeros(count: int) -> array[float]:
    return array("d", [0.0]) * count


class Routine:
    def __init__(
        self,
        inputs: Sequence[Symbol],
        outputs: Sequence[Symbol],
        carried: Mapping[Symbol, Symbol] | None = None,
    ) -> None:
        schedule = Schedule(inputs, outputs, carried or {})
        self._literals, self._workspace_size = schedule.literals, schedule.workspace_size
        self._input_sizes = [symbol.size for symbol in inputs]
        self.shapes = [symbol.shape for symbol in outputs]
        self._run = wasm.ask_browser("load", schedule.module)

    def __call__(self, inputs: Sequence[array[Any]], times: int = 1) -> list[array[float]]:
        """Run the formula `times` times, and return the last outputs.

        Carried inputs change in place.
        """
        # The module does no bounds checks, so a short array would let it overrun other objects.
        if any(len(given) < size for given, size in zip(inputs, self._input_sizes, strict=True)):
            raise ValueError("a matrix has fewer numbers than its shape says")
        outputs = [zeros(height * width) for height, width in self.shapes]
        blocks = [zeros(self._workspace_size), self._literals, *inputs, *outputs]
        table = array("I", [block.buffer_info()[0] for block in blocks])
        self._run(table.buffer_info()[0], times)
        return outputs
