"""Callouts, GitHub's alerts, collapsible sections and task lists."""

from markdown_it.token import Token

from site_builder.markdown.document import Target
from site_builder.markdown.mistakes import Mistake, one_of, yes_or_no
from site_builder.markdown.plain_text import title_markup
from site_builder.markdown.syntax.core import Context, Directive, DirectiveKind, Syntax

# Each of MyST's names, with the one of GitHub's five whose look it takes.
_LOOKS = {
    **{name: name for name in ("note", "tip", "important", "warning", "caution")},
    **{"admonition": "note", "seealso": "note", "hint": "tip", "attention": "important"},
    **{"danger": "caution", "error": "caution"},
}


def install(syntax: Syntax) -> None:
    for name in _LOOKS:
        syntax.directives[name] = DirectiveKind(_callout, ("name", "class", "open"))
    for name in ("dropdown", "details"):
        syntax.directives[name] = DirectiveKind(_dropdown, ("name", "open"))
    syntax.renderers.update(
        alert_open=lambda _, token: _opening(token.meta["kind"].lower()),
        alert_title_open=lambda *_: '<p class="callout-title">',
        list_item_open=_list_item,
    )


def _opening(look: str, named: str = "") -> str:
    return f'<div class="callout callout-{look}" role="note"{named}>\n'


def _named(context: Context, directive: Directive, title: str) -> str:
    if "name" not in directive.options:
        return ""
    label = context.claim_label(directive.options["name"])
    context.labels[label] = Target(directive.line, label, "place", title=title_markup(title))
    return f' id="{label}"'


def _collapsible(context: Context, directive: Directive, title: str, classes: str) -> str:
    is_open = yes_or_no(directive.options.get("open", "no") or "yes", ":open:")
    return (
        f'<details class="{classes}"{_named(context, directive, title)}{" open" * is_open}>'
        f"<summary>{title}</summary>\n{context.render(directive.children)}</details>\n"
    )


def _callout(context: Context, directive: Directive) -> str:
    classes = directive.options.get("class", "").split()
    looks = [one_of(name, [*_LOOKS, "dropdown"], "class") for name in classes if name != "dropdown"]
    look = _LOOKS[looks[0] if looks else directive.name]
    default = {"seealso": "See also", "admonition": "Note"}.get(directive.name)
    title = context.inline(directive.argument, directive.line) or default or directive.name.title()
    if "dropdown" in classes or "open" in directive.options:
        return _collapsible(context, directive, title, f"callout callout-{look}")
    return (
        f"{_opening(look, _named(context, directive, title))}"
        f'<p class="callout-title">{title}</p>\n{context.render(directive.children)}</div>\n'
    )


def _dropdown(context: Context, directive: Directive) -> str:
    if not directive.children:
        raise Mistake(f"{{{directive.name}}} is empty; put its text on the lines below the title")
    title = context.inline(directive.argument, directive.line) or "Details"
    return _collapsible(context, directive, title, "dropdown")


def _list_item(context: Context, token: Token) -> str:
    if "checked" not in token.meta:
        return "<li>"
    state = 'checked aria-label="Done"' if token.meta["checked"] else 'aria-label="To do"'
    return f'<li class="task"><input type="checkbox" disabled {state}> '
