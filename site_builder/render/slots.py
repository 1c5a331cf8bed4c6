"""Fills a page's slots with figures and live values, so that it is complete without Python."""

import json
from collections.abc import Mapping
from functools import lru_cache

from markupsafe import Markup

from site_builder.figures.model import RunEssay, RunFigure, State
from site_builder.figures.needs import (
    checked_option,
    first_states,
    readout_key,
    step_states,
    value_key,
)
from site_builder.markdown.highlighting import highlight
from site_builder.model import Body, Drag, Figure, Macros, SetButton, Slot, Steps, Value
from site_builder.render.assets import Asset
from site_builder.render.templates import Templates
from site_builder.render.widgets import (
    control_label,
    groups_of,
    label_html,
    slider_reading,
    spoken,
)

States = Mapping[str, State]


class Slots:
    """For one page."""

    def __init__(
        self,
        body: Body,
        essay: RunEssay,
        frame_files: Mapping[str, Asset],
        templates: Templates,
        macros: Macros,
    ) -> None:
        self._macros = macros
        self._body = body
        self._essay = essay
        self._frame_files = frame_files
        self._templates = templates
        descriptions = {name: figure.description for name, figure in essay.figures.items()}
        self._first_states = first_states(body, descriptions)

    @property
    def figures(self) -> list[RunFigure]:
        return [self._essay.figures[name] for name in self._first_states]

    def html(self) -> Markup:
        return self._fill(self._body, self._first_states)

    def _fill(self, body: Body, states: States) -> Markup:
        return Markup("".join(p if isinstance(p, str) else self._slot(p, states) for p in body))

    def _slot(self, slot: Slot, states: States) -> str:
        match slot:
            case Value():
                return self._value(slot, states[slot.figure])
            case Drag():
                return self._drag(slot, states[slot.figure])
            case SetButton():
                return self._set_button(slot)
            case Figure():
                return self._figure(slot, None, states)
            case Steps():
                return self._figure(slot.figure, slot, states)

    def _value(self, slot: Value, state: State) -> str:
        figure = self._essay.figures[slot.figure]
        key = value_key(slot, figure.description)
        text = figure.frames[state].values[key]
        if slot.bracket_negative and text.startswith("−"):
            text = f"({text})"
        return Markup('<{tag} data-val="{name}" data-spec="{spec}"{more}>{text}</{tag}>').format(
            tag="mn" if slot.in_maths else "span",
            name=f"{slot.figure}.{slot.path}",
            spec=slot.spec,
            more=" data-bracket" * slot.bracket_negative + " data-steady" * figure.is_steady(key),
            text=text,
        )

    def _drag(self, slot: Drag, state: State) -> str:
        figure = self._essay.figures[slot.figure]
        control = figure.description.control(slot.control)
        assert control
        key, text = value_key(slot, figure.description), dict(state)[slot.control]
        return self._templates.render(
            "drag.html",
            slot=slot,
            control=control,
            label=spoken(control_label(control, self._macros)),
            spec=key.partition(":")[2],
            text=text,
            reading=slider_reading(control, text),
            shown=figure.frames[state].values[key],
            is_steady=figure.is_steady(key),
        )

    def _set_button(self, slot: SetButton) -> str:
        changes = []
        for each in slot.assignments:
            control = self._essay.figures[each.figure].description.control(each.control)
            assert control
            text = each.text if control["kind"] == "slider" else checked_option(each.text, control)
            changes.append([each.figure, each.control, each.operator, text])
        return Markup('<button type="button" class="set" data-changes="{}">{}</button>').format(
            json.dumps(changes), slot.label
        )

    def _figure(self, slot: Figure, steps: Steps | None, states: States) -> str:
        figure = self._essay.figures[slot.name]
        description, state = figure.description, self._first_states[slot.name]
        frame = figure.frames[state]
        readouts = [
            (label_html(label, self._macros), key.split(":", 1), frame.values.get(key, "–"))
            for label, value in description.readouts.items()
            for key in [readout_key(value)]
        ]
        frame_file = self._frame_files.get(slot.name)
        settings = {
            "controls": [
                {**control, "initial": frame.controls[control["name"]]}
                for control in description.controls
            ],
            "keepsState": description.keeps_state,
            "autoplay": description.autoplay,
            "hasPointer": any(action["kind"] == "pointer" for action in description.actions),
            "frameFile": frame_file and frame_file.address,
        }
        return self._templates.render(
            "figure.html",
            slot=slot,
            figure=description,
            settings=json.dumps(settings, separators=(",", ":")),
            picture=Markup(frame.html),
            groups=groups_of(description, frame.controls, self._macros),
            readouts=readouts,
            caption=self._fill(slot.caption, states),
            beside=self._fill(slot.beside, states),
            steps=self._steps(steps, states) if steps else [],
            steps_by=steps and steps.by,
            source=_highlighted(description.source) if slot.show_source else None,
        )

    def _steps(self, steps: Steps, states: States) -> list[tuple[str, Markup, str]]:
        """Each step's controls as JSON, its text with its own state's numbers, and Next's label."""
        name = steps.figure.name
        named = {each.control for step in steps.steps for each in step.assignments}
        walk = step_states(steps, self._essay.figures[name].description)
        return [
            (
                json.dumps({control: text for control, text in state if control in named}),
                self._fill(step.body, {**states, name: state}),
                step.next_label,
            )
            for step, state in zip(steps.steps, walk, strict=True)
        ]


@lru_cache(maxsize=256)
def _highlighted(source: str) -> Markup:
    return Markup(highlight(source, "python"))
