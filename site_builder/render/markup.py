"""Finds and rewrites the attributes of finished HTML, leaving all else to the byte."""

import posixpath
import re
from collections.abc import Callable
from urllib.parse import unquote, urlsplit

from site_builder.markdown.css import rewrite_urls
from site_builder.markdown.html_pieces import pieces_of

TagAttributes = dict[str, str | None]

_NAMES_A_FILE = re.compile(r"""url\(["']?+(?!#|data:)|@import|image-set\(""", re.IGNORECASE)
_URL_ATTRIBUTES = ("href", "xlink:href", "src", "poster", "data")


def rewrite_tags(html: str, change: Callable[[str, TagAttributes], TagAttributes]) -> str:
    """`change` gets each tag's name and attributes, and returns those that it should have."""
    pieces = pieces_of(html)
    for piece in pieces:
        if piece.kind == "start":
            piece.set_attributes(change(piece.name, dict(piece.attributes)))
    return "".join(piece.source for piece in pieces)


def with_style_urls(html: str, change: Callable[[str], str]) -> str:
    """Changes the URLs in each `<style>` and `style` attribute that names a file."""

    def changed(css: str) -> str:
        return (
            rewrite_urls(css, lambda each: change(each.url)) if _NAMES_A_FILE.search(css) else css
        )

    if not _NAMES_A_FILE.search(html):
        return html
    pieces = pieces_of(html)
    for piece in pieces:
        if piece.kind == "code" and piece.name == "style":
            piece.source = changed(piece.source)
        elif style := piece.attributes.get("style"):
            piece.set_attributes(piece.attributes | {"style": changed(style)})
    return "".join(piece.source for piece in pieces)


def with_style_ids(html: str, prefix: str) -> str:
    """A picture's own styles name the ids that we gave it, and must follow when those change."""
    if "<style" not in html:
        return html
    pieces = pieces_of(html)
    for piece in pieces:
        if piece.kind == "code" and piece.name == "style":
            piece.source = piece.source.replace("#o-", f"#{prefix}o-")
    return "".join(piece.source for piece in pieces)


def with_urls(attributes: TagAttributes, change: Callable[[str], str]) -> TagAttributes:
    changed = {name: change(url) for name in _URL_ATTRIBUTES if (url := attributes.get(name))}
    if candidates := attributes.get("srcset"):
        changed["srcset"] = re.sub(r"(^|, )(\S*[^\s,])", lambda m: m[1] + change(m[2]), candidates)
    return attributes | changed


def local_path(url: str) -> str | None:
    """The decoded path of a URL that names no scheme or host."""
    try:
        parts = urlsplit(url)
    except ValueError:  # Only a host can be malformed, as in http://[your-server]/.
        return None
    return None if parts.scheme or parts.netloc else unquote(parts.path)


def address_of(url: str, page: str) -> str | None:
    """The address in the site that `url` names from `page`, or None if it leads outside."""
    path = local_path(url)
    if path is None:
        return None
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page
