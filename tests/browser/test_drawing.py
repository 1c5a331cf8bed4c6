"""The drawing kit as a reader meets it: its colours, its fit, and fingers on it."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from engine.draw import Plot
from tests.support.command import SITES, write_files
from tests.support.figures import FigureOnPage
from tests.support.finger import stroke
from tests.support.hosting import Host
from tests.support.screen import CLASHES, assert_maps_are_true, colours_at, tone

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
IMAGES_HAVE_LOADED = """() => Promise.all(
    [...document.querySelectorAll("image")].map((image) => image.decode()))"""


@pytest.fixture(scope="module")
def url(built):
    with Host({"/": built(SITES / "drawing")}) as host:
        yield host.url + "kit/"


@pytest.fixture
def phone(new_page, url):
    page = new_page(**PHONE)
    page.goto(url)
    return page


def test_maps_keep_the_themes_colours_while_a_simulation_plays(page, url):
    page.goto(url)
    FigureOnPage(page, "maps").live().wait_until("steps", "x > 20")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert_maps_are_true(page.evaluate, page.screenshot, frames=4)


def test_a_map_has_all_its_colours_wherever_its_download_paused(page):
    markup = Plot((0, 1), (0, 1), width=328).heat([[-1, 1]]).whole("a--")
    markup = "<style>feFlood { flood-color: red }</style>" + markup

    def shown(cut):
        page.goto("about:blank")
        page.evaluate("(part) => { document.open(); document.write(part); }", markup[:cut])
        page.evaluate(IMAGES_HAVE_LOADED)
        page.screenshot()
        page.evaluate("(part) => { document.write(part); document.close(); }", markup[cut:])
        return page.screenshot()

    whole = shown(len(markup))
    cuts = [tag.start() for tag in re.finditer("<fe", markup)]
    assert cuts and not [markup[cut : cut + 25] for cut in cuts if shown(cut) != whole]


def test_other_objects_keep_their_styles_to_themselves_and_change_their_sound(page, url):
    page.goto(url)
    figure = FigureOnPage(page, "styled").live()
    expect(figure.picture.locator("rect").first).to_have_css("fill", "rgb(0, 0, 255)")
    expect(figure.picture.locator("rect").last).to_have_css("fill", "rgb(0, 0, 0)")
    for words in ("Not red", "A paragraph."):
        expect(page.locator("p", has_text=words).first).not_to_have_css("color", "rgb(255, 0, 0)")
    figure.set("sound", "b")
    expect(figure.picture.locator("audio")).to_have_js_property("currentSrc", "data:audio/wav,b")


def test_tiles_are_one_stop_for_tab_and_images_are_crisp(page, url):
    page.goto(url)
    figure = FigureOnPage(page, "tiles").live()
    figure.picture.locator("[tabindex='0']").focus()
    page.keyboard.press("End")
    page.keyboard.press("Enter")
    expect(figure.button("Tile 99")).to_have_attribute("aria-pressed", "true")
    expect(figure.picture.locator("[tabindex='0']")).to_have_count(1)
    screenshot = figure.picture.get_by_role("img").screenshot()
    found = colours_at(page.evaluate, screenshot, [(97, 50), (103, 50)])
    assert np.allclose(found, [tone(page.evaluate, name) for name in ("paper", "gold")], atol=3)


def test_labels_and_enlarged_maps_fit_a_phone(phone):
    picture = FigureOnPage(phone, "cramped").picture
    assert picture.evaluate(CLASHES) == []
    for node in picture.locator(".d-maps > :visible").all():
        node.hover()
        node.evaluate("e => Promise.all(e.getAnimations({subtree: true}).map((a) => a.finished))")
        box = node.locator(".d-zoom").bounding_box()
        assert box["width"] > 130
        assert 0 <= box["x"] <= 360 - box["width"]


@pytest.mark.parametrize(
    ("name", "start", "value", "scrolls"),
    [
        ("crowd", "[data-drag]", "probe[1]", False),
        ("crowd", ".d-axes text", "probe[1]", True),
        ("slate", "[data-draw]", "count", False),
        ("slate", "[data-area]:not([data-draw])", "count", True),
    ],
)
def test_a_swipe_scrolls_unless_it_starts_on_a_handle_or_a_surface(
    phone, name, start, value, scrolls
):
    figure = FigureOnPage(phone, name).live()
    target = figure.picture.locator(start).locator("visible=true").first
    target.evaluate("e => e.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = target.bounding_box()
    # A little to one side, as a finger lands, and so inside the frame beside a label.
    x = box["x"] + box["width"] / 2 + (60 if "text" in start else 15)
    scrolled = stroke(phone, (x, box["y"] + box["height"] / 2 - 8), 0, -80)
    if scrolls:
        assert scrolled > 0
        assert figure.number(value) == 0
    else:
        figure.wait_until(value, "x > 1")
        assert scrolled == 0


def test_a_redraw_reaches_both_layouts_and_every_attribute(built, tmp_path, page):
    code = """
        from engine import *
        from engine.draw import Picture, Plot, Stack

        class Uses(Picture):
            def __init__(self, use): self.use = use
            def markup(self, roomy):
                return f'<svg><rect id="a"/><rect id="b"/><use {self.use}/></svg>'

        @figure(record=False)
        def f(k=slider(0, 2, step=1)):
            use = ['class="first"', 'xlink:href="#a"', 'xlink:href="#b"'][k]
            return Stack(Plot((0, 1), (0, 1)).text((0.5, 0.5), f"step {k}"), Uses(use))
    """
    files = {"a/index.md": "# A\n\n:::{figure} f\n:::\n", "a/figures.py": code}
    with Host({"/": built(write_files(tmp_path, files))}) as host:
        page.goto(host.url + "a/")
        figure = FigureOnPage(page, "f").live()
        for k, target in ((1, "#a"), (2, "#b")):
            expect(figure.set("k", k).picture.locator(".d-wide")).to_contain_text(f"step {k}")
            link = figure.picture.locator("use").evaluate(
                "e => [e.href.baseVal, e.classList.length]"
            )
            assert link == [target, 0]
        page.set_viewport_size(PHONE["viewport"])
        expect(figure.picture.locator(".d-narrow").get_by_text("step 2")).to_be_visible()
