"""What only the build asks: a file's imports, an essay's figures, the modules in use."""

from __future__ import annotations

import importlib
import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from engine.figures import Definition
from engine.host.archives import ESSAY_FOLDER
from engine.host.describing import interface
from engine.host.loading import CELLS, Figures

if TYPE_CHECKING:
    from engine.protocol import BuildRequest, FigureSpec, HostReply


def answer(request: BuildRequest, figures: Figures) -> HostReply:
    if request["op"] == "scan":
        source, path = bytes.fromhex(request["source"]), f"{ESSAY_FOLDER}/{request['path']}"
        with _imports_forgotten():
            from engine.host.scanning import statements

            return {"statements": statements(source, path)}
    if request["op"] == "describe":
        found = figures.by_module[request["path"]].items()
        with _imports_forgotten():
            return {"figures": [_describe(name, each, request["path"]) for name, each in found]}
    if request["op"] == "scan-cells":
        with _imports_forgotten():
            from engine.host.cells import scanning

            return {"cells": [scanning.statements(code) for code in request["codes"]]}
    if request["op"] == "modules":
        specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
        # Some modules go by another name than their file's.
        names = {*sys.modules, *(spec.name for spec in specs if spec)}
        return {"modules": sorted(names - {__name__})}
    importlib.import_module(request["name"])
    return {}


@contextmanager
def _imports_forgotten() -> Iterator[None]:
    """The cache may spare these questions, and the modules in use must not depend on that."""
    before = set(sys.modules)
    yield
    for name in sys.modules.keys() - before:
        del sys.modules[name]
        # `from package import module` would find it here, and not import it again.
        package, _, last = name.rpartition(".")
        getattr(sys.modules.get(package), "__dict__", {}).pop(last, None)


def _describe(name: str, definition: Definition, module: str) -> FigureSpec:
    from engine.host.excerpts import excerpt

    target, source = definition.target, ""
    if module.endswith(CELLS):
        from engine.host.cells.namespace import read_cells

        file = read_cells(module)
        path = f"{file['page']}/{file['figures'][name]}"
    else:
        path = sys.modules[target.__module__].__file__ or ""
        source = excerpt(sys.modules[target.__module__], name)
    if definition.keeps_state:
        line = target.__firstlineno__
    else:
        code = inspect.unwrap(target).__code__
        path, line = code.co_filename, code.co_firstlineno
    return {
        **interface(name, definition),
        "name": name,
        "path": path.removeprefix(f"{ESSAY_FOLDER}/"),
        "line": line,
        "description": " ".join((target.__doc__ or "").split()),
        "source": source,
        "record": definition.record and not definition.keeps_state,
        "workbench": definition.workbench,
    }
