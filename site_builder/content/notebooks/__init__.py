"""Jupyter notebooks: their cells as Markdown, and their outputs as what a page may show."""
