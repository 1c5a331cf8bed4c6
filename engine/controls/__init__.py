"""The inputs of a figure. Each turns its value into text for the address, and back."""
