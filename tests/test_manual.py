"""The manual is an Orrery site, so its links are checked and its figures run."""

import ast

import pytest
from playwright.sync_api import expect

from tests.support.command import REPOSITORY
from tests.support.figures import FigureOnPage
from tests.support.hosting import Host

DOCS = REPOSITORY / "docs"


@pytest.mark.parametrize("module", sorted(DOCS.glob("*.py")), ids=lambda path: path.name)
def test_the_figures_that_run_are_the_ones_printed(module):
    printed = module.with_suffix(".md").read_text("utf-8")
    source = module.read_text("utf-8")
    definitions = (ast.FunctionDef, ast.ClassDef)
    nodes = [node for node in ast.parse(source).body if isinstance(node, definitions)]
    figures = [ast.get_source_segment(source, node) for node in nodes]
    assert figures
    assert [figure for figure in figures if figure not in printed] == []


def test_the_tutorial_runs_the_cell_that_it_prints():
    _, printed, run = (DOCS / "tutorial.md").read_text("utf-8").split("```{code-cell}")
    assert printed.split("```")[0] == run.split("```")[0]


def test_the_manual_builds_and_its_examples_are_live(built, page):
    with Host({"/": built(DOCS)}) as host:
        page.goto(host.url + "tutorial.html")
        beats = FigureOnPage(page, "beats").live().set("second", 25.5)
        expect(beats.value("swells")).to_have_text("5.5")
        page.goto(host.url + "figures.html")
        FigureOnPage(page, "pendulum").live().press("Play").wait_until("time", "x > 0.2")


def test_code_fits_its_box(built, page):
    site = built(DOCS)
    too_wide = """[...document.querySelectorAll(".prose pre:not(.figure-source pre)")]
        .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent)"""
    with Host({"/": site}) as host:
        host.faults["pyodide"] = "missing"
        for source in DOCS.glob("*.md"):
            page.goto(f"{host.url}{source.stem}.html")
            page.evaluate("document.fonts.ready")
            assert page.evaluate(too_wide) == [], source.name
