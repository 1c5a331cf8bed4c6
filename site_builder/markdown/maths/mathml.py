"""LaTeX to MathML Core, with Orrery's own commands."""

import functools
import html
import itertools
import re
from collections.abc import Callable, Mapping

from math_core import LatexError, LatexToMathML

from site_builder import limits
from site_builder.languages.words import spoken_language
from site_builder.markdown.maths.colours import for_both_themes
from site_builder.markdown.maths.comments import PER_CENT, without_comments
from site_builder.markdown.maths.delimiters import formula_at
from site_builder.markdown.maths.environments import with_baselines
from site_builder.markdown.maths.macros import RESERVED, Definitions, expand, maths_macros
from site_builder.markdown.maths.marks import MARK, Marks
from site_builder.markdown.maths.numbering import ROW_NUMBER
from site_builder.markdown.maths.rewriting import rewritten
from site_builder.markdown.maths.tokens import depth_step, tokenize
from site_builder.markdown.mistakes import Mistake
from site_builder.model import Macros

# Gives the markup for a command that the page answers, from its name, argument and line.
Answer = Callable[[str, str, int], str]
_ANSWERED = re.compile(rf"\\(p?val|eqref|ref|{ROW_NUMBER})\s*\{{([^{{}}]*)\}}")
_PAIRED_TAG = re.compile(r"<(/?)\w[^<>]*(?<!/)>")
# In 0,5 but not in 1,2,3 or a_{1,2}. LaTeX would set a space after it.
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(?<![_^]\{)(?<![_^])(\d+),(?=\d++(?![.,]\d))")
_ELEMENTS_FOR_A_GROUP = 4
_PRIME = re.compile("(<mo(?: [^>]*)?>[′″‴⁗]</mo>)(?=</msup>|</msubsup>)")


@functools.cache
def _converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def expanded(
    latex: str, macros: Macros, defined: Definitions | None = None, *, display: bool = False
) -> str:
    """`latex` without comments or macros. What it defines is added to `defined`.

    Here and in `to_mathml`, a `Mistake`'s line counts from 0 at the formula's first.
    """
    latex = without_comments(latex, display=display)
    _check_size(latex)
    if MARK.search(latex):
        raise Mistake("this formula holds a private-use character; remove it")
    if "\\\n" in latex:  # which is a space, as a backslash before a space is
        latex = re.sub(r"(\\\\)|\\\n", lambda found: found[1] or "\\ \n", latex)
    if "\\" in latex:
        latex = re.sub(r"(?<!\\)((?:\\\\)*+\\)\n", r"\1 \n", latex)  # It is a space, as in TeX.
        latex = expand(latex, maths_macros(macros), {} if defined is None else defined)
        _check_size(latex)
    return latex


def to_mathml(latex: str, *, display: bool = False, answer: Answer | None = None) -> str:
    """One <math> element, from LaTeX that is `expanded`."""
    marks = Marks()

    def mark(match: re.Match[str]) -> str:
        if not answer:
            raise Mistake(rf"\{match[1]} works only in the text of a page")
        argument = match[2].replace(r"\_", "_").replace(r"\%", "%")
        return marks.add(answer(match[1], argument, latex.count("\n", 0, match.start())))

    marked = _ANSWERED.sub(mark, latex)
    if "%" in marked and (percent := re.search(r"(?<!\\)%", marked)):
        raise Mistake(PER_CENT, marked.count("\n", 0, percent.start()))
    if spoken_language().spec.get("typedDecimal") == ",":
        marked = _DECIMAL_COMMA.sub("\\1{,}", marked)
    marked = rewritten(marked, marks, display=display)
    try:
        markup = _converter().convert_with_local_state(marked, displaystyle=display)
    except LatexError as error:
        offset, _, cause = str(error).partition(": ")
        row = marked.count("\n", 0, int(offset)) if offset.isdigit() else 0
        shown = " ".join(latex.split("\n")[row].partition(rf"\\\{ROW_NUMBER}")[0].split())[:60]
        raise Mistake(f"bad maths in '{shown}': {cause or error}", row) from None
    _check_depth(markup)
    if not markup.isascii():
        markup = _mend_accents(markup)
    return with_baselines(marks.place(for_both_themes(markup) if "color:" in markup else markup))


def _check_size(latex: str) -> None:
    if len(latex) > limits.MAX_FORMULA_CHARACTERS:
        limit = limits.MAX_FORMULA_CHARACTERS
        raise Mistake(f"this formula is over the limit of {limit:,} characters; split it")
    limit = limits.MAX_FORMULA_NESTING
    has_many_groups = sum(map(latex.count, ("{", r"\left"))) > limit
    if has_many_groups and max(itertools.accumulate(map(depth_step, tokenize(latex)))) > limit:
        raise Mistake(f"this formula nests over the limit of {limit} deep")


def _check_depth(markup: str) -> None:
    r"""Commands nest without braces too, as in a run of `\color`s."""
    limit = limits.MAX_FORMULA_NESTING
    most = limit * _ELEMENTS_FOR_A_GROUP
    tags = _PAIRED_TAG.findall(markup) if markup.count("</") > most else []
    if max(itertools.accumulate(-1 if closes else 1 for closes in tags), default=0) > most:
        raise Mistake(f"this formula nests over the limit of {limit} deep")


def _mend_accents(markup: str) -> str:
    """Respells the marks that some browser puts in the wrong place."""
    # The font's prime is raised already, and as a superscript would be raised twice.
    lowered = r'<mpadded voffset="-0.3em" mathsize="120%">\1</mpadded>'
    return (
        _PRIME.sub(lowered, re.sub("ˆ(?!</mo>)", "^", markup))  # a ^ in text is no accent
        .replace(">\u20d7</mo>", ' class="vector" lspace="0" rspace="0">→</mo>')
        .replace(">\u0332</mo>", ' class="rule">‾</mo>')
    )


def check_macros(macros: Mapping[str, object]) -> dict[str, str]:
    """What is wrong with each faulty macro."""
    faults = {}
    for name, body in macros.items():
        if not re.fullmatch("[A-Za-z]+", name) or name in RESERVED:
            faults[name] = f"a macro cannot be named '{name}'; use another name, of letters only"
        elif not isinstance(body, str) or re.search(r"[\x00-\x09\x0b-\x1f]|\n[a-z]", body):
            faults[name] = f"write the macro '{name}' in 'single quotes', which keep backslashes"
        elif len(body) > limits.MAX_MACRO_CHARACTERS:
            limit = limits.MAX_MACRO_CHARACTERS
            faults[name] = f"the macro '{name}' is over the limit of {limit:,} characters"
        elif fault := _fault_in_macro(body, macros):
            faults[name] = f"bad maths in the macro '{name}': {fault}"
    return faults


def _fault_in_macro(body: str, macros: Mapping[str, object]) -> str:
    """A macro may be part of a formula, so only its braces and commands can be judged."""
    tokens = tokenize(body)
    if tokens.count("{") != tokens.count("}"):
        return "its braces do not match"
    for command in dict.fromkeys(tokens):
        if command[1:].isalpha() and command[1:] not in (*macros, *RESERVED):
            try:
                to_mathml(expanded(command, ()))
            except Mistake as mistake:
                if "Unknown command" in str(mistake):
                    return f'Unknown command "{command}".'
    return ""


def inline_html(text: str, macros: Macros = ()) -> str:
    """Plain text as HTML, with its `$maths$` drawn. Raises ValueError for bad maths."""
    parts, position = [], 0
    for dollar in re.finditer(r"\\\$|\$", text):
        formula = dollar.start() >= position and formula_at(text, dollar.start())
        if formula and not formula.in_doubt:
            parts.append(_plain(text[position : formula.start]))
            parts.append(to_mathml(expanded(formula.latex, macros)))
            position = formula.end
    return "".join(parts) + _plain(text[position:])


def _plain(text: str) -> str:
    return html.escape(text.replace(r"\$", "$"))
