import pytest

from tests.support.command import SITES
from tests.support.formulas import check_on_a_phone
from tests.support.hosting import Host

RIGHT_EDGES = """[...document.querySelectorAll(".prose > .equation .equation-number")]
    .map((number) => Math.round(number.getBoundingClientRect().right))"""
CONTRASTS = """() => {
    const luminance = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
        .reduce((sum, part, i) => sum + [0.2126, 0.7152, 0.0722][i] * (part / 255) ** 2.2, 0.05);
    return [...document.querySelectorAll("#colours :is(mi, mtext):not(:empty)")].map((letter) => {
        const ground = letter.closest(".colour-box") ?? document.body;
        const ratio = luminance(getComputedStyle(letter).color)
            / luminance(getComputedStyle(ground).backgroundColor);
        return Math.max(ratio, 1 / ratio);
    });
}"""


@pytest.fixture
def phone(built, new_page):
    with Host({"/site/": built(SITES / "maths")}) as host:
        page = new_page(viewport={"width": 360, "height": 1400}, color_scheme="dark")
        page.goto(f"{host.url}formulas.html")
        page.evaluate("document.fonts.ready")
        yield page


def test_formulas_fit_a_phone(phone):
    check_on_a_phone(phone.evaluate)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert len(set(phone.evaluate(RIGHT_EDGES))) == 1


def test_an_arrow_shows_only_while_there_is_more_to_scroll_to(phone):
    def corner(label):
        box = phone.locator(f"#{label} .equation-scroll").bounding_box()
        x, y = round(box["x"] + box["width"]) - 22, round(box["y"] + box["height"]) - 9
        return phone.screenshot(clip={"x": x, "y": y, "width": 20, "height": 7})

    blank = corner("relu")
    assert corner("wide") != blank
    phone.locator("#wide .equation-scroll").evaluate("(box) => box.scrollTo(9999, 0)")
    assert corner("wide") == blank


def test_an_authors_colours_are_readable_in_the_dark(phone):
    contrasts = phone.evaluate(CONTRASTS)
    assert len(contrasts) == 4
    assert min(contrasts) > 4.5
