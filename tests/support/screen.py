"""What a reader sees: the pixels of a screenshot, and the boxes of labels."""

import base64
import json

import numpy as np

# The browser that took a screenshot can decode it too.
_PIXELS = """(async (png, places) => {
    const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = Object.assign(document.createElement("canvas"), {
        width: image.width, height: image.height});
    const context = canvas.getContext("2d");
    context.drawImage(image, 0, 0);
    return places.map(([x, y]) => [...context.getImageData(
        x * devicePixelRatio, y * devicePixelRatio, 1, 1).data].slice(0, 3));
})"""
_TONE = """((name) => {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--${name})`;
    const channels = getComputedStyle(probe).color.match(/[\\d.]+/g).map(Number);
    probe.remove();
    return channels;
})"""
# Each pair of a picture's labels that overlap, and each label that leaves the screen.
CLASHES = """(picture) => {
    const labels = [...picture.querySelectorAll("text")].map((text) => ({
        words: text.textContent,
        box: (text.closest(".d-pill") ?? text).getBoundingClientRect(),
    })).filter(({box}) => box.width);
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
    return labels.flatMap(({words, box}, index) => [
        ...labels.slice(0, index).filter((other) => overlap(box, other.box))
            .map((other) => `${words} over ${other.words}`),
        ...box.left < 0 || box.right > innerWidth ? [`${words} is off the screen`] : [],
    ]);
}"""


def colours_at(evaluate, screenshot, places):
    """Red, green and blue at each place, in CSS pixels from the screenshot's corner."""
    png = json.dumps(base64.b64encode(screenshot).decode())
    return np.array(evaluate(f"{_PIXELS}({png}, {json.dumps(places)})"))


def tone(evaluate, name, opacity=1):
    """A tone of the theme, as it looks on the paper."""
    own, paper = (np.array(evaluate(f'{_TONE}("{each}")')) for each in (name, "paper"))
    return opacity * own + (1 - opacity) * paper


def assert_maps_are_true(evaluate, take_screenshot, frames):
    """For the figure `maps` of tests/sites/drawing, while it plays."""
    expected = [tone(evaluate, name, 0.7) for name in ("negative", "positive", "gold", "violet")]
    places = evaluate("""[...document.querySelectorAll("[data-figure=maps] .d-fit")]
        .map((map) => map.getBoundingClientRect()).flatMap(({x, y, width, height}) =>
            [0.25, 0.75].map((share) => [x + share * width, y + height / 2]))""")
    steps = """document.querySelector('[data-val="maps.steps"]').textContent"""
    before = evaluate(steps)
    for _ in range(frames):
        found = colours_at(evaluate, take_screenshot(), places)
        assert np.allclose(found, expected, atol=6), found
    assert evaluate(steps) != before
