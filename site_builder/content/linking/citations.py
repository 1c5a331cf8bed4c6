"""The marks of one page's citations, and its list of works."""

import html

from site_builder.content.linking.index import EssayIndex, Placed
from site_builder.content.linking.links import url_to
from site_builder.markdown.document import Citation, Template
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.plain_text import slug


class Citations:
    def __init__(self, essay: EssayIndex, here: Placed, previews: dict[str, str]) -> None:
        self._essay = essay
        self._here = here
        self._previews = previews

    def marks(self, query: Citation, *, linked: bool) -> Template:
        marks = []
        for written, (before, after) in dict.fromkeys(zip(query.keys, query.remarks, strict=True)):
            work, key = self._essay.work(written), written.lower()
            number = self._essay.citation_numbers[key]
            mark = self._link(key, work.html) if linked else str(number)
            marks.append(
                (number, (before and f"{before} ") + mark + (after and f", {after}"), work)
            )
        if query.names_authors:
            return ", ".join(
                f'{work.authors}&nbsp;<span class="citation">[{mark}]</span>'
                for _, mark, work in marks
            )
        if any(map(any, query.remarks)):
            joined = "; ".join(mark for _, mark, _ in marks)
        else:
            joined = ", ".join(mark for _, mark, _ in sorted(marks, key=lambda mark: mark[0]))
        return f'<span class="citation">[{joined}]</span>'

    def _link(self, key: str, work: str) -> str:
        page = self._essay.list_page or self._here
        self._previews[f"cite:{key}"] = f'<p class="work">{work}</p>'
        return (
            f'<a href="{url_to(self._here, page, self._work_id(page, key))}" role="doc-biblioref" '
            f'data-preview="cite:{html.escape(key)}">{self._essay.citation_numbers[key]}</a>'
        )

    def _work_id(self, page: Placed, key: str) -> str:
        # Keys that differ only in punctuation keep apart by their numbers.
        name = key if key == slug(key) else f"{slug(key)}.{self._essay.citation_numbers[key]}"
        return free_id(page, f"cite-{name}")

    def listed(self, keys: tuple[str, ...]) -> str:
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


def free_id(page: Placed, wanted: str) -> str:
    while wanted in page.document.anchors:
        wanted += "-list"
    return wanted
