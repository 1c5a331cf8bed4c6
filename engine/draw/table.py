"""A table inside a picture."""

from collections.abc import Collection, Iterable, Sequence

from .layout import Picture
from .marks import tone_class
from .text import html_label, number, plain_label


class Table(Picture):
    """Rows of labels, numbers and small pictures. Those in `highlight` are marked in `tone`."""

    def __init__(
        self,
        rows: Iterable[Iterable[str | float | Picture | None]],
        *,
        header: Sequence[str] = (),
        title: str = "",
        digits: int = 2,
        highlight: Collection[int] = (),
        tone: str = "accent",
    ) -> None:
        lit = f' class="d-lit {tone_class(tone)}"'
        body = "".join(
            f"<tr{lit * (index in highlight)}>{''.join(_cell(cell, digits) for cell in row)}</tr>"
            for index, row in enumerate(rows)
        )
        head = "".join(
            f'<th scope="col">{html_label(name)}</th>' if name else "<td></td>" for name in header
        )
        caption = title and f'<caption class="d-title">{html_label(title)}</caption>'
        name = plain_label(title or ", ".join(filter(None, header)) or "Table")
        # A table too wide for a phone scrolls, which a keyboard must be able to do as well.
        self._markup = (
            f'<div class="d-table" tabindex="0" role="group" aria-label="{name}"><table>{caption}'
            f"{head and f'<thead><tr>{head}</tr></thead>'}<tbody>{body}</tbody></table></div>"
        )

    def markup(self, roomy: bool) -> str:
        return self._markup


def _cell(value: str | float | Picture | None, digits: int) -> str:
    if isinstance(value, Picture):
        return f"<td>{value.markup(roomy=False)}</td>"
    if value is None or isinstance(value, str):
        return f"<td>{html_label(value or '')}</td>"
    return f"<td>{number(value, 0 if hasattr(value, '__index__') else digits)}</td>"
