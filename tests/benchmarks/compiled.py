"""`net.compiled()` in the browser: a large epoch beside NumPy's, and a change of shape."""

from statistics import median

from tests.benchmarks.results import Result
from tests.support.command import succeed, write_files
from tests.support.figures import FigureOnPage
from tests.support.hosting import Host

RUNS = 7
SHAPES = 20
ESSAY = {
    "a.md": """\
        ---
        packages: [numpy]
        ---
        :::{figure} timer
        {val}`timer.presses` {val}`timer.ms`
        :::
    """,
    "a.py": """
        import time
        from random import Random
        import numpy
        from engine import *
        from engine.nn import *

        rng = Random(0)
        points = list(map(FixedRows, datasets.points("spiral", 250)))
        grid = FixedRows((x / 50 - 1, y / 50 - 1) for y in range(100) for x in range(100))

        @figure
        class timer:
            presses = ms = 0
            def timed(self, action):
                start = time.perf_counter()
                action()
                self.ms, self.presses = 1000 * (time.perf_counter() - start), self.presses + 1
            @button("Prepare")
            def prepare(self):
                x = numpy.random.rand(1024, 784).tolist()
                t = numpy.eye(10)[numpy.arange(1024) % 10].tolist()
                net = MLP([784, 64, 10], "relu", "softmax")
                self.trainers = [
                    Trainer(each, x, t, "cross_entropy", optimizer=SGD(0.01), batch_size=32)
                    for each in (net.compiled(), net.on_arrays())
                ]
                self.presses += 1
            @button("Compiled")
            def compiled(self):
                self.timed(self.trainers[0].run)
            @button("Arrays")
            def arrays(self):
                self.timed(self.trainers[1].run)
            @button("Reshape")
            def reshape(self):
                def start():
                    sizes = [2, *(rng.randint(5, 8) for _ in range(6)), 1]
                    net = MLP(sizes, "tanh", "sigmoid").compiled()
                    trainer = Trainer(net, *points, "bce", optimizer=Adam(), batch_size=12)
                    trainer.run(), trainer.loss(), net.last_outputs(grid)
                self.timed(start)
            def view(self):
                return Frame("", ms=self.ms, presses=self.presses)
    """,
}


def measure(launch, site, scratch):
    """A change of shape lasts from a new network to its first epoch, loss and 100 × 100 map."""
    write_files(scratch / "content", ESSAY)
    succeed("build", cwd=scratch)
    with Host({"/": scratch / "site"}) as host, launch() as browser:
        page = browser.new_context(service_workers="block").new_page()
        page.goto(host.url + "a.html")
        figure = FigureOnPage(page, "timer").live()

        def timed(button):
            before = figure.number("presses")
            return figure.press(button).wait_until("presses", f"x > {before}").number("ms")

        timed("Prepare")
        pairs = [(timed("Compiled"), timed("Arrays")) for _ in range(RUNS)]
        ours, base = (1000 / median(each) for each in zip(*pairs, strict=True))
        yield Result("Epochs of 784-64-10, against `on_arrays()`", ours, base, "/s", at_least=4)
        times = [timed("Reshape") for _ in range(SHAPES)]
        yield Result("A new shape of six layers, median", median(times), 50, "ms", 1)
        yield Result("A new shape of six layers, longest", max(times), 50, "ms")
