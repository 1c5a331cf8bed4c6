"""Puts an essay's files in place, and fetches other code when a figure first imports it."""

import importlib
import json
import os
import site
import sys
import zipfile
import zipimport
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path

from engine import language

ESSAY_FOLDER = "/essay"
INDEX = ".archives.json"
MACROS = ".macros.json"
LANGUAGE = ".language.json"
# The part of the standard library and the engine that no figure used during the build.
LIBRARY_REST = "library-rest"


def mount(fetch: Callable[[str], str]) -> None:
    _unpack(Path(fetch("essay")), Path(ESSAY_FOLDER))
    index = json.loads(Path(ESSAY_FOLDER, INDEX).read_bytes())
    language.adopt(Path(ESSAY_FOLDER, LANGUAGE))
    os.chdir(ESSAY_FOLDER)
    sys.path[:] = [*filter(None, sys.path), ESSAY_FOLDER, f"{ESSAY_FOLDER}/figures"]
    sys.meta_path.insert(0, _OnDemand(index, fetch))


def macros() -> str:
    """The site's maths macros, as JSON."""
    path = Path(ESSAY_FOLDER, MACROS)
    return path.read_text("utf-8") if path.exists() else "{}"


def _unpack(archive: Path, folder: Path) -> None:
    """Not `extractall`, whose small writes make a file in memory copy itself again and again."""
    with zipfile.ZipFile(archive) as files:
        paths = {name: folder / name for name in files.namelist()}
        for parent in {path.parent for path in paths.values()}:
            parent.mkdir(parents=True, exist_ok=True)
        for name, path in paths.items():
            path.write_bytes(files.read(name))
    archive.unlink()


class _OnDemand:
    """An import hook. `index` lists the modules of each archive."""

    def __init__(self, index: dict[str, list[str]], fetch: Callable[[str], str]) -> None:
        self._archive_of = {module: name for name, modules in index.items() for module in modules}
        self._fetch = fetch
        self._paths: dict[str, str] = {}

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        archive = self._archive_of.get(name)
        if archive is None:
            return None
        if archive not in self._paths:
            self._paths[archive] = self._install(archive)
        if archive != LIBRARY_REST:
            return None  # The files are in place now, for the usual finder.
        folder = "/".join([self._paths[archive], *name.split(".")[:-1]])
        return zipimport.zipimporter(folder).find_spec(name)

    def _install(self, archive: str) -> str:
        path = self._fetch(archive)
        if archive != LIBRARY_REST:
            # Extension modules and data files cannot be read from inside a zip.
            _unpack(Path(path), Path(site.getsitepackages()[0]))
            importlib.invalidate_caches()
        return path
