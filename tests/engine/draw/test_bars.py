"""Bars, histograms and error bars, read back in the units of their axes."""

import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.draw import Plot

from .reading import (
    boxes,
    having,
    numbers,
    parse,
    runs,
    seeded,
    texts,
    to_data,
    variants,
    wide,
    x_labels,
    y_labels,
)


def drawn(plot):
    return np.array(boxes(wide(plot.pointer())))


def test_labels_show_whole_values():
    assert {"1853935", "1931593"} <= set(texts(wide(Plot().bars([1853935, 1931593], digits=0))))
    assert "1853935.25" in texts(wide(Plot().bars([1853935.25], digits=2)))


@pytest.mark.parametrize("xs", [[1000, 3000], [0.01, 0.02], [0, 5, 6, 20]])
def test_width_follows_the_smallest_gap(xs):
    for svg in variants(Plot().bars(xs, [1] * len(xs)).pointer()):
        bars = boxes(svg)
        assert all(a[1] < b[0] for a, b in pairwise(bars))
        assert all(float(bar.get("width")) > 8 for bar in having(svg, "d-solid"))
        assert [(left + right) / 2 for left, right, *_ in bars] == pytest.approx(
            xs, rel=0.01, abs=0.01 * max(xs)
        )


@pytest.mark.parametrize("data", [{2020: 5, 2021: 7}, {"2020": 5, "2021": 7}])
def test_a_dict_gives_its_items(data):
    assert drawn(Plot().bars(data))[:, 3] == pytest.approx([5, 7], abs=0.01)
    assert x_labels(wide(Plot().bars(data))) == ["2020", "2021"]
    assert "2020: 5, 2021: 7" in wide(Plot().bars(data)).get("aria-label")


@pytest.mark.parametrize("horizontal", [False, True])
@pytest.mark.parametrize(
    "names",
    [
        ["United Kingdom of Great Britain", "Democratic Republic of Congo", "Bosnia"],
        ["Electroencephalography", "Magnetoencephalography", "Electrocorticography"],
        [f"State {index}" for index in range(50)],
    ],
)
def test_every_bar_is_named(names, horizontal):
    for svg in variants(Plot().bars(range(len(names)), names=names, horizontal=horizontal)):
        assert (y_labels if horizontal else x_labels)(svg) == names


def test_names_place_the_bars_of_several_calls():
    plot = Plot().bars([1, 2], names=["a", "b"]).bars([3, 4], names=["c", "a"])
    bars = drawn(plot)
    assert x_labels(wide(plot)) == ["a", "b", "c"]
    assert list(bars[:, :2].mean(1).round()) == [0, 1, 2, 0]
    assert bars[0, 1] <= bars[3, 0]
    placed = Plot().bars([0], [1], names=["a"]).bars([4], [1], names=["b"])
    assert x_labels(wide(placed)) == ["a", "b"]


def test_stacked_bars_pile_up_and_down_from_zero():
    plot = Plot().bars([1, -1]).bars([2, 3], stacked=True).bars([-1, -2], stacked=True)
    expected = [(0, 1), (-1, 0), (1, 3), (0, 3), (-1, 0), (-3, -1)]
    assert np.allclose(drawn(plot)[:, 2:], expected, atol=0.02)


def test_horizontal_bars_run_along_x_with_the_first_on_top():
    plot = Plot().bars({"a": 3, "b": -1}, horizontal=True)
    assert np.allclose(drawn(plot)[:, :2], [(0, 3), (-1, 0)], atol=0.01)
    first, second = (float(bar.get("y")) for bar in having(wide(plot), "d-solid"))
    assert first < second


def test_the_shortest_bar_shows_on_a_log_scale():
    for plot in (Plot(y_log=True).bars([1, 100]), Plot(y_log=True).hist([1, 2, 2])):
        assert float(having(wide(plot), "d-solid")[0].get("height")) > 20


def test_bars_keep_to_the_frame():
    assert np.allclose(drawn(Plot((0, 2)).bars([1, 9], [1, 1], width=0.1))[:, 0], [0.95], atol=0.01)


@seeded
@given(st.lists(st.floats(-1e3, 1e3).map(lambda x: round(x, 2)), min_size=1), st.integers(1, 20))
def test_a_histogram_counts_as_numpy_does(values, bins):
    counts, edges = np.histogram(values, bins)
    bars = drawn(Plot().hist([*values, math.nan], bins=bins))
    assert list(bars[:, 3].round()) == list(counts)
    assert bars[:, 0] == pytest.approx(edges[:-1], abs=np.ptp(edges) / 100)


@seeded
@given(st.lists(st.integers(-9, 9) | st.integers(-900, 900) | st.floats(-1, 1), min_size=1))
def test_round_bins_hold_every_value(values):
    assert drawn(Plot().hist(values))[:, 3].round().sum() == len(values)


def test_whole_numbers_have_a_bin_each():
    bars = drawn(Plot().hist([1, 2, 2, 4]))
    assert np.allclose(bars[:, :2].mean(1), [1, 2, 3, 4], atol=0.01)
    assert y_labels(wide(Plot().hist([1, 2, 2, 4]))) == ["0", "1", "2"]


def test_a_density_has_an_area_of_one_in_any_bins():
    left, right, _, top = drawn(Plot().hist([0.5, 1, 2, 4], [0, 1, 2, 5], density=True)).T
    assert ((right - left) * top).sum() == pytest.approx(1, abs=0.01)


def test_two_histograms_have_equal_bins():
    values = np.random.default_rng(0).normal(size=300)
    bars = drawn(Plot().hist(values).hist(values / 5 + 4))
    assert np.ptp(bars[:, 1] - bars[:, 0]) < 0.01
    assert bars[:, 3].round().sum() == 600


@pytest.mark.parametrize(
    ("error", "ends"),
    [(1, [(2, 4), (4, 6)]), ([1, 2], [(2, 4), (3, 7)]), ([(1, 0), (0, 2)], [(2, 3), (5, 7)])],
)
def test_errors_reach_to_each_side(error, ends):
    for plot in (Plot().errors([0, 1], [3, 5], error), Plot().bars([3, 5], errors=error)):
        svg = wide(plot.pointer())
        pieces = [p for line in having(svg, "d-line") for p in line.get("d").split("M") if "V" in p]
        found = [[to_data(svg)((0, y))[1] for y in numbers(piece)[1:]] for piece in pieces]
        assert np.allclose(found, ends, atol=0.02)


def test_a_band_takes_the_tone_of_its_curve():
    plot = Plot().curve([3, 5], tone="gold").errors([3, 5], error=[1, 2], band=True).pointer()
    (outline,) = runs(having(wide(plot), "d-area", "d-gold")[0])
    corners = list(map(to_data(wide(plot)), outline))
    assert np.allclose(corners, [(0, 4), (1, 7), (1, 3), (0, 2)], atol=0.02)
    assert not having(parse(plot), "d-key")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Plot().bars([1, 2], names=["a"]), "2 bars but 1 names"),
        (lambda: Plot().bars({"a": [1, 2]}), "found a list"),
        (lambda: Plot().bars([0], [1], names="a").bars([0], [1], names="b"), "called 'a' and 'b'"),
        (lambda: Plot().bars([1]).bars([1], horizontal=True), "all upright"),
        (lambda: Plot().hist([1], bins=0), "count from 1"),
        (lambda: Plot().hist([1], bins=[2, 1]), "must rise"),
        (lambda: Plot().hist([1, "2"]), "the text '2'"),
        (lambda: Plot().hist({1: 5}), "with bars"),
        (lambda: Plot().errors([1], [1], -1), "cannot be negative"),
        (lambda: Plot().errors([1], [1], [1, 2]), "1 values but 2 errors"),
        (lambda: Plot().errors([1], [1]), "errors.xs, ys, error"),
    ],
)
def test_mistakes_fail_at_the_call(make, message):
    with pytest.raises(ValueError, match=message):
        make()
