"""A figure's controls and buttons, arranged for the template that draws them."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from markupsafe import Markup

from site_builder.figures.model import ControlSpec, Description
from site_builder.markdown.maths.mathml import inline_html
from site_builder.model import Macros

# A choice that is wider than this, counted in letters, gets a menu and not a row of buttons.
_LONGEST_ROW = 76
_LONGEST_ROW_IN_A_GROUP = 32
_PADDING_LETTERS = 3


@dataclass
class Group:
    label: str
    widgets: list[dict[str, Any]] = field(default_factory=list)
    actions: list[Mapping[str, Any]] = field(default_factory=list)


@cache
def label_html(label: str, macros: Macros) -> Markup:
    return Markup(inline_html(label, macros))


def spoken(label: Markup) -> str:
    """Not every browser makes an input's name from the maths in its label."""
    return unicodedata.normalize("NFKC", label.striptags())


def control_label(control: ControlSpec, macros: Macros) -> Markup:
    name = control["name"].replace("_", " ")
    return label_html(control.get("label", name.capitalize() if len(name) > 2 else name), macros)


def groups_of(figure: Description, texts: Mapping[str, str], macros: Macros) -> list[Group]:
    """The first holds whatever names no group."""
    groups = {"": Group("")}
    for control in figure.controls:
        if control.get("widget", True):
            name = control.get("group", "")
            longest_row = _LONGEST_ROW_IN_A_GROUP if name or figure.workbench else _LONGEST_ROW
            widget = _widget(control, texts[control["name"]], longest_row, macros)
            widget["tiles"] = [Markup(each) for each in figure.tiles.get(control["name"], ())]
            groups.setdefault(name, Group(name)).widgets.append(widget)
    for action in figure.actions:
        if action["kind"] != "pointer":
            shown = {**action, "label": label_html(action["label"], macros)}
            groups.setdefault(action["group"], Group(action["group"])).actions.append(shown)
    return list(groups.values())


def slider_reading(slider: ControlSpec, text: str) -> str:
    if "places" in slider:
        text = f"{float(text):.{slider['places']}f}"
    return text.replace("-", "−") + str(slider.get("unit", ""))


def _widget(control: ControlSpec, text: str, longest_row: int, macros: Macros) -> dict[str, Any]:
    label = control_label(control, macros)
    widget = {**control, "label": label, "spoken": spoken(label), "text": text}
    if control["kind"] == "slider":
        if stops := control.get("stops"):
            low, high, position = 0, len(stops) - 1, stops.index(text)
        else:
            low, high, position = control["min"], control["max"], text
        fill = (float(position) - float(low)) / (float(high) - float(low) or 1)
        reading = slider_reading(control, text)
        widget |= {"min": low, "max": high, "position": position, "fill": fill, "reading": reading}
    elif control["kind"] == "choice":
        labels = [label_html(each, macros) for each in control["labels"]]
        plain = [spoken(each) for each in labels]
        letters = sum(len(each) + _PADDING_LETTERS for each in plain)
        choices = list(zip(control["options"], labels, plain, strict=True))
        widget |= {"choices": choices, "letters": letters, "in_row": letters <= longest_row}
    return widget
