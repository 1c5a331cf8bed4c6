"""Runs the benchmarks named on the command line, or all, and prints a Markdown table."""

import contextlib
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks import (
    builds,
    cells,
    compiled,
    crowds,
    dragging,
    first_build,
    functions,
    glides,
    growth,
    learner,
    pictures,
    playground,
    python_sliders,
    science,
    sliders,
    soak,
    start_once,
    start_up,
    writer,
)
from tests.support import chromium
from tests.support.command import REPOSITORY, succeed

BENCHMARKS = {
    each.__name__.rpartition(".")[2]: each
    for each in (
        start_up,
        start_once,
        sliders,
        python_sliders,
        pictures,
        dragging,
        crowds,
        glides,
        cells,
        science,
        playground,
        learner,
        writer,
        compiled,
        functions,
        builds,
        growth,
        first_build,
        soak,
    )
}


def main(names):
    if unknown := set(names) - BENCHMARKS.keys():
        sys.exit(f"no benchmark {unknown.pop()}; there are {', '.join(BENCHMARKS)}")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Path(folder, "site")
        # These two use none of our essays, which take minutes to build.
        if set(names or BENCHMARKS) - {"science", "first_build"}:
            succeed("build", REPOSITORY / "content", "-o", site)

        def launch():
            return contextlib.closing(chromium.launch(playwright))

        print("| Measure | Orrery | Baseline | Ratio | Target |\n" + "| --- " * 5 + "|")
        for name in names or BENCHMARKS:
            for result in BENCHMARKS[name].measure(launch, site, Path(folder, name)):
                print(result, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
