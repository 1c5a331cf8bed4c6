"""LaTeX to MathML Core, with Orrery's own commands."""

import functools
import html
import itertools
import re
from collections.abc import Callable, Mapping

from math_core import LatexError, LatexToMathML

from site_builder import limits
from site_builder.markdown.maths.macros import expand
from site_builder.markdown.mistakes import Mistake, one_of
from site_builder.model import Macros

TONES = ("ink", "muted", "positive", "negative", "accent", "gold", "green", "violet")

# Pandoc's rule, which leaves prices alone: no space inside either dollar, no digit after.
INLINE_MATHS = re.compile(r"\$(?![\s$])((?:[^$\\`]|\\.)+?)(?<!\s)\$(?!\d)", re.DOTALL)

# math-core has no hooks, so private-use characters carry our commands through it as text.
_TONE_MARK = "\U000ffffd"
_FIRST_VALUE_MARK = 0xF0000
_VALUE_MARK = re.compile("([\U000f0000-\U000ffff0])")
_VALUE = re.compile(r"\\(p?val)\s*\{([^{}]*)\}")
_TONE = re.compile(f"<mrow([^>]*)><mtext>{_TONE_MARK}([^<]*)</mtext>")
_BUILT_IN = {"tone": rf"{{\text{{{_TONE_MARK}#1}}{{#2}}}}"}
_PRIME = re.compile("(<mo(?: [^>]*)?>[′″‴⁗]</mo>)(?=</msup>|</msubsup>)")
_OPENERS = re.compile(r"\\(?:left|right|begin|end)\b|\\.|[{}]", re.DOTALL)
_DEPTH = {"{": 1, r"\left": 1, r"\begin": 1, "}": -1, r"\right": -1, r"\end": -1}


@functools.lru_cache(maxsize=8)
def _converter(macros: Macros = ()) -> LatexToMathML:
    return LatexToMathML(
        macros=_BUILT_IN | dict(macros),
        fancy_error=False,
        allow_unreliable_rendering=True,
        max_expansions=limits.MAX_MACRO_EXPANSIONS,
    )


def to_mathml(
    latex: str,
    macros: Macros = (),
    *,
    display: bool = False,
    live_value: Callable[[str, bool, int], str] | None = None,
) -> str:
    """One <math> element. A `Mistake`'s line counts from 0 at the formula's first.

    `live_value` gives the markup for a `\\val` from its argument, whether it was `\\pval`,
    and its line.
    """
    latex = expand(latex, macros)
    _check_size(latex)
    if _VALUE_MARK.search(latex):
        raise Mistake("this formula holds a private-use character; remove it")
    values: list[str] = []

    def mark_value(match: re.Match[str]) -> str:
        if not live_value:
            raise Mistake(rf"\{match[1]} works only in the text of a page")
        argument = match[2].replace(r"\_", "_").replace(r"\%", "%")
        values.append(live_value(argument, match[1] == "pval", latex.count("\n", 0, match.start())))
        return rf"{{\text{{{chr(_FIRST_VALUE_MARK + len(values) - 1)}}}}}"

    marked = _VALUE.sub(mark_value, latex)
    if percent := re.search(r"(?<=\d)%" if display else r"(?<!\\)%", marked):
        row = marked.count("\n", 0, percent.start())
        raise Mistake(r"in maths, % hides the rest of the line; write \% for the sign", row)
    if display:
        marked = _stack_rows(marked)
    try:
        markup = _converter().convert_with_local_state(marked, displaystyle=display)
    except LatexError as error:
        offset, _, cause = str(error).partition(": ")
        row = marked.count("\n", 0, int(offset)) if offset.isdigit() else 0
        shown = " ".join(latex.split("\n")[row].split())[:60]
        raise Mistake(f"bad maths in '{shown}': {cause or error}", row) from None
    if "<a " in markup:
        raise Mistake(r"\eqref does not work inside maths; write {eq}`label` in the text")
    if not markup.isascii():
        markup = _mend_accents(markup)
    if _TONE_MARK in markup:
        markup = _TONE.sub(_tone, markup)
        if _TONE_MARK in markup:
            raise Mistake(r"\tone does not work inside \text; write \tone{name}{\text{...}}")
    return _place_values(markup, values) if values else markup


def _check_size(latex: str) -> None:
    if len(latex) > limits.MAX_FORMULA_CHARACTERS:
        limit = limits.MAX_FORMULA_CHARACTERS
        raise Mistake(f"this formula is over the limit of {limit:,} characters; split it")
    if len(latex) > limits.MAX_FORMULA_NESTING:
        depths = itertools.accumulate(_DEPTH.get(part, 0) for part in _OPENERS.findall(latex))
        if max(depths, default=0) > limits.MAX_FORMULA_NESTING:
            raise Mistake(f"this formula nests over the limit of {limits.MAX_FORMULA_NESTING} deep")


def _stack_rows(latex: str) -> str:
    """Honours a line break outside any environment, which math-core would drop."""
    depth = 0
    for part in _OPENERS.findall(latex) if r"\\" in latex else ():
        depth += _DEPTH.get(part, 0)
        if part == r"\\" and depth == 0:
            name = "aligned" if "&" in latex and r"\begin" not in latex else "gathered"
            return rf"\begin{{{name}}}{latex} \end{{{name}}}"
    return latex


def _mend_accents(markup: str) -> str:
    """Respells the marks that some browser puts in the wrong place."""
    # The font's prime is raised already, and as a superscript would be raised twice.
    lowered = r'<mpadded voffset="-0.3em" mathsize="120%">\1</mpadded>'
    return (
        _PRIME.sub(lowered, markup)
        .replace(">\u20d7</mo>", ' class="vector" lspace="0" rspace="0">→</mo>')
        .replace(">\u0332</mo>", ' class="rule">‾</mo>')
    )


def _tone(match: re.Match[str]) -> str:
    return f'<mrow{match[1]} class="tone-{one_of(match[2], TONES, "tone")}">'


def _place_values(markup: str, values: list[str]) -> str:
    def place(text: re.Match[str]) -> str:
        parts = [
            values[ord(part) - _FIRST_VALUE_MARK] if index % 2 else f"{text[1]}{part}</mtext>"
            for index, part in enumerate(_VALUE_MARK.split(text[2]))
            if part
        ]
        return f"<mrow>{''.join(parts)}</mrow>" if len(parts) > 1 else "".join(parts) or text[0]

    return re.sub("(<mtext[^>]*>)([^<]*)</mtext>", place, markup)


def check_macros(macros: Mapping[str, object]) -> dict[str, str]:
    """What is wrong with each faulty macro."""
    faults = {}
    for name, body in macros.items():
        if not re.fullmatch("[A-Za-z]+", name) or name in ("val", "pval", "tone"):
            faults[name] = f"a macro cannot be named '{name}'; use another name, of letters only"
        elif not isinstance(body, str) or re.search(r"[\x00-\x09\x0b-\x1f]|\n[a-z]", body):
            faults[name] = f"write the macro '{name}' in 'single quotes', which keep backslashes"
        elif len(body) > limits.MAX_MACRO_CHARACTERS:
            limit = limits.MAX_MACRO_CHARACTERS
            faults[name] = f"the macro '{name}' is over the limit of {limit:,} characters"
    sound = [name for name in macros if name not in faults]
    known = {*sound, "val", "pval"}
    for name in sound:
        # Compiled alone, with stand-ins for the macros that it uses, to name the one at fault.
        used = {n: "x" for n in re.findall(r"\\([A-Za-z]+)", str(macros[name])) if n in known}
        try:
            _converter(tuple((used | {name: str(macros[name])}).items()))
        except LatexError as error:
            faults[name] = f"bad maths in the macro '{name}': {str(error).partition(': ')[2]}"
    return faults


def inline_html(text: str, macros: Macros = ()) -> str:
    """Plain text as HTML, with its `$maths$` drawn. Raises ValueError for bad maths."""
    parts = re.split(rf"(?<!\\){INLINE_MATHS.pattern}", text, flags=re.DOTALL)
    return "".join(
        to_mathml(part, macros) if index % 2 else html.escape(part.replace(r"\$", "$"))
        for index, part in enumerate(parts)
    )
