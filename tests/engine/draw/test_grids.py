"""Mosaics and grids."""

import math

import numpy as np
import pytest

from engine.draw import Grid, Mosaic
from tests.engine.draw.reading import assert_drawable, having, pixels, texts, tips, to_data, wide

SIGNED = ("negative", "positive")


def channel(mosaic, index=0):
    return [[pixel[index] for pixel in row] for row in pixels(wide(mosaic).find("image"))]


def box(rect):
    return [float(rect.get(name)) for name in ("x", "y", "width", "height")]


def middle(rect):
    x, y, width, height = box(rect)
    return x + width / 2, y + height / 2


def test_pictures_may_be_rows_flat_lists_bytes_or_arrays():
    pictures = [[[1, 0], [0, 1]], [0, 2, 2, 0], None, b"\x09\x09\0\0", np.ones((2, 2))]
    assert np.array_equal(
        np.array(channel(Mosaic(pictures, columns=3))) / 255,
        [
            [1, 0, 0, 0, 1, 0, 0, 0],
            [0, 1, 0, 1, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 0, 0, 0],
            [1, 1, 0, 1, 1, 0, 0, 0],
            [0, 0, 0, 1, 1, 0, 0, 0],
        ],
    )


def test_each_sign_has_a_tone_and_sizes_stop_at_high():
    mosaic = Mosaic([[[-9, -1, 0, 1, 9, math.nan]]], tones=SIGNED, high=2)
    assert channel(mosaic, 0)[0] == pytest.approx([255, 128, 0, 0, 0, 0], abs=5)
    assert channel(mosaic, 1)[0] == pytest.approx([0, 0, 0, 128, 255, 0], abs=5)
    assert channel(Mosaic([[[-1, 1]]])) == [[0, 255]]


@pytest.mark.parametrize("labels", ["", "abc"])
def test_each_frame_lies_on_its_picture(labels):
    mosaic = Mosaic(
        [[1] * 16] * 3, columns=2, labels=labels, chosen=1, marks=lambda k: {"tip": f"No. {k}"}
    )
    svg, ink = wide(mosaic), np.array(channel(mosaic))
    image = svg.find("image")
    size = float(image.get("width")) / ink.shape[1]
    assert float(image.get("height")) / ink.shape[0] == pytest.approx(size, abs=0.05)
    for frame in having(svg, "d-frame"):
        x, y, width, height = (round(each / size) for each in box(frame))
        assert ink[y : y + height, x : x + width].sum() == 16 * 255
    assert (texts(svg), tips(svg)) == (list(labels), ["No. 0", "No. 1", "No. 2"])
    assert tips(having(svg, "d-chosen")[0]) == ["No. 1"]


def test_shapes_and_the_pointer_count_a_pictures_pixels():
    svg = wide(Mosaic([[0] * 16], width=200).circle((3, 1), 2).pointer())
    place = [float(svg.find(".//circle").get(name)) for name in ("cx", "cy")]
    assert place == [175, 75]
    assert to_data(svg)(place) == (3, 1)


def test_a_grid_shades_and_writes_its_numbers():
    svg = wide(Grid([[-4, 0], [2, None]], tones=SIGNED, digits=0))
    shades = [float(rect.get("fill-opacity")) for rect in svg.iter("rect")]
    assert [shade / shades[0] for shade in shades] == pytest.approx([1, 0, 0.5, 0], abs=0.02)
    assert texts(svg) == ["−4", "0", "2"]
    assert [texts(cell) for cell in having(svg, "d-negative")] == [["−4"]]


def test_a_cell_stands_by_its_names_and_takes_its_own_options():
    grid = Grid(
        np.arange(6).reshape(2, 3),
        rows=["cat", "dog"],
        columns="xyz",
        y_label="animal",
        marks=lambda row, column: {"tip": f"{row} {column}"},
        chosen=(1, 2),
    )
    svg = wide(grid.pointer())
    [cell] = having(svg, "d-chosen")
    names = {each.text: each for each in svg.iter("text")}
    assert tips(cell) == ["1 2"]
    expected = float(names["z"].get("x")), float(names["dog"].get("y"))
    assert middle(cell) == pytest.approx(expected, abs=0.2)
    assert to_data(svg)(middle(cell)) == pytest.approx((2, 1), abs=0.01)


def test_nothing_to_shade_is_still_drawn():
    assert_drawable(Grid([[0, math.inf, math.nan]], digits=1))
    assert_drawable(Mosaic([None, None]))
    assert_drawable(Mosaic([[0, 0, math.inf, 0]]))


@pytest.mark.parametrize(
    ("draw", "complaint"),
    [
        (lambda: Mosaic([]), "at least one picture"),
        (lambda: Mosaic([0.5] * 4), "Put a single picture in a list"),
        (lambda: Mosaic([[0] * 5]), "makes a square"),
        (lambda: Mosaic([[0] * 4, [0] * 9]), "same size"),
        (lambda: Mosaic([[[(0, 0, 0)]]]), "use Image"),
        (lambda: Mosaic([[0]], labels="ab"), "1 pictures but 2 labels"),
        (lambda: Mosaic([[0]], tones="teal"), "Unknown tone"),
        (lambda: Mosaic([[0]], high=0), "above 0"),
        (lambda: Grid([1, 2]), "rows of numbers"),
        (lambda: Grid([[1], [1, 2]]), "same length"),
        (lambda: Grid([[1]], rows="ab"), "Name all 1 rows"),
        (lambda: Grid([[0] * 51] * 50), "at most 2,500"),
    ],
)
def test_a_mistake_says_how_to_mend_it(draw, complaint):
    with pytest.raises(ValueError, match=complaint):
        draw()
