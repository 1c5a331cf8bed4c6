"""From a slider's move to the updated picture, once live, on every function figure."""

from statistics import median, quantiles

from tests.benchmarks.results import Result
from tests.support.figures import EXPOSE_WORKER, FigureOnPage
from tests.support.hosting import Host

MOVES = 100
FUNCTION_FIGURES = """[...document.querySelectorAll("[data-figure]")]
    .filter((each) => !JSON.parse(each.dataset.settings).keepsState)
    .filter((each) => each.querySelector("[type=range]"))
    .map((each) => each.dataset.figure)"""
FRAME_TIME = """async () => {
    const times = [];
    while (times.length < 61) times.push(await new Promise(requestAnimationFrame));
    return (times[60] - times[0]) / 60;
}"""
# Each slider in turn jumps about its range, with the others at their defaults. A move comes at the
# start of a frame, as a browser delivers input, and is timed until Python's answer is laid out.
TIME_MOVES = """async (figure, moves) => {
    const sliders = [...figure.querySelectorAll("[type=range]")], times = [];
    const answer = async (slider) => {
        slider.dispatchEvent(new Event("input", {bubbles: true}));
        while (unanswered) {
            await new Promise((done) => worker.addEventListener("message", done, {once: true}));
        }
    };
    for (let move = 0; move < moves; move++) {
        const slider = sliders[Math.floor(move / moves * sliders.length)], before = slider.value;
        for (const other of sliders) {
            if (other == slider || other.value == other.defaultValue) continue;
            other.value = other.defaultValue;
            await answer(other);
        }
        await new Promise(requestAnimationFrame);
        for (let turn = move; slider.value == before; turn++) {
            slider.value = +slider.min + (slider.max - slider.min) * (turn * 0.618034 % 1);
        }
        const start = performance.now();
        await answer(slider);
        figure.getBoundingClientRect();
        times.push(performance.now() - start);
    }
    return times;
}"""


def timings(launch, site, faults, moves=MOVES):
    """The display's frame time, and the times of each figure's moves."""
    times = {}
    with Host({"/": site}) as host, launch() as browser:
        host.faults = dict(faults)
        page = browser.new_context(service_workers="block").new_page()
        frame = page.evaluate(FRAME_TIME)
        page.add_init_script(EXPOSE_WORKER)
        for path in sorted(site.glob("*/*.html")):
            page.goto(host.url + path.relative_to(site).as_posix())
            for name in page.evaluate(FUNCTION_FIGURES):
                figure = FigureOnPage(page, name).live()
                if faults and not page.workers:  # A wholly recorded page starts Python at need.
                    figure.element.locator("[type=range]").first.press("End")
                    figure.element.locator("[type=range]").first.press("Home")
                page.wait_for_function("() => !document.querySelector('[data-state=loading]')")
                times[f"{path.stem}: `{name}`"] = figure.element.evaluate(TIME_MOVES, moves)
    return frame, times


def measure(launch, site, scratch, label="", faults=()):
    frame, times = timings(launch, site, faults)
    for name, each in times.items():
        yield Result(f"{name}, median{label}", median(each), frame, "ms", 1)
        high = quantiles(each, n=20)[-1]
        yield Result(f"{name}, 95th percentile{label}", high, frame, "ms", 2)
