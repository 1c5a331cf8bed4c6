"""LaTeX as a list of tokens, and reading commands' arguments from it."""

import re
from collections.abc import Container, Iterator, Sequence

from site_builder.markdown.mistakes import Mistake

Tokens = list[str]
END_OF_CELL = ""  # no text gives this token

_TOKEN = re.compile(r"\\(?:begin|end)\{[A-Za-z]+\*?\}|\\[A-Za-z]+|\\.|.", re.DOTALL)
_SPACED_ENVIRONMENT = re.compile(r"(\\begin|\\end) +(?=\{)")
_ENDS_OF_SCOPE = (END_OF_CELL, r"\middle")
_STEPS = {"{": 1, r"\left": 1, "}": -1, r"\right": -1}
_LENGTH = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+))?(\\?[a-z]+)")
_EMS = {
    **{"em": 1, "ex": 0.43, "mu": 1 / 18, "px": 0.06, "pt": 0.1, "bp": 0.1, "pc": 1.2},
    **{"mm": 0.285, "cm": 2.85, "in": 7.23, r"\jot": 0.3, r"\baselineskip": 1.2},
    **{r"\smallskipamount": 0.3, r"\medskipamount": 0.6, r"\bigskipamount": 1.2},
}


def tokenize(latex: str) -> Tokens:
    r"""Commands and single characters. `\begin{name}` and `\end{name}` are one token each."""
    return _TOKEN.findall(_SPACED_ENVIRONMENT.sub(r"\1", latex) if " {" in latex else latex)


def joined(tokens: Sequence[str]) -> str:
    """The text of `tokens`, in which no command runs into the letter after it."""
    parts, after_command = [], False
    for token in filter(None, tokens):
        parts.append(f" {token}" if after_command and token[0].isalpha() else token)
        after_command = token[0] == "\\" and token[1:].isalpha()
    return "".join(parts)


def is_blank(tokens: Sequence[str]) -> bool:
    return not "".join(tokens).strip()


def depth_step(token: str) -> int:
    """1 for a token that opens a group of any kind, and -1 for one that closes it."""
    if len(token) > 6 and token.startswith((r"\begin{", r"\end{")):
        return 1 if token[1] == "b" else -1
    return _STEPS.get(token, 0)


def split(tokens: Tokens, separator: str) -> list[Tokens]:
    """Cuts at each `separator` that is in no group."""
    parts: list[Tokens] = [[]]
    depth = 0
    for token in tokens:
        depth += depth_step(token)
        if token == separator and depth == 0:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def in_ems(length: Sequence[str]) -> float | None:
    match = _LENGTH.fullmatch("".join("".join(length).split()))
    if not match or match[2] not in _EMS or not (match[1] or match[2][0] == "\\"):
        return None
    return round(float(match[1] or 1) * _EMS[match[2]], 3)


class Reader:
    """Gives tokens one at a time. What is put back is read next."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self._rest = list(reversed(tokens))

    def __iter__(self) -> Iterator[str]:
        while self._rest:
            yield self._rest.pop()

    def put_back(self, tokens: Sequence[str]) -> None:
        self._rest += reversed(tokens)

    def peek(self) -> str:
        """The next token but for spaces."""
        return next((token for token in reversed(self._rest) if not token.isspace()), "")

    def take(self, wanted: str) -> bool:
        """Steps over the next token if it is `wanted`."""
        if found := self.peek() == wanted:
            while self._rest.pop() != wanted:
                pass
        return found

    def argument(self, command: str) -> Tokens:
        """One token, or the inside of one pair of braces."""
        first = self.peek()
        if first not in ("", "}") and self.take(first):
            inside = self._until("}") if first == "{" else [first]
            if inside is not None:
                return inside
        raise Mistake(f"{command} is missing an argument or a closing brace")

    def word(self, command: str) -> str:
        return joined(self.argument(command)).strip()

    def optional(self) -> Tokens | None:
        """The inside of square brackets, if they come next."""
        if not self.take("["):
            return None
        if (inside := self._until("]")) is None:
            self.put_back(["["])
        return inside

    def rest_of_group(self, until: Container[str] = ()) -> Tokens:
        r"""All that a switch such as `\large` holds for."""
        taken, depth = [], 0
        for token in self:
            depth += depth_step(token)
            if depth < 0 or (depth == 0 and (token in _ENDS_OF_SCOPE or token in until)):
                self.put_back([token])
                break
            taken.append(token)
        return taken

    def _until(self, closer: str) -> Tokens | None:
        taken: Tokens = []
        depth = 0
        for token in self:
            if token == closer and depth == 0:
                return taken
            taken.append(token)
            depth += (token == "{") - (token == "}")
            if depth < 0:
                break
        self.put_back(taken)
        return None
