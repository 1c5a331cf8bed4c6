"""The maths in an edited figure's labels, set as a drawing sets it. Only the build has MathML."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from engine.draw.text import MATHS, escape, html_label

if TYPE_CHECKING:
    from engine.protocol import FigureInterface, Texts


def labels_with_maths(spec: FigureInterface) -> Texts:
    """The HTML of each, by its text. One that a drawing could not set has no entry."""
    labels = [*spec["readouts"], *(action["label"] for action in spec["actions"])]
    for control in spec["controls"]:
        labels += [control.get("label", ""), *control.get("labels", ())]
    found = {}
    for label in filter(MATHS.search, labels):
        with suppress(ValueError):
            found[label] = "".join(
                f'<span class="label-maths">{html_label(f"${part}$")}</span>'
                if at % 2
                else escape(part.replace(r"\$", "$"))
                for at, part in enumerate(MATHS.split(label))
            )
    return found
