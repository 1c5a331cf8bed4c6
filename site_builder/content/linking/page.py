"""Answering one page's queries, and putting the answers into a `Page`."""

import html
import re
from dataclasses import dataclass
from pathlib import Path

from site_builder.content.files import signature
from site_builder.content.linking import assets
from site_builder.content.linking.index import LABEL_PREFIXES, EssayIndex, Placed
from site_builder.content.linking.links import bare_label, resolve_link, url_to
from site_builder.markdown.document import (
    HOLE,
    Citation,
    Document,
    Hole,
    ImageSize,
    Link,
    Listing,
    Mention,
    Number,
    Query,
    Reference,
    Target,
    Template,
    TermUse,
    WordedLink,
)
from site_builder.markdown.holes import fill, has_slots
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.plain_text import NOTE_MARK, excerpt, plain_text, slug
from site_builder.markdown.typography import prose_html
from site_builder.model import Page


@dataclass(frozen=True)
class Answers:
    """All that a page takes from outside its own file. While they are equal, so is the page."""

    holes: tuple[str, ...]
    ending: str
    draft: bool


class Linker:
    def __init__(self, essay: EssayIndex, here: Placed) -> None:
        self._essay = essay
        self._here = here
        self._previews: dict[str, str] = {}
        self._in_preview = False

    def answers(self, draft: bool) -> Answers:
        document, path = self._here.document, self._here.source.path
        holes = []
        for _, query in document.queries:
            try:
                holes.append(self._answer(query, self._here))
            except Mistake as mistake:
                holes.append("")
                if self._essay.is_whole or isinstance(query, Link | WordedLink | Listing):
                    self._essay.site.report(path, getattr(query, "line", 0), str(mistake))
        ending = ""
        if (cited := self._essay.cited[self._here]) and not self._essay.list_page:
            ending = (
                f'<section class="references"><h2 id="{self._free_id(self._here, "references")}">'
                f"References</h2>\n{self._reference_list(cited)}</section>\n"
            )
        for key, markup in self._previews.items():
            ending += f'<template data-preview="{html.escape(key)}">{markup}</template>\n'
        return Answers(tuple(holes), ending, draft)

    def _answer(self, query: Query, origin: Placed) -> str:
        if isinstance(query, Link):
            return resolve_link(query, self._essay, origin, self._here)
        if isinstance(query, WordedLink):
            return self._worded_link(query, origin)
        if isinstance(query, Mention):
            return self._mention(query, origin)
        if isinstance(query, Number):
            return str(origin.offsets.get(query.kind, 0) + query.index)
        if isinstance(query, Reference):
            return self._reference(query, origin)
        if isinstance(query, TermUse):
            return self._pointer(*self._essay.term(query.term))
        if isinstance(query, Citation):
            return self._citation(query)
        if isinstance(query, ImageSize):
            return self._image_size(query)
        if isinstance(query, Listing):
            entry = self._essay.site.files.publishable(query.path)
            return assets.listing(entry.path, signature(entry), query.options)
        if origin is not self._essay.list_page:
            raise Mistake("an essay has one {bibliography}; remove this one")
        return self._reference_list(tuple(self._essay.citation_numbers))

    def _image_size(self, query: ImageSize) -> str:
        try:
            entry = self._essay.site.files.publishable(query.path)
        except Mistake:
            return ""  # the image's Link reports it
        if not (size := assets.image_size(entry.path, signature(entry))):
            return ""
        if query.width:
            return f' height="{round(query.width * size[1] / size[0])}"'
        return f' width="{round(size[0])}" height="{round(size[1])}"'

    def _copy(self, template: Template, origin: Placed) -> str:
        """Markup from `origin`, with no slots in it, as it must read on this page."""

        def answer(match: re.Match[str]) -> str:
            hole = origin.document.holes[int(match[1])]
            if isinstance(hole, Query):
                return self._copy(self._answer(hole, origin), origin)
            return hole if isinstance(hole, str) else ""

        return HOLE.sub(answer, template) if "\0" in template else template

    def _worded_link(self, query: WordedLink, origin: Placed) -> Template:
        link, essay = query.link, self._essay
        page = essay.site.pages.get(link.path) if link.path else origin
        anchor = page.document.anchors.get(link.anchor, link.anchor) if page else ""
        is_own = not link.path and anchor not in origin.document.anchors
        is_label = anchor in essay.labels and (is_own or essay.labels[anchor][0] is page)
        if label := anchor if is_label or (anchor and is_own) else bare_label(link, essay):
            return self._reference(Reference(query.line, "ref", label, query.html), origin)
        url = resolve_link(link, essay, origin, self._here)
        words = html.escape(link.written.rpartition("/")[2])
        if page and anchor in ("", page.document.title_id):
            words = page.document.title_html
        elif page:
            words = next((h.html for h in page.document.headings if h.id == anchor), "")
        if not (words := query.html or words):
            raise Mistake(f"'{link.written}' has no title; write [some words]({link.written})")
        return f'<a href="{url}">{words}</a>'

    def _mention(self, query: Mention, origin: Placed) -> Template:
        if self._essay.cites(query):
            return self._citation(query.citation)
        keys, labels = query.citation.keys, self._essay.labels
        if not any(key in labels or key.lower().startswith(LABEL_PREFIXES) for key in keys):
            return query.typed
        links = []
        for key, (before, after) in zip(keys, query.citation.remarks, strict=True):
            label = key if key in labels else key[0].lower() + key[1:]  # @Fig-a
            words = before and html.escape(before) + "&nbsp;%s"
            link = self._reference(Reference(query.line, "numref", label, words), origin)
            links.append(f"{link} {html.escape(after)}".rstrip())
        return ", ".join(links)

    def _reference(self, query: Reference, origin: Placed) -> Template:
        page, target = self._essay.label(query.label, origin)
        number = self._copy(target.number, page)
        if query.role == "eq" and target.kind != "equation":
            raise Mistake(f"'{query.label}' is not an equation; use {{ref}} for it")
        if query.html:
            if not number and re.search(r"%s|\{number\}", query.html):
                raise Mistake(f"'{query.label}' has no number; write {{ref}}`{query.label}`")
            text = query.html.replace("%s", number).replace("{number}", number)
            text = text.replace("{name}", target.title)
        elif target.kind == "section" and query.role == "ref":
            text = target.title
        elif target.kind == "equation":
            text = f"Equation&nbsp;({number})" if query.role == "numref" else f"({number})"
        else:
            text = f"{target.kind.title()}&nbsp;{number}" if number else target.title
        if not text:
            raise Mistake(
                f"'{query.label}' has no title or number; write {{ref}}`some text <{query.label}>`"
            )
        return f'<a class="reference"{self._pointer(page, target)}>{text}</a>'

    def _pointer(self, page: Placed, target: Target) -> str:
        """The attributes of a link to `target`, whose preview is added to this page."""
        href = f' href="{url_to(self._here, page, target.id)}"'
        if self._in_preview or not target.preview:
            return href
        key = f"{page.source.address}#{target.id}"
        if key not in self._previews:
            if has_slots(target.preview, page.document.holes):
                if page is self._here:
                    return f"{href} data-preview"  # the script copies the live original
                if target.kind != "term":
                    return href
                raise Mistake(
                    f"this term's definition ({page.source.path}:{target.line}) holds a live "
                    "value, so it cannot be shown on another page; take the value out"
                )
            self._in_preview = True
            try:
                markup = self._copy(NOTE_MARK.sub("", target.preview), page)
            except Mistake:
                markup = ""  # the page that holds the target reports it
            self._in_preview = False
            self._previews[key] = re.sub(r'(<\w[^<>]*?) id="[^"]*"', r"\1", markup)
        return f'{href} data-preview="{html.escape(key)}"'

    def _free_id(self, page: Placed, wanted: str) -> str:
        while wanted in page.document.anchors:
            wanted += "-list"
        return wanted

    def _work_id(self, page: Placed, key: str) -> str:
        # Keys that differ only in punctuation keep apart by their numbers.
        name = key if key == slug(key) else f"{slug(key)}.{self._essay.citation_numbers[key]}"
        return self._free_id(page, f"cite-{name}")

    def _citation(self, query: Citation) -> str:
        marks = []
        for written, remark in zip(query.keys, query.remarks, strict=True):
            work, key = self._essay.work(written), written.lower()
            number = self._essay.citation_numbers[key]
            if self._in_preview:
                marks.append((number, _remarked(str(number), *remark), work))
                continue
            page = self._essay.list_page or self._here
            self._previews[f"cite:{key}"] = f'<p class="work">{work.html}</p>'
            link = (
                f'<a href="{url_to(self._here, page, self._work_id(page, key))}" '
                f'role="doc-biblioref" data-preview="cite:{html.escape(key)}">{number}</a>'
            )
            marks.append((number, _remarked(link, *remark), work))
        if query.names_authors:
            return ", ".join(
                f'{work.authors}&nbsp;<span class="citation">[{link}]</span>'
                for _, link, work in marks
            )
        if any(map(any, query.remarks)):
            links = "; ".join(link for _, link, _ in marks)
        else:
            links = ", ".join(link for _, link, _ in sorted(marks, key=lambda mark: mark[0]))
        return f'<span class="citation">[{links}]</span>'

    def _reference_list(self, keys: tuple[str, ...]) -> str:
        numbers = self._essay.citation_numbers
        items = []
        for key in sorted({key.lower() for key in keys}, key=numbers.__getitem__):
            try:
                work = self._essay.work(key)
            except Mistake:
                continue  # its citation reports it
            anchor = html.escape(self._work_id(self._here, key))
            items.append(
                f'<li class="work" id="{anchor}" value="{numbers[key]}">{work.html}</li>\n'
            )
        return f'<ol class="works">\n{"".join(items)}</ol>\n'


def _remarked(mark: str, before: str, after: str) -> str:
    after = after.replace(". ", ".\xa0")  # "p. 7" stays on one line
    return (before and f"{prose_html(before)} ") + mark + (after and f", {prose_html(after)}")


def make_page(source: Path, address: str, document: Document, answers: Answers) -> Page:
    holes: list[Hole] = list(document.holes)
    for (index, _), answer in zip(document.queries, answers.holes, strict=True):
        holes[index] = answer
    return Page(
        source=source,
        address=address,
        title=document.title,
        title_html=document.title_html,
        title_id=document.title_id,
        summary=document.front.summary or _summary(document.lead, holes),
        body=fill((document.html, answers.ending), holes),
        headings=document.headings,
        words=document.words,
        sections=document.sections,
        draft=answers.draft,
        has_own_summary=bool(document.front.summary),
    )


def _summary(lead: Template, holes: list[Hole]) -> str:
    parts = (
        part if isinstance(part, str) else html.escape(getattr(part, "label", "…"))
        for part in fill((lead,), holes)
    )
    return excerpt(
        plain_text(re.sub(r'(?:\s|&nbsp;)*<span class="citation">.*?</span>', "", "".join(parts)))
    )
