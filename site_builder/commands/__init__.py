"""One module for each `orrery` command."""
