"""Class figures, pointers, tooltips and loops."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clock import assert_python_is_idle, control_time
from tests.support.figures import FigureOnPage

HIDE_TAB = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# A clock that the test winds, with a display of any refresh rate.
FAKE_DISPLAY = """hertz => {
    let now = performance.now(), waiting = new Map(), ids = 0;
    performance.now = () => now;
    window.requestAnimationFrame = (callback) => (waiting.set(++ids, callback), ids);
    window.cancelAnimationFrame = (id) => waiting.delete(id);
    window.runFor = async (seconds) => {
        for (let frame = 0; frame < seconds * hertz; frame++) {
            while (!waiting.size) await new Promise((resolve) => setTimeout(resolve));
            now += 1000 / hertz;
            const due = [...waiting.values()];
            waiting.clear();
            due.forEach((callback) => callback(now));
        }
        while (!waiting.size) await new Promise((resolve) => setTimeout(resolve));
    };
}"""


@pytest.fixture
def open_figure(lab, new_page):
    def open_(name, **options):
        page = new_page(**options)
        control_time(page)
        page.goto(lab.url + "bench/simulations.html")
        return FigureOnPage(page, name).live()

    return open_


def test_buttons_and_controls_of_a_simulation(open_figure):
    counter = open_figure("Counter")
    count = counter.value("count")
    counter.press("Step").set("stride", 3).press("Step")
    expect(count).to_have_text("4")
    counter.set("start", 20)
    expect(count).to_have_text("20")
    counter.press("Widen")
    expect(counter.input("stride")).to_have_value("5")
    counter.set("limit", 60).press("Play")
    expect(count).to_have_text("60")
    expect(counter.button("Play")).to_be_visible()
    assert_python_is_idle(counter.page)
    counter.press("Reset")
    expect(counter.picture).to_have_text("count 20")

    with counter.page.expect_download() as saved:
        counter.press("Save")
    assert (saved.value.suggested_filename, saved.value.path().read_text()) == (
        "count.txt",
        "count 20",
    )
    chooser = counter.element.locator("[type=file]")
    chooser.set_input_files({"name": "<b>.txt", "mimeType": "text/plain", "buffer": b"many"})
    expect(counter.status).to_have_text("<b>.txt holds no number.")
    counter.in_state("live")
    chooser.set_input_files({"name": "n.txt", "mimeType": "text/plain", "buffer": b"42"})
    expect(count).to_have_text("42")
    expect(counter.status).to_be_empty()


def test_a_press_that_waits_for_python_keeps_the_controls_that_it_was_made_with(lab, page):
    release = lab.hold(".wasm")
    page.goto(lab.url + "bench/simulations.html")
    counter = FigureOnPage(page, "Counter")
    counter.press("Step").set("stride", 2).set("stride", 3).press("Step")
    counter.press("Widen").press("Step").set("stride", 2).press("Step").set("stride", 4)
    release.set()
    expect(counter.live().value("count")).to_have_text(str(1 + 3 + 5 + 2))
    expect(counter.input("stride")).to_have_value("4")


def test_a_timed_sequence_shows_each_frame_in_turn(open_figure):
    counter = open_figure("Counter")
    counter.value("mood").evaluate("""mood => {
        window.moods = [];
        new MutationObserver(() => moods.push(mood.textContent))
            .observe(mood, {characterData: true, subtree: true});
    }""")
    counter.press("Breathe")
    expect(counter.value("mood")).to_have_text("rested")
    assert counter.page.evaluate("moods") == ["in", "out", "rested"]


def test_the_rest_of_the_standard_library_loads_when_first_imported(lab, open_figure):
    counter = open_figure("Counter")
    assert not lab.downloads("library-rest")
    counter.press("Roman")
    expect(counter.value("mood")).to_have_text("1/2 8e")
    assert len(lab.downloads("library-rest")) == 1


def test_a_simulation_sleeps_off_screen_and_in_a_hidden_tab(open_figure):
    counter = open_figure("Counter", viewport={"width": 1000, "height": 500})
    page = counter.page
    counter.press("Play").wait_until("count", "x > 5")
    for sleep, wake in (
        (lambda: page.evaluate(HIDE_TAB, True), lambda: page.evaluate(HIDE_TAB, False)),
        (lambda: page.evaluate("scrollTo(0, 1e5)"), counter.live),
    ):
        sleep()
        assert_python_is_idle(page)
        slept_at = counter.number("count")
        wake()
        counter.wait_until("count", f"x > {slept_at + 5}")


@pytest.mark.parametrize("hertz", [75, 144])
def test_speed_does_not_depend_on_the_display(open_figure, hertz):
    counter = open_figure("Counter")
    counter.button("Play").scroll_into_view_if_needed()
    counter.page.evaluate(FAKE_DISPLAY, hertz)
    counter.button("Play").dispatch_event("click")
    counter.page.evaluate("runFor(2)")
    assert 100 <= counter.number("count") <= 101


def test_pointers_and_keys_reach_python_in_data_coordinates(open_figure):
    board = open_figure("Board")
    page = board.page
    page.mouse.click(*board.place(0.7, 0.25))
    expect(board.value("dots")).to_have_text("((7, 32))")

    page.mouse.move(*board.place(0.2, 0.5))
    page.mouse.down()
    page.mouse.move(*board.place(0.9, 1.4), steps=4)
    page.mouse.up()
    expect(board.value("last")).to_have_text("up board handle")
    expect(board.value("handle")).to_have_text(re.compile(r"\((8\.9\d|9\.0\d), 1\.00\)"))

    handle = board.element.locator("[data-mark=handle]:visible")
    for _ in range(5):
        handle.press("Shift+ArrowUp")
    expect(board.value("handle")).to_have_text(re.compile(r", (9\.9\d|10\.0\d)\)"))

    area = board.element.locator("[data-area]:visible")
    area.press("Shift+ArrowLeft")
    expect(board.element.locator(".crosshair")).to_be_visible()
    area.press("Enter")
    expect(board.value("dots")).to_have_text("((7, 32), (4, 10))")


def test_marks_set_controls_and_show_tooltips(open_figure):
    probe = open_figure("probe")
    page, tip = probe.page, probe.page.locator(".tip")
    page.mouse.click(*probe.place(0.75, 0.5))
    expect(probe.input("z")).to_have_value("2")
    probe.element.locator("[data-area]:visible").press("ArrowLeft")
    expect(probe.value("z")).to_have_text("1.5")

    page.keyboard.press("Tab")
    expect(tip).to_have_text("<b>left</b> at 1.5")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(probe.value("picked")).to_have_text("right")
    expect(page.locator(":focus")).to_have_attribute("data-tip", "<b>right</b> at 1.5")
    page.keyboard.press("Escape")
    expect(tip).to_be_hidden()
    probe.element.locator("[data-tip]").first.hover()
    expect(tip).to_have_text("<b>left</b> at 1.5")


def test_taps(open_figure):
    board = open_figure("Board", has_touch=True, viewport={"width": 360, "height": 700})
    board.page.touchscreen.tap(*board.place(0.7, 0.25))
    expect(board.value("dots")).to_have_text("((7, 32))")
    probe = FigureOnPage(board.page, "probe").live()
    probe.element.locator("[data-tip]").last.tap()
    expect(board.page.locator(".tip")).to_have_text("<b>right</b> at 0")
    expect(probe.value("picked")).to_have_text("right")


def test_loops_pause_on_request_off_screen_and_for_reduced_motion(open_figure):
    orbit = open_figure("orbit", viewport={"width": 1000, "height": 500})
    page, spot = orbit.page, orbit.element.locator(".loop").first
    expect(spot).to_have_css("animation-play-state", "running")
    spot.evaluate("spot => window.motion = spot.getAnimations()[0]")
    orbit.set("size", 12)
    expect(spot).to_have_css("stroke-width", "12px")
    assert spot.evaluate("spot => spot.getAnimations()[0] === motion")

    orbit.press("Pause animation")
    expect(spot).to_have_css("animation-play-state", "paused")
    orbit.press("Play animation")
    page.evaluate("scrollTo(0, 0)")
    expect(spot).to_have_css("animation-play-state", "paused")

    page.emulate_media(reduced_motion="reduce")
    page.reload()
    orbit.live()
    expect(spot).to_have_css("animation-play-state", "paused")
    orbit.press("Play animation")
    expect(spot).to_have_css("animation-play-state", "running")
