"""The markup of each kind of output."""

from selectolax.lexbor import LexborHTMLParser

from site_builder.figures.model import RunCells
from site_builder.model import Cell, Output, Snippet
from site_builder.render.cells import render_cell


def test_each_kind_shows_and_only_markup_is_markup():
    outputs = (
        Output("stdout", "\n<i>a</i>"),
        Output("stderr", "hidden"),
        Output("image", 'a".png', (30, 20)),
        Output("html", '<style>td { color: red }</style><table id="t"><tr><td>1</table>'),
    )
    cell = Cell(3, Snippet(1, ""), hides=frozenset({"stderr"}), alt="A chart")
    page = LexborHTMLParser(str(render_cell(cell, RunCells({3: outputs}))))
    assert [each.text() for each in page.css("pre")] == ["\n<i>a</i>"]
    image = page.css_first("img").attributes
    assert (image["src"], image["alt"], image["width"]) == ('a".png', "A chart", "30")
    assert page.css_first("table").id.startswith("o-cell-3-")
    assert not page.css("[data-runs]")
