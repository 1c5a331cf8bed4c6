"""Finds and rewrites the attributes of finished HTML, leaving all else to the byte."""

import posixpath
import re
from collections.abc import Callable
from html import escape
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

TagAttributes = dict[str, str | None]

_URL_ATTRIBUTES = ("href", "xlink:href", "src", "poster", "data")


def rewrite_tags(html: str, change: Callable[[str, TagAttributes], TagAttributes]) -> str:
    """`change` gets each tag's name and attributes, and returns those that it should have."""
    line_starts = [0, *(found.end() for found in re.finditer("\n", html))]
    parts, done = [], 0

    class Parser(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            nonlocal done
            changed = change(tag, dict(attrs))
            if changed == dict(attrs):
                return
            line, column = self.getpos()
            start, source = line_starts[line - 1] + column, self.get_starttag_text() or ""
            written = (k if v is None else f'{k}="{escape(v)}"' for k, v in changed.items())
            end = "/>" if source.endswith("/>") else ">"
            parts.extend([html[done:start], f"<{' '.join([tag, *written])}{end}"])
            done = start + len(source)

    Parser().feed(html)
    return "".join(parts) + html[done:]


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


def addresses_in(html: str, page: str) -> set[str]:
    found: set[str] = set()

    def note(url: str) -> str:
        found.update(filter(None, [address_of(url, page)]))
        return url

    rewrite_tags(html, lambda _, attributes: with_urls(attributes, note))
    return found
