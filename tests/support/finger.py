"""A finger on an emulated phone. Its touches go through Chromium's own handling of gestures."""

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


def stroke(page, start, across, down):
    """How far the page scrolled."""
    before, (x, y) = page.evaluate("scrollY"), start
    session = page.context.new_cdp_session(page)

    def send(kind, *points):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    send("touchStart", {"x": x, "y": y})
    for part in range(1, 9):
        send("touchMove", {"x": x + across * part / 8, "y": y + down * part / 8})
    page.wait_for_timeout(150)  # A finger that has come to rest does not fling the page.
    send("touchEnd")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    session.detach()
    return page.evaluate("scrollY") - before


def centred(locator, across=0.5):
    """Scrolls it to the middle of the screen, and gives a place on it."""
    locator.evaluate("each => each.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2
