"""Cells, run by the build."""

import zipfile

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support.command import SITES, fail, read_files, succeed, write_files

pytestmark = pytest.mark.slow


def cell(code, tag=""):
    return f"```{{code-cell}}\n{f':tags: [{tag}]' if tag else ''}\n{code}\n```\n"


def exercise(starter, check, solution):
    return (
        f"::::{{exercise}}\n{cell(starter)}```{{check}}\n{check}\n```\n"
        f":::{{solution}}\n{cell(solution)}:::\n::::\n"
    )


def texts(file, selector):
    return [node.text().strip() for node in LexborHTMLParser(file.read_bytes()).css(selector)]


def published(site):
    """The pages, the search index and the essays' own code."""
    parts = [data for name, data in read_files(site).items() if "search-index" in name]
    parts += [path.read_bytes() for path in site.rglob("*.html")]
    for path in site.glob("_orrery/figures.*.zip"):
        with zipfile.ZipFile(path) as archive:
            parts += map(archive.read, archive.namelist())
    return b"\n".join(parts).decode(errors="replace")  # Some are bytecode.


def test_outputs_are_in_the_page(built):
    site = built(SITES / "cells")
    page = site / "course/index.html"
    assert texts(page, "[data-output] > pre") == [
        "half is 0.5",
        "<b>bold?</b>",
        "ZeroDivisionError: division by zero",
        "42",
    ]
    assert texts(page, "[data-eval]") == ["1.0", "0.5"]
    assert texts(page, "figure[data-cell]:has(svg) > figcaption") == [
        "Figure 1 A wave of height 0.5."
    ]
    assert texts(site / "course/figures.html", '[data-val="product.result"]') == ["6"]
    index = "".join(path.read_text("utf-8") for path in site.glob("_orrery/search-index*"))
    assert "Twice that is 1.0." in index
    assert "Ninefold: 9" in index
    assert "The factor is 3." in index
    assert "Quixotic" not in index
    assert "base = 10" in published(site)
    assert "never-shipped" not in published(site)
    assert "nor this remark" not in published(site)


def test_only_what_readers_need_is_published_and_a_prose_edit_runs_nothing(tmp_path):
    removed = f"log = []\ndef fill(): log.append(7)\nfill()\nx = 'hush-{tmp_path.name}'"
    text = (
        cell(removed, "remove-cell")
        + cell("x = 1\nlog, x")
        + cell("import private\nprint(private.WORD.upper())", "remove-input")
        + "{eval}`len(private.WORD)`"
    )
    off = "---\ncells: off\n---\n" + cell("%magic\nimport absent") + "{eval}`never`"
    files = {"a/index.md": text, "a/private.py": "WORD = 'hushed'", "a/off.md": off}
    content, site = write_files(tmp_path / "content", files), tmp_path / "site"
    succeed("build", content, "-o", site)
    assert texts(site / "a/index.html", "[data-output], [data-eval]") == ["([7], 1)", "HUSHED", "6"]
    assert texts(site / "a/index.html", "[data-runs]") == ["([7], 1)"]
    assert "\\nfill()" in published(site)  # which only running the cells could show to be needed
    assert "hush" not in published(site)
    assert texts(site / "a/off.html", "code") == ["%magic\nimport absent", "never"]
    assert texts(site / "a/off.html", "[data-output]") == []

    write_files(content, {"a/index.md": f"New words.\n\n{text}"})
    again = succeed("build", content, "-o", site)
    assert "Running the cells" not in again.stdout + again.stderr


def test_mistakes_stop_the_build_at_their_lines(tmp_path):
    text = (
        exercise("x = 1", "assert x", "x = 2")
        + exercise("y = 0", "\nassert y == 1, 'Make it one.'", "y = 2")
        + "{eval}`missing`\n\n"
        + cell("#| output: asis\nprint('::: {.note}')")
        + cell("def f():\n    return 1 / 0")
        + cell("f()")
    )
    said = fail("build", write_files(tmp_path / "c", {"a.md": text}), "-o", tmp_path / "site")
    lines = text.split("\n")
    call = lines.index("f()") + 1
    for code, words in {
        "x = 1": "this starter code already passes its check",
        "assert y == 1, 'Make it one.'": "the solution fails its check: AssertionError: Make it",
        "print('::: {.note}')": "this cell prints ':::', but 'output: asis' reads only",
        "{eval}`missing`": "in {eval}: NameError",
        "    return 1 / 0": f"in a cell, from a.md:{call}: ZeroDivisionError",
    }.items():
        assert f"a.md:{lines.index(code) + 1}: {words}" in said
