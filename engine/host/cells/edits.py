"""A figure as a reader has changed it."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from typing import TYPE_CHECKING

from engine.figures import Definition
from engine.host import describing, faults
from engine.host.archives import ESSAY_FOLDER
from engine.host.cells.labels import labels_with_maths
from engine.host.cells.namespace import Namespace, read_cells, with_edits
from engine.host.cells.outputs import Outputs
from engine.host.cells.own_modules import OwnModules
from engine.host.loading import CELLS, figures_in, module_name
from engine.host.random_state import RandomState
from engine.host.runner import Runner

if TYPE_CHECKING:
    from engine.protocol import DrawReply, DrawRequest, EditReply, EditRequest


class EditedRunner(Runner):
    def __init__(self, definition: Definition, modules: OwnModules) -> None:
        super().__init__(definition)
        self._modules = modules

    def turn(self, request: DrawRequest) -> DrawReply:
        with self._modules.in_use(), Outputs("unseen").capturing():
            return super().turn(request)


def edit(request: EditRequest, runners: dict[str, Runner]) -> EditReply:
    """The instance takes the new code only if it can be drawn, so that a mistake costs nothing."""
    name, path = request["figure"], request["path"]
    outputs = Outputs(f"edit-{request['instance']}", echo=True)
    try:
        if path.endswith(CELLS):
            modules, found = _from_cells(request)
        else:
            modules = OwnModules(split_files(request["source"] or "", path))
            with modules.in_use(), outputs.capturing(), RandomState():
                found = _load(path, modules)
        # A reader may rename it, so long as it is the only one.
        if name not in found and (len(found) != 1 or path.endswith(CELLS)):
            raise NameError(f"this code must define a @figure called {name}")
        definition = found.get(name) or next(iter(found.values()))
        with modules.in_use(), outputs.capturing():
            Runner(definition).first_turn(name)
            spec = describing.interface(name, definition)
    except BaseException as error:
        return {"outputs": outputs.items, "error": faults.describe(error)}
    runners[request["instance"]] = EditedRunner(definition, modules)
    return {"outputs": outputs.items, "interface": spec, "labels": labels_with_maths(spec)}


def _from_cells(request: EditRequest) -> tuple[OwnModules, dict[str, Definition]]:
    file, edits = read_cells(request["path"]), request["edits"]
    in_editor = None
    if request["source"] is not None:
        in_editor = file["figures"][request["figure"]]
        edits = edits | {str(in_editor): request["source"]}
    namespace = Namespace(file["page"], in_editor)
    return namespace.own_modules, namespace.load(with_edits(file["cells"], edits))


def split_files(source: str, first_path: str) -> dict[str, str]:
    """The files of an excerpt. Each keeps the line numbers that it has in the whole."""
    files: dict[str, list[str]] = {first_path: []}
    lines = files[first_path]
    for row, line in enumerate(source.split("\n")):
        if line.startswith("# ── ") and line.rstrip().endswith(".py ──"):
            lines = files.setdefault(line.strip("#─ "), [])
        lines += [""] * (row - len(lines)) + [line]
    return {path: "\n".join(lines) for path, lines in files.items()}


def _load(path: str, modules: OwnModules) -> dict[str, Definition]:
    name = module_name(path)
    if "/" in path:
        return figures_in(importlib.import_module(name))
    spec = modules.edited_spec(name, f"{ESSAY_FOLDER}/{path}")
    assert spec.loader
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
    return figures_in(sys.modules[name])
