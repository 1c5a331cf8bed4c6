"""Orrery's own words in other languages, and how each writes numbers, dates and quotations."""
