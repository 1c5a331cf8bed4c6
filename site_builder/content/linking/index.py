"""What a page can point at: the site's pages and files, and its essay's labels and works."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from site_builder.content.discovery import Source
from site_builder.content.essay_files import bibliography_paths
from site_builder.content.files import ContentFolder, signature
from site_builder.content.linking.bibliography import Bibliography, read_bibliography
from site_builder.content.linking.bibtex import EntryMistake, read_entries
from site_builder.content.linking.works import Work
from site_builder.errors import Problem
from site_builder.markdown.document import Citation, Counted, Document, Target
from site_builder.markdown.mistakes import Mistake, suggest

_NAME_AND_YEAR = re.compile(r"[^\W\d][^\d]*(?:1[5-9]|20)\d\d[^\W\d]*")


@dataclass(frozen=True, eq=False, slots=True)
class Placed:
    """A document at its address, knowing how many numbered things come before it."""

    source: Source
    document: Document
    folder: str
    offsets: Mapping[Counted, int]


@dataclass(frozen=True)
class SiteIndex:
    files: ContentFolder
    problems: list[Problem]
    has_url: bool
    only: str | None = None  # the one essay being read; anchors outside it go unchecked
    pages: dict[str, Placed] = field(default_factory=dict)  # by path, address and folder
    drafts: set[str] = field(default_factory=set)  # the paths of pages left out
    published: dict[str, Path] = field(default_factory=dict)

    def report(self, path: str, line: int, message: str) -> None:
        self.problems.append(Problem(self.files.content / path, line, message))

    def publish(self, path: str) -> None:
        if path not in self.published:
            self.published[path] = Path(self.files.publishable(path))


Found = tuple[Placed, Target]


class EssayIndex:
    def __init__(
        self, site: SiteIndex, folder: str, pages: Iterable[tuple[Source, Document]]
    ) -> None:
        self.site = site
        self.pages: list[Placed] = []
        self.labels: dict[str, Found] = {}
        self._terms: dict[str, Found] = {}
        self._other_names: dict[str, list[Found]] = {}
        self.citation_numbers: dict[str, int] = {}
        offsets: dict[Counted, int] = {}
        for source, document in pages:
            page = Placed(source, document, folder, offsets)
            if document.counts:
                offsets = dict(Counter(offsets) + Counter(document.counts))
            self.pages.append(page)
            site.pages[source.path] = site.pages[source.address] = page
            self._declare(page)
        if folder:
            site.pages[folder] = self.pages[0]
        self.list_page = next((p for p in self.pages if p.document.lists_references), None)
        self.is_whole = all(page.document.readable for page in self.pages)
        self._bibliography = self._read_bibliography(folder)
        self.cited = {page: self._cited_keys(page.document) for page in self.pages}
        for key in itertools.chain.from_iterable(self.cited.values()):
            self.citation_numbers.setdefault(key.lower(), len(self.citation_numbers) + 1)

    def _declare(self, page: Placed) -> None:
        for label, target in page.document.labels.items():
            self._add(self.labels, "label", label, (page, target))
        for names, target in page.document.terms:
            self._add(self._terms, "term", names[0], (page, target))
            for name in {*names, *(name.casefold() for name in names)}:
                self._other_names.setdefault(name, []).append((page, target))

    def _cited_keys(self, document: Document) -> tuple[str, ...]:
        keys: list[str] = []
        for each in document.citations:
            if isinstance(each, Citation):
                keys += each.keys
            else:
                keys += each.cited(self.labels, self.has_work)
        return tuple(keys)

    def _add(self, table: dict[str, Found], what: str, name: str, found: Found) -> None:
        first = table.setdefault(name, found)
        if first is not found:
            place = f"{first[0].source.path}:{first[1].line}"
            message = f"the {what} '{name}' is already defined at {place}; rename one"
            self.site.report(found[0].source.path, found[1].line, message)

    def _read_bibliography(self, folder: str) -> Bibliography | None:
        """None if a file is faulty, so that its fault is not repeated at every citation."""
        opening = self.pages[0]
        front = opening.document.front
        if not (front.bibliography or any(page.document.citations for page in self.pages)):
            return Bibliography(())
        found = []
        for path in bibliography_paths(self.site.files, folder, front.bibliography):
            blame = opening.source.path, front.lines.get("bibliography", 0)
            try:
                entry = self.site.files.publishable(path)
                blame = path, 0
                found.append((entry.path, path, signature(entry)))
                read_entries(*found[-1])
            except Mistake as mistake:
                self.site.report(blame[0], mistake.line or blame[1], str(mistake))
                return None
        return read_bibliography(tuple(found))

    def label(self, name: str, here: Placed) -> Found:
        """What a label names. A Python figure also answers to its own name."""
        if name in self.labels:
            return self.labels[name]
        if name in here.document.figures:
            return here, here.document.figures[name]
        shown = [(p, p.document.figures[name]) for p in self.pages if name in p.document.figures]
        if len(shown) > 1:
            raise Mistake(f"the figure '{name}' is in several chapters; give one of them a :name:")
        if not shown:
            known = [*self.labels, *(n for page in self.pages for n in page.document.figures)]
            hint = suggest(name, known, f"write ({name})= above its target, or :name: {name} in it")
            raise Mistake(f"nothing in this essay has the label '{name}'{hint}")
        return shown[0]

    def term(self, name: str) -> Found:
        if name in self._terms:
            return self._terms[name]
        found = self._other_names.get(name) or self._other_names.get(name.casefold(), [])
        if len(found) > 1:
            raise Mistake(f"several glossary entries answer to '{name}'; write the term in full")
        if not found:
            hint = suggest(name, self._other_names, "add it to a {glossary} of this essay")
            raise Mistake(f"the term '{name}' is not defined{hint}")
        return found[0]

    def has_work(self, key: str) -> bool:
        """A name and a year is taken for a mistyped key, and not for someone's handle."""
        works = self._bibliography or ()
        return key in works or bool(works and _NAME_AND_YEAR.fullmatch(key))

    def work(self, key: str) -> Work:
        if self._bibliography is None:
            return Work("", "")
        if not self._bibliography:
            raise Mistake(f"there is no .bib file to look up '{key}' in; put one beside this page")
        if key not in self._bibliography:
            hint = suggest(key, self._bibliography.keys(), r"add one, or write \@ for a plain @")
            raise Mistake(f"the bibliography has no entry '{key}'{hint}")
        try:
            return self._bibliography.work(key)
        except EntryMistake as mistake:
            self.site.report(mistake.path, mistake.line or 0, str(mistake))
            return Work("", "")
