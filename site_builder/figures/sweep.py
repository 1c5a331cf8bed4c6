"""Chooses the control values at which a function figure is recorded, and draws it there."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence

from engine.controls.stops import Stops
from engine.protocol import ControlSpec
from site_builder.figures.frame_file import BUDGET_BYTES, FrameFile
from site_builder.figures.model import Description, Drawn, State

# Counts bound the work, so that every machine records the same frames.
MOST_COMBINATIONS = 3000
MOST_ALONG_CONTROLS = 600
MOST_DRAWN_CHARACTERS = 30_000_000
# For each frame, by a control that has too many stops ever to be whole, so that the others can be.
_TURNS_GIVEN_UP = 9


def sweep(
    figure: Description, starts: Sequence[State], first: Drawn, draw: Callable[[State], Drawn]
) -> Iterator[Drawn]:
    """Frames along each control, nearest the starts first; then all the rest, if they fit."""
    # Values are left out of the budget here, so that prose cannot change which frames are drawn.
    budget = FrameFile([name for name, _ in figure.defaults], [])
    budget.add(first)
    empty_size, characters, drawn = budget.size, 0, set(starts)

    def states() -> Iterator[State]:
        lines = [_along_controls(figure, start) for start in starts]
        yield from itertools.islice(_in_turn(lines), MOST_ALONG_CONTROLS)
        ladders = [_ladder(control, control["default"]) for control in figure.controls]
        combinations = math.prod(map(len, ladders))
        # Later frames reuse more pieces than the first did, so this estimate errs high.
        size = (budget.size - empty_size) / len(drawn) * combinations
        if combinations <= MOST_COMBINATIONS and size <= 3 * BUDGET_BYTES:
            names = [name for name, _ in figure.defaults]
            yield from (tuple(zip(names, t, strict=True)) for t in itertools.product(*ladders))

    for state in states():
        if budget.is_full or characters > MOST_DRAWN_CHARACTERS:
            return
        if state not in drawn:
            drawn.add(state)
            frame = draw(state)
            budget.add(frame)
            characters += len(frame.html)
            yield frame


def _in_turn(lines: Sequence[Iterator[State]]) -> Iterator[State]:
    return (state for turn in itertools.zip_longest(*lines) for state in turn if state)


def _along_controls(figure: Description, start: State) -> Iterator[State]:
    def along(control: ControlSpec) -> Iterator[State]:
        texts, name = dict(start), control["name"]
        ladder = _ladder(control, texts[name])[1:]
        for text in ladder:
            yield tuple((texts | {name: text}).items())
            if len(ladder) > MOST_ALONG_CONTROLS:
                yield from [()] * _TURNS_GIVEN_UP

    return _in_turn([along(control) for control in figure.controls])


def _ladder(control: ControlSpec, start: str) -> list[str]:
    """The control's values from `start` outwards: all, or more than could ever be recorded."""
    if "grips" in control:
        return _grip_ladder(control, start)
    texts = ["false", "true"] if control["kind"] == "toggle" else control.get("options", [start])
    home = texts.index(start)
    return [text for _, text in sorted(enumerate(texts), key=lambda pair: abs(pair[0] - home))]


def _grip_ladder(control: ControlSpec, start: str) -> list[str]:
    grips = list(map(Stops, control["grips"]))
    home = [stops.position_of(part) for stops, part in zip(grips, start.split(","), strict=True)]
    reach = MOST_COMBINATIONS if len(grips) == 1 else math.isqrt(2 * MOST_COMBINATIONS) + 1
    spans = (
        range(max(at - reach, 0), min(at + reach, stops.last) + 1)
        for stops, at in zip(grips, home, strict=True)
    )
    places = [p for p in itertools.product(*spans) if control["kind"] != "range" or p[0] <= p[1]]
    places.sort(key=lambda place: math.dist(place, home))
    return [
        ",".join(stops.text_at(at) for stops, at in zip(grips, place, strict=True))
        for place in places[: MOST_COMBINATIONS + 1]
    ]
