from helper import scale

from engine import Frame, figure, slider
from engine.draw import Plot


@figure
def ramp(slope: int = slider(1, 4, value=2, step=1)):
    """A straight line."""
    top = scale(slope)
    plot = Plot((0, 3), (0, 12), height=160).curve([0, 3], [0, top])
    return Frame(plot, top=top)


@figure(rate=30)
class clock:
    """Counts its steps."""

    def reset(self):
        self.ticks = 0

    def step(self):
        self.ticks += 1

    def view(self):
        return Frame(f"Tick {self.ticks}", ticks=self.ticks)
