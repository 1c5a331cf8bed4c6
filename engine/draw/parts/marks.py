"""What all marks share: tones, tooltips, actions, and the SVG of the simplest ones."""

import json
from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from engine.language import tr

from ..motion import Window
from .rendering import setting
from .text import escape, plain_label, svg_label

Point = tuple[float, float]
Size = Literal["small", "normal", "large", "huge"]
Anchor = Literal["start", "middle", "end"]

SERIES_TONES = (
    *("positive", "negative", "gold", "green", "violet", "muted", "ink"),
    *("rose", "sky", "brown", "lime", "indigo"),
)
CLASS_TONES = ("negative", "positive", *SERIES_TONES[2:])
"""These are the twelve tones that classes take in turn, as in `points(classes=...)`."""
# One for each of CLASS_TONES. A shape that no class uses goes in SHAPES.
CLASS_SHAPES = (
    *("circle", "triangle", "square", "diamond", "wedge", "star", "bar"),
    *("plus", "cross", "pillar", "hourglass", "chevron"),
)
"""These are the twelve shapes that classes take in turn.

They are `circle`, `triangle`, `square`, `diamond`, `wedge`, `star`, `bar`, `plus`, `cross`,
`pillar`, `hourglass` and `chevron`.
"""
SHAPES = (*CLASS_SHAPES, "dart")
MOST_CLASSES = 3 * len(CLASS_TONES)
TONES = (*SERIES_TONES, "accent", "faint", "paper", "surface")
"""These are the names of all the colours, which follow the theme into dark mode and print.

Series with no tone take these in turn: `positive` (teal), `negative` (terracotta), `gold`, `green`,
`violet`, `muted`, `ink`, `rose`, `sky`, `brown`, `lime` and `indigo`. The others are `accent` (also
terracotta) and `faint`, with `paper` and `surface` for fills.
"""
FAR = 20_000.0  # browsers mis-draw coordinates much beyond this


class MarkOptions(TypedDict, total=False):
    """The options of `Mark` but `sets`, which a set of points takes as a list too."""

    tone: str
    dim: bool
    tip: str
    mark: str
    during: Window


class Mark(MarkOptions, total=False):
    """The keyword arguments that every mark takes, as in `plot.dot(at, tone="gold", tip="Start")`.

    Give a `tip` with `sets` or `mark`, because it is also the name that a screen reader speaks.

    Attributes:
        tone: The mark's colour, from [`TONES`](#TONES).
        dim: Whether the mark is faded.
        tip: A tooltip, shown on hover, on focus and on a tap.
        mark: A name. A click or Enter calls the figure's `@pointer` method with this name.
        during: A [`Window`](#Window) of a loop. The mark is shown only in that window.
        sets: The values that a click or Enter gives to the figure's controls, such as
            `{"stage": 3}`.
    """

    sets: Mapping[str, object]


def one_of(what: str, value: str, allowed: Iterable[str]) -> str:
    if value not in allowed:
        raise ValueError(f"Unknown {what} {value!r}. Use one of: {', '.join(allowed)}.")
    return value


def tone_class(tone: str) -> str:
    return "d-" + one_of("tone", tone, TONES)


def class_look(index: int) -> tuple[str, str]:
    """Return the tone and shape of class `index`. Past twelve, they repeat in new combinations."""
    turn, place = divmod(index, len(CLASS_TONES))
    return CLASS_TONES[place], CLASS_SHAPES[(place + 5 * turn) % len(CLASS_SHAPES)]


def short(value: float) -> str:
    """Format a coordinate or length for SVG, to a tenth of a pixel."""
    return f"{value:z.1f}".removesuffix(".0")


def length(value: float) -> float:
    """Clamp a size so that it is safe to draw. NaN and negative sizes become zero."""
    return min(value, FAR) if value > 0 else 0.0


def tip_attributes(tip: str, role: str = "img") -> str:
    """Return the attributes that give a mark a tooltip. `tip` must already be HTML-escaped."""
    return f' data-tip="{tip}" tabindex="-1" role="{role}" aria-label="{tip}"'


class MarkStyle:
    """A mark's options, checked at once so that a mistake points at the author's line."""

    def __init__(self, options: Mark, tone: str | None = "ink") -> None:
        for name in options:
            one_of("option", name, Mark.__annotations__)
        tone = options.get("tone", tone)
        self.classes = (f" {tone_class(tone)}" if tone else "") + " d-dim" * bool(
            options.get("dim")
        )
        self.during = options.get("during")
        self.behaviour = behaviour(options)

    def tag(self, name: str, kind: str, attributes: str = "", content: str = "") -> str:
        start = f'<{name} class="{(kind + self.classes).strip()}"{attributes}{self.behaviour}'
        markup = f"{start}>{content}</{name}>" if content else start + "/>"
        return self.during.reveal(markup) if self.during else markup

    def stroke(self, path: str, width: float, dashed: bool, extra: str = "") -> str:
        """Return SVG for a line. An interactive line gets a wider, invisible copy that is easier to
        hit.
        """
        kind = "d-line d-dashed" if dashed else "d-line"
        attributes = f' d="{path}" stroke-width="{short(length(width))}"'
        if self.behaviour:
            extra += f'<path class="d-hit" d="{path}"/>'
        if extra:
            return self.tag("g", "", content=f'<path class="{kind}"{attributes}/>{extra}')
        return self.tag("path", kind, attributes)


def control_text(value: object) -> str:
    """Convert a control's value to the text that the page uses for it."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return ",".join(map(control_text, value))
    if hasattr(value, "isoformat"):
        return str(value.isoformat())
    return str(value).lower() if isinstance(value, bool) else str(value)


def control_texts(sets: Mapping[str, object], is_checked: bool = True) -> dict[str, str]:
    texts = {control: control_text(value) for control, value in sets.items()}
    return {k: setting(k, sets[k], text) for k, text in texts.items()} if is_checked else texts


def set_attribute(texts: Mapping[str, str]) -> str:
    """Return the attribute by which a click on an element sets these controls."""
    return f' data-set="{escape(json.dumps(texts, separators=(",", ":")))}"'


def behaviour(options: Mark) -> str:
    """Return the attributes by which a mark asks the page for a tooltip or an action."""
    action = name = ""
    if "mark" in options:
        name = escape(options["mark"])
        action = f' data-mark="{name}"'
    if "sets" in options:
        # A disabled button's values are not checked: "Next" may point past the last option.
        values = control_texts(options["sets"], is_checked=not options.get("dim"))
        action += set_attribute(values)
        # Translators: one of the {settings} in "Set {settings}", as in "height to 2"
        each = tr("{control} to {value}")
        settings = ", ".join(each.format(control=key, value=text) for key, text in values.items())
        name = escape(tr("Set {settings}", settings=settings))
    if options.get("tip"):
        return action + tip_attributes(plain_label(options["tip"]), "button" if action else "img")
    return action and f'{action} tabindex="-1" role="button" aria-label="{name}"'


def button(options: Mark, name: str, attributes: str, content: str) -> str:
    """Return a clickable element. With `dim` it is disabled, but can still keep the focus."""
    style = MarkStyle(options)
    if options.get("dim"):
        style.behaviour = tip_attributes(plain_label(options.get("tip", "")), "button")
        attributes += ' aria-disabled="true"'
    return style.tag(name, "d-button", attributes, content)


def text(x: float, y: float, label: str, kind: str = "", anchor: str = "middle") -> str:
    """Return SVG for a label centred vertically on `y`, with one <text> element for each line."""
    classes = (kind if anchor == "middle" else f"{kind} d-{anchor}").strip()
    start = f'<text class="{classes}"' if classes else "<text"
    start += f' x="{short(x)}" y="{short(y)}"'
    if "\n" not in label:
        return f'{start} dy="0.35em">{svg_label(label)}</text>'
    lines = label.split("\n")
    top = 0.35 - 0.6 * (len(lines) - 1)
    return "".join(
        f'{start} dy="{top + 1.2 * row:.2f}em">{svg_label(line)}</text>'
        for row, line in enumerate(lines)
    )


def box(x: float, y: float, width: float, height: float) -> str:
    # As `short` for each, in one step, since a picture may have thousands of boxes.
    sides = f' x="{x:z.1f}" y="{y:z.1f}" width="{width:z.1f}" height="{height:z.1f}"'
    return sides.replace('.0"', '"')
