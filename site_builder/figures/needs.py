"""Checks what the pages say about figures, and lists what the build must draw for them."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation

from engine.controls import decimal_text
from site_builder.errors import Problem
from site_builder.figures.model import ControlSpec, Description, Place, State
from site_builder.model import Assignment, Body, Drag, Essay, Figure, Page, SetButton, Steps, Value


@dataclass
class Need:
    """What one figure must give: values as `path:spec`, and states with who asks for each."""

    states: dict[State, Place]
    # Each value, and the state in which it is first shown.
    shown: list[tuple[str, State, Place]] = field(default_factory=list)

    @property
    def values(self) -> list[str]:
        return sorted({value for value, _, _ in self.shown})


def value_key(slot: Value | Drag, figure: Description) -> str:
    if isinstance(slot, Value):
        return f"{slot.path}:{slot.spec}"
    control = figure.control(slot.control) or {}
    # Fixed places keep the sentence from shifting under the reader's finger.
    spec = slot.spec or (f".{control['places']}f" if "places" in control else "")
    return f"{slot.control}:{spec}"


def readout_key(readout: str) -> str:
    return readout if ":" in readout else f"{readout}:"


def step_states(steps: Steps, figure: Description) -> list[State]:
    """Step n shows steps 1 to n applied over the defaults."""
    states = [figure.defaults]
    for step in steps.steps:
        states.append(_applied(step.assignments, states[-1], figure))
    return states[1:]


def figure_of(shown: Figure | Steps) -> Figure:
    return shown.figure if isinstance(shown, Steps) else shown


def shown_figures(body: Body) -> Iterator[Figure | Steps]:
    for part in body:
        if isinstance(part, Figure | Steps):
            yield part
            figure = figure_of(part)
            steps = part.steps if isinstance(part, Steps) else ()
            for inner in (figure.caption, figure.beside, *(step.body for step in steps)):
                yield from shown_figures(inner)


def first_states(body: Body, figures: Mapping[str, Description]) -> dict[str, State]:
    """The state in which each figure of a page opens."""
    states = {}
    for shown in shown_figures(body):
        if isinstance(shown, Figure):
            states[shown.name] = figures[shown.name].defaults
        else:
            states[shown.figure.name] = step_states(shown, figures[shown.figure.name])[0]
    return states


def find_needs(
    essay: Essay, figures: Mapping[str, Description]
) -> tuple[dict[str, Need], list[Problem]]:
    finder = _NeedFinder(essay, figures)
    if essay.cover_figure:
        line = essay.key_lines.get("cover", 0)
        finder.want(essay.cover_figure, Place(essay.pages[0].source, line))
    for page in essay.pages:
        finder.page(page)
    return finder.needs, finder.problems


class _NeedFinder:
    def __init__(self, essay: Essay, figures: Mapping[str, Description]) -> None:
        self._essay = essay
        self._figures = figures
        self._path = essay.pages[0].source
        # For each figure of the page in hand, the states that it goes through.
        self._walks: dict[str, list[State]] = {}
        self.needs: dict[str, Need] = {}
        self.problems: list[Problem] = []

    def want(self, name: str, place: Place) -> Description | None:
        figure = self._figures.get(name)
        if figure is None:
            home = f"{self._essay.slug}.py" if self._essay.is_loose else "figures.py"
            advice = _suggest(name, self._figures) or f"define it with @figure in {home}"
            self._complain(place, f"there is no figure called {name}; {advice}")
        elif name not in self.needs:
            defined = Place(self._essay.folder / figure.path, figure.line)
            readouts = [
                (readout_key(r), figure.defaults, defined) for r in figure.readouts.values()
            ]
            self.needs[name] = Need({figure.defaults: defined}, readouts)
        return figure

    def page(self, page: Page) -> None:
        self._path = page.source
        self._walks = {}
        for shown in shown_figures(page.body):
            self._figure(shown)
        self._body(page.body, {name: walk[0] for name, walk in self._walks.items()})

    def _figure(self, shown: Figure | Steps) -> None:
        slot = figure_of(shown)
        figure = self.want(slot.name, Place(self._path, slot.line))
        if figure is None:
            return
        walk = [figure.defaults]
        for step in shown.steps if isinstance(shown, Steps) else ():
            place = Place(self._path, step.line)
            try:
                walk.append(_applied(step.assignments, walk[-1], figure))
            except ValueError as error:
                self._complain(place, str(error))
                walk.append(walk[-1])
            self.needs[figure.name].states.setdefault(walk[-1], place)
        self._walks[figure.name] = walk[1:] or walk

    def _body(self, body: Body, states: Mapping[str, State]) -> None:
        """`states` lacks an unknown figure, whose values would only repeat its mistake."""
        for part in body:
            if isinstance(part, Value | Drag) and part.figure in states:
                self._value(part, states[part.figure], Place(self._path, part.line))
            elif isinstance(part, SetButton):
                self._set_button(part, Place(self._path, part.line))
            elif isinstance(part, Figure):
                self._body(part.caption + part.beside, states)
            elif isinstance(part, Steps):
                self._body((part.figure,), states)
                name = part.figure.name
                for step, state in zip(part.steps, self._walks.get(name, ()), strict=False):
                    self._body(step.body, {**states, name: state})

    def _value(self, slot: Value | Drag, state: State, place: Place) -> None:
        figure = self._figures[slot.figure]
        if isinstance(slot, Drag):
            sliders = [each["name"] for each in figure.controls if each["kind"] == "slider"]
            if slot.control not in sliders:
                advice = _suggest(slot.control, sliders) or "{drag} takes a slider"
                self._complain(place, f"{figure.name} has no slider {slot.control}; {advice}")
                return
        self.needs[figure.name].shown.append((value_key(slot, figure), state, place))

    def _set_button(self, button: SetButton, place: Place) -> None:
        for assignment in button.assignments:
            if assignment.figure not in self._walks:
                continue
            figure = self._figures[assignment.figure]
            try:
                if assignment.operator == "=":
                    state = _applied([assignment], figure.defaults, figure)
                    # Only the author's own `parse` can judge a custom value.
                    if _control(assignment, figure)["kind"] == "custom":
                        self.needs[figure.name].states.setdefault(state, place)
                else:
                    _amount(assignment, _control(assignment, figure))
            except ValueError as error:
                self._complain(place, str(error))

    def _complain(self, place: Place, message: str) -> None:
        self.problems.append(Problem(place.path, place.line, message))


def _suggest(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, list(known), n=1)
    return f"did you mean {close[0]}?" if close else ""


def _control(assignment: Assignment, figure: Description) -> ControlSpec:
    control = figure.control(assignment.control)
    if control is None:
        names = [each["name"] for each in figure.controls]
        advice = _suggest(assignment.control, names) or f"it has {', '.join(names) or 'none'}"
        raise ValueError(f"{figure.name} has no control {assignment.control}; {advice}")
    return control


def _amount(assignment: Assignment, control: ControlSpec) -> Decimal:
    if control["kind"] != "slider":
        raise ValueError(f"{assignment.operator} needs a slider, and {control['name']} is not one")
    try:
        amount = Decimal(assignment.text.replace("−", "-"))
    except InvalidOperation:
        amount = Decimal("nan")
    if not amount.is_finite():
        raise ValueError(f"{control['name']} takes a number, not {assignment.text!r}")
    return -amount if assignment.operator == "-=" else amount


def _applied(assignments: Iterable[Assignment], state: State, figure: Description) -> State:
    texts = dict(state)
    for assignment in assignments:
        control = _control(assignment, figure)
        if control["kind"] == "slider" or assignment.operator != "=":
            amount = _amount(assignment, control)
            start = 0 if assignment.operator == "=" else Decimal(texts[assignment.control])
            texts[assignment.control] = _on_grid(start + amount, control)
        else:
            texts[assignment.control] = checked_option(assignment.text, control)
    return tuple(texts.items())


def _on_grid(number: Decimal, slider: ControlSpec) -> str:
    low, high = Decimal(slider["min"]), Decimal(slider["max"])
    name = slider["name"]
    if not low <= number <= high:
        raise ValueError(f"{name} runs from {low} to {high}, so it cannot be {number}")
    text = decimal_text(number)
    if "stops" in slider and text not in slider["stops"]:
        raise ValueError(f"{name} cannot be {text}; it stops at {', '.join(slider['stops'])}")
    if "step" in slider and (number - low) % Decimal(slider["step"]):
        raise ValueError(f"{name} moves by {slider['step']} from {low}, so it cannot be {text}")
    return text


def checked_option(text: str, control: ControlSpec) -> str:
    """A choice's or toggle's own spelling of `text`. Custom text passes as it is."""
    if control["kind"] == "custom":
        return text
    options = control.get("options", ["true", "false"])
    if text not in options and text.lower() in {"true", "false", "none"}:
        text = text.lower()
    if text not in options:
        raise ValueError(f"{control['name']} is one of {', '.join(options)}, not {text!r}")
    return text
