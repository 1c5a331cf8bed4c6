"""A vertical swipe scrolls and changes nothing, unless the thing under it moves that way."""

from playwright.sync_api import expect

from tests.support.figures import FigureOnPage
from tests.support.finger import PHONE, centred, stroke

VALUES = "[...document.querySelectorAll('form input')].map((input) => input.value)"


def test_a_swipe_scrolls_and_changes_nothing(together, new_page):
    together.hold("pyodide")
    page = new_page(**PHONE)
    page.goto(together.url + "linked/pairs.html")
    before = page.evaluate(VALUES)
    page.evaluate("""window.changes = 0; new MutationObserver(() => changes++)
        .observe(document.querySelector("main"), {characterData: true, subtree: true})""")
    for selector, across in [
        ("[data-figure=probe] [data-area] > rect", 0.4),
        ("[data-figure=dial] [data-area] > rect", 0.7),
        ("[data-control=angle] [type=range]", 0.8),
        ("[data-control=window] [type=range]", 0.85),
        ("[data-control=terms] [type=range]", 0.15),
        (".drag", 0.5),
        ("[data-figure=probe] .brush > span", 0.5),
        ("[data-control=angle] [type=range]", 0.06),  # These three start on a knob.
        ("[data-control=window] [type=range]", 0.5),
        ("[data-control=terms] [type=range]", 0.28),
    ]:
        start = centred(page.locator(f"{selector}:visible").first, across)
        assert stroke(page, start, 25, 120) < 0, selector
        # None of them moves up and down, so a finger that has rested on one still scrolls.
        start = centred(page.locator(f"{selector}:visible").first, across)
        assert stroke(page, start, 8, 120, hold=0.4) < 0, selector
    assert (page.evaluate(VALUES), page.evaluate("changes")) == (before, 0)


def test_a_point_follows_any_stroke_and_a_slider_a_sideways_one(together, new_page):
    together.hold("pyodide")
    page = new_page(**PHONE)
    page.goto(together.url + "linked/pairs.html")
    probe, dial = FigureOnPage(page, "probe"), FigureOnPage(page, "dial")
    start = centred(probe.element.locator("[data-drag]:visible"))
    assert stroke(page, start, 0, probe.place(0, 0.25)[1] - start[1]) == 0
    expect(probe.input("spot")).to_have_value("8,0.5")
    start = centred(probe.element.locator(".brush > span").last)
    assert stroke(page, start, probe.place(0.7, 0)[0] - start[0], 12) == 0
    expect(probe.input("window")).to_have_value("2,7")

    track = dial.element.locator("[type=range]")
    x, y = centred(track, 0)
    length = track.bounding_box()["width"] - 40
    assert stroke(page, (x + 20, y), length / 4, -30) == 0
    expect(dial.input("angle")).to_have_value("1.571")
    page.touchscreen.tap(x + 20 + length, y)
    expect(dial.input("angle")).to_have_value("6.283")
    assert stroke(page, (x + 20, y), length / 2, 10) == 0
    expect(dial.input("angle")).to_have_value("3.142")
    centred(dial.picture)
    stroke(page, dial.place(0.1, 0.5), dial.place(0.75, 0)[0] - dial.place(0.1, 0)[0], 10)
    expect(dial.input("angle")).to_have_value("4.712")


def test_a_steep_line_on_a_surface_for_drawing(together, new_page):
    page = new_page(**PHONE)
    page.goto(together.url + "linked/")
    tally = FigureOnPage(page, "tally").live()
    centred(tally.picture)
    start, end = tally.place(0.5, 0.9), tally.place(0.55, 0.1)
    assert stroke(page, start, end[0] - start[0], end[1] - start[1]) == 0
    expect(tally.value("ends")).to_have_text("(down, up)")
    expect(tally.value("rise")).to_have_text("0.8")


def test_a_mark_for_python_moves_up_and_down_after_a_hold(lab, new_page):
    page = new_page(**PHONE)
    page.goto(lab.url + "bench/simulations.html")
    board = FigureOnPage(page, "Board").live()
    handle = board.picture.locator("[data-mark=handle]:visible")
    assert stroke(page, centred(handle), 8, 90) < 0
    expect(board.value("last")).to_have_text("none")
    start = centred(handle)
    assert stroke(page, start, 0, board.place(0, -0.1)[1] - start[1], hold=0.4) == 0
    expect(board.value("last")).to_have_text("up board handle")
    expect(board.value("handle")).to_contain_text("100.00)")
