"""What `control=text` does, in a step, a `{set}` button or `:set:`. Mistakes raise ValueError."""

import difflib
from collections.abc import Iterable
from decimal import Decimal

from engine.controls.stops import Stops
from engine.protocol import ControlSpec
from site_builder.figures.model import Description
from site_builder.model import Assignment


def nearest_name(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, list(known), n=1)
    return f"did you mean {close[0]}?" if close else ""


def control_of(assignment: Assignment, figure: Description) -> ControlSpec:
    control = figure.control(assignment.control)
    if control is None:
        names = [each["name"] for each in figure.controls]
        advice = nearest_name(assignment.control, names) or f"it has {', '.join(names) or 'none'}"
        raise ValueError(f"{assignment.figure} has no control {assignment.control}; {advice}")
    return control


def result_of(assignment: Assignment, control: ControlSpec, before: str) -> str:
    if assignment.operator == "=":
        return own_spelling(assignment.text, control)
    amount = amount_of(assignment, control)
    return Stops(control["grips"][0]).moved(before, amount, control["name"])


def amount_of(assignment: Assignment, control: ControlSpec) -> Decimal:
    if control["kind"] != "slider":
        raise ValueError(f"{assignment.operator} needs a slider, and {control['name']} is not one")
    amount = Stops(control["grips"][0]).amount_of(assignment.text)
    return -amount if assignment.operator == "-=" else amount


def own_spelling(text: str, control: ControlSpec) -> str:
    """Custom text passes as it is, since only the author's `parse` can judge it."""
    if control["kind"] == "custom":
        return text
    if "grips" in control:
        return _at_stops(text, control)
    options = control.get("options", ["true", "false"])
    if text not in options and text.lower() in {"true", "false", "none"}:
        text = text.lower()
    if text not in options:
        raise ValueError(f"{control['name']} is one of {', '.join(options)}, not {text!r}")
    return text


def _at_stops(text: str, control: ControlSpec) -> str:
    name, grips = control["name"], list(map(Stops, control["grips"]))
    parts = [part.strip() for part in text.strip("()").split(",")] if grips[1:] else [text]
    if len(parts) != len(grips):
        raise ValueError(f"{name} takes a pair, such as {control['default']}, not {text!r}")
    try:
        numbers = [stops.number_of(part) for stops, part in zip(grips, parts, strict=True)]
    except ValueError as error:
        raise ValueError(f"{name} cannot be set: {error}") from None
    if control["kind"] == "range" and numbers != sorted(numbers):
        raise ValueError(f"{name} runs from low to high; write {parts[1]},{parts[0]}")
    return ",".join(stops.checked(each, name) for stops, each in zip(grips, numbers, strict=True))
