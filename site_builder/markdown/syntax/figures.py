"""{figure} and {steps}: Python figures and numbered images."""

import re
from typing import Any, cast, get_args

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from site_builder.markdown.document import Target, Template
from site_builder.markdown.holes import inlined
from site_builder.markdown.mistakes import Mistake, one_of, yes_or_no
from site_builder.markdown.plain_text import plain_text
from site_builder.markdown.syntax.attributes import split_attributes
from site_builder.markdown.syntax.core import (
    Context,
    Directive,
    DirectiveKind,
    Syntax,
    context_of,
    directive_in,
    line_of,
    lines_until_blank,
    paragraph,
)
from site_builder.markdown.syntax.links import image_tag
from site_builder.markdown.syntax.live import parse_assignments
from site_builder.model import Assignment, Figure, SetButton, Step, Steps, Width

_OPTIONS = ("name", "width", "alt", "source", "numbered", "as", "set")
_IMAGE = re.compile(r"""!\[((?:(?!!\[).)*)\]\((<[^<>]+>|[^\s()]+)(?:\s+"[^"]*")?\)""", re.DOTALL)
_IMAGE_ATTRIBUTES = ("width", "alt", "fig-alt", "fig-align", "align")
_COLUMNS = {
    "column-body": "text",
    "column-body-outset": "wide",
    "column-page": "page",
    "column-screen": "full",
}
_NEXT = re.compile(r"([^<]+?)\s*(?:<(.+)>)?")
_NO_ROOM_FOR_A_FIGURE = ("figure", "steps", "aside", "margin", "footnote", "glossary", "table")


def install(syntax: Syntax) -> None:
    syntax.md.block.ruler.before("table", "image_figure", _image_rule)
    syntax.directives.update(
        figure=DirectiveKind(_figure, _OPTIONS, ignored=("align",)),
        steps=DirectiveKind(_steps, (*_OPTIONS, "by", "caption", "buttons")),
        image=DirectiveKind(_bare_image, ("width", "alt"), ignored=("align",)),
        step=DirectiveKind(_misplaced, ("next",)),
        beside=DirectiveKind(_misplaced),
    )


def _image_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Quarto's figure: a paragraph of `![Caption](file){#label width=50%}`."""
    if not state.src.startswith("![", state.bMarks[start] + state.tShift[start]):
        return False
    lines = lines_until_blank(state, start, end)
    text, given = split_attributes(whole := "\n".join(lines))
    image = _IMAGE.fullmatch(text)
    if not image or text == whole or state.is_code_block(start):
        return False
    options = {"name": given.id} if given.id else {"numbered": "no"}
    try:
        for name in given.classes:
            options["width"] = _COLUMNS[one_of(name, _COLUMNS, "image class")]
        for key, value in given.values.items():
            options[one_of(key, _IMAGE_ATTRIBUTES, "image attribute").removeprefix("fig-")] = value
    except Mistake as mistake:
        context_of(state).report(start + 1, str(mistake))
    caption = paragraph(image[1], start + 1) if image[1] else []
    state.line = start + len(lines)
    token = state.push("directive", "", 0)
    token.map = [start, state.line]
    name = "figure" if caption or given.id else "image"
    token.meta["directive"] = Directive(start + 1, name, image[2], options, caption, "", start + 1)
    return True


def width_of(directive: Directive) -> Width:
    return cast(Width, one_of(directive.options.get("width", "text"), get_args(Width), "width"))


def caption_of(context: Context, tokens: list[Token]) -> Template:
    """The first paragraph has no <p>, so that it runs on after the number."""
    if tokens and tokens[0].type == "paragraph_open":
        tokens = [tokens[1], *tokens[3:]]
    return context.render(tokens)


def caption_html(word: str, number: Template, caption: Template) -> Template:
    lead = number and f'<span class="figure-number">{word} {number}</span> '
    return f"<figcaption>{lead}{caption}</figcaption>"


def _number(context: Context, directive: Directive) -> Template:
    is_numbered = yes_or_no(directive.options.get("numbered", "yes"), ":numbered:")
    return context.next_number("figure") if is_numbered else ""


def _misplaced(context: Context, directive: Directive) -> str:
    parent = "steps" if directive.name == "step" else "figure"
    raise Mistake(f"{{{directive.name}}} belongs directly inside ::::{{{parent}}}")


def _figure(context: Context, directive: Directive) -> str:
    besides = [d for token in directive.children if (d := directive_in(token, "beside"))]
    rest = [token for token in directive.children if not directive_in(token, "beside")]
    caption = caption_of(context, rest)
    beside = "".join(context.render(_body(part)) for part in besides)
    if re.search(r"[./]", directive.argument) and not directive.argument.endswith(".py"):
        return _image_figure(context, directive, caption, beside)
    return context.hole(_python_figure(context, directive, caption, beside))


def _body(directive: Directive) -> list[Token]:
    if directive.argument:
        raise Mistake(f"the text of {{{directive.name}}} starts on the next line", directive.line)
    return directive.children


def _python_figure(context: Context, directive: Directive, caption: str, beside: str) -> Figure:
    definition, options = directive.argument, directive.options
    if not definition.isidentifier():
        raise Mistake(
            f"{{{directive.name}}} needs the name of a Python figure, like "
            f":::{{{directive.name}}} ripple" + (f", not '{definition}'" if definition else "")
        )
    name = options.get("as", definition)
    if not name.isidentifier():
        raise Mistake(f"'{name}' cannot name a copy; after :as: use letters, digits and _")
    if name in context.figures:
        line = context.source_line(context.figures[name].line)
        raise Mistake(
            f"the figure '{name}' is already on this page, at line {line}; "
            "to show a copy, give it a name of its own with :as: NAME"
        )
    label = context.claim_label(options["name"]) if "name" in options else ""
    anchor = label or context.fresh_id(f"figure-{name}")
    number = _number(context, directive)
    preview = f"<figure>{caption_html('Figure', number, caption)}</figure>" if caption else ""
    target = Target(directive.line, anchor, "figure", number, preview=preview)
    context.figures[name] = target
    if label:
        context.labels[label] = target
    if outer := next((n for n in context.inside[:-1] if n in _NO_ROOM_FOR_A_FIGURE), None):
        raise Mistake(f"a Python figure cannot stand inside {{{outer}}}; move it out")
    return Figure(
        line=directive.line,
        name=name,
        copy_of=definition if name != definition else "",
        assignments=_opening(options.get("set", ""), name),
        id=anchor,
        number=number,
        width=width_of(directive),
        caption=(caption,),
        beside=(beside,),
        show_source=yes_or_no(options.get("source", "yes"), ":source:"),
        alt=options.get("alt", ""),
    )


def _opening(text: str, figure: str) -> tuple[Assignment, ...]:
    assignments = parse_assignments(text, figure)
    if other := next((each.figure for each in assignments if each.figure != figure), None):
        raise Mistake(f":set: is for the controls of {figure}, not of {other}; write control=value")
    return assignments


def _image(context: Context, directive: Directive, alt: str) -> tuple[Template, Width]:
    """The <img>, and the column it stands in. An image may also be so many px or % wide."""
    size = re.fullmatch(r"(\d{1,5})\s*(px|%)?", directive.options.get("width", ""))
    style = f' style="width:{size[1]}{size[2] or "px"}"' if size else ""
    alt = directive.options.get("alt", alt)
    path = directive.argument.strip("<>")
    if not path:
        raise Mistake("{image} needs a file, like :::{image} tide.png")
    image = image_tag(context, path, alt, directive.line, style)
    return image, "text" if size else width_of(directive)


def _image_figure(context: Context, directive: Directive, caption: str, beside: str) -> str:
    if unused := sorted({"as", "set"} & directive.options.keys()):
        raise Mistake(f":{unused[0]}: is for a Python figure, not an image; remove it")
    number = _number(context, directive)
    image, width = _image(context, directive, plain_text(inlined(caption, context.holes)))
    figcaption = caption_html("Figure", number, caption)
    if label := directive.options.get("name"):
        anchor = context.claim_label(label)
        preview = f"<figure>{image}{figcaption}</figure>"
        context.labels[anchor] = Target(directive.line, anchor, "figure", number, preview=preview)
    else:
        anchor = context.fresh_id(f"image-{context.counts['figure']}")
    if beside:
        image = f'<div class="image-beside">{image}<div>{beside}</div></div>'
    return f'<figure class="image width-{width}" id="{anchor}">{image}{figcaption}</figure>\n'


def _bare_image(context: Context, directive: Directive) -> str:
    if directive.children:
        raise Mistake("{image} has no caption; use {figure} for one")
    image, width = _image(context, directive, "")
    return f'<div class="image width-{width}">{image}</div>\n'


def _step(context: Context, step: Directive, figure: str, body: Template) -> Step:
    onward = _NEXT.fullmatch(step.options.get("next", "Next"))
    if not onward:
        raise Mistake("write :next: Its label, or :next: Its label <control=value>")
    if onward[2]:
        # Next presses this button, which is checked and run like any other {set}.
        button = context.hole(SetButton(step.line, "", parse_assignments(onward[2], figure)))
        body += f'<span class="step-onward" hidden>{button}</span>'
    return Step(step.line, parse_assignments(step.argument, figure), (body,), onward[1])


def _steps(context: Context, directive: Directive) -> str:
    children = directive.children
    first = next((i for i, token in enumerate(children) if directive_in(token, "step")), None)
    caption = context.inline(directive.options.get("caption", ""), directive.line)
    caption += caption_of(context, children[:first])
    buttons = context.inline(directive.options.get("buttons", ""), directive.line)
    figure = _python_figure(context, directive, caption, buttons)
    if first is None:
        raise Mistake("{steps} holds no step; add :::{step} blocks inside it")
    steps = []
    for token in children[first:]:
        if step := directive_in(token, "step"):
            body = context.render(step.children)
            try:
                steps.append(_step(context, step, figure.name, body))
            except Mistake as mistake:
                context.report(step.line, str(mistake))
                steps.append(Step(step.line, (), (body,)))
        elif token.level == children[first].level and token.map:
            context.report(line_of(token), "this is outside any step; move it into a {step}")
    by: Any = one_of(directive.options.get("by", "buttons"), ("buttons", "scroll"), ":by: value")
    return context.hole(Steps(figure, by, tuple(steps)))
