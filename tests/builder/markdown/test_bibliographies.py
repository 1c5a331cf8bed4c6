import html
import re

import pytest

REAL = "@book{k, title={Real}}\n"


def listed(content, files):
    """The text of the one cited work."""
    files = {"r.bib": files} if isinstance(files, str) else files
    page = content.html({"a.md": "{cite}`k`"} | files)
    (item,) = re.findall('<li class="work"[^>]*>(.*)</li>', page)
    return html.unescape(re.sub("<(?!/?su[pb]>)[^>]*>", "", item)).strip()


@pytest.mark.parametrize(
    "files",
    [
        "@comment{\n@book{k, title={Secret}}\n}\n" + REAL,
        REAL + "@Comment(old: @book{k, title={Secret}})",
        "@comment @book{k, title={Secret}}\n% @book{k, title={Secret}}\n" + REAL,
        "@book{k, % note={Secret} {\n title={Real}, % year = {Secret}\n %note={Secret},\n}",
        {"r.bib": REAL, "_old.bib": "@book{k, title={Secret}}"},
        {"r.bib": REAL, "s.bib": "@book{K, title = {{R}eal}, file = {Secret}}"},
        "From me@example.org (Me)\n@book{a, title={open\n@book{b,}\n@book{b, year=1 2}\n" + REAL,
        "@book(k, title={Real}, annote={a}, annote={\\odd 5% )}, month=june, keywords=none)",
        {"a.bib": '@string{Re = "Re"}', "r.bib": '@book{k, title = re # "al"}'},
        r'@preamble{"\newcommand{\re}[1]{Re#1}"} @book{k, title={\re{al}}}',
    ],
)
def test_only_what_is_cited_and_shown_counts(content, files):
    assert listed(content, files) == "Real"


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"p \textless{} 0.05 at 10 {\textmu}m", "p < 0.05 at 10 µm"),
        (r"2\texttimes10\textsuperscript{6} CO\textsubscript2", "2×10<sup>6</sup> CO<sub>2</sub>"),
        (r"{\ensuremath{\Lambda}}CDM, \textalpha, $\sim$5 M$_\odot$", "ΛCDM, α, ∼5 M⊙"),
        (
            r"Nguy{\~{\^e}}n, Y{\i}ld{\i}z, Mart\'\i n, \c ca, Gau\ss",
            "Nguyễn, Yıldız, Martín, ça, Gauß",
        ),
        (r"\url{https://example.org/~a--b%20c}", "https://example.org/~a--b%20c"),
        (
            r"\href{https://example.org/a_b}{Site} {\em is} ``up''---5% & \$3",
            "Site is “up”—5% & $3",
        ),
        (r"<i>Ab</i> &amp; {\textless}sub{\textgreater}2</sub> <b", "Ab & <sub>2</sub> <b"),
        (r"\ion{C}{4}, \ion{H}{ii}", "C\xa0IV, H\xa0II"),
        (r"From $5 to $6 \mkbibquote{each}", "From $5 to $6 “each”"),
    ],
)
def test_latex_becomes_text(content, latex, text):
    assert listed(content, f"@book{{k, title={{{latex}}}}}") == text


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ("author={family=Gogh, given=Vincent, prefix=van}", "T Vincent van Gogh."),
        (
            "author={King, Jr., M. and {Black and White} and others}",
            "T M. King Jr., Black and White et al.",
        ),
        (
            "editor={A. One and B. Two}, subtitle={S}, edition=2",
            "T: S A. One and B. Two (eds.). 2nd edition.",
        ),
        (r"journal={\apj}, volume=5, issue=2, eid={A13}", "T The Astrophysical Journal 5(2), A13."),
        ("author={A}, pages={1-2}, crossref={p}", "T A. Whole: Sub, edited by E, 1–2, 1999."),
        ("date={2001-02-03/2001-02-05}", "T 2001."),
        ("date={2001-02/2003}", "T 2001–2003."),
        ("eprint={1.2}, archivePrefix={arXiv}, date={2001-02-03}", "T arXiv:1.2, 2001."),
    ],
)
def test_fields(content, fields, text):
    parent = "@book{p, title={Whole}, subtitle={Sub}, editor={E}, year=1999}"
    assert listed(content, f"@misc{{k, title={{T}}, {fields}}}\n{parent}") == text


@pytest.mark.parametrize(
    ("files", "place", "words"),
    [
        ({"r.bib": REAL, "s.bib": "\n@book{k, title={Other}}"}, "s.bib:2", "r.bib:1"),
        ({"r.bib": "\n@book{k, title={A \\odd{b}}}"}, "r.bib:2", r"\odd is not a known command"),
        ({"r.bib": "@book{k, title={$\\odd$}}"}, "r.bib:1", r"\odd"),
        ({"r.bib": "@book{k,\n journal=jmlr}"}, "r.bib:2", "jmlr"),
        ({"r.bib": "@book{k, year=1, year=2}"}, "r.bib:1", "year twice"),
        ({"r.bib": "@book{k, crossref={gone}}"}, "r.bib:1", "gone"),
        ({"r.bib": "@book{k, author={A, B, C, D}}"}, "r.bib:1", "'and'"),
        ({"r.bib": "@book{k, author={Bee, A.; Dee, C.}}"}, "r.bib:1", "'and'"),
        ({"r.bib": "@book{k, author={Bee A, Dee CD}}"}, "r.bib:1", "'and'"),
        ({"r.bib": "@book{k, title={open\n@book{j,}"}, "r.bib:1", "BibTeX"),
        ({"r.bib": "\n@comment{\n" + REAL}, "r.bib:2", "not closed"),
    ],
)
def test_mistakes_in_a_cited_entry(content, files, place, words):
    content.refuses({"a.md": "{cite}`k`"} | files, place, words)
