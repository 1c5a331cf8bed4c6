"""Curly quotes and dashes, in prose alone."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.rules_core import StateCore
from markdown_it.rules_core.smartquotes import process_inlines
from markdown_it.token import Token

# The commonest cases, which markdown-it would settle the same way but far more slowly.
_APOSTROPHE = re.compile(r"'(?<=[^\W_]')(?=[^\W_])")
_QUOTATION = re.compile(r'"(?<=\s")([^\W_][^"\']*[\w.,?!])"(?=\s|[.,;:])')
_ELISION = re.compile(r"'(?=\d\ds\b)|\A'(?=s\b)")
# An address is matched only to step over it, and --option keeps its hyphens.
_DASH = re.compile(r"(://\S+)|(?<!-)(?:---|(?<!\S)--(?!\S)|(?<![\s(])--(?=\S|\Z))(?![-]|&gt;)")
_NOT_PUNCTUATION = re.compile(
    r"""((?:(?<![^\s(\[{/|=“‘])|(?<=(?<![\w.,?!])["']))--[^\W\d]"""
    r"""|(?<=\d)' ?\d{1,2}(?:\.\d+|[¼½¾])?(?:"|''|(?!\w)))"""
)
_VERBATIM_TAG = re.compile(r"<(/?)(?:code|kbd|samp|tt|pre|math|textarea)\b", re.I)
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def keep_verbatim(tokens: list[Token]) -> None:
    """Marks the text of raw `<code>` and the like, and of `<https://...>`, as not prose."""
    for token in _verbatim(tokens):
        if token.type in ("text", "text_special") or "typed" in token.meta:
            token.type, token.content = "text_special", token.meta.get("typed", token.content)
            token.info = ""


def _verbatim(tokens: list[Token]) -> Iterator[Token]:
    depth = 0
    for token in tokens:
        if token.markup == "autolink":
            depth += token.nesting
        elif token.type == "html_inline" and (tag := _VERBATIM_TAG.match(token.content)):
            depth = max(0, depth + (-1 if tag[1] else 1))
        elif depth:
            yield token


def with_options_and_measures_kept(tokens: list[Token]) -> list[Token]:
    """Sets apart the hyphens of `--force` and the marks of `5'10"`, which are not punctuation."""
    kept: list[Token] = []
    for token in tokens:
        if token.type != "text":
            kept.append(token)
            continue
        # After the end of emphasis, code or maths, two hyphens are a dash.
        follows_words = bool(kept) and not _opens(kept[-1])
        parts = _NOT_PUNCTUATION.split("x" * follows_words + token.content)
        parts[0] = parts[0][follows_words:]
        kept += (
            token.copy(type="text_special" if index % 2 else "text", content=part)
            for index, part in enumerate(parts)
            if part
        )
    return kept


def _opens(token: Token) -> bool:
    is_start_tag = token.type == "html_inline" and not token.content.startswith("</")
    return token.nesting > 0 or is_start_tag or token.type.endswith("break")


def curl_quotes(tokens: list[Token], md: MarkdownIt) -> None:
    remaining = []
    for token in tokens:
        if token.type == "text":
            text = token.content
            if "'" in text:
                text = _APOSTROPHE.sub("’", text)
            if '"' in text:
                text = _QUOTATION.sub(_curled, text)
            token.content = text
            if "'" in text or '"' in text:
                remaining.append(token)
    if remaining:
        process_inlines(tokens, StateCore("", md, {}))
        for token in remaining:
            token.content = _ELISION.sub("’", token.content)


def _curled(quotation: re.Match[str]) -> str:
    return f"“{quotation[1]}”"


def prose_html(text: str) -> str:
    """Dashes made here are entities, so that `as_typed` can tell them from the author's own."""
    markup = escapeHtml(text)
    return _DASH.sub(_dash, markup) if "--" in markup else markup


def _dash(match: re.Match[str]) -> str:
    return match[1] or ("&mdash;" if match[0] == "---" else "&ndash;")


def as_typed(markup: str) -> str:
    """For ids and look-ups, which must not depend on typography."""
    return markup.replace("&mdash;", "---").replace("&ndash;", "--").translate(_STRAIGHT)
