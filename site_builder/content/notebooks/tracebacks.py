"""Text as a terminal would leave it, and tracebacks without their author's folders."""

import re

ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)?|[()].|.?)")
_ROOT = r"(?:file://|[A-Za-z]:[\\/]|~[\\/]|\\\\|/)"
# The line that opens a frame, as each version of IPython and Python writes it.
_FRAME = re.compile(
    rf'\s*(?:File "?(?P<named>[^"<\n]*[\\/])|(?P<bare>(?:{_ROOT}|\.\.?[\\/])[^"<(\n]*[\\/]))'
    r'[^\\/\n]*?(?::\d+|", line| in )'
)
_QUOTED_PATH = re.compile(rf"""(?<=['"(]){_ROOT}[^'"\n\x1b()]*[\\/](?=[^'"\n()\\/]*['")\x1b])""")
_BARE_PATH = re.compile(rf"(?:(?<![^\s=,\[])|(?<=\dm)){_ROOT}(?:[^\W\d][^\s\\/'\"\x1b]*[\\/]+)+")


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


def without_folders(traceback: str) -> str:
    """Each path is cut down to its file's name."""
    lines = []
    for line in traceback.split("\n"):
        if frame := _FRAME.match(plain := ESCAPE.sub("", line)):
            folder = frame["named"] or frame["bare"]
            line = (line if folder in line else plain).replace(folder, "")
        lines.append(_BARE_PATH.sub("", _QUOTED_PATH.sub("", line)))
    return "\n".join(lines)
