"""BibTeX files, read by pybtex, as entries of a reference list."""

import functools
import html
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

from site_builder import limits
from site_builder.content.files import Signature, read_text
from site_builder.markdown.maths.mathml import INLINE_MATHS, inline_html
from site_builder.markdown.mistakes import Mistake
from site_builder.markdown.paths import composed

_VENUES = ("journal", "journaltitle", "booktitle", "school", "institution", "howpublished")
_NAMES_LISTED = 10
_SYMBOLS = {"LaTeX": "LaTeX", "TeX": "TeX", "textquotesingle": "'", "textbackslash": "∖"}


@dataclass(frozen=True)
class Work:
    authors: str  # as a sentence names them: "Rumelhart et al."
    html: str


class Bibliography:
    """The entries of one file, by key in lower case. Only those cited are ever formatted."""

    def __init__(self, database: Any) -> None:
        self._database = database
        self.keys: Mapping[str, str] = {composed(key).lower(): key for key in database.entries}
        self._works: dict[str, Work] = {}

    def work(self, key: str) -> Work:
        if key not in self._works:
            entries = self._database.entries
            entry = entries[self.keys[key]]
            parent = entries.get(entry.fields.get("crossref", ""))
            fields = {k.lower(): v for e in (parent, entry) if e for k, v in e.fields.items()}
            self._works[key] = _format(fields, entry.persons, self.keys[key])
        return self._works[key]


@functools.lru_cache(maxsize=64)
def read_bibliography(file: str, _version: Signature) -> Bibliography:
    from pybtex.database.input.bibtex import Parser  # type: ignore[import-untyped]
    from pybtex.errors import capture  # type: ignore[import-untyped]

    text = read_text(Path(file), limits.MAX_BIBTEX_BYTES)
    # BibTeX itself has no comments, but every other tool and most authors take % for one.
    text = re.sub(r"(?m)^[ \t]*%.*|(?<=[}\"\d],)[ \t]+%[^{}\n]*$", "", text)
    try:
        with capture() as errors:
            database = Parser().parse_string(text)
    except RecursionError:
        raise Mistake("the braces in this file are nested too deeply") from None
    for error in errors:
        cause = str(error.args[0])
        line = getattr(error, "lineno", None) or _line_naming(text, cause)
        if getattr(error, "error_type", "") == "undefined string":
            if _is_month(text, line):
                continue  # such as month = june, which is never shown
            cause = f"'{cause}' needs braces around it"
        raise Mistake(f"this is not valid BibTeX: {cause}", line)
    return Bibliography(database)


def _is_month(text: str, line: int) -> bool:
    return bool(re.search(r"(?i)\bmonth\s*=\s*[a-z]", text.split("\n")[line - 1]))


def _line_naming(text: str, cause: str) -> int:
    """The last entry whose key an error without a line mentions."""
    words = set(cause.lower().split())
    entries = re.finditer(r"@\w+\s*[{(]\s*([^\s,]+)", text)
    starts = [entry.start() for entry in entries if entry[1].lower() in words]
    return text.count("\n", 0, starts[-1]) + 1 if starts else 0


def _decode(latex: str) -> str:
    import codecs

    import latexcodec  # noqa: F401 - registers the codec

    latex = re.sub(r"\\([A-Za-z]+)", lambda m: _SYMBOLS.get(m[1], m[0]), latex)
    latex = re.sub(r"(?<!\\)%", r"\\%", latex)
    latex = re.sub(r"\{\\([ij])\}(?=.)|\\([ij])\b ?(?=\}|[a-z])", lambda m: m[1] or m[2], latex)
    text = codecs.decode(cast(Any, f"{{{latex}}}"), "ulatex")
    return composed(re.sub(r"\\[A-Za-z]+\s*|[{}]", "", str(text)).replace("\\", ""))


def _markup(latex: str) -> str:
    parts = INLINE_MATHS.split(latex.replace(r"\$", "\0"))
    return "".join(
        _maths(part) if index % 2 else html.escape(_decode(part))
        for index, part in enumerate(parts)
    ).replace("\0", "$")


def _maths(latex: str) -> str:
    try:
        return inline_html(f"${latex}$")
    except Mistake as mistake:
        raise Mistake(f"in the cited entry, {mistake}") from None


def _joined(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _names(people: list[Any]) -> tuple[str, str]:
    """The names in full, and as a sentence gives them."""
    named = [person for person in people if person.last_names != ["others"]]
    family = [_markup(" ".join(p.prelast_names + p.last_names)) for p in named]
    full = [
        " ".join(filter(None, (_markup(" ".join(p.first_names + p.middle_names)), last)))
        + "".join(f" {_markup(part)}" for part in p.lineage_names)
        for p, last in zip(named, family, strict=True)
    ]
    cut = len(named) < len(people) or len(named) > _NAMES_LISTED
    listed = ", ".join(full[:_NAMES_LISTED]) + " et al." if cut else _joined(full)
    return listed, f"{family[0]} et al." if family and (cut or len(family) > 2) else _joined(family)


def _url(fields: Mapping[str, str]) -> str:
    def raw(name: str) -> str:
        return re.sub(r"\\url|[\\{}\s]", "", fields.get(name, ""))

    if doi := re.search(r"10\..+", raw("doi")):
        return f"https://doi.org/{quote(doi[0], safe='/%')}"
    for name in ("url", "howpublished"):
        if re.match(r"https?://", raw(name)):
            return raw(name)
    if raw("eprint") and "arxiv" in (raw("archiveprefix") + raw("eprinttype")).lower():
        return f"https://arxiv.org/abs/{quote(raw('eprint'))}"
    return ""


def _format(fields: Mapping[str, str], persons: Any, key: str) -> Work:
    def field(name: str) -> str:
        return _markup(fields.get(name, "")).strip()

    authors, short = _names(persons.get("author") or persons.get("editor") or [])
    name = field("title") or html.escape(key)
    title = f'<a href="{html.escape(url)}">{name}</a>' if (url := _url(fields)) else name
    venue = next(filter(None, map(field, _VENUES)), "")
    issue = field("volume") + (f"({field('number')})" if field("number") else "")
    pages = re.sub(r"\s*[-–]+\s*", "–", field("pages"))
    year = field("year") or field("date")[:4]
    where = " ".join(filter(None, (venue, issue)))
    details = ", ".join(filter(None, (where, pages, field("publisher"), year, field("note"))))
    sentences = (part if part.endswith(".") else f"{part}." for part in (authors, details) if part)
    return Work(short or name, f"<cite>{title}</cite> <span>{' '.join(sentences)}</span>")
