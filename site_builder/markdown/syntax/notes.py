"""Footnotes and asides, each placed straight after the block that it annotates."""

import re
from collections.abc import Sequence

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

from site_builder.markdown.document import Template
from site_builder.markdown.mistakes import Mistake, suggest
from site_builder.markdown.paths import composed
from site_builder.markdown.syntax.core import (
    Context,
    Directive,
    DirectiveKind,
    Syntax,
    context_of,
    directive_in,
    fold,
    line_of,
    paragraph,
    top_level,
)

_MARK = re.compile(r"\[\^([^\s\[\]]+)\](?!\()")
# The blocks that leave the margin free.
_TEXT_BLOCKS = {
    *("paragraph_open", "bullet_list_open", "ordered_list_open", "blockquote_open", "dl_open"),
    *("alert_open", "display_maths", "fence", "code_block"),
}
_BLOCKS_BESIDE_A_NOTE = 6  # notes.css has this many grid rows


def install(syntax: Syntax) -> None:
    syntax.md.block.ruler.before(
        "reference", "footnote", _definition, {"alt": ["paragraph", "reference"]}
    )
    syntax.inline_rule("note_mark", "[", _mark_rule, before="link")
    syntax.inline_rule("inline_note", "^", _inline_rule)
    syntax.renderers.update(note_mark=_mark, inline_note=_inline_note, footnote=lambda *_: "")
    for name in ("aside", "margin"):
        syntax.directives[name] = DirectiveKind(_aside)


def _key(label: str) -> str:
    return composed(label).casefold()


def _definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first = len(state.tokens)
    if not footnote_def(state, start, end, silent):
        return False
    if not silent:
        context = context_of(state)
        label = state.tokens[first].meta["label"]
        token = fold(state, first, "footnote", start)
        token.content, token.children = label, (token.children or [])[1:-1]
        if context.note_definitions.setdefault(_key(label), token) is not token:
            context.report(start + 1, f"the footnote [^{label}] is defined twice; rename one")
    return True


def _mark_rule(state: StateInline, silent: bool) -> bool:
    # In silent mode a link is measuring its label, and would take a match for a nested link.
    match = None if silent else _MARK.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    state.push("note_mark", "", 0).content = match[1]
    state.pos = match.end()
    return True


def _inline_rule(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith("^[", state.pos):
        return False
    end = state.md.helpers.parseLinkLabel(state, state.pos + 1)
    text = state.src[state.pos + 2 : end]
    follows_words = re.fullmatch(r"\w\w|.[.,;!?]", state.src[max(0, state.pos - 2) : state.pos])
    if end < 0 or not text.strip() or not (follows_words or re.search(r"\s|\.$", text)):
        return False  # such as x^[2], or the pattern ^[a-z]
    state.push("inline_note", "", 0).content = text
    state.pos = end + 1
    return True


def _inline_note(context: Context, token: Token) -> str:
    key = f"inline {len(context.note_definitions)}"  # no author's label holds a space
    body = paragraph(token.content, line_of(token))
    context.note_definitions[key] = token.copy(children=body)
    return _mark(context, token.copy(content=key))


def _mark(context: Context, token: Token) -> str:
    key = _key(token.content)
    if key not in context.note_definitions:
        advice = f"add a line '[^{token.content}]: its text', or write \\[ for a plain bracket"
        hint = suggest(key, context.note_definitions, advice)
        raise Mistake(f"the footnote [^{token.content}] is not defined{hint}")
    if key not in context.note_ids:
        number = len(context.note_ids) + 1
        context.note_ids[key] = number, context.fresh_id(f"note-{number}")
        context.unplaced_notes.append(key)
    number, anchor = context.note_ids[key]
    return (
        f'<sup class="note-mark"><a href="#{anchor}" role="doc-noteref" '
        f'aria-label="Note {number}" data-preview>{number}</a></sup>'
    )


def _aside(context: Context, directive: Directive) -> str:
    title = context.inline(directive.argument, directive.line)
    title = title and f'<p class="aside-title">{title}</p>'
    return f'<div class="aside" role="note">{title}{context.render(directive.children)}</div>\n'


def _take_notes(context: Context, look: str = "note") -> Template:
    """The notes first marked since the last call, and those that they mark in turn."""
    notes = []
    while context.unplaced_notes:
        key = context.unplaced_notes.pop(0)
        number, anchor = context.note_ids[key]
        with context.within("footnote"):
            body = context.render(context.note_definitions[key].children or [])
        label = f'<span class="note-number">{number}</span>' if look == "note" else ""
        notes.append(f'<div class="{look}" id="{anchor}" role="note">{label}{body}</div>\n')
    return "".join(notes)


def render_with_notes(context: Context, tokens: Sequence[Token]) -> tuple[Template, Template]:
    """The page's body, and its first paragraph."""
    blocks: list[tuple[str, Template]] = []
    notes: list[Template] = []
    # The title shows no mark to open its note by, so that note is always in view.
    title_notes = _take_notes(context, "aside")
    for block in top_level(tokens):
        markup = context.render(block)
        if directive_in(block[0], "aside", "margin") and blocks:
            notes[-1] += markup + _take_notes(context)
        elif markup:
            blocks.append((block[0].type, markup))
            notes.append(_take_notes(context))
    for key, definition in context.note_definitions.items():
        if key not in context.note_ids:
            label = definition.content
            message = f"nothing refers to this footnote; write [^{label}] in the text or remove it"
            context.report(line_of(definition), message)
    lead = next((m for kind, m in blocks if kind == "paragraph_open" and "<img" not in m[:8]), "")
    if not blocks:
        return title_notes, lead
    notes[0] = title_notes + notes[0]
    return _arrange(blocks, notes), lead


def _arrange(blocks: list[tuple[str, Template]], notes: list[Template]) -> Template:
    """Groups an annotated block with the next few, so that a long note can run on beside them."""
    parts = []
    room = 0
    for (kind, markup), own_notes in zip(blocks, notes, strict=True):
        is_text = kind in _TEXT_BLOCKS or markup.startswith(
            ('<div class="callout', '<div class="t')
        )
        if room and (own_notes or not is_text or room == 1):
            parts.append("</div>\n")
            room = 0
        if own_notes and is_text:
            parts.append('<div class="annotated">')
            room = _BLOCKS_BESIDE_A_NOTE + 1
        parts.append(markup + (own_notes and f'<div class="notes">{own_notes}</div>\n'))
        room = max(0, room - 1)
    return "".join(parts) + "</div>\n" * (room > 0)
