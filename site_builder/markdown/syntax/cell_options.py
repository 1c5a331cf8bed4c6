"""A cell's options, as MyST and Quarto spell them, read into one form."""

import difflib
import re
from dataclasses import dataclass, field
from typing import Any, get_args

from site_builder.markdown.book_settings import Pairs
from site_builder.markdown.mistakes import Mistake, one_of, yes_or_no
from site_builder.markdown.syntax.core import Directive
from site_builder.model import OutputKind, Snippet

ALL_OUTPUT: frozenset[OutputKind] = frozenset(get_args(OutputKind))
_MYST_OPTION = re.compile(r":([\w-]+):(.*)")
_QUARTO_OPTION = re.compile(r"(?:#|//|--|%%) ?\| ?(.*)")
_KNITR_OPTION = re.compile(r"""([\w.-]+)\s*=\s*("(?:[^"\\]|\\.)*"|'[^']*'|\w*\([^)]*\)|[^,]*)""")
_PYTHON = re.compile(r"(?:i?python3?|py)?", re.IGNORECASE)
_KEY = re.compile(r"([\w.-]+):(?:\s|$)(.*)")
_TAGS = {
    "remove-cell": {"shows_code": False, "hides": ALL_OUTPUT},
    "remove-input": {"shows_code": False},
    "remove-output": {"hides": ALL_OUTPUT},
    "remove-stdout": {"hides": {"stdout"}},
    "remove-stderr": {"hides": {"stderr"}},
    "hide-cell": {"folds_code": True, "folds_output": True},
    "hide-input": {"folds_code": True},
    "hide-output": {"folds_output": True},
    "raises-exception": {"may_raise": True},
    "skip-execution": {"runs": False},
}
# Each of Quarto's switches, with the setting that stands for one of MyST's tags.
_SWITCHES = {
    "include": (False, "remove-cell"),
    "echo": (False, "remove-input"),
    "output": (False, "remove-output"),
    "warning": (False, "remove-stderr"),
    "code-fold": (True, "hide-input"),
    "error": (True, "raises-exception"),
    "eval": (False, "skip-execution"),
}
_WORDS = {
    **dict.fromkeys(("name", "label"), "name"),
    **dict.fromkeys(("caption", "fig-cap", "tbl-cap"), "caption"),
    **dict.fromkeys(("code-summary", "code_prompt_show"), "summary"),
    **dict.fromkeys(("alt", "fig-alt"), "alt"),
    **dict.fromkeys(("class", "classes"), "classes"),
}
_GROUPS = ("mystnb", "figure", "image")
_KNOWN = ("tags", "results", *_TAGS, *_SWITCHES, *_WORDS, *_GROUPS)
# What the theme and the cache decide.
_IGNORED = re.compile(
    r"(?:fig|tbl|out|code|layout)(?:-.*)?|.*(?:width|height|align|scale|figclass)|id|column"
    r"|cache|message|linenos|lineno-start|number-lines|emphasize-lines|code_prompt_hide"
)


@dataclass
class CellOptions:
    language: str = "python"
    runs: bool = True
    may_raise: bool = False
    prints_markdown: bool = False
    shows_code: bool = True
    folds_code: bool = False
    folds_output: bool = False
    hides: frozenset[OutputKind] = field(default_factory=frozenset)
    is_figure: bool = False
    is_table: bool = False
    name: str = ""
    caption: str = ""
    summary: str = ""
    alt: str = ""
    classes: str = ""


def read_cell(
    directive: Directive, header: str = "", defaults: Pairs = ()
) -> tuple[CellOptions, Snippet]:
    """Its options, and its code without them. `header` is knitr's, like `a-label, echo=FALSE`."""
    language = directive.argument if directive.name == "code-cell" else directive.name
    book = dict(defaults)
    kernel = book.pop("language", "").lower()
    language = language or kernel
    options = CellOptions(name=directive.options.get("name", ""))
    options.language = "python" if _PYTHON.fullmatch(language) else language
    if label := re.match(r"[\s,]*([^\s,=]+)\s*(?:,|$)", header):
        options.name = label[1]
    lines = directive.text.split("\n")
    written, count = _option_lines(lines, directive.text_line)
    in_header = [(-1, key, f" {text}") for key, text in _KNITR_OPTION.findall(header)]
    own = {key for _, key, _ in (*in_header, *written)}
    inherited = [(-1, key, f" {text}") for key, text in book.items() if key not in own]
    for row, key, text in (*inherited, *in_header, *written):
        key = key.replace(".", "-")
        try:
            if options.language == "python" or _matters_unrun(key, text):
                _apply(options, key, _value(key, text))
        except Mistake as mistake:
            raise Mistake(str(mistake), directive.text_line + row) from None
    # In Quarto and knitr, other labels only name a cell in the log, and repeat in every chapter.
    if directive.name != "code-cell" and not options.name.startswith(("fig-", "tbl-", "lst-")):
        options.name = directive.options.get("name", "")
    for row, line in enumerate(lines[count:], directive.text_line + count):
        late = _QUARTO_OPTION.match(line)
        if late and (key := _KEY.match(late[1])) and key[1] in (*_SWITCHES, *_WORDS, "tags"):
            raise Mistake(f"move '{line}' up: options come straight after the opening line", row)
    return options, snippet(lines[count:], directive.text_line + count)


def _matters_unrun(key: str, text: str) -> bool:
    """Other languages have options without end, but a slip in one that hides code is refused."""
    if key in ("eval", "warning", "error", "output"):
        return text.strip().lower() in ("false", "f")
    return key in _KNOWN or bool(difflib.get_close_matches(key, ("echo", "include"), 1, 0.75))


def snippet(lines: list[str], first_line: int) -> Snippet:
    blank = next((row for row, line in enumerate(lines) if line.strip()), 0)
    return Snippet(first_line + blank, "\n".join(lines[blank:]).rstrip())


def _option_lines(lines: list[str], first_line: int) -> tuple[list[tuple[int, str, str]], int]:
    """Each option's row, key and text, and how many lines they take."""
    found: list[tuple[int, str, str]] = []
    in_yaml = False
    for row, line in enumerate(lines):
        if line.rstrip() == "---" and (in_yaml or not found):
            in_yaml = not in_yaml
        elif not in_yaml and (option := _MYST_OPTION.match(line)):
            found.append((row, option[1], option[2]))
        elif in_yaml or (quarto := _QUARTO_OPTION.match(line)):
            text = line if in_yaml or not quarto else quarto[1]
            if key := _KEY.match(text):
                found.append((row, key[1], key[2]))
            elif found and text[:1] in ("", " ", "-"):
                found[-1] = (*found[-1][:2], f"{found[-1][2]}\n {text}")
            elif text.strip():
                raise Mistake(f"write an option as 'key: value', not '{text}'", first_line + row)
        elif line.strip():
            return found, row
    if in_yaml:
        raise Mistake("these options are never closed; end them with a line of ---", first_line)
    return found, len(lines)


def _value(key: str, text: str) -> Any:
    import yaml

    if key in _WORDS and text.strip()[:1] not in "\"'|>-":  # prose, where : and # mean nothing
        return " ".join(text.split())
    try:
        return yaml.load(f"key: {text}\n", yaml.BaseLoader)["key"]
    except (yaml.YAMLError, RecursionError):
        raise Mistake(f"the value of '{key}' is not valid YAML; put text in 'quotes'") from None


def _apply(options: CellOptions, key: str, value: Any) -> None:
    if key not in _KNOWN and _IGNORED.fullmatch(key):
        return
    if one_of(key, _KNOWN, "cell option") == "tags":
        for tag in value if isinstance(value, list) else [value]:
            for word in re.findall(r"[\w-]+", str(tag)):
                _apply_tag(options, word.lower().replace("_", "-"))
    elif key in _GROUPS and isinstance(value, dict):
        options.is_figure |= key == "figure"
        for inner, each in value.items():
            _apply(options, inner, each)
    elif key in _WORDS and isinstance(value, list):  # one for each of its pictures
        _apply(options, key, " ".join(map(str, value)))
    elif key in _GROUPS or not isinstance(value, str):
        raise Mistake(f"'{key}' cannot be {value!r}")
    elif key in _WORDS:
        setattr(options, _WORDS[key], value.strip())
        options.is_table |= key == "tbl-cap"
    elif key in _TAGS:
        _apply_tag(options, key if yes_or_no(value or "yes", f"'{key}'") else "")
    elif key in ("output", "results") and value == "asis":
        options.prints_markdown = True
    elif key == "results":
        _apply_tag(options, "remove-stdout" if value.lower() in ("hide", "false") else "")
    elif value not in ("fenced", "show"):
        setting, tag = _SWITCHES[key]
        if yes_or_no({"T": "true", "F": "false"}.get(value, value), f"'{key}'") == setting:
            _apply_tag(options, tag)


def _apply_tag(options: CellOptions, tag: str) -> None:
    """Other tools have tags of their own, but a slip in one of ours would publish the cell."""
    if tag.startswith(("remove", "hide")) or difflib.get_close_matches(tag, _TAGS, 1, 0.85):
        one_of(tag, _TAGS, "tag")
    effects: Any = _TAGS.get(tag, {})
    for name, value in effects.items():
        setattr(options, name, options.hides | value if name == "hides" else value)
