"""A drawing kit for figures: plots, maps, networks and shapes, in the theme's colours."""

from .exports import __all__, __getattr__  # noqa: F401
