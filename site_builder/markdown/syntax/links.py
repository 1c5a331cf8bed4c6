"""Links and images, in Markdown and in raw HTML."""

import html
import re
from urllib.parse import quote, unquote

from markdown_it import rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from site_builder.markdown.document import ImageSize, Link, Template, WordedLink
from site_builder.markdown.holes import inlined
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.paths import MARKDOWN, composed, content_path
from site_builder.markdown.plain_text import plain_text
from site_builder.markdown.syntax.core import Context, Syntax, line_of
from site_builder.markdown.syntax.roles import split_title

# Labels such as eq:energy look like addresses.
_EXTERNAL = re.compile(r"(?!(?:file|eq|fig|sec|tab|tbl):)[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)
_REMOTE = re.compile(r"(?:https?:)?//", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"%s|\{number\}|\{name\}")
_CODE = re.compile("`[^`]*`")
_IN_PLACE_OF_DISTILL = {
    "d-cite": "{cite}`key`",
    "d-footnote": "^[its words]",
    "d-math": "$maths$, or $$ around a block",
    "d-code": "a code block between lines of ```",
    "d-figure": ":::{figure} NAME",
    "d-slider": "a control of a Python figure",
    "d-appendix": "a heading, ## Appendix {-}",
    **dict.fromkeys(("d-bibliography", "d-citation-list"), "bibliography: FILE in front matter"),
    **dict.fromkeys(("d-front-matter", "d-title", "d-abstract", "d-byline"), "front matter"),
}
_ON_ONE_MACHINE = re.compile(r"file:|[a-z]:[\\/]", re.IGNORECASE)
_VALUE = r""""[^"]*"|'[^']*'|[^\s"'=<>`]+"""
_ATTRIBUTE = re.compile(rf"""([^\s"'=<>/]+)(?:\s*=\s*({_VALUE}))?""")
# Comments are matched only to step over them.
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)"
    rf"""|<(?P<name>[a-z][\w-]*)(?P<attributes>(?:\s+[^\s"'=<>/]+(?:\s*=\s*(?:{_VALUE}))?)*)"""
    r"(?P<end>\s*/?>)",
    re.DOTALL | re.IGNORECASE,
)


def install(syntax: Syntax) -> None:
    syntax.inline_rule("link", "[", _link_rule)
    syntax.inline_rule("image", "!", rules_inline.image)
    syntax.inline_rule("html_inline", "<", rules_inline.html_inline)
    syntax.renderers["worded_link"] = _worded_link
    syntax.roles.update(doc=_doc, download=_download)
    syntax.renderers.update(link_open=_link, image=_image, html_inline=_raw, html_block=_raw)


def _link_rule(state: StateInline, silent: bool) -> bool:
    """Makes one token of a link that leaves some or all of its words to its target."""
    start = state.pos
    if state.src.startswith("[]", start) or _PLACEHOLDER.search(state.src, start, start + 200):
        end = state.md.helpers.parseLinkLabel(state, start, True)
        words = state.src[start + 1 : end]
        if end > 0 and not silent and (not words or _PLACEHOLDER.search(_CODE.sub("", words))):
            trial = StateInline(state.src, state.md, state.env, [])
            trial.pos, trial.posMax = start, state.posMax
            if not rules_inline.link(trial, False):
                return False
            token = state.push("worded_link", "", 0)
            token.attrs, token.content, state.pos = trial.tokens[0].attrs, words, trial.pos
            return True
    return rules_inline.link(state, silent)


def _parse(context: Context, url: str, line: int) -> Link | None:
    if _ON_ONE_MACHINE.match(unquote(url)):
        context.report(line, f"'{unquote(url)}' is on one computer only; write a relative path")
        return None
    if _EXTERNAL.match(url) or url in ("", "#"):
        return None
    rest, _, anchor = url.partition("#")
    path, mark, query = rest.partition("?")
    path = path and content_path(context.folder, unquote(path))
    return Link(line, unquote(url), path, mark + query, composed(unquote(anchor)))


def _url(context: Context, url: str, line: int) -> Template:
    link = _parse(context, url, line)
    return context.hole(link) if link else html.escape(url)


def _size(context: Context, url: str, line: int, width: int | None = None) -> Template:
    link = _parse(context, url, line)
    return context.hole(ImageSize(link.path, width)) if link else ""


def _title(token: Token) -> str:
    title = token.attrs.get("title")
    return f' title="{html.escape(str(title))}"' if title else ""


def _link(context: Context, token: Token) -> str:
    return f'<a href="{_url(context, str(token.attrs["href"]), line_of(token))}"{_title(token)}>'


def _worded_link(context: Context, token: Token) -> str:
    url, line = str(token.attrs["href"]), line_of(token)
    words = context.inline(token.content, line)
    if link := _parse(context, url, line):
        return context.hole(WordedLink(line, link, words))
    return f'<a href="{html.escape(url)}"{_title(token)}>{words or html.escape(url)}</a>'


def _doc(context: Context, content: str, line: int) -> str:
    words, path = split_title(content)
    url = quote(path if path.lower().endswith(MARKDOWN) else f"{path}.md")
    token = Token("worded_link", "", 0, {"href": url}, [line - 1, line], content=words)
    return _worded_link(context, token)


def _download(context: Context, content: str, line: int) -> str:
    words, path = split_title(content)
    words = context.inline(words, line) or html.escape(path.rpartition("/")[2])
    return f'<a href="{_url(context, path, line)}" download>{words}</a>'


def _image_url(context: Context, url: str, line: int) -> Template:
    if _REMOTE.match(url):
        message = "is on another site, and would be missing offline; copy it in beside this page"
        context.report(line, f"the image '{url}' {message}")
    return _url(context, url, line)


def image_tag(context: Context, url: str, alt: str, line: int, attributes: str = "") -> Template:
    return (
        f'<img src="{_image_url(context, url, line)}" alt="{html.escape(alt)}"'
        f'{_size(context, url, line)}{attributes} loading="lazy">'
    )


def _image(context: Context, token: Token) -> str:
    alt = plain_text(inlined(context.render(token.children or []), context.holes))
    return image_tag(context, str(token.attrs["src"]), alt, line_of(token), _title(token))


def _raw(context: Context, token: Token) -> str:
    source = token.content
    parts = []
    position, line = 0, line_of(token)
    while tag := _TAG.search(source, position):
        line += source.count("\n", position, tag.start())
        end = tag.end()
        name = (tag["name"] or "").lower()
        parts += [source[position : tag.start()], _raw_tag(context, tag, line) if name else ""]
        if name in ("script", "style", "textarea"):
            closing = re.compile(f"</{name}|\\Z", re.IGNORECASE).search(source, end)
            end = closing.start() if closing else end
            parts.append(source[tag.end() : end])
        elif not name and not tag[0].endswith("-->"):
            context.report(line, "this comment is never closed; end it with -->")
        line += source.count("\n", tag.start(), end)
        position = end
    return "".join(parts) + source[position:]


def _raw_tag(context: Context, tag: re.Match[str], line: int) -> Template:
    element = tag["name"].lower()
    given: dict[str, str] = {}
    if element.startswith(("d-", "dt-")):
        instead = _IN_PLACE_OF_DISTILL.get(
            element.replace("dt-", "d-"), "plain Markdown, without the tag"
        )
        context.report(line, f"Distill's <{element}> does nothing here; use {instead}")

    def rewrite(attribute: re.Match[str]) -> str:
        name, written = attribute[1].lower(), attribute[2] or ""
        value = html.unescape(written[1:-1] if written[:1] in "\"'" else written).strip()
        given[name] = value
        if name == "poster" or (element, name) in (("img", "src"), ("image", "href")):
            return f'{attribute[1]}="{_image_url(context, value, line)}"'
        if name in ("href", "xlink:href", "src") or (element, name) == ("object", "data"):
            return f'{attribute[1]}="{_url(context, value, line)}"'
        if name == "srcset":
            candidates = re.findall(r"(\S*[^\s,])(\s+[\d.]+[wx])?(?:\s*,\s*|\s*$)", value)
            urls = (_image_url(context, url, line) + density for url, density in candidates)
            return f'srcset="{", ".join(urls)}"'
        return attribute[0]

    attributes = _ATTRIBUTE.sub(rewrite, tag["attributes"])
    for anchor in {given.get("id"), given.get("name") if element == "a" else None}:
        try:
            if anchor:
                context.claim_id(anchor)
        except Mistake as mistake:
            context.report(line, str(mistake))
    if element == "img" and given.get("src") and "height" not in given:
        width = given.get("width", "")
        if not width or re.fullmatch(r"[0-9]{1,5}", width):
            attributes += _size(context, given["src"], line, int(width) if width else None)
    return f"<{tag['name']}{attributes}{tag['end']}"
