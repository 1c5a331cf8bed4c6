"""How fast the playground trains at `speed=max`, and how the page fares meanwhile."""

from statistics import median

from tests.benchmarks.results import Result
from tests.support.figures import FigureOnPage
from tests.support.hosting import Host

NETWORKS = {"Default network": ("4,2", 30), "Six layers of 8": ("8,8,8,8,8,8", 15)}
SECONDS = 3
RUNS = 5
DISPLAY_RATE = 60

# A redraw counts only if a map with other pixels has loaded by the time of a display frame.
WATCH = """async ([figure, seconds]) => {
  const map = figure.querySelector(".picture .d-heat image");
  const epoch = () => Number(figure.querySelector("[data-val$='.epoch']").textContent);
  const nextFrame = () => new Promise(requestAnimationFrame).then(() => performance.now());
  let loaded, shown, frames = 0, redraws = 0, gap = 0;
  map.onload = () => loaded = map.getAttribute("href");
  const start = await nextFrame(), first = epoch();
  let last = start;
  while (last - start < seconds * 1000) {
    const now = await nextFrame();
    frames++;
    redraws += loaded !== shown;
    [shown, gap, last] = [loaded, Math.max(gap, now - last), now];
  }
  const each = (count) => count / (last - start) * 1000;
  return { epochs: each(epoch() - first), redraws: each(redraws), frames: each(frames), gap };
}"""


def measure(launch, site, scratch):
    """Rates are medians of the runs, and the gap is the longest in any."""
    with Host({"/": site}) as host, launch() as browser:
        for name, (hidden, target) in NETWORKS.items():
            address = f"{host.url}playground/?playground.speed=max&playground.hidden={hidden}"
            runs = play(browser, address)
            epochs, redraws, frames = (
                median(run[key] for run in runs) for key in ("epochs", "redraws", "frames")
            )
            gap = max(run["gap"] for run in runs)
            yield Result(f"{name}: epochs", epochs, DISPLAY_RATE, "/s", at_least=target)
            yield Result(f"{name}: map redraws", redraws, 20, "/s", at_least=1)
            yield Result(f"{name}: the page's frames", frames, DISPLAY_RATE, "/s")
            yield Result(f"{name}: longest frame", gap, 1000 / DISPLAY_RATE, "ms")


def play(browser, address):
    viewport = {"width": 1440, "height": 900}
    with browser.new_context(viewport=viewport, service_workers="block") as context:
        page = context.new_page()
        page.goto(address)
        figure = FigureOnPage(page, "playground").live()
        runs = []
        for _ in range(RUNS):
            figure.press("Reset").wait_until("epoch", "x == 0")
            figure.press("Play").wait_until("epoch", "x > 0")
            runs.append(page.evaluate(WATCH, [figure.element.element_handle(), SECONDS]))
        return runs
