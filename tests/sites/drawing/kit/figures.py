import random
import time

from engine import Frame, choice, figure, point, pointer, slider
from engine.draw import Detail, Image, Network, Note, Panels, Plot, Stack

XS, YS = ([random.gauss() for _ in range(5000)] for _ in "xy")


class Shown:
    def __init__(self, html):
        self.html = html

    def _repr_html_(self):
        return self.html


def halves(tones=None):
    return Plot((0, 1), (0, 1), axes=False, width=200, height=60).heat(
        [[-1, 1]], tones=tones, smooth=False
    )


@figure(rate=60, autoplay=True)
class maps:
    """A map beside a detail so slow that most frames leave it out."""

    def reset(self):
        self.steps = 0

    def step(self):
        self.steps += 1

    def view(self):
        def slowly():
            end = time.perf_counter() + 0.03
            while time.perf_counter() < end:
                pass
            return halves(("gold", "violet"))

        picture = Stack(halves(), Detail(slowly), Note(f"Step {self.steps}"))
        return Frame(picture, steps=self.steps)


@figure(record=False)
def crowd(probe=point((-4, 4), (-4, 4), value=(0, 0), step=0.01)):
    return Plot((-4, 4), (-4, 4)).points(XS, YS).dot(probe, drag="probe")


@figure
class slate:
    def reset(self):
        self.dots = []

    @pointer
    def mark(self, event):
        self.dots.append((event.x, event.y))

    def view(self):
        plots = [Plot((0, 1), (0, 1), width=328).pointer(draw=draw) for draw in (True, False)]
        return Frame(Stack(*(plot.points(self.dots) for plot in plots)), count=len(self.dots))


@figure(record=False)
def styled(sound=choice("a", "b")):
    return Stack(
        Shown(
            '<svg width="40" height="20"><style>#r{fill:rgb(0,0,255)} p{color:red}</style>'
            '<rect id="r" width="20" height="20"/></svg>'
        ),
        Shown('<svg width="40" height="20"><rect id="r" width="20" height="20"/></svg>'),
        Shown(f'<audio preload="none"><source src="data:audio/wav,{sound}"></audio>'),
        Note("Not red"),
    )


@figure(record=False)
def tiles(pick=slider(0, 99, step=1, widget=False)):
    images = [
        Image([[0, k / 99]], sets={"pick": k}, chosen=k == pick, description=f"Tile {k}")
        for k in range(100)
    ]
    return Stack(Panels(*images), Image([[0, 1]], tone="gold", width=200))


@figure
def cramped():
    names = ["Democratic Republic of the Congo", "United Kingdom", "Bosnia and Herzegovina"]
    years = {2000 + k: 1853935 + 9999 * k for k in range(8)}
    return Stack(
        Plot().bars([1, 2, 3], names=names, digits=0),
        Plot().bars([1, -2, 3], names=names, digits=2, horizontal=True),
        Plot().bars(years, digits=0),
        Network([2, 1], radius=24).thumbnails(0, [[[0]]] * 2).thumbnails(1, [[[1]]]),
    )
