"""A notebook that readers download, less what its page would not publish either."""

import json
from pathlib import Path
from typing import Any

from site_builder.content.notebooks.notebook import removed_parts
from site_builder.content.notebooks.tracebacks import without_folders, without_hidden_code

# What Jupyter needs to run it, and to show its cells as the author left them.
_OF_THE_NOTEBOOK = ("kernelspec", "language_info")
_OF_A_CELL = ("tags", "jupyter", "slideshow", "raw_mimetype", "format", "collapsed", "scrolled")


def for_readers(path: Path) -> bytes:
    """The file itself if it hides nothing, or is not of a form in which we could tell."""
    given = path.read_bytes()
    try:
        notebook = json.loads(given)
        cleaned = _cleaned(notebook)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return given
    return given if cleaned == notebook else json.dumps(cleaned, indent=1).encode()


def _cleaned(notebook: Any) -> Any:
    pairs = [(cell, removed_parts(cell)) for cell in notebook["cells"]]
    sources = ("".join(c["source"]) for c, removed in pairs if not removed & {"cell", "input"})
    shown = {line.strip() for source in sources for line in source.splitlines()}
    cells = []
    for given, removed in pairs:
        if "cell" in removed:
            continue
        cell = _with_only(given, _OF_A_CELL)
        if "input" in removed:
            cell["source"] = []
            cell.pop("attachments", None)
        if "outputs" in cell:
            kept = () if "output" in removed else cell["outputs"]
            streams = {"stderr", *removed}
            cell["outputs"] = [_output(o, shown) for o in kept if o.get("name") not in streams]
        cells.append(cell)
    return _with_only(notebook, _OF_THE_NOTEBOOK) | {"cells": cells}


def _with_only(part: Any, keys: tuple[str, ...]) -> Any:
    return part | {"metadata": {k: v for k, v in part.get("metadata", {}).items() if k in keys}}


def _output(output: Any, shown: set[str]) -> Any:
    if output["output_type"] != "error":
        return output
    frames = without_hidden_code(output.get("traceback", ()), shown)
    message = without_folders(output.get("evalue", ""))
    return output | {"traceback": list(map(without_folders, frames)), "evalue": message}
