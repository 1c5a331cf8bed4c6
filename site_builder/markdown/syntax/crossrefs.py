"""Labels, and the roles that point at them or at a cited work."""

import functools
import re

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from site_builder.markdown.document import Citation, Reference, ReferenceList, Target
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.paths import composed
from site_builder.markdown.syntax.core import (
    INTERRUPTS,
    Context,
    Directive,
    DirectiveKind,
    Syntax,
    line_of,
    line_text,
)
from site_builder.markdown.syntax.mentions import remark
from site_builder.markdown.syntax.roles import split_title

_LABEL = re.compile(r"\(([^\s()]+)\)=\s*")
_WORK = re.compile(r"(?:\{([^{}]*)\})?@?([^\s,;@{}]+)(?:\{([^{}]*)\})?")


def install(syntax: Syntax) -> None:
    syntax.md.block.ruler.before("table", "label", _label_rule, INTERRUPTS)
    syntax.md.core.ruler.after(
        "fold_headings", "attach_labels", lambda state: _attach(syntax, state.tokens)
    )
    syntax.renderers["label"] = lambda context, t: place(context, t.content, line_of(t))
    for role in ("ref", "numref", "eq"):
        syntax.roles[role] = functools.partial(_reference, role)
    for role in ("cite", "cite:p", "cite:t"):
        syntax.roles[role] = functools.partial(_citation, role == "cite:t")
    syntax.directives["bibliography"] = DirectiveKind(_bibliography, ignored=("style",))


def _label_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    match = _LABEL.fullmatch(line_text(state, start))
    if not match or state.is_code_block(start):
        return False
    if not silent:
        state.line = start + 1
        token = state.push("label", "", 0)
        token.content, token.map = match[1], [start, state.line]
    return True


def _attach(syntax: Syntax, tokens: list[Token]) -> None:
    """Hands each `(label)=` to the next block, if that takes a name and has none."""
    kept: list[Token] = []
    for token in tokens:
        if token.children:
            _attach(syntax, token.children)
        if kept and kept[-1].type == "label" and _wants_label(syntax, token):
            token.meta["label"] = kept.pop().content
        kept.append(token)
    tokens[:] = kept


def _wants_label(syntax: Syntax, token: Token) -> bool:
    if directive := token.meta.get("directive"):
        options = syntax.directives[directive.name].options
        return "name" in options and "name" not in directive.options
    return token.type in ("heading", "display_maths", "table") and "label" not in token.meta


def place(context: Context, name: str, line: int, title: str = "") -> str:
    """An anchor for the block that follows it."""
    label = context.claim_label(name)
    context.labels[label] = Target(line, label, "place", title=title)
    return f'<div class="place" id="{label}"></div>\n'


def _reference(role: str, context: Context, content: str, line: int) -> str:
    text, label = split_title(content)
    return context.hole(Reference(line, role, composed(label), context.inline(text, line)))


def _citation(names_authors: bool, context: Context, content: str, line: int) -> str:
    works = _WORK.findall(composed(content))
    if not works:
        raise Mistake("write a citation like {cite}`key`, with a key from the .bib file")
    remarks = tuple((remark(context, a, line), remark(context, b, line)) for a, _, b in works)
    return context.hole(Citation(line, tuple(key for _, key, _ in works), names_authors, remarks))


def _bibliography(context: Context, directive: Directive) -> str:
    if directive.argument or directive.children:
        raise Mistake("{bibliography} stays empty; name the file in front matter, as bibliography:")
    return context.hole(ReferenceList(directive.line))
