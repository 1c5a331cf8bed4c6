"""Imports an essay's figure modules and finds the figures in them."""

import gc
import importlib
import importlib.util
import sys

from engine.figures import Definition
from engine.host.archives import ESSAY_FOLDER
from engine.host.random_state import RandomState


class Figures:
    def __init__(self) -> None:
        self.by_module: dict[str, dict[str, Definition]] = {}

    def load(self, path: str) -> None:
        """Run the module at `path`, which is relative to the essay's folder."""
        # A loose essay's module may have any name, even that of a standard one.
        name = path.removesuffix(".py").replace("/", ".") if "/" in path else "figures"
        name = name.removesuffix(".__init__")
        with RandomState():
            if "/" in path:
                importlib.import_module(name)
            else:
                spec = importlib.util.spec_from_file_location(name, f"{ESSAY_FOLDER}/{path}")
                assert spec and spec.loader
                sys.modules[name] = importlib.util.module_from_spec(spec)
                spec.loader.exec_module(sys.modules[name])
        # Modules last for good, so the collector need not walk them while a figure draws.
        gc.freeze()
        self.by_module[path] = {
            member.__name__: member.__figure__
            for member in vars(sys.modules[name]).values()
            if callable(member) and "__figure__" in getattr(member, "__dict__", ())
        }

    def named(self, name: str) -> Definition:
        return next(found[name] for found in self.by_module.values() if name in found)
