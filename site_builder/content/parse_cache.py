"""Parsing the files that have changed, on every core when there are many."""

import html
import os
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from site_builder.content.discovery import Source
from site_builder.content.files import ContentFolder, Signature, read_text, signature
from site_builder.content.included_files import IncludedFiles, Versions, version_of
from site_builder.content.notebooks.notebook import read_notebook
from site_builder.content.notebooks.parsing import with_attachments
from site_builder.markdown.book_settings import BookSettings
from site_builder.markdown.document import Document
from site_builder.markdown.front_matter import FrontMatter
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.parse import parse
from site_builder.markdown.paths import is_notebook
from site_builder.model import Macros

_FILES_PER_WORKER = 40  # fewer do not repay a worker's start
_MAX_WORKERS = 16

_Job = tuple[Path, str, str, Macros, BookSettings, Path]
_Version = tuple[str, Signature, str, Macros, BookSettings] | None
_Parsed = tuple[Document, Versions]  # with the files that it includes


class ParseCache:
    def __init__(self) -> None:
        self._known: dict[str, tuple[_Version, _Parsed]] = {}

    def parse(
        self, sources: Sequence[Source], macros: Macros, files: ContentFolder
    ) -> dict[str, Document]:
        """The document of each source, by path."""
        known: dict[str, tuple[_Version, _Parsed]] = {}
        jobs: list[_Job] = []
        versions: list[_Version] = []
        for source in sources:
            version, last = _version(source, macros), self._known.get(source.path)
            title = source.default_title
            if last and source.entry and last[0] == version and _is_current(last[1][1], files):
                known[source.path] = last
            elif source.entry:
                jobs.append(
                    (Path(source.entry), source.path, title, macros, source.book, files.content)
                )
                versions.append(version)
            elif last and last[0] is None and last[1][0].title == title:
                known[source.path] = last
            else:
                blank = Document(FrontMatter(), title, html.escape(title), "top")
                known[source.path] = None, (blank, {})
        for job, version, parsed in zip(jobs, versions, _parse_all(jobs), strict=True):
            known[job[1]] = version, parsed
            files.used.update(parsed[1])
        self._known = known
        return {path: document for path, (_, (document, _)) in known.items()}


def _is_current(included: Versions, files: ContentFolder) -> bool:
    return all(version_of(files, path) == version for path, version in included.items())


def _version(source: Source, macros: Macros) -> _Version:
    if not source.entry:
        return None
    try:
        return source.entry.path, signature(source.entry), source.default_title, macros, source.book
    except OSError:  # an editor is replacing the file; parsing will say if it is really gone
        return "", (0, 0, 0, 0), "", macros, source.book


def parse_file(
    file: Path, path: str, default_title: str, macros: Macros, book: BookSettings, content: Path
) -> _Parsed:
    try:
        notebook = read_notebook(file) if is_notebook(file) else None
        text = notebook.markdown if notebook else read_text(file)
    except Mistake as mistake:
        problems = ((mistake.line or 0, str(mistake)),)
        title = html.escape(default_title)
        return Document(
            FrontMatter(), default_title, title, "", problems=problems, readable=False
        ), {}
    included = IncludedFiles(content, path)
    document = parse(text, path, default_title, macros, book, included.read)
    return with_attachments(document, notebook) if notebook else document, included.versions


def _parse_all(jobs: list[_Job]) -> list[_Parsed]:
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
