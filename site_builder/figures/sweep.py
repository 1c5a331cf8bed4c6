"""Chooses the control values at which a function figure is recorded, and draws it there."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from engine.controls import decimal_text
from site_builder.figures.frame_file import BUDGET_BYTES, FrameFile
from site_builder.figures.model import ControlSpec, Description, Drawn, State

# Counts, not seconds, bound the work, so that every machine records the same frames.
MOST_COMBINATIONS = 3000
MOST_ALONG_CONTROLS = 600


def sweep(figure: Description, first: Drawn, draw: Callable[[State], Drawn]) -> list[Drawn]:
    """Frames along each control, nearest the defaults first; then all the rest, if they fit."""
    # Values are left out of the budget here, so that prose cannot change which frames are drawn.
    frame_file = FrameFile([name for name, _ in figure.defaults], [])
    frame_file.add(first)
    start = frame_file.size
    ladders = [_nearest_first(control) for control in figure.controls]
    along = list(itertools.islice(_along_controls(figure, ladders), MOST_ALONG_CONTROLS))
    frames = frame_file.add_within_budget(map(draw, along))

    combinations = math.prod(map(len, ladders))
    if not frames or len(frames) < len(along) or combinations > MOST_COMBINATIONS:
        return frames
    # Later frames reuse more pieces than the first did, so this estimate errs high.
    if (frame_file.size - start) / len(frames) * combinations > 3 * BUDGET_BYTES:
        return frames
    drawn = {figure.defaults, *along}
    names = [name for name, _ in figure.defaults]
    states = (tuple(zip(names, texts, strict=True)) for texts in itertools.product(*ladders))
    return frames + frame_file.add_within_budget(draw(each) for each in states if each not in drawn)


def _along_controls(figure: Description, ladders: Sequence[Sequence[str]]) -> Iterator[State]:
    for rung in range(1, max(map(len, ladders), default=0)):
        for (name, _), ladder in zip(figure.defaults, ladders, strict=True):
            if rung < len(ladder):
                yield tuple((dict(figure.defaults) | {name: ladder[rung]}).items())


def _nearest_first(control: ControlSpec) -> list[str]:
    """The control's values, from its default outwards."""
    default = control["default"]
    if "step" in control:
        low, high, step = (Decimal(control[key]) for key in ("min", "max", "step"))
        reach = range(-MOST_COMBINATIONS, MOST_COMBINATIONS + 1)
        numbers = (Decimal(default) + step * offset for offset in reach)
        texts = [decimal_text(number) for number in numbers if low <= number <= high]
    elif control["kind"] == "toggle":
        texts = ["false", "true"]
    else:
        texts = control.get("stops") or control.get("options") or [default]
    home = texts.index(default)
    return [text for _, text in sorted(enumerate(texts), key=lambda pair: abs(pair[0] - home))]
