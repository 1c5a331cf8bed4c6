"""resvg in processes of its own, since it holds Python's lock while it draws."""

import contextlib
import pickle
import subprocess
import sys
from typing import Any

from site_builder.errors import ToolError

# It ends when the build's end of its pipe closes.
_PAINTER = """
import pickle, sys
sys.path[:] = sys.argv[1:]
import resvg_py
while sys.stdin.buffer.peek():
    try:
        reply = resvg_py.svg_to_bytes(**pickle.load(sys.stdin.buffer))
    except ValueError as error:
        reply = error
    pickle.dump(reply, sys.stdout.buffer)
    sys.stdout.buffer.flush()
"""


class Painters:
    """Any thread may paint. A process starts only when all the others are busy."""

    def __init__(self) -> None:
        self._idle: list[subprocess.Popen[bytes]] = []

    def paint(self, **options: Any) -> bytes:
        """As `resvg_py.svg_to_bytes`."""
        try:
            process = self._idle.pop()
        except IndexError:
            command = [sys.executable, "-I", "-S", "-c", _PAINTER, *sys.path]
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdin and process.stdout
        try:
            pickle.dump(options, process.stdin)
            process.stdin.flush()
            reply: bytes | ValueError = pickle.load(process.stdout)
        except (OSError, EOFError):
            _end(process)
            raise ToolError("could not draw a social card: resvg stopped") from None
        self._idle.append(process)
        if isinstance(reply, ValueError):
            raise reply
        return reply

    def close(self) -> None:
        while self._idle:
            _end(self._idle.pop())


def _end(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError), process:
        process.kill()
