"""Code blocks."""

import functools
import html
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pygments.lexer import Lexer

# The kinds of token that code.css colours; the first that matches wins.
_CLASSES = (
    ("Comment", "c"),
    ("Literal.String.Doc", "c"),
    ("Generic.Prompt", "c"),
    ("Keyword", "k"),
    ("Operator.Word", "k"),
    ("Name.Tag", "k"),
    ("Generic.Deleted", "k"),
    ("Literal.String", "s"),
    ("Generic.Inserted", "s"),
    ("Literal.Number", "m"),
    ("Name.Function", "nf"),
    ("Name.Class", "nf"),
    ("Generic.Heading", "nf"),
    ("Generic.Subheading", "nf"),
    ("Name.Attribute", "nb"),
    ("Name.Builtin", "nb"),
    ("Name.Decorator", "nd"),
)


def highlight(code: str, language: str) -> str:
    """A finished code block. Code in an unknown language is left plain."""
    code = code.removesuffix("\n")
    if lexer := _lexer(language.lower()):
        body = "".join(
            f'<span class="{name}">{html.escape(text, quote=False)}</span>'
            if (name := _css_class(kind))
            else html.escape(text, quote=False)
            for kind, text in lexer.get_tokens(code + "\n")
        ).replace("\n</span>", "</span>\n")
    else:
        body = html.escape(code, quote=False) + "\n"
    named = f' class="language-{html.escape(language)}"' if language else ""
    return f'<div class="code"><pre tabindex="0"><code{named}>{body}</code></pre></div>\n'


@functools.lru_cache(maxsize=256)
def _lexer(language: str) -> "Lexer | None":
    if not language:
        return None
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None


@functools.cache
def _css_class(kind: Any) -> str:
    return next((name for start, name in _CLASSES if f"{kind}.".startswith(f"Token.{start}.")), "")
