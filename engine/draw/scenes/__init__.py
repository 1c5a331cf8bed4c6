"""Surfaces, curves and points in three dimensions."""
