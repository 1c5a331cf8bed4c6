"""Rows and columns: every environment as one that math-core draws."""

import re
from dataclasses import dataclass
from itertools import product

from site_builder.markdown.maths.marks import MARK, Marks
from site_builder.markdown.maths.tokens import (
    END_OF_CELL,
    Reader,
    Tokens,
    in_ems,
    is_blank,
    joined,
    split,
    tokenize,
)
from site_builder.markdown.mistakes import Mistake

ROW_BREAK = "\\\\"
WRAPPERS = ("equation", "displaymath", "math")  # these hold a formula, and lay nothing out
NUMBERED_BY_ROW = ("align", "alignat", "flalign", "gather", "eqnarray")
_PAIRS = ("align", "aligned", "flalign", "split")
_COUNTED_PAIRS = ("alignat", "alignedat")
_DRAWN_AS = {
    **dict.fromkeys((*_PAIRS, *_COUNTED_PAIRS), "aligned"),
    **dict.fromkeys(("gather", "gathered", "multline", "multlined"), "gathered"),
    **{name: name for name in ("array", "darray", "subarray")},
    **{name: name for name in ("cases", "dcases", "rcases", "drcases")},
    "eqnarray": "darray",
}
_FENCES = {
    **{"": ("", ""), "p": ("(", ")"), "b": ("[", "]"), "B": (r"\{", r"\}")},
    **{"v": ("|", "|"), "V": (r"\|", r"\|")},
}
_MATRICES = {f"{f}{size}matrix": pair for f, pair in _FENCES.items() for size in ("", "small")}
NAMES = (*WRAPPERS, *_DRAWN_AS, *_MATRICES)
_WRAPPER_TOKENS = {
    rf"\{edge}{{{name}{star}}}"
    for edge, name, star in product(("begin", "end"), WRAPPERS, ("", "*"))
}
_PLACED = ("aligned", "alignedat", "gathered", "multlined", "array", "darray")
_BASELINES = {"t": "by-first-row", "b": "by-last-row", "c": ""}
_RULES = (r"\hline", r"\hdashline")


@dataclass
class _Row:
    gap: float  # above it, in ems
    rules: Tokens  # above it
    cells: list[Tokens]


def name_of(token: str) -> str:
    r"""The name in `\begin{name*}`, without the star; empty for any other token."""
    return token[7:-1].rstrip("*") if token.startswith(r"\begin{") else ""


def blank_lines_as_rows(latex: str) -> str:
    """A blank line between two formulas, outside any group, starts a new row."""
    if not re.search(r"\n\s*\n", latex.strip()):
        return latex
    lines = [joined(line) for line in split(tokenize(latex), "\n")]
    row_is_open = False
    for index, line in enumerate(map(str.strip, lines)):
        if not line and row_is_open:
            lines[index], row_is_open = ROW_BREAK, False
        elif line and line[0] != "%":
            row_is_open = not line.endswith(ROW_BREAK)
    return "\n".join(lines)


def stack_rows(tokens: Tokens) -> Tokens:
    r"""Gives an environment to each `\\` that has none, which math-core would drop."""
    groups: list[Tokens] = [[]]
    for token in tokens:
        if token == "{":
            groups.append([])
        elif token == "}" and len(groups) > 1:
            inside = groups.pop()
            groups[-1] += ["{", *(_stacked(inside) if ROW_BREAK in inside else inside), "}"]
        elif token not in _WRAPPER_TOKENS:
            groups[-1].append(token)
    return tokens if len(groups) > 1 else _stacked(groups[0])


def _stacked(tokens: Tokens) -> Tokens:
    rows = split(tokens, ROW_BREAK)
    name = "aligned" if len(split(tokens, "&")) > 1 else "gathered"
    if name == "gathered" and sum(not is_blank(row) for row in rows) < 2:
        return [token for row in rows for token in row]
    return [rf"\begin{{{name}}}", *tokens, rf"\end{{{name}}}"]


def environment(reader: Reader, begin: str, marks: Marks) -> Tokens:
    """What follows `begin`, up to its end. The tokens that are finished end in a space."""
    name = name_of(begin)
    if name not in NAMES:
        raise Mistake(f"there is no environment '{name}' in maths; use aligned, array or cases")
    baseline = _BASELINES[_option(reader, "tbc") or "c"] if name in _PLACED else ""
    side = _option(reader, "lrc") if name in _MATRICES and "*" in begin else ""
    columns = "rcl" * (name == "eqnarray")
    if name in _COUNTED_PAIRS:
        reader.argument(begin)
    elif name in ("array", "darray", "subarray"):
        columns = _columns(reader.argument(begin))
    rows = [_read_row(tokens) for tokens in split(_body(reader, begin), ROW_BREAK)]
    width = max(len(row.cells) for row in rows)
    for row in rows:
        if name in _PAIRS:
            for cell in row.cells[2::2]:
                cell.insert(0, r"\qquad")
        if "cases" in name and "*" in begin:
            row.cells[1:] = [[r"\text", "{", *cell, "}"] for cell in row.cells[1:]]
    drawn = _DRAWN_AS.get(name, "matrix")
    if side:
        drawn, columns = "array", side * width
    opening = rf"\begin{{{drawn}}}" + (columns and f"{{{columns}}}")
    table = [f"{opening} ", *_written(rows, width, marks), rf"\end{{{drawn}}} "]
    if look := baseline or "small" * ("small" in name):
        table = marks.around(table, "mrow", f'class="{look}"')
    left, right = _MATRICES.get(name, ("", ""))
    return [r"\left", left, *table, r"\right", right] if left else table


def _option(reader: Reader, letters: str) -> str:
    """One of `letters` in square brackets. Anything else in them is the start of a formula."""
    given = reader.optional()
    if given is None:
        return ""
    if (letter := joined(given).strip()) in tuple(letters):
        return letter
    reader.put_back(["[", *given, "]"])
    return ""


def _body(reader: Reader, begin: str) -> Tokens:
    body, depth = Tokens(), 0
    end = begin.replace("begin", "end", 1)
    for token in reader:
        if token == end and depth == 0:
            return body
        depth += (token == begin) - (token == end)
        body.append(token)
    raise Mistake(f"{begin} is not closed; end it with {end}")


def _columns(tokens: Tokens) -> str:
    reader, columns = Reader(tokens), ""
    for token in reader:
        if token == "*":
            count = reader.word("*")
            if not re.fullmatch(r"\d\d?", count):
                raise Mistake(f"an array cannot repeat a column '{count}' times")
            columns += _columns(reader.argument("*")) * int(count)
        elif token == "@":
            if not re.fullmatch(r"(\\[,;:! ]|\\q?quad|\\hspace\{.*\}|\s)*", reader.word("@")):
                raise Mistake("an array's @{...} may hold only space; give the rest a column")
        elif token in ("l", "c", "r", "|", ":"):
            columns += token
        elif not token.isspace():
            raise Mistake(f"an array has no column '{token}'; use l, c or r, and | for a rule")
        if len(columns) > 200:
            raise Mistake("this array is over the limit of 200 columns and rules")
    return columns


def _read_row(tokens: Tokens) -> _Row:
    reader = Reader(tokens)
    if tokens[:1] == ["*"]:
        reader.take("*")
    gap = 0.0
    if (given := reader.optional()) is not None:
        if (length := in_ems(given)) is None:
            reader.put_back(["[", *given, "]"])
        gap = length or 0
    rules = []
    while reader.peek() in _RULES:
        rules += reader.argument("")
    rest = list(reader)
    return _Row(gap, rules, split(["\n"] * (tokens.count("\n") - rest.count("\n")) + rest, "&"))


def _is_mark(row: _Row) -> bool:
    return len(row.cells) == 1 and bool(MARK.fullmatch("".join(row.cells[0])))


def with_baselines(mathml: str) -> str:
    """Firefox places a table by this attribute, and the others by the theme's CSS."""
    for look, row in ((_BASELINES["t"], 1), (_BASELINES["b"], -1)):
        mathml = mathml.replace(f'"{look}"><mtable', f'"{look}"><mtable align="baseline {row}"')
    return mathml


def _written(rows: list[_Row], width: int, marks: Marks) -> Tokens:
    last_rules, ending = [], []
    if len(rows) > 1 and len(rows[-1].cells) == 1 and is_blank(rows[-1].cells[0]):
        last_rules, ending = rows[-1].rules, rows.pop().cells[0]
    # A short row would cut a rule short, or put its number in another column.
    is_padded = last_rules or any(row.rules or _is_mark(row) for row in rows)
    tokens: Tokens = []
    for row in rows:
        style = f"--gap:{row.gap:g}em;" if row.gap else ""
        if last_rules and row is rows[-1]:
            style += f"--rule-below:0.05em {'solid' if last_rules[0] == _RULES[0] else 'dashed'}"
        if style:
            tokens += [marks.add(f'<mtr style="{style}">'), r"\\ "]
        tokens += row.rules[:1]
        for cell in row.cells + [[]] * (
            width - len(row.cells) if is_padded and not _is_mark(row) else 0
        ):
            tokens += [*cell, END_OF_CELL, "& "]
        tokens[-1] = r"\\ "
    return tokens[:-1] + ending
