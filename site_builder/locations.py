"""Where Orrery's own files are."""

from pathlib import Path

BUILDER = Path(__file__).parent
# The wheel holds the theme inside this package. A checkout has it at the top.
THEME = BUILDER / "theme" if (BUILDER / "theme").is_dir() else BUILDER.with_name("theme")
