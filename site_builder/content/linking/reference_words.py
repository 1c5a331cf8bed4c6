"""What a cross-reference says."""

import re

from site_builder.markdown import words as our_words
from site_builder.markdown.document import Reference, Target, Template
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.plain_text import plain_text
from site_builder.model import Chapter

_KIND = re.compile(r"(?:fig|tab|tbl|eq|sec|chap|§)", re.IGNORECASE)
_LEADS_IN = re.compile(r"(?:see|cf|compare|also|in|from|as|e\.g|i\.e)\W*", re.IGNORECASE)


def reference_words(query: Reference, target: Target, number: str, chapter: str) -> Template:
    """`chapter` is the title of the target's page, if that is another page."""
    if query.role == "eq" and target.kind != "equation":
        raise Mistake(f"'{query.label}' is not an equation; use {{ref}} for it")
    if query.html:
        if not number and re.search(r"%s|\{number\}", query.html):
            raise Mistake(f"'{query.label}' has no number; write {{ref}}`{query.label}`")
        words = query.html.replace("%s", number).replace("{number}", number)
        words = words.replace("{name}", target.title)
    elif not number or (target.kind == "section" and query.role != "numref"):
        words = target.title
    elif target.kind == "equation":
        words = f"Equation&nbsp;({number})" if query.role == "numref" else f"({number})"
    elif target.kind == "section" and chapter:  # each chapter counts its sections from 1
        words = f"Section&nbsp;{number} of “{chapter}”"
    else:
        words = f"{our_words.THEOREMS.get(target.kind, target.kind.title())}&nbsp;{number}"
    if not words:
        raise Mistake(
            f"'{query.label}' has no title or number; write {{ref}}`some text <{query.label}>`"
        )
    return words


def in_a_book(query: Reference, target: Target, chapter: Chapter, is_title: bool) -> Template:
    """A book's chapter has a number, and a section that has none is called by its title."""
    if target.kind != "section" or (target.number and not is_title):
        return ""
    number = chapter.number if is_title else ""
    if not query.html:
        return chapter.name.replace(" ", "&nbsp;") if number and query.role == "numref" else ""
    number = number or our_words.QUOTED_TITLE.format(title=target.title)
    return re.sub(r"%s|\{number\}", lambda _: number, query.html).replace("{name}", target.title)


def names_its_kind(before: Template) -> bool:
    """Whether the words before @label stand for "Figure", as Fig. does and see does not."""
    last = plain_text(before).rpartition(" ")[2]
    if not last or _LEADS_IN.fullmatch(last):
        return False
    return bool(_KIND.match(last)) or not last[0].islower()
