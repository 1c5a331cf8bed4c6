"""What authors bring from Quarto, MyST, LaTeX and Distill, read as Orrery's own syntax."""

import html
import re
from collections.abc import Callable

from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from site_builder.markdown.document import Mention
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.paths import composed
from site_builder.markdown.syntax.attributes import ATTRIBUTES
from site_builder.markdown.syntax.core import (
    Context,
    InlineRule,
    Syntax,
    line_of,
)
from site_builder.markdown.syntax.crossrefs import citation_of

_KEY = r"(?<![\w@/.+=])@(\w++(?:[-:./+]\w++)*+)(?!@)"
_REMARK = r"[^\[\]@;*_`$<{\\]*"
_CITED = rf"({_REMARK}){_KEY}({_REMARK})"
_LATEX = r"\\(eqref|ref|autoref|[cC]ref|cite[pt]?)(?:\[([^][]*)\])?(?:\[([^][]*)\])?\{([^{}]+)\}"
_DISTILL = (
    r"""<d-cite\s+(?:bibtex-)?key=["']([^"']+)["']\s*(?:/>|>\s*</d-cite>)"""
    r"|<d-(footnote|math)(\s+block)?>((?:(?!<d-\2).)+?)</d-\2>"
)
_SHORTCODE = r"\{\{<\s*([\w-]+)[^{}]*>\}\}"
# BraceAttributes after a link, image or span, or with one of Quarto's labels; not f(x){x=1}.
_STRAY = _SHORTCODE + r"|(?:(?<=[\])])(?!\{\w=|\{-)|(?=\{#[a-z]+-))" + ATTRIBUTES


def install(syntax: Syntax) -> None:
    for name, start, pattern, read in (
        ("mention", "@", _KEY, _mention),
        ("bracketed_mention", "[", rf"\[{_CITED}(?:;{_CITED})*\]", _mention),
        ("label_link", "<", r"<(?:project:)?#([^\s<>]+)>", _label_link),
        ("latex_command", "\\", _LATEX, _latex_command),
        ("distill_element", "<", _DISTILL, _distill_element),
        ("stray_braces", "{", _STRAY, _stray_braces),
    ):
        before = {"<": "autolink", "\\": "escape"}.get(start, "")
        syntax.inline_rule(name, start, _rule(re.compile(pattern, re.DOTALL), read), before)
    syntax.renderers.update(mention=_render_mention, stray_braces=_refuse_braces)


def _rule(pattern: re.Pattern[str], read: Callable[[re.Match[str], Token], None]) -> InlineRule:
    def rule(state: StateInline, silent: bool) -> bool:
        # In silent mode a link is measuring its label, and would take a match for a nested link.
        match = None if silent else pattern.match(state.src, state.pos, state.posMax)
        if not match or (state.linkLevel and read is _mention):
            return False
        token = state.push("role", "", 0)
        token.meta["typed"] = match[0]
        read(match, token)
        state.pos = match.end()
        return True

    return rule


def _mention(match: re.Match[str], token: Token) -> None:
    token.type, token.content = "mention", match[0]


def _render_mention(context: Context, token: Token) -> str:
    works = {
        key: (before.strip().removesuffix("-").strip(), after.strip(", \n"))
        for before, key, after in re.findall(_CITED, composed(token.content))
    }
    citation = citation_of(line_of(token), works, names_authors=token.content[0] == "@")
    return context.hole(
        Mention(line_of(token), citation, html.escape(token.content), token.content[:2] == "[@")
    )


def _label_link(match: re.Match[str], token: Token) -> None:
    token.type, token.attrs["href"] = "worded_link", f"#{match[1]}"


def _latex_command(match: re.Match[str], token: Token) -> None:
    name, first, second, token.content = match.groups()
    if name.startswith("cite"):
        before, after = (first, second) if second is not None else ("", first or "")
        token.info = "cite:t" if name == "citet" else "cite"
        token.content = f"{{{before}}}{match[4].strip()}{{{after}}}".replace("~", "\xa0")
    elif name == "ref":
        token.info, token.content = "numref", f"%s <{match[4]}>"
    else:
        token.info = "eq" if name == "eqref" else "numref"


def _distill_element(match: re.Match[str], token: Token) -> None:
    keys, name, block, text = match.groups()
    if keys:
        token.info, token.content = "cite", keys
    elif name == "footnote":
        token.type, token.content = "inline_note", text.strip()
    else:
        token.type, token.tag = "display_maths" if block else "maths", "span"
        token.content = html.unescape(text)


def _stray_braces(match: re.Match[str], token: Token) -> None:
    token.type, token.content, token.info = "stray_braces", match[0], match[1] or ""


def _refuse_braces(context: Context, token: Token) -> str:
    if token.info == "include":
        raise Mistake(
            "there is no {{< include >}}; paste the text in, make it a chapter, "
            "or show code with :::{literalinclude} FILE"
        )
    if token.info:
        raise Mistake(f"there are no shortcodes; write {token.content} out in Markdown or HTML")
    raise Mistake(
        f"{token.content} works only after a heading, a $$ block, an image in a paragraph of its "
        r"own, or a ': caption' below a table; elsewhere use (label)= or HTML, or \{ for a brace"
    )
