"""What only the build asks: a file's imports, an essay's figures, the modules in use."""

import ast
import importlib
import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from engine.controls import Choice
from engine.figures import Definition
from engine.host.archives import ESSAY_FOLDER
from engine.host.excerpts import excerpt
from engine.host.loading import Figures
from engine.host.pictures import to_html
from engine.host.random_state import RandomState


def answer(message: dict[str, Any], figures: Figures) -> dict[str, Any]:
    match message["op"]:
        case "scan":
            source = bytes.fromhex(message["source"])
            with _imports_forgotten():
                tree = ast.parse(source, f"{ESSAY_FOLDER}/{message['path']}")
                return {"imports": list(_imports(tree, optional=False))}
        case "import":
            importlib.import_module(message["name"])
            return {}
        case "describe":
            found = figures.by_module[message["path"]]
            with _imports_forgotten():
                return {"figures": [_describe(name, each) for name, each in found.items()]}
        case "modules":
            build_only = {__name__, excerpt.__module__}
            specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
            # Some modules go by another name than their file's.
            names = {*sys.modules, *(spec.name for spec in specs if spec)}
            return {"modules": sorted(names - build_only)}
    raise ValueError(f"unknown message {message['op']!r}")


@contextmanager
def _imports_forgotten() -> Iterator[None]:
    """The cache may spare these questions, and the modules in use must not depend on that."""
    before = set(sys.modules)
    yield
    for name in sys.modules.keys() - before:
        del sys.modules[name]


def _imports(node: ast.AST, optional: bool) -> Iterator[dict[str, Any]]:
    """Every import, run or not. One under `try` or `if` may be meant to fail."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            yield {"module": alias.name, "line": node.lineno, "optional": optional}
    elif isinstance(node, ast.ImportFrom):
        yield {
            "module": node.module or "",
            "line": node.lineno,
            "optional": optional,
            "level": node.level,
            "names": [alias.name for alias in node.names],
        }
    guards = isinstance(node, ast.Try) or (
        isinstance(node, ast.If)
        and any(word in ast.unparse(node.test) for word in ("TYPE_CHECKING", "__name__", "sys."))
    )
    for child in ast.iter_child_nodes(node):
        yield from _imports(child, optional or guards)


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


def _describe(name: str, definition: Definition) -> dict[str, Any]:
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
        "actions": [{"name": key, **each._asdict()} for key, each in definition.actions.items()],
        "controls": [
            {
                "name": key,
                "kind": control.kind,
                "default": control.text(control.default),
                **control.options,
                **control.details(),
            }
            for key, control in definition.controls.items()
        ],
    }
