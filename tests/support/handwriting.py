"""Digits as strokes in a unit square, drawn by a model, and a way to write them on a pad."""

import math


def arc(x, y, rx, ry, start, end):
    """Clockwise on the screen if the angles, in degrees, grow."""
    angles = [math.radians(start + (end - start) * k / 12) for k in range(13)]
    return [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]


STROKES = {
    0: [arc(0.5, 0.5, 0.3, 0.5, -80, -450)],
    1: [[(0.53, 0), (0.47, 1)]],
    2: [[*arc(0.48, 0.26, 0.28, 0.26, -170, 35), (0.17, 1), (0.86, 0.98)]],
    3: [arc(0.47, 0.24, 0.27, 0.24, -150, 95) + arc(0.47, 0.73, 0.3, 0.27, -90, 150)],
    4: [[(0.3, 0), (0.15, 0.6), (0.88, 0.58)], [(0.68, 0.05), (0.64, 1)]],
    5: [[(0.8, 0), (0.3, 0.02), *arc(0.46, 0.69, 0.32, 0.31, -130, 150)]],
    6: [arc(0.7, 0.68, 0.48, 0.68, -90, -180) + arc(0.5, 0.74, 0.27, 0.26, 180, -170)],
    7: [[(0.15, 0.02), (0.85, 0), (0.4, 1)]],
    8: [arc(0.5, 0.23, 0.24, 0.23, 90, 450) + arc(0.5, 0.73, 0.29, 0.27, -90, -450)],
    9: [[*arc(0.48, 0.25, 0.27, 0.25, 0, -360), (0.66, 1)]],
}
# The left, top and size of a digit, as shares of the pad.
PLACES = {"large": (0.03, 0.03, 0.94), "usual": (0.2, 0.2, 0.6), "small": (0.75, 0.05, 0.2)}


def placed(digit, place="usual"):
    left, top, size = PLACES[place]
    return [[(left + size * x, top + size * y) for x, y in stroke] for stroke in STROKES[digit]]


def write(figure, digit, place="usual", lift=True):
    """With the mouse, on a `FigureOnPage`."""
    pad, mouse = figure.element.locator("[data-area=pad] > .d-pad"), figure.page.mouse
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    for stroke in placed(digit, place):
        for index, (x, y) in enumerate(stroke):
            mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
            if not index:
                mouse.down()
        if lift:
            mouse.up()
