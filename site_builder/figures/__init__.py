"""The stage that runs figures, in the same Pyodide that readers get."""
