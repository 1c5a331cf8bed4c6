"""The import step: the table as it was read, a menu for each question, and what was left out."""

from itertools import groupby

from engine.draw import Buttons, Form, Menu, Note, Panels, Picture, Stack, Table, literal

from .reading import Reading
from .rows import Row, short

FIRST_ROWS = 5
MOST_RANGES = 12  # of lines, named for each reason

# Each menu sets the control `csv_` + its name.
COLUMNS = {"across": "Input x₁", "up": "Input x₂", "answer": "Answer", "kind": "Answers are"}
FORMAT = {
    "header": "Header row",
    "separator": "Separator",
    "mark": "Decimal mark",
    "encoding": "Encoding",
    "totals": "Totals",
}


def form(reading: Reading) -> Form:
    buttons = Buttons().add("Use this table", mark="use table", dim=not reading.problem)
    return Form(
        literal(reading.file.name),
        _first_rows(reading),
        _menus(reading, COLUMNS),
        _menus(reading, FORMAT),
        _report(reading),
        buttons.add("Cancel", mark="cancel table"),
    )


def summary(reading: Reading) -> Buttons:
    """Stands above the map, and leads back to the form."""
    words = literal(f"{short(reading.file.name)}: {_rows_used(reading)}")
    return Buttons().text(words).add("Change", tip="Change how it is read", mark="change table")


def _rows_used(reading: Reading) -> str:
    used = sum(row.line not in reading.left_out for row in reading.rows)
    left_out = len(reading.left_out) or "none"
    return f"{used:,} row{'s' * (used != 1)} used, {left_out} left out"


def _menus(reading: Reading, labels: dict[str, str]) -> Picture | None:
    menus = []
    for name, label in labels.items():
        if question := reading.questions.get(name):
            options = {literal(words): value for words, value in question.options.items()}
            menus.append(Menu(label, options, question.chosen, sets=f"csv_{name}"))
    return Panels(*menus, min_width=120) if menus else None


def _first_rows(reading: Reading) -> Table:
    """The columns in use come first, with their numbers as they were understood."""
    sources = {source.column: source for source in reading.sources}
    columns = [*sources, *(column for column in reading.names if column not in sources)]

    def shown(row: Row, column: int) -> str:
        source = sources.get(column)
        value = source.value(row) if source and not source.holds_classes else None
        return literal(short(row.cell(column))) if value is None else f"{value:z.12g}"

    rows = reading.rows[:FIRST_ROWS]
    is_out = [row.line in reading.left_out for row in rows]
    return Table(
        (
            [f"{row.line}{', left out' * out}", *(shown(row, column) for column in columns)]
            for row, out in zip(rows, is_out, strict=True)
        ),
        header=["Line", *(literal(reading.names[column]) for column in columns)],
        highlight=[index for index, out in enumerate(is_out) if out],
        tone="negative",
    )


def _report(reading: Reading) -> Picture:
    lines_by_reason: dict[str, list[int]] = {}
    for line, reason in sorted(reading.left_out.items()):
        lines_by_reason.setdefault(reason, []).append(line)
    return Stack(
        Note(literal(reading.fault), title="Not ready.", tone="negative")
        if reading.fault
        else Note("", title=f"{_rows_used(reading)}."),
        Note(literal(reading.doubt), title="Check this.", tone="gold") if reading.doubt else None,
        *(Note(literal(f"{_lines(lines)}: {why}.")) for why, lines in lines_by_reason.items()),
    )


def _lines(lines: list[int]) -> str:
    """Such as “Lines 4, 9–12”."""
    neighbours = groupby(enumerate(lines), lambda each: each[1] - each[0])
    runs = [[line for _, line in run] for _, run in neighbours]
    named = ", ".join(
        f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs[:MOST_RANGES]
    )
    more = sum(map(len, runs[MOST_RANGES:]))
    return f"Line{'s' * (len(lines) > 1)} {named}" + f" and {more:,} more" * bool(more)
