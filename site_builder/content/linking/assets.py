"""What pages take from files that are not Markdown, remembered until the file changes."""

import ast
import functools
import re
import textwrap
from pathlib import Path

from site_builder.content.files import Signature, read_text
from site_builder.markdown.highlighting import highlight
from site_builder.markdown.mistakes import Mistake

_SVG_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_NUMBER = r"\d*\.?\d+"


@functools.lru_cache(maxsize=1 << 14)
def image_size(file: str, _version: Signature) -> tuple[float, float] | None:
    """In CSS pixels, as a browser will turn it; None if the file does not say."""
    import imagesize  # type: ignore[import-untyped]

    try:
        width, height = _svg_size(file) if file.lower().endswith(".svg") else imagesize.get(file)
    except (OSError, ValueError):
        return None
    return (width, height) if width > 0 and height > 0 else None


def _svg_size(file: str) -> tuple[float, float]:
    """Unlike imagesize, this falls back on the viewBox, which is all that many SVGs give."""
    with Path(file).open(encoding="utf-8", errors="replace") as stream:
        root = re.search(r"<svg\b[^>]*>", stream.read(1 << 16))
    given = dict(re.findall(r"""\s([\w:-]+)\s*=\s*["']([^"']*)""", root[0] if root else ""))
    lengths = [
        float(match[1]) * _SVG_PIXELS[match[2]]
        for name in ("width", "height")
        if (match := re.fullmatch(rf"({_NUMBER})({'|'.join(_SVG_PIXELS)})", given.get(name, "")))
    ]
    width, height = (
        lengths if len(lengths) == 2 else re.findall(_NUMBER, given.get("viewBox", ""))[2:]
    )
    return float(width), float(height)


@functools.lru_cache(maxsize=1 << 10)
def listing(file: str, _version: Signature, options: tuple[tuple[str, str], ...]) -> str:
    """The code block for a {literalinclude}."""
    path, chosen = Path(file), dict(options)
    try:
        lines = read_text(path).removesuffix("\n").split("\n")
    except Mistake as mistake:
        raise Mistake(f"cannot show '{path.name}': {mistake}") from None
    if "pyobject" in chosen:
        lines = _python_object(lines, chosen["pyobject"])
    if "start-after" in chosen:
        lines = lines[_line_with(lines, chosen["start-after"]) + 1 :]
    if "end-before" in chosen:
        lines = lines[: _line_with(lines, chosen["end-before"])]
    if "lines" in chosen:
        lines = [line for span in chosen["lines"].split(",") for line in _span(lines, span)]
    code = textwrap.dedent("\n".join(lines)).strip("\n")
    return highlight(code, chosen.get("language", path.suffix[1:]))


def _line_with(lines: list[str], text: str) -> int:
    for index, line in enumerate(lines):
        if text in line:
            return index
    raise Mistake(f"no line of the file holds '{text}'")


def _span(lines: list[str], span: str) -> list[str]:
    if match := re.fullmatch(r"(\d{1,9})?(-)?(\d{1,9})?", span.strip()):
        first = int(match[1] or 1)
        last = int(match[3] or len(lines)) if match[2] else first
        if 1 <= first <= last <= len(lines):
            return lines[first - 1 : last]
    raise Mistake(f":lines: takes ranges like 1-3,7 within the {len(lines)} lines, not '{span}'")


def _python_object(lines: list[str], dotted: str) -> list[str]:
    try:
        body = ast.parse("\n".join(lines)).body
    except SyntaxError as error:
        raise Mistake(f":pyobject: needs valid Python; line {error.lineno}: {error.msg}") from None
    for name in dotted.split("."):
        kinds = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
        node = next((n for n in body if isinstance(n, kinds) and n.name == name), None)
        if node is None:
            raise Mistake(f"the file defines no function or class '{dotted}'")
        first = min(part.lineno for part in (node, *node.decorator_list))
        span, body = slice(first - 1, node.end_lineno), node.body
    return lines[span]
