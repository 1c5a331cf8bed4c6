"""A finger on an emulated phone. Its touches go through Chromium's own handling of gestures."""

import time

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
# On a busy machine the page learns of a scroll some frames late, and a part at a time.
UNTIL_AT_REST = """async () => {
    for (let [last, still] = [scrollY, 0]; still < 5; last = scrollY) {
        await new Promise(requestAnimationFrame);
        still = scrollY === last ? still + 1 : 0;
    }
}"""


def stroke(page, start, across, down, *, hold=0.0):
    """Rests for `hold` seconds, moves, and returns how far the page scrolled.

    Each touch carries its own time, so the gesture is the same however busy the machine is. The
    distance scrolled still varies by half, so rely only on its sign.
    """
    before, (x, y) = page.evaluate("scrollY"), start
    session = page.context.new_cdp_session(page)
    began = time.time() - hold - 0.5

    def send(kind, seconds, *points):
        touch = {"type": kind, "touchPoints": list(points), "timestamp": began + seconds}
        session.send("Input.dispatchTouchEvent", touch)

    send("touchStart", 0, {"x": x, "y": y})
    for part in range(1, 9):
        send("touchMove", hold + part / 60, {"x": x + across * part / 8, "y": y + down * part / 8})
    send("touchEnd", hold + 0.5)  # A finger that has come to rest does not fling the page.
    page.evaluate(UNTIL_AT_REST)
    session.detach()
    return page.evaluate("scrollY") - before


def centred(locator, across=0.5):
    """Scrolls it to the middle of the screen, and gives a place on it."""
    locator.evaluate("each => each.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2
