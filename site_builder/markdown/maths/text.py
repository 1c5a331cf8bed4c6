r"""The inside of `\text` and its kind, as runs of plain text with maths between them."""

from site_builder import limits
from site_builder.markdown.maths.marks import MARK
from site_builder.markdown.maths.tokens import Reader, Tokens, joined
from site_builder.markdown.mistakes import Mistake

TEXT_COMMANDS = (r"\text", r"\textrm", r"\textbf", r"\textit", r"\textsf", r"\texttt", r"\emph")
_SWITCHES = {
    **{rf"\{name}": rf"\text{name}" for name in ("rm", "bf", "it", "sf", "tt")},
    **{r"\em": r"\emph", r"\bfseries": r"\textbf", r"\itshape": r"\textit"},
}
_CLOSERS = {"$": "$", r"\(": r"\)"}
# MathJax prints these signs. The braces keep math-core from dropping a space after them.
_SIGNS = {
    **{spelling: rf"\{sign}{{}}" for sign in "_#&" for spelling in (sign, f"\\{sign}")},
    **{sign: f"{sign}{{}}" for sign in (r"\%", r"\$", r"\{", r"\}")},
    "^": r"\textasciicircum{}",
}


def text(body: Tokens, styles: tuple[str, ...]) -> Tokens:
    """`styles` are the commands around `body`, outermost first. Each run becomes one token."""
    if sum(map(body.count, (*_SWITCHES, r"\color"))) > limits.MAX_FORMULA_NESTING:
        raise Mistake(
            f"this text changes style over the limit of {limits.MAX_FORMULA_NESTING} times"
        )
    reader = Reader(body)
    parts: list[Tokens] = []
    run: Tokens = []

    def end_run() -> None:
        if run:
            words = joined(run).replace("---", "—").replace("--", "–")
            parts.append(["".join(f"{style}{{" for style in styles) + words + "}" * len(styles)])
            run.clear()

    for token in reader:
        if (part := _interruption(reader, token, styles)) is None:
            is_opening_quote = token == '"' and (not run or run[-1].isspace())
            run.append("“" if is_opening_quote else _SIGNS.get(token, token))
        else:
            end_run()
            parts.append(part)
    end_run()
    return parts[0] if len(parts) == 1 else ["{", *(t for part in parts for t in part), "}"]


def _interruption(reader: Reader, token: str, styles: tuple[str, ...]) -> Tokens | None:
    """What `token` starts, if that cannot be part of a run."""
    if token in _CLOSERS:
        maths: Tokens = []
        depth = 0
        for inner in reader:
            if inner == _CLOSERS[token] and depth == 0:
                return ["{", *maths, "}"]
            depth += (inner == "{") - (inner == "}")
            maths.append(inner)
        raise Mistake(rf"a {token} inside \text is not closed; write \$ for a dollar sign")
    if token in TEXT_COMMANDS:
        return text(reader.argument(token), (*styles, token))
    if token in _SWITCHES:
        rest = reader.rest_of_group()
        return text(rest[1:] if rest[:1] == [" "] else rest, (*styles, _SWITCHES[token]))
    if token == "{":
        inside = reader.rest_of_group()
        if any(each in _SWITCHES or each in _CLOSERS or each == r"\color" for each in inside):
            reader.take("}")
            return text(inside, styles)
        reader.put_back(inside)
    elif token in (r"\tone", r"\textcolor", r"\color"):
        model = reader.optional()
        colour = [*(["[", *model, "]"] if model else []), "{", *reader.argument(token), "}"]
        body = reader.rest_of_group() if token == r"\color" else reader.argument(token)
        return ["{", token, *colour, "{", *text(body, styles), "}", "}"]
    elif token in (r"\textsuperscript", r"\textsubscript"):
        sign = "^" if "super" in token else "_"
        return ["{", "{", "}", sign, "{", *text(reader.argument(token), styles), "}", "}"]
    return [token] if MARK.match(token) else None
