import matplotlib.pyplot as plt
from ledger import read_prices

from engine import Frame, data, figure, slider
from engine.draw import Math, Stack, Table


@figure
def prices(years=slider(1, 4, value=2, step=1, link="years")):
    """Prices rise with the years."""
    shown = read_prices()[:years]  # private-module
    chart, axes = plt.subplots(figsize=(8, 4))
    axes.plot(shown, "ko-")
    return Frame(chart, last=shown[-1])


@figure
def spread():
    rows = [[price] for price in read_prices()]
    return Stack(Math(r"\frac{a}{b}"), Table(rows, header=["Price"], sortable=True))


@data("summary.json")
def summary():
    return {"total": sum(read_prices())}
