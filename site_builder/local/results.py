"""Keeps each local result for as long as the files that its run used stay the same."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from site_builder.local.worker.messages import Used
from site_builder.local.worker.watching import version_of
from site_builder.runtime.cache import cache_folder, cached_folder, digest, entries_under

_NO_INPUT = (".md", ".markdown", ".qmd", ".ipynb", ".lock", ".bib", "~")
_TOOL_FOLDERS = ("__pycache__", "node_modules", "venv", "_theme")

Kind = Literal["read", "listed", "sought", "written", "tree"]
# What was used, its path, what it held, and a file's version then.
Input = tuple[Kind, str, str, list[int] | None]


@dataclass(frozen=True)
class Kept:
    value: Any
    folder: Path  # with any files that the run was asked to write
    # The files that it read or wrote, and the folder in which it may have read more unseen.
    read: frozenset[Path]


def remembered(
    key: str,
    folder: Path,
    run: Callable[[Path], tuple[Any, Used]],
    is_enough: Callable[[Any], bool] = lambda _: True,
) -> Kept:
    """`key` stands for the code and its environment. `run` may write in the folder that it gets."""
    shelf = f"local/{key}"
    for entry in entries_under(shelf):
        inputs: list[Input] = json.loads((entry / "inputs.json").read_bytes())
        if all(map(_is_unchanged, inputs)) and is_enough((kept := _open(entry, inputs)).value):
            return kept
    with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
        value, used = run(Path(scratch))
        inputs = list(_inputs(used, folder))
        texts = {"inputs.json": json.dumps(inputs), "value.json": json.dumps(value)}

        def make(entry: Path) -> None:
            shutil.copytree(scratch, entry, dirs_exist_ok=True)
            for name, text in texts.items():
                (entry / name).write_bytes(text.encode())

        return _open(cached_folder(f"{shelf}/{digest(*texts.values())}", make), inputs)


def _open(entry: Path, inputs: list[Input]) -> Kept:
    read = frozenset(Path(path) for kind, path, _, _ in inputs if kind not in ("listed", "sought"))
    return Kept(json.loads((entry / "value.json").read_bytes()), entry, read)


def _inputs(used: Used, folder: Path) -> Iterator[Input]:
    for path, version in sorted(used["read"].items()):
        now = version_of(path)
        is_steady = now == version or path in used["written"]
        if is_steady:
            yield "read", path, _holds("read", path), now
        else:
            yield "read", path, "changed during the run", [0]
    for path in used["listed"]:
        yield "listed", path, _holds("listed", path), None
    for path in used["sought"]:
        yield "sought", path, _holds("sought", path), None
    for path in used["written"]:  # What it makes of a private file is as private.
        yield "written", path, "", None
    if used["is_partial"]:
        yield "tree", str(folder), _holds("tree", str(folder)), None


def _is_unchanged(each: Input) -> bool:
    kind, path, held, version = each
    return bool(version and version == version_of(path)) or _holds(kind, path) == held


def _holds(kind: Kind, path: str) -> str:
    if kind == "read":
        return _digest_of(path, *version_of(path) or ())
    if kind == "written":
        return ""
    if kind == "sought":
        return str(version_of(path) is not None)
    if kind == "listed":
        return digest(*(os.fsencode(each.name) for each in _entries(path)))
    parts = (
        (each.name, _holds("tree" if each.is_dir(follow_symlinks=False) else "read", each.path))
        for each in _entries(path)
    )
    return digest(*(os.fsencode(text) for pair in parts for text in pair))


def _entries(folder: str) -> list[os.DirEntry[str]]:
    """Prose is left out, so that writing runs nothing."""
    try:
        with os.scandir(folder) as entries:
            found = sorted(entries, key=lambda each: each.name)
    except OSError:
        return []
    return [
        each
        for each in found
        if not (each.name.startswith(".") or each.name.endswith(_NO_INPUT))
        if each.name not in _TOOL_FOLDERS
    ]


@lru_cache(maxsize=1 << 16)
def _digest_of(path: str, *_version: int) -> str:
    if not Path(path).is_file():
        return "no file"
    try:
        with Path(path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return "unreadable"
