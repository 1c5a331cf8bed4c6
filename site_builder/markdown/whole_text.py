"""A page's text as it is parsed: without what is hidden, and with what it includes."""

from site_builder.markdown.hidden import without_hidden
from site_builder.markdown.includes import Includes, ReadFile
from site_builder.markdown.syntax.core import Context
from site_builder.markdown.syntax.notebook_cells import is_plain_notebook
from site_builder.markdown.variables import Variables


def whole_text(context: Context, path: str, body: str, read: ReadFile) -> str:
    """Sets the context's `places` and `included`."""
    percent_hides = not is_plain_notebook(context, body)
    text, places = without_hidden(body, context.report, percent_hides=percent_hides)
    if "{include}" in text or "{{<" in text or "load: " in text:
        includes = Includes(path, context.book.root, read, context.report, body.split("\n"))
        text, places = includes.expand(text, places)
        context.included = tuple(includes.files)
    if "{{" in text:
        text, places = Variables(context.book.variables, context.report).fill(text, places)
    context.places = places
    return text
