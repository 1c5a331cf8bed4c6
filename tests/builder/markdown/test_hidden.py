"""What an author hides is in no published file, and the rest reads as if it were not there."""

import base64
import contextlib
import gzip
import io
import random
import re
import zipfile
import zlib

import pytest

from tests.support.command import read_files, succeed, write_files

TABLE = "| a | b |\n|---|---|\n| 1 | 2 |"
CSV = ":::{csv-table}\na, 1\n%sb, 2\n:::"
# Text with a secret in it, and the same text without.
HIDDEN = [
    ("a <!-- QUOKKA --> b", "a b"),
    ("a<!--QUOKKA-->b <!-- QUOKKA -->\nc", "ab\nc"),
    ("<!-- QUOKKA -->\n\na", "a"),
    ("a <!-- QUOKKA\n\nQUOKKA\n\n## QUOKKA --> b", "a\nb"),
    ("a <!-- QUOKKA\n\n```\nQUOKKA\n\n:::{note} -->, b", "a , b"),
    ("a\n<!--\n$$QUOKKA\n-->\nb", "a\nb"),
    ("## A <!-- QUOKKA --> b", "## A b"),
    ("## A %%QUOKKA\nQUOKKA%% b", "## A b"),
    ("a %%QUOKKA%% b", "a b"),
    ("%%QUOKKA%% a", "a"),
    ("It is $5 %%QUOKKA%% or $6", "It is $5 or $6"),
    ("a\n\n%%\nQUOKKA\n\n```\n%%time\nQUOKKA\n```\n%%\n\nb", "a\n\nb"),
    ("%% QUOKKA\n\nQUOKKA %%\n\na", "a"),
    ("%% QUOKKA\na\n\n%% QUOKKA\n%%%%%% QUOKKA\nb", "a\n\nb"),
    ("%%\n%% QUOKKA\n%%\na", "a"),
    ("a\n% QUOKKA\nb", "a\nb"),
    ("a\n      % QUOKKA\nb", "a\nb"),
    ("a 1\n% TODO QUOKKA\nb", "a 1\nb"),
    ("a\n[//]: # (QUOKKA)\nb", "a\nb"),
    ("> a\n> % QUOKKA\n> b", "> a\n> b"),
    ("- a\n% QUOKKA\n- b\n  <!-- QUOKKA -->\n- <!-- QUOKKA -->\n- c", "- a\n- b\n- c"),
    ("1.  a\n\n% QUOKKA\n\n    b <!-- QUOKKA -->\n\n    % QUOKKA", "1.  a\n\n    b"),
    ("- a ` b\n- c <!-- QUOKKA --> `d`", "- a ` b\n- c `d`"),
    ("a[^n]\n\n[^n]: b\n\n    % QUOKKA\n    c", "a[^n]\n\n[^n]: b\n\n    c"),
    (f"{TABLE}\n% QUOKKA\n% | QUOKKA | 4 |\n| 5 | 6 |", f"{TABLE}\n| 5 | 6 |"),
    (f"{TABLE}\n| <!-- QUOKKA | x --> 5 | 6 |", f"{TABLE}\n| 5 | 6 |"),
    (f"{TABLE}\n\n: Cap\n% QUOKKA", f"{TABLE}\n\n: Cap"),
    (CSV % "% QUOKKA\n", CSV % ""),
    ("<div>\n% QUOKKA\na <!-- QUOKKA -->\n</div>", "<div>\na\n</div>"),
    ("a | b\n--|--\n`x | y\n%%QUOKKA%% w | `z`", "a | b\n--|--\n`x | y\nw | `z`"),
    ("a <style>/* QUOKKA */b{}</style>", "a <style>b{}</style>"),
    (":::{math}\na <!-- QUOKKA -->\n:::", ":::{math}\na\n:::"),
    ("{math}`a <!-- QUOKKA -->` %%QUOKKA%% `b`", "{math}`a` `b`"),
    ("a\n+++\n:tags: [remove-cell]\nQUOKKA\n+++\nb", "a\n\nb"),
    ("a\n+++\n---\ntags:\n- remove-cell\n---\nQUOKKA\n+++\nb", "a\n\nb"),
    ("<pre>a<!-- QUOKKA --></pre>", "<pre>a</pre>"),
    ("```{note} T <!-- QUOKKA -->\n% QUOKKA\na\n```\n% QUOKKA", "```{note} T\na\n```"),
    (":::{tip}\n% QUOKKA\n:class: dropdown\na\n:::", ":::{tip}\n:class: dropdown\na\n:::"),
    (":::{code} c\n:caption: C %%QUOKKA%%\na\n:::", ":::{code} c\n:caption: C\na\n:::"),
    ("Word\n% QUOKKA\n: Its sense", "Word\n: Its sense"),
    ("{sub}`a %%QUOKKA%%` %%QUOKKA%% `b`", "{sub}`a` `b`"),
    ('[a](https://example.org "T<!-- QUOKKA -->")', '[a](https://example.org "T")'),
    ("$$\na <!-- QUOKKA -->\n% QUOKKA\n$$", "$$\na\n$$"),
    ('a\n+++ {"tags": ["remove-cell"]}\nQUOKKA\n\n```\n+++\n```\nQUOKKA\n+++\nb', "a\n\nb"),
]


@pytest.mark.parametrize(("text", "rest"), HIDDEN)
def test_hidden_text_is_as_if_it_were_not_there(content, text, rest):
    first, second = (content.page(f"# T\n\n{each}\n") for each in (text, rest))
    assert first == second


@pytest.mark.parametrize(
    "text",
    [
        "`<!-- KEPT -->` and ``%%KEPT%% ` ``",
        "`a\nb %%KEPT%% c`",
        "```\n% KEPT\n<!-- KEPT -->\n+++\n```",
        "- a\n\n  ~~~tex\n  % KEPT\n  ~~~",
        "> ```\n> % KEPT\n> ```",
        "````{note}\n```\n% KEPT\n```\n````",
        "a\n\n    % KEPT\n    <!-- KEPT -->",
        "- a\n\n      % KEPT",
        ":::{code-block} matlab\n% KEPT\n%%KEPT%%\n:::",
        "<pre>\n% KEPT\n\n%%KEPT%%\n</pre>",
        "\\% KEPT, \\<!-- KEPT -->, \\%\\%KEPT\\%\\%",
        "%s KEPT",
    ],
)
def test_code_and_escapes_hide_nothing(content, text):
    assert content.html(text).count("KEPT") == text.count("KEPT")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Agreed: 40\n% said yes", 2, r"\%"),
        ("About **40**\n% of them", 2, r"\%"),
        ("- a\n- % change", 2, r"\%"),
        ("1. % change", 1, r"\%"),
        ("a | b\n--|--\n% change | 5", 3, r"\%"),
        ("% change | b\n--|--\nc | 5", 1, r"\%"),
        (CSV % "% change, 5\n", 3, r"\%"),
        ("a\n\nb <!-- c\n\nd", 3, "never closed"),
        ("a\n\n%%\nb", 3, "never closed"),
        ("<div>\n\n    <!-- a -->\n</div>", 3, "would show as code"),
        ("a <!— b —> c", 1, "<!-- and -->"),
        ("{% comment %}a{% endcomment %}", 1, "<!-- and -->"),
        ("[comment]: # a", 1, "<!-- and -->"),
        ("a\n<!-- b\n<!-- c -->\nd -->", 2, "holds another"),
        ("<!-- a\n\nb <!-- c -->", 1, "holds another"),
        ("a < !-- b --> c", 1, "<!-- and -->"),
        ("{/* a */}", 1, "<!-- and -->"),
        ("{::comment}a{:/comment}", 1, "<!-- and -->"),
        ("It holds. % but does it?", 1, "<!-- and -->"),
        ("It holds %TODO check", 1, "<!-- and -->"),
        ("7 %% 2 and 9 %% 4", 1, r"\%\%"),
        ("a %% b", 1, r"\%\%"),
        ("<!-- a -->\n---\ndraft: true\n---", 3, "very top"),
        ("% a\n\n---\ntitle: T\n---", 4, "very top"),
        ("# T\n---\ntitle: T\ndraft: true\n---", 3, "very top"),
        ("----\ndraft: true\n----", 2, "exactly ---"),
        ("draft: true\n\nText", 1, "exactly ---"),
        ("---\ntitle: T\n draft: true\n---", 3, "remove the space"),
        ("---\ntags:\n  - a\n  draft: true\n---", 4, "remove the space"),
        ("---\ntitle: T\n\tdate: 2024\n---", 3, "remove the space"),
        ("---\ndraft:\n---", 2, "draft: true"),
    ],
)
def test_what_is_in_doubt_is_an_error(content, text, line, words):
    content.refuses(text, line, words)


@pytest.mark.parametrize("hidden", [text for text, _ in HIDDEN])
def test_a_mistake_below_hidden_text_keeps_its_line(content, hidden):
    line = hidden.count("\n") + 3
    errors = content.errors(f"{hidden}\n\nx {{nope}}`a`\n% c\n[b](gone.md)")
    assert [error.split(": ")[0] for error in errors] == [f"a.md:{line}", f"a.md:{line + 2}"]


def test_figures_and_the_rest_of_a_comments_last_line_keep_their_lines(content):
    figure = content.page("% a\n% b\n:::{figure} f\n% c\n{val}`f.x`\n:::").body[0]
    assert (figure.line, figure.caption[0].line) == (3, 5)
    content.refuses("a <!-- b\n\nc --> d [e](gone.md)", 3, "gone.md")


def test_front_matter_holds_no_comment(content):
    page = content.page("---\ntitle: T <!-- a -->\nsummary: >\n  S\n\n      %%b%%\n  % c\n---")
    assert (page.title, page.summary) == ("T", "S")


def test_tags_are_accepted_and_an_abstract_beside_a_subtitle_opens_the_text(content):
    front = "---\nabstract: We *find*.\nsubtitle: S\ntags: [a]\ncategories:\n- b\nkeywords: c\n---"
    page = content.essay({"e/index.md": "", "e/01-a.md": f"{front}\nText"}).pages[1]
    assert (page.summary, page.body) == ("S", ("<p>We <em>find</em>.</p>\n<p>Text</p>\n",))


@pytest.mark.parametrize("text", ["# T\n## A", "- a\n- b", "1. a", "> * a", "- 1. a", "- a\n  - b"])
def test_a_no_break_space_after_a_mark_is_a_space(content, text):
    slipped = text.replace(" ", "\xa0")
    assert content.html(slipped) == content.html(text)


@pytest.mark.parametrize("text", ["> \xa0\xa0\xa0\xa0A verse", "\xa0\xa0\xa0\xa0- Bonjour"])
def test_an_indent_of_no_break_spaces_is_no_code(content, text):
    assert "<pre" not in content.html(text)


FIGURES = """
from engine import figure, slider

@figure
def dot(size=slider(1, 3, step=1)):
    return f"<p>{size}</p>"
"""
AROUND = ["{}", "{}", "::::{{note}}\n{}\n::::", "::::{{dropdown}} More\n{}\n::::"]


def chapter(chance, places, head):
    blocks = []
    for number, text in enumerate(places):
        text = text.replace("[^n]", f"[^n{number}]")
        blocks += [chance.choice(AROUND).format(text), f"Shown {number}."]
    return "\n\n".join([head, *blocks, '+++ {"tags": ["remove-cell"]}', "QUOKKA"])


def unpacked(data):
    """The bytes, and those of everything that is compressed or in base64 within them."""
    yield data
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                yield from unpacked(archive.read(name))
    elif data.startswith(b"\x1f\x8b"):
        yield from unpacked(gzip.decompress(data))
    elif data.startswith(b"x\xda"):
        yield from unpacked(zlib.decompress(data))
    else:
        for run in re.findall(rb"(?:H4sI|UEsD|eN[o-r])[A-Za-z0-9+/]{12,}=*", data):
            with contextlib.suppress(ValueError, OSError, EOFError, zlib.error):
                yield from unpacked(base64.b64decode(run))


@pytest.mark.slow
def test_no_published_file_holds_hidden_text(tmp_path):
    chance = random.Random(12)
    places = [text for text, _ in HIDDEN]
    front = "---\ntitle: Tides <!-- QUOKKA -->\ndate: 2024-03-01\ndata: ['*']\n# QUOKKA\n---"
    figure = ":::{figure} dot\n% QUOKKA\nA dot %%QUOKKA%%.\n:::"
    files = {
        "site.toml": 'url = "https://example.org/"',
        "e/index.md": chapter(chance, places, f"{front}\nFirst <!-- QUOKKA --> words.\n\n{figure}"),
        "e/figures.py": FIGURES,
        "e/data.csv": "CONTROL",
        "e/09-draft.md": "---\ndraft: true\n---\n# QUOKKA",
    }
    for number in range(1, 7):
        head = f"# Part {number} %%QUOKKA%%"
        files[f"e/0{number}-p{number}.md"] = chapter(chance, chance.sample(places, 20), head)
    content = write_files(tmp_path / "content", files)
    succeed("build", content, "-o", tmp_path / "site")
    succeed("pack", content / "e", "-o", tmp_path / "e.html")

    site, packed = read_files(tmp_path / "site"), (tmp_path / "e.html").read_bytes()
    assert {"feed.xml", "sitemap.xml", "e/p6.html"} <= site.keys()
    for published in (site, {"e.html": packed}):
        parts = [(name, part) for name, data in published.items() for part in unpacked(data)]
        assert any(part == b"CONTROL" for _, part in parts)  # so the archives were really opened
        assert any(b"Shown 19." in part for _, part in parts)
        marker = re.compile(rb"QUOKKA|quokka|<mi>Q</mi><mi>U</mi>")
        assert [name for name, part in parts if marker.search(part)] == []
