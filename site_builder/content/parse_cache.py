"""Parsing the files that have changed, on every core when there are many."""

import html
import os
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from site_builder.content.discovery import Source
from site_builder.content.files import Signature, read_text, signature
from site_builder.markdown.document import Document
from site_builder.markdown.front_matter import FrontMatter
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.parse import parse
from site_builder.model import Macros

_FILES_PER_WORKER = 40  # fewer do not repay a worker's start
_MAX_WORKERS = 16

_Job = tuple[Path, str, str, Macros]
_Version = tuple[str, Signature, str, Macros] | None


class ParseCache:
    def __init__(self) -> None:
        self._known: dict[str, tuple[_Version, Document]] = {}

    def parse(self, sources: Sequence[Source], macros: Macros) -> dict[str, Document]:
        """The document of each source, by path."""
        known: dict[str, tuple[_Version, Document]] = {}
        jobs: list[_Job] = []
        versions: list[_Version] = []
        for source in sources:
            version = _version(source, macros)
            if source.path in self._known and self._known[source.path][0] == version:
                known[source.path] = self._known[source.path]
            elif source.entry:
                jobs.append((Path(source.entry), source.path, source.default_title, macros))
                versions.append(version)
            else:
                title = source.default_title
                known[source.path] = None, Document(FrontMatter(), title, html.escape(title), "top")
        for job, version, document in zip(jobs, versions, _parse_all(jobs), strict=True):
            known[job[1]] = version, document
        self._known = known
        return {path: document for path, (_, document) in known.items()}


def _version(source: Source, macros: Macros) -> _Version:
    if not source.entry:
        return None
    try:
        return source.entry.path, signature(source.entry), source.default_title, macros
    except OSError:  # an editor is replacing the file; parsing will say if it is really gone
        return "", (0, 0, 0, 0), "", macros


def parse_file(file: Path, path: str, default_title: str, macros: Macros) -> Document:
    try:
        text = read_text(file)
    except Mistake as mistake:
        problems = ((mistake.line or 0, str(mistake)),)
        title = html.escape(default_title)
        return Document(FrontMatter(), default_title, title, "", problems=problems, readable=False)
    return parse(text, path, default_title, macros)


def _parse_all(jobs: list[_Job]) -> list[Document]:
    workers = min(os.cpu_count() or 1, len(jobs) // _FILES_PER_WORKER, _MAX_WORKERS)
    if workers < 2:
        return [parse_file(*job) for job in jobs]
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # Forking saves each worker its imports, but is safe only on Linux and with no other thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    with ProcessPoolExecutor(workers, context) as pool:
        return list(pool.map(parse_file, *zip(*jobs, strict=True), chunksize=8))
