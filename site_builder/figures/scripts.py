"""The scripts that only some pictures need. An essay has one only if its code can ask for it."""

import re
from collections.abc import Mapping, Sequence

from engine.host.loading import CELLS

MATHS = "maths"
# By the name that Python or the page asks for: its module, and the sign of code that may need it.
_SCRIPTS = {
    MATHS: ("python/maths.js", rb"\bMath\b|_repr_latex_"),
    "scene": ("pictures/scene.js", rb"\bScene\b"),
    "sound": ("pictures/sound.js", rb"\bSound\b"),
    "table": ("pictures/table.js", rb"\bsortable\b"),
    "editor": ("editor/editor.js", rb""),  # Readers may edit any code.
}
PICTURE_SCRIPTS = ("scene", "sound", "table")  # Recorded frames need these too.


def picture_scripts_in(frames: Sequence[bytes]) -> dict[str, str]:
    """For a figure of which these are all the frames, as HTML or in JSON."""
    asked = {name for each in frames for name in re.findall(rb'data-script=\\?"(\w+)', each)}
    return {name: module for name, (module, _) in _SCRIPTS.items() if name.encode() in asked}


def scripts_for(files: Mapping[str, bytes], has_packages: bool) -> dict[str, str]:
    """Read from the code, and not from frames: a reader may reach what the build never drew."""
    has_cells = any(path.endswith(CELLS) for path in files)  # where readers may write anything
    return {
        name: module
        for name, (module, mention) in _SCRIPTS.items()
        # Any package may give an object that shows itself as LaTeX.
        if has_cells
        or (name == MATHS and has_packages)
        or any(re.search(mention, f) for f in files.values())
    }
