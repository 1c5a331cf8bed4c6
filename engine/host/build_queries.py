"""What only the build asks: a file's imports, an essay's figures, the modules in use."""

from __future__ import annotations

import importlib
import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from engine.controls.choice import Choice
from engine.figures import Definition
from engine.host.archives import ESSAY_FOLDER
from engine.host.loading import Figures
from engine.host.pictures import to_html

if TYPE_CHECKING:
    from engine.protocol import BuildRequest, FigureSpec, HostReply
from engine.host.random_state import RandomState


def answer(request: BuildRequest, figures: Figures) -> HostReply:
    if request["op"] == "scan":
        source, path = bytes.fromhex(request["source"]), f"{ESSAY_FOLDER}/{request['path']}"
        with _imports_forgotten():
            from engine.host.scanning import statements

            return {"statements": statements(source, path)}
    if request["op"] == "describe":
        found = figures.by_module[request["path"]]
        with _imports_forgotten():
            return {"figures": [_describe(name, each) for name, each in found.items()]}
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


def _tiles(name: str, definition: Definition) -> dict[str, list[str]]:
    with RandomState():
        return {
            key: [
                to_html(control.picture(value), f"{name}-{key}-{index}")
                for index, value in enumerate(control.values.values())
            ]
            for key, control in definition.controls.items()
            if isinstance(control, Choice) and control.picture
        }


def _describe(name: str, definition: Definition) -> FigureSpec:
    from engine.host.excerpts import excerpt

    target = definition.target
    if definition.keeps_state:
        path, line = sys.modules[target.__module__].__file__ or "", target.__firstlineno__
    else:
        code = inspect.unwrap(target).__code__
        path, line = code.co_filename, code.co_firstlineno
    return {
        "name": name,
        "path": path.removeprefix(f"{ESSAY_FOLDER}/"),
        "line": line,
        "description": " ".join((target.__doc__ or "").split()),
        "source": excerpt(sys.modules[target.__module__], name),
        "keeps_state": definition.keeps_state,
        "has_step": definition.keeps_state and hasattr(target, "step"),
        "autoplay": definition.autoplay,
        "record": definition.record and not definition.keeps_state,
        "workbench": definition.workbench,
        "tiles": _tiles(name, definition),
        "readouts": definition.readouts,
        "actions": [
            {"name": key, "kind": a.kind, "label": a.label, "group": a.group, "accept": a.accept}
            for key, a in definition.actions.items()
        ],
        "controls": [control.spec(key) for key, control in definition.controls.items()],
    }
