import math
from datetime import date

from engine import Frame, button, choice, figure, point, pointer, slider
from engine.draw import Plot


def terms_slider(**options):
    return slider(1, 9, value=3, step=1, link="terms", **options)


@figure
def wave(terms=terms_slider(), shape=choice("sine", "square")):
    """A wave, over a map of itself."""
    plot = Plot((0, 6), (-1, 1), height=160)
    plot.heat(lambda x, _: math.sin(terms * x), samples=4)
    return Frame(plot.curve(lambda x: math.sin(terms * x)), twice=2 * terms)


@figure
def square(
    count=terms_slider(widget=False), stage=slider(0, 2, step=1, shared=False, widget=False)
):
    """The square of the count."""
    return Frame(f"{count} squared at stage {stage}", result=count**2)


@figure(rate=20)
class tally:
    """Counts in strides, and keeps the strokes that are drawn on it."""

    stride = terms_slider()

    def reset(self):
        self.total, self.strokes, self.beat = 0, [], 0

    def step(self):
        self.total += self.stride

    @button("Most")
    def most(self):
        self.stride = 9

    @button("Drum")
    def drum(self):
        for self.beat in range(1, 1000):
            yield 0.05

    @pointer
    def draw(self, at):
        self.strokes.append(at)

    def view(self):
        pad = Plot((0, 1), (0, 1), height=200).pointer("pad", draw=True)
        ends = [each.kind for each in self.strokes if each.kind != "drag"]
        rise = self.strokes[-1].y - self.strokes[0].y if self.strokes else 0
        return Frame(pad, total=self.total, beat=self.beat, ends=ends, rise=rise)


@figure(record=False)
def probe(
    spot=point((0, 10), (-1, 1), value=(8, 0), step=(0.5, 0.1)),
    window=slider(0, 10, value=(2, 5), step=0.5),
):
    """A window and a spot on a plot."""
    plot = Plot((0, 10), (-1, 1), height=240).curve(math.sin).brush("window")
    return Frame(plot.dot(spot, drag="spot"), width=window[1] - window[0])


@figure
def dial(angle=slider(0, 2 * math.pi, step=math.pi / 4, play=1)):
    """A cosine, and a rule on it."""
    plot = Plot((0, 2 * math.pi), (-1, 1), height=200).curve(math.cos)
    return Frame(plot.pointer(x="angle").rule(x=angle), is_whole=angle == 2 * math.pi)


@figure
def calendar(
    day=slider(date(2020, 2, 20), date(2020, 3, 1), value=date(2020, 2, 28)),
    months=slider(
        date(2020, 1, 1), date(2020, 5, 1), (date(2020, 2, 1), date(2020, 3, 1)), step="month"
    ),
):
    """A span of months."""
    plot = Plot((date(2020, 1, 1), date(2020, 5, 1)), (0, 1), height=140).brush("months")
    return Frame(plot, weekday=f"{day:%A}")
