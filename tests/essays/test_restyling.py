"""A figure that changes costs the browser no work on the rest of its page."""

import json

from tests.support.figures import FigureOnPage


def test_a_sliders_move_restyles_little_of_the_page(essays, browser, page):
    page.goto(essays.url + "how-a-neuron-learns/one-step.html")
    lamp = FigureOnPage(page, "lamp").live()
    page.wait_for_load_state("networkidle")  # for the recorded frames
    page.wait_for_function("() => document.fonts.status == 'loaded'")
    page.locator("html:not([data-starting])").wait_for()
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    lamp.element.evaluate("""(figure) => {
        const slider = figure.querySelector("[name=darkness]");
        figure.getBoundingClientRect();
        console.timeStamp("from");
        for (let stop = 0; stop <= 20; stop++) {
            slider.value = stop / 20;
            slider.dispatchEvent(new Event("input", {bubbles: true}));
            figure.getBoundingClientRect();
        }
        console.timeStamp("to");
    }""")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    start, end = sorted(each["ts"] for each in events if each["name"] == "TimeStamp")
    restyles = (e for e in events if e["name"] == "UpdateLayoutTree" and start < e["ts"] < end)
    restyled = max(each["args"]["elementCount"] for each in restyles)
    assert 0 < restyled <= page.locator("main *").count() / 3
