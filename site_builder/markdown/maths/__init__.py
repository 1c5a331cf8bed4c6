"""LaTeX in, MathML out."""
