"""The pages that a book's own files keep from its readers."""

import re

from site_builder.content.books.book import Book

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def is_withheld(book: Book, path: str, is_named: bool) -> bool:
    """`path` starts from the book's folder. Naming a page as a chapter outweighs a pattern."""
    if _matches(path, book.drafts):
        return True
    is_wanted = not book.rendered or _matches(path, book.rendered)
    return not is_named and (_matches(path, book.excluded) or not is_wanted)


def _matches(path: str, patterns: tuple[str, ...]) -> bool:
    """A pattern that names a folder stands for all within it."""
    for pattern in patterns:
        parts = re.split(r"(\*\*/?|[*?])", pattern.removeprefix("./").strip("/"))
        expression = "".join(_WILDCARDS.get(part) or re.escape(part) for part in parts)
        if re.fullmatch(f"{expression}(?:/.*)?", path):
            return True
    return False
