"""The text that search reads, in parts, so that an edit changes only one small file.

Pages name only the list of parts, whose address is fixed. So no page changes with another's text.
"""

import json
import zlib
from collections.abc import Callable
from functools import cache, partial

from site_builder.model import Essay, Page, Site
from site_builder.render.assets import FOLDER, SiteFiles, asset

PARTS_LIST = f"{FOLDER}/search-parts.json"  # page/not_found.js finds the site's root by it
PAGES_IN_A_PART = 8  # on average

Part = list[tuple[Essay | None, Page]]


def search_index(site: Site, *, preview: bool) -> SiteFiles:
    """Preview names the parts by number, so that none is made until someone searches."""
    files: dict[str, Callable[[], bytes]] = {}
    for number, part in enumerate(_parts(site)):
        if preview:
            files[f"{FOLDER}/search-index-{number}.js"] = cache(partial(_script, site, part))
        else:
            file = asset("search-index.js", _script(site, part))
            files[file.address] = file.read
    addresses = json.dumps(list(files)).encode()
    return {**files, PARTS_LIST: lambda: addresses}


def disk_twin(index: SiteFiles) -> SiteFiles:
    return {f"{PARTS_LIST}.disk.js": lambda: b"document.currentScript.parts=" + index[PARTS_LIST]()}


def _parts(site: Site) -> list[Part]:
    """A page's address alone says whether it starts a part, so adding one moves no other cut."""
    parts: list[Part] = [[(None, site.home)] if site.home else []]
    for essay in site.essays:
        for page in essay.pages:
            opens_folder = page is essay.pages[0] and not essay.is_loose
            if opens_folder or zlib.crc32(page.address.encode()) % PAGES_IN_A_PART == 0:
                parts.append([])
            parts[-1].append((essay, page))
    return [part for part in parts if part]


def _script(site: Site, part: Part) -> bytes:
    """A script, because a page opened from disk can load nothing else."""
    records = [
        [page.address, essay.pages[0].title if essay else site.title, page.title, sections]
        for essay, page in part
        for sections in [_sections(essay, page)]
    ]
    text = json.dumps(records, ensure_ascii=False, separators=(",", ":"))
    return f"document.currentScript.pages={text}".encode()


def _sections(essay: Essay | None, page: Page) -> list[tuple[str, str, str]]:
    """The first section starts with what stands under the title."""
    (anchor, heading, text), *rest = page.sections
    summary = page.summary if essay and page.has_own_summary else ""
    authors = essay.byline if essay and page is essay.pages[0] else ()
    byline = ", ".join(filter(None, (word for a in authors for word in (a.name, a.affiliation))))
    return [(anchor, heading, " · ".join(filter(None, [summary, byline, text]))), *rest]
