import math

import numpy as np
import pytest

from engine.draw import Canvas, Image, Panels

from .reading import having, parse, pixels


def shown(*arguments, **options):
    return pixels(next(parse(Image(*arguments, **options)).iter("image")))


@pytest.mark.parametrize("form", [list, np.array])
@pytest.mark.parametrize(
    ("rows", "options", "expected"),
    [
        ([[0, 0.2], [1, 0.6]], {}, [[(0,), (51,)], [(255,), (153,)]]),
        ([[0, 128, 200]], {}, [[(0,), (128,), (200,)]]),
        ([[True, False]], {}, [[(255,), (0,)]]),
        ([[-2, 0, 8]], {}, [[(0,), (51,), (255,)]]),
        ([[0, 16, 20]], {"high": 16}, [[(0,), (255,), (255,)]]),
        ([[1, math.nan]], {}, [[(255, 255), (0, 0)]]),
        ([[(1, 0, 0.2), (0, 1, 0)]], {}, [[(255, 0, 51), (0, 255, 0)]]),
        ([[(9, 8, 7, 128)]], {}, [[(9, 8, 7, 128)]]),
        ([[0, 1, math.nan]], {"ramp": "viridis"}, [[(68, 1, 84), (253, 231, 37), None]]),
    ],
)
def test_pixels_are_shown_as_given_from_the_top(form, rows, options, expected):
    assert shown(form(rows), **options) == expected


def test_a_dark_image_of_bytes_stays_dark():
    assert shown(np.ones((1, 1, 3), "uint8")) == [[(1, 1, 1)]]


def test_an_image_is_crisp_named_and_may_take_a_tone():
    root = parse(Image([[0, 1]], tone="ink"))
    assert having(root, "d-image")[0].get("aria-label") == "Image of 2 by 1 pixels"
    assert having(root, "d-crisp")[0].get("filter") == f"url(#{root.find('.//filter').get('id')})"


def test_a_hundred_small_images_are_light_tiles_and_marks():
    digits = np.zeros((100, 28, 28))
    digits[:, 8:20, 12:16] = np.linspace(0, 1, 100)[:, None, None]
    tiles = Panels(*(Image(d, sets={"pick": k}, chosen=k == 3) for k, d in enumerate(digits)))
    (grid,) = having(parse(tiles), "d-tiles")
    assert [tile.get("data-set") for tile in grid] == [f'{{"pick":"{k}"}}' for k in range(100)]
    assert [k for k, tile in enumerate(grid) if tile.get("aria-pressed") == "true"] == [3]
    assert len(tiles._repr_html_()) < 60_000


def test_an_image_can_stand_at_a_point():
    (image,) = parse(Canvas().image(Image([[0, 1]]), (50, 50), width=20)).iter("image")
    assert [image.get(name) for name in ("x", "y", "width", "height")] == ["40", "45", "20", "10"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([1, 2], "rows of numbers"),
        ([[1], [1, 2]], "same length"),
        ([[(1, 2, 3), (1, 2)]], "as many channels"),
        (np.zeros((3, 8, 8)), "channels last"),
        ([[None]], "are numbers"),
        ([[(-1, 0, 300)]], "Give low and high"),
        (np.zeros((3000, 3000), bool), "at most 4,000,000"),
    ],
)
def test_mistakes_fail_at_the_call(rows, message):
    with pytest.raises(ValueError, match=message):
        Image(rows)
