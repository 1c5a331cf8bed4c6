"""The file of recorded frames that a page answers from without Python.

Each line is JSON. The first is `[control names, value names]`; each other is one frame,
`[control values, pieces, values]`. A picture is cut before each `<`, and a piece that has been
seen before is given by its number, since most of a picture stays as it is when a slider moves.
"""

import json
import zlib
from collections.abc import Iterable, Sequence

from site_builder.figures.model import Drawn

BUDGET_BYTES = 100_000


class FrameFile:
    def __init__(self, controls: Sequence[str], values: Sequence[str]) -> None:
        self._controls = controls
        self._values = values
        self._numbers: dict[str, int] = {}
        self._lines: list[bytes] = []
        self._compressor = zlib.compressobj()
        self._compressed = 0
        self._append([controls, values])

    @property
    def size(self) -> int:
        """What a reader downloads, with gzip."""
        return self._compressed + len(self._compressor.copy().flush())

    def add(self, frame: Drawn) -> None:
        self._append(
            [
                [frame.controls[name] for name in self._controls],
                [self._piece(text) for text in frame.html.split("<")],
                [frame.values.get(name) for name in self._values],
            ]
        )

    def add_within_budget(self, frames: Iterable[Drawn]) -> list[Drawn]:
        """Takes frames for as long as there is room, and returns those that it took."""
        taken = []
        for frame in frames:
            self.add(frame)
            taken.append(frame)
            if self.size >= BUDGET_BYTES:
                break
        return taken

    def to_bytes(self) -> bytes:
        return b"\n".join(self._lines)

    def _piece(self, text: str) -> str | int:
        if text in self._numbers:
            return self._numbers[text]
        self._numbers[text] = len(self._numbers)
        return text

    def _append(self, record: object) -> None:
        line = json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode()
        self._lines.append(line)
        self._compressed += len(self._compressor.compress(line))
