"""Plain text and ids from markup."""

import html
import re
import unicodedata

from site_builder.markdown.document import HOLE

NOTE_MARK = re.compile(r'<sup class="note-mark">.*?</sup>|<span class="note-number">\d+</span>')
_UNSEEN = re.compile(r"(?is)<!--.*?(?:-->|\Z)|<(script|style|template)\b.*?(?:</\1>|\Z)")
_BREAK = re.compile(r"<(?:br|/?(?:p|div|li|td|th|dt|dd|figcaption|summary|mtd))\b[^<>]*>")
_TAG = re.compile(r"<[^<>]*>")
_SCRIPTED = re.compile(r"(<(msup|mfrac)><m[in]>[^<]*</m[in]>)")
_IDEOGRAPH = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")
_EXCERPT_CHARACTERS = 200


def plain_text(markup: str) -> str:
    text = markup
    if "<" in markup:
        text = _UNSEEN.sub("", NOTE_MARK.sub("", markup)).replace("&ApplyFunction;", " ")
        text = _SCRIPTED.sub(lambda m: m[1] + ("^" if m[2] == "msup" else "/"), text)
        text = _TAG.sub("", _BREAK.sub(" ", text))
    return " ".join(html.unescape(HOLE.sub("", text)).split())


def title_markup(markup: str) -> str:
    """Inline markup that can stand inside a link: no notes, links, images or holes."""
    return HOLE.sub("", re.sub(r"</?(?:a|img)\b[^>]*>", "", NOTE_MARK.sub("", markup))).strip()


def excerpt(text: str) -> str:
    """The start of `text`, ending with a sentence if one fits and else with a word."""
    if len(text) <= _EXCERPT_CHARACTERS:
        return text
    start = text[:_EXCERPT_CHARACTERS]
    if sentences := re.match(r".{60,}(?:[.!?](?= )|[。！？])", start):
        return sentences[0]
    return start.rsplit(" ", 1)[0].rstrip(",;:") + "…"


def count_words(text: str) -> int:
    """Scripts written without spaces count two characters as a word."""
    spaced = text.count(" ") + bool(text)
    return spaced + (0 if text.isascii() else len(_IDEOGRAPH.findall(text)) // 2)


def slug(text: str) -> str:
    """The id that GitHub gives a heading, so that one link works there and here."""
    kept = (
        "-" if character.isspace() else character
        for character in unicodedata.normalize("NFKC", text).lower()
        if character in "-_ " or unicodedata.category(character)[0] in "LMN"
        if not "\ufe00" <= character <= "\ufe0f"
    )
    return "".join(kept)


def title_from_name(name: str) -> str:
    words = re.sub(r"[-_\s]+", " ", name).strip() or name
    return words[:1].upper() + words[1:]
