"""A figure that changes costs the browser no work on the rest of its page."""

import json

from tests.support.figures import FigureOnPage


def test_a_new_mark_restyles_no_more_than_its_figure(essays, browser, page):
    page.goto(essays.url + "how-a-neuron-learns/one-step.html")
    lamp = FigureOnPage(page, "lamp").live()
    page.wait_for_function("() => document.fonts.status == 'loaded'")
    page.locator("html:not([data-starting])").wait_for()
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    lamp.picture.evaluate("""(picture) => {
        picture.getBoundingClientRect();
        console.timeStamp("from");
        const mark = picture.querySelector("svg text");
        mark.after(mark.cloneNode(true));
        picture.getBoundingClientRect();
        console.timeStamp("to");
    }""")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    start, end = sorted(each["ts"] for each in events if each["name"] == "TimeStamp")
    restyles = (e for e in events if e["name"] == "UpdateLayoutTree" and start < e["ts"] < end)
    restyled = sum(each["args"]["elementCount"] for each in restyles)
    assert 0 < restyled <= lamp.picture.locator("*").count()
