"""From a press of Run to the painted output of a small cell, once Python is live."""

from statistics import median

from tests.benchmarks.results import Result
from tests.support.cells import CodeOnPage
from tests.support.command import SITES, succeed
from tests.support.hosting import Host

RUNS = 20
PROMISED_MILLISECONDS = 100
# A timer set during a frame fires once the browser has painted that frame.
TIME_RUN = """async (cell, wanted) => {
    const output = cell.querySelector("[data-output]");
    const start = performance.now();
    await new Promise((resolve) => {
        new MutationObserver((_, observer) => {
            const isDone = cell.querySelector(".stop").hidden;
            if (isDone && output.textContent == wanted) resolve(observer.disconnect());
        }).observe(cell, {subtree: true, childList: true, attributes: true});
        cell.querySelector(".run").click();
    });
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
}"""


def measure(launch, site, scratch):
    succeed("build", SITES / "cells", "-o", scratch)
    with Host({"/": scratch}) as host, launch() as browser:
        page = browser.new_context(service_workers="block").new_page()
        page.goto(host.url + "course/")
        cell = CodeOnPage(page.locator("[data-cell]").last)
        cell.press("Edit").write("double(0)").press("Run").gives("0")
        times = [
            cell.write(f"double({run})").element.evaluate(TIME_RUN, str(2 * run))
            for run in range(1, RUNS + 1)
        ]
    for name, time in {"median": median(times), "slowest": max(times)}.items():
        yield Result(
            f"Run, for a small cell below five, {name}", time, PROMISED_MILLISECONDS, "ms", 1
        )
