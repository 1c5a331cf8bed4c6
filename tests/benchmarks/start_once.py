"""A first page, later ones, and one that needs no Python, beside stock Pyodide doing nothing."""

from tests.benchmarks.results import Result
from tests.benchmarks.start_up import (
    SLOW_LINK,
    WHEN_ALL_LIVE,
    cold_visit,
    ready_page,
    result_at,
    stock_site,
)
from tests.support.command import succeed, write_files
from tests.support.figures import PATIENCE, FigureOnPage
from tests.support.hosting import Host

ROUNDS = 7
SIMULATION = "neural-networks/learning.html"
NEXT_CHAPTER = "neural-networks/layers.html"
PLAYGROUND = "playground/"
WHEN_STEPPED = """(function poll() {
    const step = document.querySelector("[data-state=live] [data-action=step]");
    window.pressed ||= step && (step.click(), true);
    const epoch = document.querySelector("[data-val$='.epoch']");
    if (epoch?.textContent == "1") report(performance.now());
    else setTimeout(poll, 5);
})();"""
RECORDED_ESSAY = {
    "a.md": """\
        # Waves

        A wave of $n$ humps, $y = \\sin nx$, crosses zero {val}`wave.crossings` times.

        :::{figure} wave
        Move the slider.
        :::
    """,
    "a.py": """
        import math
        from engine import *
        from engine.draw import Plot

        @figure
        def wave(n: int = slider(1, 20, step=1)):
            xs = [step * math.pi / 200 for step in range(201)]
            plot = Plot((0, math.pi), (-1, 1)).curve([(x, math.sin(n * x)) for x in xs])
            return Frame(plot, crossings=n - 1)
    """,
}


def one_reader(launch, site):
    """A first page and, once its essay is saved, the next, the first again, and that much later."""
    with Host({"/": site}, use_gzip=True) as host, launch() as browser:
        page = ready_page(browser, WHEN_ALL_LIVE)
        times = []
        for address in (SIMULATION, NEXT_CHAPTER, SIMULATION):
            times.append(result_at(page, host.url + address))
            page.locator("[data-offline=ready]").wait_for(state="attached", timeout=PATIENCE)
            page.wait_for_timeout(1000)
        # Half a minute after the last page closes, the browser ends the service worker.
        page.goto("about:blank")
        session = page.context.new_cdp_session(page)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        session.detach()
        page.wait_for_timeout(1000)
        return [*times, result_at(page, host.url + SIMULATION)]


def recorded_bytes(launch, project):
    write_files(project / "content", RECORDED_ESSAY)
    succeed("build", cwd=project)
    with Host({"/": project / "site"}, use_gzip=True) as host, launch() as browser:
        page = browser.new_page()
        page.goto(host.url + "a.html")
        FigureOnPage(page, "wave").live().set("n", 20).wait_until("crossings", "x == 19")
        page.locator("[data-offline=ready]").wait_for(state="attached", timeout=PATIENCE)
        return sum(size for path, _, size in host.log if not path.endswith(".woff2"))


def measure(launch, site, scratch):
    """Each line is the round with its median ratio: a machine's speed changes least in a round."""
    stock = stock_site(scratch)
    rounds = [
        (
            cold_visit(launch, site, PLAYGROUND, WHEN_STEPPED)[0],
            cold_visit(launch, site, PLAYGROUND, WHEN_ALL_LIVE)[0],
            cold_visit(launch, stock, "")[0],
            *one_reader(launch, site),
        )
        for _ in range(ROUNDS)
    ]
    stepped, playground, bases, first, chapter, again, later = zip(*rounds, strict=True)

    def typical(name, times, target):
        pairs = sorted(zip(times, bases, strict=True), key=lambda pair: pair[0] / pair[1])
        return Result(name, *pairs[ROUNDS // 2], "ms", target)

    yield typical("Navigation to a live simulation, cold", first, 0.4)
    yield typical("The playground, cold, on loopback", playground, 0.45)
    yield typical("The playground, cold, to its first Step drawn", stepped, None)
    slow = {"bits_a_second": SLOW_LINK}  # It varies little, and gets one round.
    slow_base, _ = cold_visit(launch, stock, "", **slow)
    ours, _ = cold_visit(launch, site, PLAYGROUND, WHEN_ALL_LIVE, **slow)
    yield Result("The playground, cold, at 10 Mbit/s", ours, slow_base, "ms", 0.75)
    yield typical("A second chapter", chapter, 0.2)
    yield typical("A second visit", again, 0.2)
    yield typical("A later visit, with no compiled code in memory", later, None)
    size = recorded_bytes(launch, scratch / "recorded") / 1000
    yield Result("A wholly recorded essay and its offline copy, fonts aside", size, 200, "kB", 1)
