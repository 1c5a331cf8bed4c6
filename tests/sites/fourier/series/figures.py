import math

from engine import Frame, choice, figure, slider
from engine.draw import Math, Plot, Scene, Sound, Stack, Table

SHAPES = {"Square": "square", "Sawtooth": "sawtooth", "Triangle": "triangle"}
MOST = 30
RATE = 44_100
TERMS = slider(1, MOST, value=5, step=1, label="Harmonics", link="terms")
SHAPE = choice(SHAPES, link="shape")
WINDOW = slider(0, 6.2, value=(2, 3.5), step=0.1, link="window")


def size(shape, n):
    if shape == "sawtooth":
        return 2 / (math.pi * n)
    if n % 2 == 0:
        return 0
    return 4 / (math.pi * n) if shape == "square" else 8 / (math.pi * n) ** 2 * (-1) ** (n // 2)


def total(shape, terms):
    sizes = [(n, b) for n in range(1, terms + 1) if (b := size(shape, n))]
    return lambda t: sum(b * math.sin(n * t) for n, b in sizes)


def aim(shape):
    if shape == "square":
        return [(0, 1), (math.pi, 1), (math.pi, -1), (math.tau, -1)]
    if shape == "sawtooth":
        return [(0, 1), (math.tau, -1)]
    return [(0, 0), (math.pi / 2, 1), (3 * math.pi / 2, -1), (math.tau, 0)]


def comparison(span, shape, terms):
    plot = Plot(span, (-1.4, 1.4), x_label="t", height=200)
    plot.curve(aim(shape), tone="muted", width=1, dashed=True)
    return plot.curve(total(shape, terms), tone="positive")


@figure
def wave(terms=TERMS, shape=SHAPE, window=WINDOW):
    """A sum of sine waves over one cycle, with a stretch of it chosen."""
    return comparison((0, math.tau), shape, terms).brush("window")


@figure
def closeup(terms=TERMS, shape=SHAPE, window=WINDOW):
    """The chosen stretch of the sum, enlarged."""
    start, end = window
    times = [start + (end - start) * k / 300 for k in range(301)]
    highest = max(map(total(shape, terms), times))
    return Frame(comparison(window, shape, terms), highest=highest)


@figure
def spectrum(terms=TERMS, shape=SHAPE):
    """A bar for the size of each harmonic, above the formula for their sum."""
    sizes = {n: size(shape, n) for n in range(1, terms + 1)}
    parts = [rf"{b:+.2f}\harmonic{{{n if n > 1 else ''}}}" for n, b in sizes.items() if b]
    if len(parts) > 4:
        parts[3:-1] = [r"+\cdots"]
    formula = r"\tone{positive}{f(t)} = " + "".join(parts).removeprefix("+")
    bars = Plot((0, MOST + 1), (-0.2, 1.4), x_label="harmonic", height=170).bars(sizes)
    return Stack(bars, Math(formula, lines=2))


@figure
def listen(terms=TERMS, shape=SHAPE, pitch=choice(110, 220, 440, value=220, unit=" Hz")):
    """The sum as a note."""
    count, sound = round(RATE / pitch), total(shape, terms)
    cycle = [sound(math.tau * k / count) / 1.3 for k in range(count)]
    return Sound(cycle, count * pitch, loop=True, description=f"A {shape} wave at {pitch} Hz")


@figure
def sums(terms=TERMS, shape=SHAPE):
    """The sums of one to thirty harmonics, side by side."""
    times = [math.tau * k / 29 for k in range(30)]
    rows = [list(map(total(shape, n), times)) for n in range(1, MOST + 1)]
    scene = Scene((0, math.tau), (1, MOST), (-1.5, 1.5), x_label="t", y_label="n", z_label="sum")
    return scene.surface(rows).curve([(0, terms), (math.tau, terms)])


@figure
def energies(terms=TERMS, shape=SHAPE):
    """Each harmonic's size, and its share of the energy."""
    whole = 2 if shape == "square" else 2 / 3
    rows = [[n, b, f"{b * b / whole:.1%}"] for n in range(1, terms + 1) if (b := size(shape, n))]
    return Table(rows, header=["Harmonic", "Size", "Energy"], digits=3, sortable=True)
