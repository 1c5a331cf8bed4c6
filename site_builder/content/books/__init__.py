"""Books as Jupyter Book, MyST and Quarto lay them out: their order, parts and settings."""
