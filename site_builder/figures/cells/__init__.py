"""Runs the cells of pages in Pyodide, proves their exercises, and picks what readers get."""
