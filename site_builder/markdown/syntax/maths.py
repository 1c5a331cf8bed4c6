"""`$inline$` and `$$display$$` maths, amsmath environments, and the {math} directive."""

import html
import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from site_builder.markdown.document import Target
from site_builder.markdown.maths.mathml import INLINE_MATHS, to_mathml
from site_builder.markdown.maths.wrapping import wrappable
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.syntax.core import (
    INTERRUPTS,
    Context,
    Directive,
    DirectiveKind,
    Syntax,
    context_of,
    line_of,
    line_text,
    located,
)
from site_builder.markdown.syntax.live import live_value

_DISPLAY = re.compile(r"\$\$((?:[^$\\`]|\\.)+)\$\$", re.DOTALL)
_GITHUB_INLINE = re.compile(r"\$`([^`]+)`\$")
_BRACKETED = re.compile(r"(?<![\w\\])\\(?:\(((?:[^\\`]|\\[^()])+)\\\)|\[((?:[^\\`]|\\[^][])+)\\\])")
_WORD = re.compile(r"(?<![A-Za-z])(?!sin|cos|tan|log|exp|max|min)[A-Za-z]{3}|[^\0-\x7f]")
_LABEL_AFTER = re.compile(r"\(([^\s()]+)\)|\{#([^\s{}]+)\}")
_ENVIRONMENT = re.compile(r"\\(begin|end)\{(equation|align|alignat|gather|multline)(\*?)\}")
_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
_TAG = re.compile(r"\\tag\*?\s*\{([^{}]*)\}")
_UNNUMBERED = re.compile(r"\\(?:nonumber|notag)\b")
# math-core would number these from (1) in every formula; the essay numbers the whole block.
_INNER_FORM = {"align": "aligned", "gather": "gathered", "multline": "gathered"}


def install(syntax: Syntax) -> None:
    syntax.md.inline.ruler.before("escape", "maths", located(_inline_rule))
    syntax.md.inline.ruler.before("escape", "bracketed_maths", located(_bracketed_rule))
    syntax.md.block.ruler.before("table", "maths", _block_rule, INTERRUPTS)
    syntax.renderers["maths"] = lambda context, t: _inline(context, t.content, line_of(t))
    syntax.renderers["display_maths"] = _render_display
    syntax.roles["math"] = _inline
    syntax.directives["math"] = DirectiveKind(_directive, ("name",), literal=True)


def _inline_rule(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "$":
        return False
    for pattern in (_DISPLAY, _GITHUB_INLINE, INLINE_MATHS):
        if match := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                kind = "display_maths" if pattern is _DISPLAY else "maths"
                state.push(kind, "span", 0).content = match[1]
            state.pos = match.end()
            return True
    return False


def _is_maths(text: str, *, page_has_more: bool = False) -> bool:
    r"""Tells LaTeX's `\(a_1\)` from Markdown's escaped brackets, `\(see above\)` and `\[1\]`."""
    if re.search(r"\\[a-z]{2}|[_^]\{", text):
        return True
    is_formula = re.search(r"\w\s*[=+<>]\s*[-\w]|[\w)][_^]\w", text)
    return not _WORD.search(text) and bool(is_formula or page_has_more)


def has_bracketed_maths(page: str) -> bool:
    return "\\(" in page and any(_is_maths(inline) for inline, _ in _BRACKETED.findall(page))


def _bracketed_rule(state: StateInline, silent: bool) -> bool:
    match = _BRACKETED.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    page_has_more = bool(match[1]) and context_of(state).has_bracketed_maths
    if not _is_maths(latex := match[1] or match[2], page_has_more=page_has_more):
        return False
    if not silent:
        token = state.push("maths" if match[1] else "display_maths", "span", 0)
        token.content, token.meta["typed"] = latex, match[0]
    state.pos = match.end()
    return True


def _block_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text = line_text(state, start)
    if not text.startswith(("$$", "\\begin")) or state.is_code_block(start):
        return False
    environment = _ENVIRONMENT.match(text)
    if not environment and (text[0] != "$" or text.startswith("$$$")):
        return False
    if silent and state.src.count("$$", state.bMarks[state.line], state.bMarks[start]) % 2:
        return False  # this line belongs to maths that opened in the middle of a paragraph
    closer = environment[0].replace("begin", "end") if environment else "$$"
    lines = [text if environment else text[2:]]
    while closer not in lines[-1]:
        line = start + len(lines)
        if line >= end or state.isEmpty(line):
            if not silent:
                message = f"this maths is not closed; end it with {closer} before any blank line"
                context_of(state).report(start + 1, message)
                state.line = line
            return True
        lines.append(line_text(state, line))
    latex, _, after = "\n".join(lines).partition(closer)
    label = _LABEL_AFTER.fullmatch(after := after.strip())
    if after and not label and len(lines) == 1 and not environment:
        return False  # part of a sentence
    if silent:
        return True
    state.line = start + len(lines)
    token = state.push("display_maths", "div", 0)
    token.content, token.map = latex + closer if environment else latex, [start, state.line]
    if label:
        token.meta["label"] = label[1] or label[2]
    elif after:
        state.push("paragraph_open", "p", 1)
        rest = state.push("inline", "", 0)
        rest.content, rest.map = after, [state.line - 1, state.line]
        state.push("paragraph_close", "p", -1)
    return True


def _convert(context: Context, latex: str, line: int, display: bool) -> str:
    def value(content: str, bracket: bool, row: int) -> str:
        return live_value(context, content, line + row, True, bracket)

    try:
        markup = to_mathml(latex, context.macros, display=display, live_value=value)
    except Mistake as mistake:
        raise Mistake(str(mistake), line + (mistake.line or 0)) from None
    return wrappable(markup, display=display)


def _inline(context: Context, latex: str, line: int) -> str:
    return _convert(context, latex, line, display=False)


def _render_display(context: Context, token: Token) -> str:
    return display(context, token.content, line_of(token), token.meta.get("label", ""), token.tag)


def _directive(context: Context, directive: Directive) -> str:
    latex = f"{directive.argument} {directive.text}"
    return display(context, latex, directive.text_line, directive.options.get("name", ""))


def _unnumbered(environment: re.Match[str]) -> str:
    edge, name, _ = environment.groups()
    return "" if name == "equation" else rf"\{edge}{{{_INNER_FORM.get(name, name + '*')}}}"


def display(context: Context, latex: str, line: int, label: str = "", tag: str = "div") -> str:
    """An equation in a box that scrolls. It has a number if it is labelled or LaTeX gives one."""
    labels = [name.strip() for name in (label, *_LABEL.findall(latex)) if name]
    own_numbers = _TAG.findall(latex)
    if len(labels) > 1 or len(own_numbers) > 1:
        context.report(line, "a block of maths has one label and one number; split it into blocks")
    environment = _ENVIRONMENT.search(latex)
    numbered = labels or (environment and not environment[3])
    for command in (_LABEL, _TAG, _UNNUMBERED):
        latex = command.sub("", latex)
    name = context.claim_label(labels[0]) if labels else ""
    if own_numbers:
        number = html.escape(own_numbers[0])
    else:
        number = context.next_number("equation") if numbered else ""
    try:
        markup = _convert(context, _ENVIRONMENT.sub(_unnumbered, latex), line, display=True)
    except Mistake as mistake:  # caught here so that references to the label are not errors too
        context.report(mistake.line or line, str(mistake))
        markup = ""
    inner = (
        f'<span class="equation-scroll" tabindex="0" role="group" aria-label="Equation">'
        f'<span class="equation-row">{markup}</span></span>'
    )
    if number:
        inner += f'<span class="equation-number">({number})</span>'
    if name:
        preview = f'<div class="equation">{inner}</div>'
        target = Target(line, name, "equation", number, preview=preview)
        # With any spare labels, so that references to them are not errors too.
        context.labels.update(dict.fromkeys((name, *labels[1:]), target))
    named = f' id="{name}"' if name else ""
    return f'<{tag} class="equation"{named}>{inner}</{tag}>' + "\n" * (tag == "div")
