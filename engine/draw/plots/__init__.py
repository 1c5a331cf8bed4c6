"""Plots: marks in data coordinates, with axes that fit them."""
