"""The files that belong to an essay: its figure modules, data and bibliographies."""

import fnmatch
from collections.abc import Iterator
from pathlib import Path

from site_builder.content.discovery import Outline
from site_builder.content.files import ContentFolder
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.paths import content_path


def figure_module_paths(files: ContentFolder, essay: Outline) -> list[str]:
    entries = files.listing(essay.folder)
    if not essay.folder:
        return [name for name in (f"{essay.slug}.py",) if name in entries]
    paths = [f"{essay.folder}/figures.py"] if "figures.py" in entries else []
    if "figures" in entries and entries["figures"].is_dir():
        folder = f"{essay.folder}/figures"
        names = sorted(files.listing(folder))
        paths += [f"{folder}/{n}" for n in names if n.endswith(".py") and n[0] not in "._"]
    return paths


def data_files(files: ContentFolder, folder: str, pattern: str) -> list[Path]:
    """The files that one entry of `data:` names: a file, a folder or a glob."""
    inner = content_path("", pattern)
    if pattern.startswith(("/", "\\")) or inner.split("/")[0] == "..":
        raise Mistake(f"'{pattern}' is outside the essay's folder; move it inside")
    paths = list(_matches(files, folder, inner.split("/") if inner != "." else []))
    if not paths and not any(sign in pattern for sign in "*?["):
        files.publishable(content_path(folder, inner))  # raises, with a suggestion
    if not paths:
        raise Mistake(f"no file matches '{pattern}'")
    return [Path(files.publishable(path)) for path in paths]


def _matches(files: ContentFolder, folder: str, parts: list[str]) -> Iterator[str]:
    """Globbing that skips hidden files, and goes through a symlinked folder only by its name."""
    part, *rest = parts or ["**"]
    if part == "**" and rest:
        yield from _matches(files, folder, rest)
    for name, entry in sorted(files.listing(folder).items()):
        path = f"{folder}/{name}".lstrip("/")
        if name.startswith(".") or name == "__pycache__":
            continue
        if name != part and not fnmatch.fnmatchcase(name, part):
            continue
        if entry.is_dir():
            if name == part or not entry.is_symlink():
                yield from _matches(files, path, [part, *rest] if part == "**" else rest)
        # A pattern must not sweep up a draft, or its figures.
        elif not rest and (name == part or not name.lower().endswith((".md", ".py"))):
            yield path


def bibliography_paths(files: ContentFolder, folder: str, named: tuple[str, ...]) -> list[str]:
    """The files that front matter names; else the essay's .bib files; else the site's."""
    if named:
        return [content_path(folder, path) for path in named]
    for place in (folder, ""):
        names = [n for n in files.listing(place) if n.lower().endswith(".bib") and n[0] != "."]
        if names:
            return [content_path(place, name) for name in sorted(names)]
    return []
