"""Markdown as Orrery reads it: one module for each piece of syntax, each with an `install`."""
