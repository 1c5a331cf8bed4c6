"""Pages that send an address which readers may have shared on to the one that replaced it."""

from html import escape
from urllib.parse import quote

from site_builder.content.names import without_number
from site_builder.markdown.paths import composed
from site_builder.model import Site
from site_builder.render.assets import SiteFiles

_PAGE = """<!doctype html>
<html lang="{language}"><meta charset="utf-8"><meta name="robots" content="noindex">
<title>{title}</title>
<script>location.replace("{url}" + location.search + location.hash)</script>
<noscript><meta http-equiv="refresh" content="0; url={url}"></noscript>
<a href="{url}">{title}</a></html>
"""


def redirects(site: Site) -> SiteFiles:
    """Orrery 0.1 took the year of 2024-03-01-tides.md for a chapter's number, and left it out."""
    pages = [(essay, page) for essay in site.essays for page in essay.pages[1:]]
    taken = {*site.files, *(page.address for essay in site.essays for page in essay.pages)}
    taken = {address.casefold() for address in taken}
    files = {}
    for essay, page in pages:
        folder, _, name = page.address.rpartition("/")
        stem = composed(page.source.stem)
        former = f"{folder}/{without_number(stem)}.html"
        if former.casefold() not in taken:
            taken.add(former.casefold())
            parts = {"url": quote(name), "title": escape(page.title), "language": essay.language}
            files[former] = _PAGE.format_map(parts).encode
    return files
