"""The sliders again, with Python answering every move."""

from tests.benchmarks import sliders


def measure(launch, site, scratch):
    withheld = {"frames-": "missing"}
    return sliders.measure(launch, site, scratch, ", recorded frames withheld", withheld)
