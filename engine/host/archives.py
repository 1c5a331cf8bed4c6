"""Puts an essay's files in place, and fetches other code when a figure first imports it."""

# pathlib and zipfile, with all that they import, would slow every start.
# ruff: noqa: PTH103, PTH104, PTH107, PTH110, PTH112, PTH120, PTH123

import json
import os
import sys
import zipimport
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec

from engine import language
from engine.host import packages

ESSAY_FOLDER = "/essay"
INDEX = ".archives.json"
MACROS = ".macros.json"
LANGUAGE = ".language.json"
BYTECODE = ".bytecode"
# The part of the standard library and the engine that no figure used during the build.
LIBRARY_REST = "library-rest"
# The list of the files of all packages. Each file gets its content when it is opened.
PACKAGES = "packages"


def mount(fetch: Callable[[str], str]) -> None:
    _unpack(fetch("essay"), ESSAY_FOLDER)
    if os.path.isdir(bytecode := f"{ESSAY_FOLDER}/{BYTECODE}"):
        # Move the bytecode out of the essay's folder, so that a figure that lists the folder finds
        # the same files as in the build.
        sys.pycache_prefix = f"/{BYTECODE}"
        os.rename(bytecode, sys.pycache_prefix)
    index = json.loads(_json_text(INDEX))
    language.adopt(f"{ESSAY_FOLDER}/{LANGUAGE}")
    os.chdir(ESSAY_FOLDER)
    if os.path.exists("figures/figures.py"):
        # Python would take that file for `figures`, unless the folder has an __init__.py.
        open("figures/__init__.py", "a", encoding="utf-8").close()
    sys.path[:] = [*filter(None, sys.path), ESSAY_FOLDER, f"{ESSAY_FOLDER}/figures"]
    sys.meta_path.insert(0, _OnDemand(index, fetch))


def macros() -> str:
    """The site's maths macros, as JSON."""
    return _json_text(MACROS)


def _json_text(name: str) -> str:
    """Return the text of one of the essay's optional JSON files, or "{}" if it is missing."""
    try:
        with open(f"{ESSAY_FOLDER}/{name}", encoding="utf-8") as file:
            return file.read()
    except FileNotFoundError:
        return "{}"


def _unpack(archive: str, folder: str) -> None:
    files = zipimport.zipimporter(archive)
    listed = zipimport._zip_directory_cache[archive]  # type: ignore[attr-defined]
    names = [name for name in listed if not name.endswith("/")]
    for parent in {os.path.dirname(name) for name in names}:
        os.makedirs(f"{folder}/{parent}", exist_ok=True)
    for name in names:
        with open(f"{folder}/{name}", "wb") as file:
            file.write(files.get_data(name))
    files.invalidate_caches()
    os.remove(archive)


class _OnDemand:
    """An import hook that fetches an archive when one of its modules is first imported.

    `index` lists the modules in each archive.
    """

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
        if archive == LIBRARY_REST and (spec := packages.LibraryFinder.find_spec(name)):
            return spec
        if archive not in self._paths:
            self._paths[archive] = self._fetch(archive)
            if archive == PACKAGES:
                packages.prepare()
        if archive == PACKAGES:
            return None  # The files are in place now, for the usual finder.
        folder = "/".join([self._paths[archive], *name.split(".")[:-1]])
        return zipimport.zipimporter(folder).find_spec(name)
