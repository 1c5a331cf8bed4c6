"""Nothing grows: 20,000 slider moves, ten minutes of training, and an idle page."""

import os
from statistics import median

import psutil

from tests.benchmarks.results import Result
from tests.support.figures import EXPOSE_WORKER, FigureOnPage
from tests.support.hosting import Host

MOVES = 20_000
TRAINING_SECONDS = int(os.environ.get("ORRERY_SOAK_SECONDS", "600"))
PARTS = 10
# The late part of a run may be this many times the early part.
LEVEL = 1.15

WATCH_WASM = b"""{
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...parts) => {
        const made = await instantiate(...parts);
        self.pythonMemory ??= made.exports?.memory ?? parts[1]?.env?.memory;
        return made;
    };
}"""
MOVE = """async (figure, [first, count]) => {
    const sliders = [...figure.querySelectorAll("[type=range]")], began = performance.now();
    for (let move = first; move < first + count; move++) {
        const slider = sliders[move % sliders.length], before = slider.value;
        for (let turn = move; slider.value == before; turn++) {
            slider.value = +slider.min + (slider.max - slider.min) * (turn * 0.618034 % 1);
        }
        const answered = new Promise((done) => worker.addEventListener("message", done, {once: true}));
        slider.dispatchEvent(new Event("input", {bubbles: true}));
        await answered;
    }
    return (performance.now() - began) / count;
}"""  # noqa: E501
WATCH_FRAMES = """async (seconds) => {
    let frames = 0;
    const count = () => frames++;
    worker.addEventListener("message", count);
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    worker.removeEventListener("message", count);
    return 1000 * seconds / frames;
}"""


def renderers():
    family = psutil.Process().children(recursive=True)
    return [each for each in family if "--type=renderer" in " ".join(each.cmdline())]


def sample(page, frame_time):
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    return {
        ("Python's memory", "MB"): page.workers[0].evaluate("pythonMemory.buffer.byteLength") / 1e6,
        ("page's script memory", "MB"): session.send("Runtime.getHeapUsage")["usedSize"] / 1e6,
        ("whole process", "MB"): max(each.memory_info().rss for each in renderers()) / 1e6,
        ("DOM nodes", "nodes"): session.send("Memory.getDOMCounters")["nodes"],
        ("frame time", "ms"): frame_time,
    }


def late_against_early(label, samples):
    for name, unit in samples[0]:
        early, late = (median(s[name, unit] for s in part) for part in (samples[2:5], samples[-3:]))
        yield Result(f"{label}: {name}, late against early", late, early, unit, LEVEL)


def measure(launch, site, scratch):
    (worker,) = site.glob("_orrery/worker.????????????.js")
    address = next(p for p in site.glob("*/*.html") if b'data-figure="forward"' in p.read_bytes())
    with Host({"/": site}) as host, launch() as browser:
        page = browser.new_context(service_workers="block").new_page()
        page.add_init_script(EXPOSE_WORKER)
        host.faults["frames-"] = "missing"  # So that Python answers every move.
        body = WATCH_WASM + worker.read_bytes()
        page.route("**/worker.*.js", lambda r: r.fulfill(body=body, content_type="text/javascript"))

        page.goto(host.url + address.relative_to(site).as_posix())
        figure = FigureOnPage(page, "forward").live()
        part = MOVES // PARTS
        samples = [
            sample(page, figure.element.evaluate(MOVE, [n * part, part])) for n in range(PARTS)
        ]
        yield from late_against_early(f"{MOVES:,} moves", samples)

        page.goto(host.url + "playground/?playground.speed=max")
        playground = FigureOnPage(page, "playground").live().press("Play")
        seconds = TRAINING_SECONDS / PARTS
        samples = [sample(page, page.evaluate(WATCH_FRAMES, seconds)) for _ in range(PARTS)]
        yield from late_against_early(f"{TRAINING_SECONDS} s of training", samples)

        playground.press("Pause")
        page.wait_for_timeout(30_000)  # The browser first tidies up after the training.
        before = {each: sum(each.cpu_times()[:2]) for each in renderers()}
        page.wait_for_timeout(10_000)
        used = sum(sum(each.cpu_times()[:2]) - seconds for each, seconds in before.items())
        yield Result("CPU time of an idle live page", used, 10, "s", 0.01)
