"""Another tool's settings in YAML, in which every value knows its line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from site_builder.markdown.book_settings import Pairs
from site_builder.markdown.maths.mathml import check_macros
from site_builder.markdown.mistakes import Mistake, yes_or_no
from site_builder.model import Macros

_MAX_VALUES = 100_000  # YAML's aliases can make a small file stand for any number
_CELL_SWITCHES = ("echo", "include", "output", "warning", "error", "eval", "code-fold")


@dataclass(frozen=True)
class Setting:
    """Text, a list or a mapping. One that is not given is empty, and so is all within it."""

    value: "str | list[Setting] | dict[str, Setting]" = ""
    line: int = 0

    def __bool__(self) -> bool:
        return bool(self.value)

    def __getitem__(self, key: str) -> "Setting":
        return self.mapping.get(key, _NOT_GIVEN)

    @property
    def text(self) -> str:
        return self.value.strip() if isinstance(self.value, str) else ""

    @property
    def is_on(self) -> bool:
        return self.text.lower() in ("true", "yes", "on", "1")

    @property
    def mapping(self) -> "dict[str, Setting]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> "list[Setting]":
        """A lone value counts as a list of one."""
        return self.value if isinstance(self.value, list) else [self] if self else []

    def with_all_of(self, other: "Setting") -> "Setting":
        """Mappings are merged, and any other value of `other` replaces this one's."""
        if not (self.mapping and other.mapping):
            return other or self
        merged = {key: self[key].with_all_of(each) for key, each in other.mapping.items()}
        return Setting(self.mapping | merged, self.line)

    def texts(self, prefix: str = "") -> Iterator[tuple[str, str]]:
        """Each text in the mapping and those within it, by its dotted name."""
        for key, each in self.mapping.items():
            if isinstance(each.value, str):
                yield prefix + key, each.text
            yield from each.texts(f"{prefix}{key}.")


_NOT_GIVEN = Setting()


def read_tree(text: str, first_line: int = 1) -> Setting:
    import yaml

    count = 0

    def converted(node: Any) -> Setting:
        nonlocal count
        line = node.start_mark.line + first_line
        if (count := count + 1) > _MAX_VALUES:
            raise Mistake(f"these settings are over the limit of {_MAX_VALUES:,} values", line)
        if isinstance(node.value, str):
            is_null = not node.style and node.value in ("null", "~")
            return Setting("" if is_null else node.value, line)
        if node.id == "sequence":
            return Setting([converted(each) for each in node.value], line)
        return Setting({str(key.value): converted(each) for key, each in node.value}, line)

    try:
        root = yaml.compose(text, yaml.BaseLoader)
        return converted(root) if root else _NOT_GIVEN
    except RecursionError:
        raise Mistake("these settings are nested too deeply to read", first_line) from None
    except yaml.YAMLError as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        line = first_line + (mark.line if mark else 0)
        raise Mistake(f"this is not valid YAML ({cause or 'it cannot be read'})", line) from None


def macros_in(table: Setting) -> Macros:
    """As MathJax takes them, `R: ...` or `norm: [..., 1]`, and as MyST does, `\\R: ...`.

    One that cannot be used is left out: a formula that needs it will say so.
    """
    macros = {}
    for name, given in table.mapping.items():
        body, *more = (given["macro"] or given).items or [given]
        if len(more) < 2:  # a third item would be an optional argument
            macros[name.removeprefix("\\")] = " ".join(body.text.split("\n"))
    faults = check_macros(macros)
    return tuple(each for each in macros.items() if each[0] not in faults)


def removed_from_cells(settings: Setting, prefix: str = "") -> Pairs:
    """What MyST-NB is told to take out of every cell, as Quarto's options."""
    parts = (("echo", "remove_code_source"), ("output", "remove_code_outputs"))
    given = ((key, settings[prefix + name]) for key, name in parts)
    return tuple((key, str(not each.is_on)) for key, each in given if each)


def cell_options_in(settings: Setting) -> Pairs:
    """What Quarto's `execute` and its like say for every cell."""
    html = settings["format"]["html"]
    found = {}
    for group in (settings["knitr"]["opts_chunk"], settings, settings["execute"], html):
        for key in _CELL_SWITCHES:
            given = group["execute"][key] or group[key]
            if (key, given.text) == ("output", "asis"):
                found[key] = given.text
            elif given.text and not re.fullmatch("fenced|show", given.text):
                try:
                    found[key] = str(yes_or_no(given.text, f"'{key}'"))
                except Mistake as mistake:
                    raise Mistake(str(mistake), given.line) from None
    return tuple(found.items())
