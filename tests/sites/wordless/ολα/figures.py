"""Every kind of picture and control, with not one word of English that a reader could see."""

from datetime import date, timedelta

from engine import choice, custom, figure, point, slider, toggle, upload
from engine.draw import Canvas, Image, Key, Math, Network, Plot, Scene, Sound, Stack, Table

DAYS = date(2026, 3, 1), date(2026, 6, 1)


@figure
def εικονες(
    ευρος=slider(0, 1, value=(0, 1), step=0.5),
    σημειο=point((0, 1), (0, 1), value=(0, 0), step=0.5),
    μερα=slider(*DAYS, play=2),
    ναι=toggle(),
    επιλογη=choice(None, True, False),
):
    square = (0, 1), (0, 1)
    return Stack(
        Plot(*square).brush("ευρος").dot(σημειο, drag="σημειο").pointer(),
        Plot(*square).heat([[0, 1]], ramp="viridis").ellipse((0, 0), 1, 1, label="ε"),
        Plot(*square).vectors(lambda x, y: (1, x), count=2, normalize=True, label="β"),
        Plot().bars(range(41)).errors([0], [1], 1),
        Plot().hist([1, 2, 2]).hist([]),
        Plot().points(range(1001), range(1001)),
        Plot(DAYS, (0, 1)).dot((μερα, 0), sets={"ευρος": (0, 1)}),
        Network([1, 1], weights=[[[1]]], clickable=True).backward([[[1]]], tips=True),
        Scene().surface([[0, 1], [1, 0]]).curve([(0, 0, 0), (1, 1, 1)]).points([(0, 0, 0)]),
        Table([[μερα, timedelta(days=2), ναι]]),
        Sound([0, 1], 8000, loop=True),
        Image([[0]]),
        Math("1"),
        Key().signs(),
        Canvas(),
    )


@figure
def βηματα(ν=slider(1, 2, step=1)):
    return "α"


@figure
class ρολοι:
    ποσο = custom(1.0, parse=float)

    def reset(self):
        self.ticks = 0

    def step(self):
        self.ticks += 1

    @upload("Αρχειο")
    def read(self, file):
        raise RuntimeError("Οχι.")

    def view(self):
        return "α"
