"""Runs code that stands in a page: its cells, and whatever a reader has edited."""
