import math

import numpy as np
import pytest

from engine.draw import Heat, Plot

from .reading import having, parse, pixels, runs, to_data, wide


def square():
    return Plot((-2, 2), (-2, 2), equal=True).pointer()


def shades(values, **options):
    return [pixels(image) for image in wide(square().heat(values, **options)).iter("image")]


def boundary(data, **options):
    svg = wide(square().heat(data, boundary=True, **options))
    return [list(map(to_data(svg), run)) for run in runs(having(svg, "d-boundary")[0])]


def test_row_zero_is_at_the_bottom_and_each_sign_has_a_channel():
    ((top, bottom),) = shades([[-1, -0.5], [math.nan, 1]])
    assert np.allclose(top, [(0, 0, 0), (0, 255, 0)], atol=5)
    assert np.allclose(bottom, [(255, 0, 0), (128, 0, 0)], atol=5)


def test_steps_discretise():
    assert shades([[-0.01, 0.01, 1]], steps=2) == [[[(255, 0, 0), (0, 255, 0), (0, 255, 0)]]]


def test_one_tone_grows_from_low():
    (((a, b, c),),) = shades([[10, 15, 20]], tones="gold")
    assert [a[0], b[0], c[0]] == pytest.approx([0, 128, 255], abs=3)


def test_a_fourth_class_takes_a_second_image_and_filter():
    cells = [[[1, 0, 0, 0], [0, 0, 0, 1]]]
    assert shades(cells) == [[[(255, 0, 0), (0, 0, 0)]], [[(0, 0, 0), (255, 0, 0)]]]
    root = parse(square().heat(cells))
    defined = {f"url(#{e.get('id')})": e for e in root.iter("filter")}
    floods = [defined[image.get("filter")].iter("feFlood") for image in root.iter("image")]
    assert [[flood.get("class") for flood in group] for group in floods] == [
        ["d-negative", "d-positive", "d-gold"],
        ["d-green"],
    ]


@pytest.mark.parametrize("shape", [(9, 13), (9, 13, 2), (9, 13, 7)])
def test_arrays_and_lists_give_the_same_picture(shape):
    values = np.random.default_rng(0).uniform(-0.2, 1, shape)
    values[2, 3], values[4, 4] = math.nan, math.inf
    array, lists = (
        square().heat(v, boundary=True)._repr_html_() for v in (values, values.tolist())
    )
    assert array == lists


def test_the_boundary_of_a_disc_is_one_closed_true_circle():
    x, y = np.meshgrid(*[np.linspace(-2, 2, 50)] * 2)
    (ring,) = boundary(1 - x * x - y * y)
    assert ring[0] == ring[-1]
    assert all(abs(math.hypot(*at) - 1) < 0.005 for at in ring)


@pytest.mark.parametrize(
    ("function", "low"),
    [(lambda x, y: x + 2 * y > 0.3, 0), (lambda x, y: max(x + 2 * y - 0.3, 0), -1)],
)
def test_a_step_or_flat_function_still_has_a_straight_boundary(function, low):
    (line,) = boundary(function, low=low, high=1)
    assert all(abs(x + 2 * y - 0.3) < 0.012 for x, y in line)


def test_class_boundaries_lie_where_the_best_two_tie():
    def scores(x, y):
        return [0.3 + 0.1 * math.cos(k * 2.1) * x + 0.1 * math.sin(k * 2.1) * y for k in range(3)]

    points = [at for line in boundary(scores) for at in line]
    assert len(points) > 50
    assert all(np.diff(sorted(scores(*at)))[-1] < 0.002 for at in points)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([], "rows of"),
        ([1, 2], "rows of"),
        ([[1], [1, 2]], "same length"),
        ([[[0] * 13]], "most 12"),
    ],
)
def test_bad_grids(values, message):
    with pytest.raises(ValueError, match=message):
        Heat(values)


@pytest.mark.parametrize("ramp", ["viridis", "magma", "inferno", "plasma", "cividis"])
def test_a_ramp_grows_evenly_lighter_and_has_a_key(ramp):
    (((gap, *colours),),) = shades([[math.nan, *range(10, 31)]], ramp=ramp)
    lightness = ((np.array(colours) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)) ** (1 / 3)
    assert gap is None
    assert np.corrcoef(lightness, range(21))[0, 1] > 0.99
    key = having(parse(square().heat([[10, 30]], ramp=ramp)), "d-key")[0]
    assert "".join(key.itertext()) == "1030"


def test_twelve_classes_each_have_a_channel():
    strengths = np.array(shades([np.eye(12).tolist()]))[:, 0].swapaxes(0, 1).reshape(12, 12)
    assert (strengths == 255 * np.eye(12)).all()
