"""Short cuts through ordinary prose, where markdown-it would try every rule at every line.

They change only the speed, never the result.
"""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from site_builder.markdown.syntax.core import Syntax

# A line that opens like this can start no block, and can end no paragraph.
_PROSE_LINE = re.compile(r"""[^\W\d_]|["“{]|\*\*?[^\s*]|\$[^$]|`[^`]|\[[^\]\\]*\]\(""")
_DEFINITION_MARKS = (":", "~")
# A line end needs a rule only to trim the space around it.
_INLINE_SYNTAX = re.compile(r"[\\`*_~\[\]!<&${@^\n](?:(?<![^ ]\n)|[ \t])")
_RULES_BY_CHARACTER = {
    "\n": ("newline",),
    "\\": ("latex_command", "bracketed_maths", "escape"),
    "`": ("backticks",),
    "*": ("emphasis",),
    "_": ("emphasis",),
    "~": ("strikethrough",),
    "[": ("note_mark", "link", "bracketed_mention"),
    "!": ("image",),
    "<": ("label_link", "distill_element", "autolink", "html_inline"),
    "&": ("entity",),
    "$": ("maths",),
    "{": ("role", "stray_braces"),
    "@": ("mention",),
    "^": ("inline_note",),
}


def install(syntax: Syntax) -> None:
    """Comes after every other module, whose inline rules it gathers into one."""
    syntax.md.block.ruler.after("nesting_limit", "plain_paragraph", _plain_paragraph)
    inline = syntax.md.inline
    inline.terminator_re = _INLINE_SYNTAX
    rules = dict(zip(inline.ruler.get_active_rules(), inline.ruler.getRules(""), strict=True))
    table = {sign: [rules[name] for name in names] for sign, names in _RULES_BY_CHARACTER.items()}
    text = [rules["text"]]

    def by_character(state: StateInline, silent: bool) -> bool:
        for rule in table.get(state.src[state.pos], text):  # noqa: SIM110 - any() is slower
            if rule(state, silent):
                return True
        return False

    inline.ruler.push("by_character", by_character)
    inline.ruler.enableOnly("by_character")


def _plain_paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if state.level:
        return False
    source, starts, ends = state.src, state.bMarks, state.eMarks
    line = start
    while line < end and starts[line] < ends[line]:
        if not _PROSE_LINE.match(source, starts[line]):
            return False
        line += 1
    if line + 1 < end and source.startswith(
        _DEFINITION_MARKS, starts[line + 1] + state.tShift[line + 1]
    ):
        return False
    state.line = line
    state.push("paragraph_open", "p", 1).map = [start, line]
    token = state.push("inline", "", 0)
    token.content, token.map = source[starts[start] : ends[line - 1]].rstrip(" \t"), [start, line]
    state.push("paragraph_close", "p", -1)
    return True
