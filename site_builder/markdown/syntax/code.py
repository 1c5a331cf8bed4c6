"""Code blocks: fenced, indented, {code-block} and {literalinclude}."""

import re

from markdown_it.token import Token

from site_builder.markdown.document import Listing, Template
from site_builder.markdown.highlighting import highlight
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.paths import content_path
from site_builder.markdown.syntax import maths
from site_builder.markdown.syntax.core import Context, Directive, DirectiveKind, Syntax, line_of

_SELECTORS = ("language", "lines", "pyobject", "start-after", "end-before")


def install(syntax: Syntax) -> None:
    syntax.renderers.update(fence=_fence, code_block=_fence)
    for name in ("code-block", "code"):
        syntax.directives[name] = DirectiveKind(_code_block, ("caption",), literal=True)
    syntax.directives["literalinclude"] = DirectiveKind(
        _include, (*_SELECTORS, "caption"), literal=True
    )


def _fence(context: Context, token: Token) -> str:
    language = re.split(r"[\s,{]", token.info.strip())[0]
    lines_taken = token.map[1] - token.map[0] if token.map else 0
    if token.type == "fence" and lines_taken < len(token.content.split("\n")) + 1:
        raise Mistake(f"this code block is never closed; end it with a line of {token.markup}")
    if language == "math":
        return maths.display(context, token.content, line_of(token) + 1)
    return highlight(token.content, language)


def _captioned(context: Context, directive: Directive, code: Template) -> Template:
    if caption := context.inline(directive.options.get("caption", ""), directive.line):
        return f'<figure class="listing">{code}<figcaption>{caption}</figcaption></figure>\n'
    return code


def _code_block(context: Context, directive: Directive) -> str:
    code = highlight(directive.text.strip("\n"), directive.argument)
    return _captioned(context, directive, code)


def _include(context: Context, directive: Directive) -> str:
    if not directive.argument or directive.text.strip():
        raise Mistake("{literalinclude} takes a file and no text, like :::{literalinclude} net.py")
    path = content_path(context.folder, directive.argument)
    options = tuple(item for item in directive.options.items() if item[0] in _SELECTORS)
    return _captioned(context, directive, context.hole(Listing(directive.line, path, options)))
