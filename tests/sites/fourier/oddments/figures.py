"""What the essay beside this one has no call for."""

import math

from engine import choice, figure, slider
from engine.draw import Math, Note, Sound, Table


class Root:
    def _repr_latex_(self):
        return r"$\displaystyle \sqrt{2}$"


@figure(record=False)
def late(shown=choice("words", "object", "table", "long", "bad", "scene")):
    """Maths and a scene, at settings that the build never draws."""
    from engine.draw import Scene

    return {
        "words": lambda: Note("No maths yet."),
        "object": Root,
        "table": lambda: Table([["root", Root()]]),
        "long": lambda: Math("y = " + " + ".join(rf"\frac{{x^{n}}}{{{n}!}}" for n in range(10))),
        "bad": lambda: Math(r"\frac{1}{\nothing}"),
        "scene": lambda: Scene().points([(0, 0, 0), (1, 1, 1)]),
    }[shown]()


@figure(record=False)
def chime(pitch=slider(200, 800, value=400, step=100)):
    """Two seconds of a far too loud note, on the left only."""
    left = [1000 * math.sin(math.tau * pitch * k / 8000) for k in range(16_000)]
    return Sound([left, [0] * len(left)], 8000)
