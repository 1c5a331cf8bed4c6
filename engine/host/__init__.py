"""Runs an essay's figures, for the build and the browser alike."""
