"""A formula that code has computed, and that so belongs to no page's numbering or macros."""

from site_builder.markdown.maths.mathml import expanded, to_mathml
from site_builder.markdown.maths.wrapping import wrappable
from site_builder.markdown.mistakes import Mistake
from site_builder.model import Macros


def formula_html(latex: str, macros: Macros) -> str:
    """As `engine.draw.Math` expects: markup, or else words that say what is wrong."""
    try:
        mathml = to_mathml(expanded(latex, macros, display=True), display=True)
    except Mistake as mistake:
        return str(mistake)
    return f'<div class="equation-row">{wrappable(mathml, display=True)}</div>'
