"""A drawing kit for figures: plots, maps, networks and shapes, in the theme's colours."""

from .buttons import Buttons
from .heat import Heat
from .key import Key
from .layout import Detail, Panels, Picture, Responsive, Stack
from .marks import CLASS_TONES, TONES, Mark
from .motion import Loop, Window
from .network import Network
from .note import Note
from .paths import SYMBOLS as CLASS_SHAPES
from .plot import Plot
from .scales import Scale, ticks
from .shapes import Canvas
from .table import Table
from .text import literal, number

__all__ = [
    "CLASS_SHAPES",
    "CLASS_TONES",
    "TONES",
    "Buttons",
    "Canvas",
    "Detail",
    "Heat",
    "Key",
    "Loop",
    "Mark",
    "Network",
    "Note",
    "Panels",
    "Picture",
    "Plot",
    "Responsive",
    "Scale",
    "Stack",
    "Table",
    "Window",
    "literal",
    "number",
    "ticks",
]
