"""Which files of a content folder are essays and chapters, and where each is published."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from site_builder.content.files import ContentFolder, Entry
from site_builder.errors import Problem
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.paths import MARKDOWN
from site_builder.markdown.plain_text import title_from_name

HOME = "index.html"
RESERVED = (HOME, "404.html", "sitemap.xml", "feed.xml", "sw.js")
_ORDERING_NUMBER = re.compile(r"^\d+(?:\.\d+)*[-_.\s]+(?=\S)")


@dataclass(frozen=True)
class Source:
    """A page-to-be. An opening that the author did not write has no `entry`."""

    path: str
    address: str
    default_title: str
    entry: Entry | None


@dataclass(frozen=True)
class Outline:
    """An essay's pages, its opening first. `folder` is empty for a loose file."""

    slug: str
    folder: str
    sources: tuple[Source, ...]


def is_reserved(address: str) -> bool:
    return address.lower() in RESERVED or address.lower().startswith("_orrery/")


@functools.lru_cache(maxsize=1 << 16)
def _page_stem(name: str) -> str:
    """The name without its suffix, or nothing if such a file is not a page."""
    stem, dot, suffix = name.rpartition(".")
    is_page = (dot + suffix).lower() in MARKDOWN and not name.startswith((".", "_", "~$"))
    return stem if is_page and stem.lower() != "readme" else ""


@functools.lru_cache(maxsize=1 << 16)
def natural_order(name: str) -> tuple[tuple[str | int, ...], str]:
    parts = re.split(r"([0-9]+)", name.casefold())
    return tuple(int(part) if index % 2 else part for index, part in enumerate(parts)), name


@functools.lru_cache(maxsize=1 << 16)
def _chapter_name(stem: str) -> tuple[str, str]:
    name = _ORDERING_NUMBER.sub("", stem)
    return name, title_from_name(name)


class Discovery:
    """Looks through the content folder, or only at the essay named `only`."""

    def __init__(
        self, files: ContentFolder, problems: list[Problem], site_title: str, only: str | None
    ) -> None:
        self._site_title = site_title
        self._files = files
        self._problems = problems
        self.home: Source | None = None
        self.essays: list[Outline] = []
        for name, entry in sorted(files.listing("").items()):
            if name.startswith((".", "_")) or only not in (None, name):
                continue
            try:
                self._add(name, entry)
            except (Mistake, OSError) as error:
                problems.append(Problem(Path(entry), 0, str(error)))

    def _add(self, name: str, entry: Entry) -> None:
        if entry.is_dir():
            if self._files.escapes(entry) and not any(Path(entry).glob("*.md")):
                return
            if sources := list(self._chapters(name)):
                if is_reserved(name):
                    raise Mistake(f"the address {name} is the site's own; rename this folder")
                if sources[0].path.rpartition(".")[0].lower() != f"{name}/index".lower():
                    opening = Source(
                        f"{name}/index.md", f"{name}/{HOME}", title_from_name(name), None
                    )
                    sources.insert(0, opening)
                self.essays.append(Outline(name, name, tuple(sources)))
        elif (stem := _page_stem(name)) and self._is_readable(name, entry):
            if stem.lower() == "index" and not self.home:
                self.home = Source(name, HOME, self._site_title, entry)
            elif is_reserved(address := f"{stem}.html"):
                raise Mistake(f"the address {address} is the site's own; rename this file")
            else:
                source = Source(name, address, title_from_name(stem), entry)
                self.essays.append(Outline(stem, "", (source,)))

    def _chapters(self, folder: str) -> Iterator[Source]:
        entries = self._files.listing(folder)
        stems = {name: stem for name in entries if (stem := _page_stem(name))}
        for name in sorted(
            stems, key=lambda n: (stems[n].lower() != "index", natural_order(stems[n]), n)
        ):
            path = f"{folder}/{name}"
            if not self._is_readable(path, entries[name]):
                continue
            if stems[name].lower() == "index":
                yield Source(path, f"{folder}/{HOME}", title_from_name(folder), entries[name])
            else:
                chapter, title = _chapter_name(stems[name])
                yield Source(path, f"{folder}/{chapter}.html", title, entries[name])

    def _is_readable(self, path: str, entry: Entry) -> bool:
        try:
            if entry.is_symlink() and not Path(self._files.find(path)).exists():
                raise Mistake("this symlink leads nowhere; mend or remove it")
            if not path.isascii() and re.search("[\ud800-\udfff]", path):
                raise Mistake("this file's name is not UTF-8; rename it")
        except Mistake as mistake:
            self._problems.append(Problem(Path(entry), 0, str(mistake)))
            return False
        return entry.is_file()


def clashes(content: Path, essays: list[Outline]) -> Iterator[Problem]:
    """Pages at one address, on a system that ignores letter case too, and essays of one name."""
    taken: dict[str, Source] = {}
    for essay in essays:
        claims = [(essay.slug, essay.sources[0]), *((s.address, s) for s in essay.sources)]
        for claim, source in claims:
            if (first := taken.setdefault(claim.casefold(), source)) is not source:
                other = first.path if first.entry else f"the opening page of {essay.slug}"
                message = f"{source.path} and {other} would both be published as {claim}"
                yield Problem(content / source.path, 0, f"{message}; rename one")
