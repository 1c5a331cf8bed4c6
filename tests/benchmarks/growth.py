"""The commands, search and Run, each on an input and on one ten times as large."""

import random
import time

from tests.benchmarks.builds import chapter
from tests.benchmarks.cells import TIME_RUN
from tests.benchmarks.results import Result
from tests.support.cells import CodeOnPage
from tests.support.command import succeed, write_files
from tests.support.hosting import Host

SECTION = """
({label})=
## Part {n}

A claim [@w{n}], a note[^{n}], $x^{{{n}}}$, {{ref}}`{label}` and {{eq}}`e{n}`.

$$ y = {n} x $$ (e{n})

[^{n}]: The note.
"""
FIGURE = """
@figure
def f{n}(k=slider(1, 5, step=1)):
    return Plot((0, 1)).curve(lambda x: {n} * x**k)
"""


def prose(count):
    chance = random.Random(0)
    words = ["".join(chance.choices("etaoinshrdlu", k=2 + n % 8)) for n in range(3000)]
    return {f"{n:03}-p{n}.md" if n else "index.md": chapter(chance, words) for n in range(count)}


def sections(count):
    text = "".join(SECTION.format(n=n, label=f"s{n}") for n in range(count))
    works = [f"@book{{w{n}, author={{A. B{n}}}, title={{T}}, year=2000}}" for n in range(count)]
    return {"index.md": "# Long\n" + text, "references.bib": "\n".join(works)}


def figures(count):
    code = "from engine import *\nfrom engine.draw import Plot\n"
    code += "".join(FIGURE.format(n=n + 1) for n in range(count))
    text = "".join(f"\n:::{{figure}} f{n + 1}\n:::\n" for n in range(count))
    return {"index.md": "# Figures\n" + text, "figures.py": code}


def cells(count):
    text = "".join(f"\n```{{code-cell}}\nx{n} = list(range(99))\n{n}\n```\n" for n in range(count))
    return {"index.md": "# Cells\n" + text}


ESSAYS = {
    "chapters of prose": (prose, 10),
    "sections with citations and maths": (sections, 50),
    "figures on a page": (figures, 10),
    "cells on a page": (cells, 20),
}
COMMANDS = {
    "build": ["build"],
    "pack": ["pack", "content/a", "-o", "a.html"],
    "export as a notebook": ["export", "content/a", "-o", "a.ipynb"],
    "export as a PDF": ["export", "content/a", "-o", "a.pdf"],
}


def in_browser(launch, site, make):
    with Host({"/": site}) as host, launch() as browser:
        page, found = browser.new_context(service_workers="block").new_page(), {}
        began = time.perf_counter()
        page.goto(host.url + "a/")
        found["opening"] = time.perf_counter() - began
        began = time.perf_counter()
        page.keyboard.press("Control+k")
        page.get_by_role("searchbox").fill("e")
        page.wait_for_function(
            "() => document.querySelector('.search-status').textContent.includes('“')"
        )
        found["a first search"] = time.perf_counter() - began
        page.keyboard.press("Escape")
        page.keyboard.press("Escape")
        if make is cells:
            cell = CodeOnPage(page.locator("[data-cell]").last)
            cell.press("Edit").write("-1").press("Run").gives("-1")
            runs = [cell.write(f"-{n}").element.evaluate(TIME_RUN, f"-{n}") for n in range(2, 9)]
            found["Run, on the last"] = min(runs) / 1000
        return found


def timings(launch, project, make, count):
    # With a new line in the code, no frame or output comes from the cache.
    files = make(count)
    files["figures.py"] = files.get("figures.py", "") + f"\nRUN = {time.time_ns()}\n"
    write_files(project / "content/a", files)
    found = {}
    for name, command in COMMANDS.items():
        began = time.perf_counter()
        succeed(*command, cwd=project)
        found[name] = time.perf_counter() - began
    return found | in_browser(launch, project / "site", make)


def measure(launch, site, scratch):
    for what, (make, count) in ESSAYS.items():
        small, large = (
            timings(launch, scratch / f"{make.__name__}{n}", make, n) for n in (count, 10 * count)
        )
        for name in small:
            label = f"{10 * count} {what}, against {count}: {name}"
            yield Result(label, large[name], small[name], "s", 11)
