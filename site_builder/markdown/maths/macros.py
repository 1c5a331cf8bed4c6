"""Expanding site.toml's maths macros.

math-core could, but it bounds only the number of expansions, and a macro that doubles its
argument runs out of memory long before that.
"""

import re

from site_builder import limits
from site_builder.markdown.mistakes import Mistake
from site_builder.model import Macros

_COMMAND = re.compile(r"\\([A-Za-z]+)|\\.", re.DOTALL)
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S", re.DOTALL)
_PARAMETER = re.compile(r"(?<!\\)#([1-9])")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+\Z")
_DEFINERS = {"newcommand", "renewcommand", "providecommand", "def", "gdef", "let"}


def expand(latex: str, macros: Macros) -> str:
    bodies = dict(macros)
    position = expansions = 0
    while command := _COMMAND.search(latex, position):
        position = command.end()
        name = command[1]
        if name in _DEFINERS:
            raise Mistake(rf"\{name} does not work in a formula; define macros in site.toml")
        if name not in bodies:
            continue
        pieces = _PARAMETER.split(bodies[name].replace("\n", " "))
        arguments = []
        for _ in range(max(map(int, pieces[1::2]), default=0)):
            argument, position = _argument(latex, position, name)
            arguments.append(argument)
        pieces[1::2] = (arguments[int(number) - 1] for number in pieces[1::2])
        expansions += 1
        size = command.start() + sum(map(len, pieces)) + len(latex) - position
        if expansions > limits.MAX_MACRO_EXPANSIONS or size > limits.MAX_FORMULA_CHARACTERS:
            raise Mistake(
                rf"\{name} goes over the limit of {limits.MAX_MACRO_EXPANSIONS:,} expansions or "
                f"{limits.MAX_FORMULA_CHARACTERS:,} characters; does it use itself?"
            )
        before = _closed(latex[: command.start()])
        latex = before + "".join(map(_closed, pieces)) + latex[position:]
        position = len(before)
    return latex


def _closed(latex: str) -> str:
    """Keeps a final command from running into the letters that come next."""
    return latex + " " if _ENDS_IN_COMMAND.search(latex[-100:]) else latex


def _argument(latex: str, start: int, name: str) -> tuple[str, int]:
    """One token or the inside of one group, and where it ends."""
    depth = 0
    for token in _TOKEN.finditer(latex, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth < 0:
            break
        if depth == 0:
            argument = latex[start : token.end()].lstrip()
            return argument[1:-1] if token[0] == "}" else argument, token.end()
    raise Mistake(rf"the macro \{name} is missing an argument or a closing brace")
