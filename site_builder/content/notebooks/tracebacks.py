"""Text as a terminal would leave it, and tracebacks without their author's folders and secrets."""

import re
from collections.abc import Container, Iterable, Iterator

ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)?|[()].|.?)")
_ROOT = r"(?:file://|[A-Za-z]:[\\/]|~[\\/]|\\\\|/)"
# The line that opens a frame, as each version of IPython and Python writes it.
_FRAME = re.compile(
    rf'\s*(?:File "?(?P<named>[^"<\n]*[\\/])|(?P<bare>(?:{_ROOT}|\.\.?[\\/])[^"<(\n]*[\\/]))'
    r'[^\\/\n]*?(?::\d+|", line| in )'
)
_QUOTED_PATH = re.compile(rf"""(?<=['"(]){_ROOT}[^'"\n\x1b()]*[\\/](?=[^'"\n()\\/]*['")\x1b])""")
_BARE_PATH = re.compile(rf"(?:(?<![^\s=,\[])|(?<=\dm)){_ROOT}(?:[^\W\d][^\s\\/'\"\x1b]*[\\/]+)+")
_CELL_FRAME = re.compile(r"\s*(Cell In|Input In|File |<ipython-input|<timed)")
_LIBRARY = re.compile(r"(?i)[\\/]((site|dist)-packages|lib[\\/]python[\d.]+)[\\/]")
_QUOTED_CODE = re.compile(r"(?:\s+|-*>)\s*((?:\d+\b)?(.*))")


def as_on_screen(text: str) -> str:
    """A progress bar draws itself again and again, and only its last state stays."""
    lines = []
    for line in text.split("\n"):
        if "\r" in line:
            line = next((part for part in reversed(line.split("\r")) if ESCAPE.sub("", part)), "")
        if "\b" in line:
            kept: list[str] = []
            for character in line:
                if character != "\b":
                    kept.append(character)
                elif kept:
                    kept.pop()
            line = "".join(kept)
        lines.append(line)
    return "\n".join(lines).rstrip("\n")


def without_hidden_code(frames: Iterable[str], shown: Container[str]) -> Iterator[str]:
    """A frame quotes the lines around it, be they of a removed cell or of a private helper.

    It keeps those of a library, and those that the page shows, which `shown` has unindented.
    """

    def is_public(line: str) -> bool:
        code = _QUOTED_CODE.fullmatch(ESCAPE.sub("", line))
        return not code or any(each.strip() in shown for each in code.groups())

    for frame in frames:
        heading, *lines = frame.split("\n")
        plain = ESCAPE.sub("", heading)
        if (_CELL_FRAME.match(plain) or _FRAME.match(plain)) and not _LIBRARY.search(plain):
            lines = list(filter(is_public, lines))
        yield "\n".join([heading, *lines])


def without_folders(traceback: str) -> str:
    """Each path is cut down to its file's name."""
    lines = []
    for line in traceback.split("\n"):
        if frame := _FRAME.match(plain := ESCAPE.sub("", line)):
            folder = frame["named"] or frame["bare"]
            line = (line if folder in line else plain).replace(folder, "")
        lines.append(_BARE_PATH.sub("", _QUOTED_PATH.sub("", line)))
    return "\n".join(lines)
