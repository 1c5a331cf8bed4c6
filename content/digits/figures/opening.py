"""A network that reads what you draw."""

import math
from collections.abc import Iterator

from answers import bars, best, percent, portraits
from handwriting import Pad, Stroke
from mnist import trained, training

from engine import Frame, Pointer, button, figure, pointer
from engine.draw import Canvas, Grid, Mosaic, Note, Panels, Stack


def arc(x: float, y: float, radius: float, start: int, end: int) -> Stroke:
    """Part of a circle, clockwise between two angles in degrees."""
    angles = map(math.radians, range(start, end + 1, 12))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


THREE = arc(169, 85, 44, -150, 100) + arc(161, 180, 52, -90, 150)
REST_OF_EIGHT = arc(161, 180, 52, 150, 270) + arc(169, 85, 44, 100, 220)


@figure
class sketch:
    """A pad to draw a digit on. Beside it are the 28 by 28 pixels that the network sees, its
    hundred hidden neurons, and its probability for each of the ten digits."""

    @button("Clear")
    def reset(self) -> None:
        self.net = trained("reader")
        self.pad, self.demonstration = Pad(), Pad()

    @pointer(area="pad")
    def draw(self, event: Pointer) -> None:
        if self.pad is self.demonstration:
            self.pad = Pad()
        self.pad.follow(event)

    @button("Show me")
    def show(self) -> Iterator[float]:
        self.pad = self.demonstration = Pad()
        for stroke in (THREE, REST_OF_EIGHT):
            self.demonstration.strokes.append([])
            for point in stroke:
                self.demonstration.strokes[-1].append(point)
                yield 0.02
            yield 1.2

    def view(self) -> Frame:
        pixels, answer = self.pad.pixels(), Canvas(110, 110, title="It reads")
        if any(pixels):
            hidden, chances = (layer.a[0] for layer in self.net.forward([pixels]))
            digit = str(best(chances))
            answer.text((55, 55), digit, size="huge", bold=True, tone="accent")
            words = f"It gives the {digit} a probability of {percent(max(chances))}."
        else:
            hidden, chances, digit = [0.0] * 100, [0.0] * 10, "nothing"
            answer.text((55, 55), "?", size="huge", tone="muted", dim=True)
            words = "A dot is not enough." if self.pad.strokes else "The pad is blank."
        seen = Mosaic([pixels], high=1, width=150, title="It sees")
        rows = [hidden[start : start + 10] for start in range(0, 100, 10)]
        neurons = Grid(rows, shape="circle", width=150, title="Its neurons")
        stages = Panels(seen, neurons, answer, min_width=80)
        inside = Stack(stages, bars(chances, height=120), Note(words))
        return Frame(Panels(self.pad.picture(height=270), inside), digit=digit)


@figure
def cover() -> Stack:
    """Rows of handwritten digits from 0 to 5, over the template that a network learns for each."""
    columns = [training().every(digit)[:3] for digit in range(6)]
    written = Mosaic([each for row in zip(*columns, strict=True) for each in row], columns=6)
    return Stack(written, portraits(trained("templates").weights()[0][:6], 6))
