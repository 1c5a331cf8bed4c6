"""Which frames of a figure are recorded first."""

from itertools import islice
from types import SimpleNamespace

from engine import slider
from site_builder.figures.model import Drawn
from site_builder.figures.sweep import sweep


def test_a_slider_that_can_be_whole_comes_before_one_that_cannot():
    controls = [slider(0, 100, step=1).spec("epoch"), slider(0, 999, step=1).spec("seed")]
    start = tuple((each["name"], each["default"]) for each in controls)

    def draw(state):
        return Drawn(dict(state), "", {}, {})

    figure = SimpleNamespace(controls=controls, defaults=start)
    frames = [each.controls for each in islice(sweep(figure, [start], draw(start), draw), 110)]
    assert {int(each["epoch"]) for each in frames} == set(range(101))
    assert {int(each["seed"]) for each in frames} == set(range(11))
