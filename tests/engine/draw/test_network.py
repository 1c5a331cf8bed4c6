from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest

from engine.draw import Loop, Network

from .reading import having, numbers, runs, texts, tips, variants, wide

WEIGHTS = [[[1.2, -0.8], [-0.6, 1.4], [0.9, 0.5]], [[0.9, -1.1, 0.7]]]
NAMES = [["x_1", "x_2"], ["h_1", "h_2", "h_3"], ["y"]]
VALUES = [[0.8, -0.4], [1.28, 0, 0.52], [0.82]]
FLAT = [weight for rows in WEIGHTS for row in rows for weight in row]


def centres(svg):
    return [(float(e.get("cx")), float(e.get("cy"))) for e in having(svg, "d-body")]


def widths(elements):
    return [float(element.get("stroke-width")) for element in elements]


def test_sign_is_tone_and_size_is_width():
    wires = having(wide(Network([2, 3, 1], WEIGHTS)), "d-wire")
    assert ["d-negative" in wire.get("class") for wire in wires] == [w < 0 for w in FLAT]
    assert np.corrcoef(widths(wires), np.abs(FLAT))[0, 1] > 0.999


def test_a_wire_joins_the_nodes_that_its_tip_names():
    svg = wide(Network([2, 3, 1], WEIGHTS, names=NAMES, clickable=True))
    wire = svg.find(".//*[@data-mark='wire 0 2 1']")
    assert wire.get("data-tip") == "x₂ to h₃: 0.50"
    ((start, end),) = runs(having(wire, "d-hit")[0])
    nearest = [
        np.argmin([np.hypot(*np.subtract(c, at)) for c in centres(svg)]) for at in (start, end)
    ]
    assert nearest == [1, 4]


@pytest.mark.parametrize(
    "model",
    [
        SimpleNamespace(weights=lambda: WEIGHTS),
        SimpleNamespace(weights=[np.array(rows) for rows in WEIGHTS]),
        SimpleNamespace(layers=[SimpleNamespace(weights=rows) for rows in WEIGHTS]),
    ],
)
def test_models_are_duck_typed(model):
    assert Network(model)._repr_html_() == Network([2, 3, 1], WEIGHTS)._repr_html_()


@pytest.mark.parametrize("digits", [1, 2, 4])
@pytest.mark.parametrize("notes", [None, [None, [0.1] * 3, [0.2]]])
def test_every_wire_label_is_shown_and_none_collide(digits, notes):
    net = Network(
        [2, 3, 1], WEIGHTS, values=VALUES, names=NAMES, notes=notes, labels=True, digits=digits
    )
    for svg in variants(net):
        pills = having(svg, "d-pill")
        assert [float(texts(pill)[0].replace("−", "-")) for pill in pills] == FLAT
        boxes = [[float(pill[0].get(k)) for k in ("x", "y", "width", "height")] for pill in pills]
        for (x, y, w, h), (u, v, s, t) in combinations(boxes, 2):
            assert x + w <= u or u + s <= x or y + h <= v or v + t <= y


def test_changing_numbers_moves_nothing():
    def frame(k):
        weights = [np.array(rows) * k for rows in WEIGHTS]
        values = [np.array(row) * k for row in VALUES]
        svg = wide(Network([2, 3, 1], weights, values=values, names=NAMES, labels=True, tips=True))
        return svg.get("viewBox"), centres(svg), [element.tag for element in svg.iter()]

    assert frame(1) == frame(-3) == frame(0)


def test_placeholders_hold_room_for_numbers():
    def frame(value, note):
        net = Network([1, 1], values=[[value]] * 2, notes=[[note]] * 2, labels=[[[note]]])
        return [(svg.get("viewBox"), centres(svg)) for svg in variants(net)]

    assert frame(None, "") == frame(0.5, -0.25)


def test_a_deep_network_runs_down_a_phone_and_stays_inside():
    across, down = variants(Network([4] * 9))
    assert centres(across)[0][1] == centres(across)[-4][1]
    assert centres(down)[0][0] == centres(down)[-4][0]
    for svg in (across, down):
        _, _, width, height = numbers(svg.get("viewBox"))
        assert all(13 <= x <= width - 13 and 13 <= y <= height - 13 for x, y in centres(svg))


def test_highlight_dims_the_rest():
    svg = wide(Network([2, 3, 1], WEIGHTS).highlight((1, 1), into=True, tone="gold"))
    for kind, expected in (("d-wire", [2, 3]), ("d-node", [0, 1, 3])):
        found = [n for n, e in enumerate(having(svg, kind)) if "d-dim" not in e.get("class")]
        assert found == expected
    assert len(having(svg, "d-lit", "d-gold")) == 1


def test_extra_marks_follow_nodes_in_both_layouts():
    for svg in variants(Network([2, 3, 1]).circle((1, 2), 30)):
        ring = having(svg, "d-shape")[0]
        assert (float(ring.get("cx")), float(ring.get("cy"))) == centres(svg)[4]


def test_backward_arcs_point_left_and_are_sized_by_gradient():
    svg = wide(Network([2, 3, 1], names=NAMES).backward(WEIGHTS, tips=True))
    arcs = having(having(svg, "d-arcs")[0], "d-line")
    assert all(numbers(arc.get("d"))[0] > numbers(arc.get("d"))[-2] for arc in arcs)
    assert np.corrcoef(widths(arcs), np.abs(FLAT))[0, 1] > 0.99
    assert tips(svg)[1] == "Gradient, x₂ to h₁: −0.8000"


@pytest.mark.parametrize(("backward", "starts"), [(False, [0, 50]), (True, [50, 0])])
def test_pulses_cross_layers_in_turn_and_a_silent_node_sends_none(backward, starts):
    net = Network([2, 3, 1], WEIGHTS, values=VALUES).pulses(Loop(4).after(0), backward=backward)
    pulses = having(wide(net), "loop")
    assert [numbers(pulses[n].get("style"))[4] for n in (0, -1)] == starts
    assert [n for n, width in enumerate(widths(pulses)) if width == 0] == [7]


def test_thumbnails_can_be_focused():
    svg = wide(Network([2, 1]).thumbnails(0, np.ones((2, 5, 5))))
    assert len(svg.findall(".//*[@tabindex='-1']//image")) == 2


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Network([3, 2, 1], WEIGHTS), "2 rows of 3, then 1 rows of 2"),
        (lambda: Network([2, 3, 1], values=VALUES[1:]), "from the input on"),
        (lambda: Network([2, 0]), "at least one node"),
        (lambda: Network([2, 1]).highlight((1, 1)), r"no node \(1, 1\)"),
        (lambda: Network([2, 1]).wire((0, 0), (0, 1)), "not neighbours"),
    ],
)
def test_mistakes_fail_at_the_call(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_large_layer_has_its_middle_left_out():
    weights = [np.arange(784 * 2).reshape(2, 784)]
    net = Network([784, 2], weights, values=[np.zeros(784), None], clickable=True, labels=True)
    net.highlight((0, 400), (0, 783), wires=[((0, 400), (1, 0))]).circle((0, 783), 30)
    for svg in variants(net):
        marks = [node.get("data-mark") for node in having(svg, "d-node")]
        assert marks[:10] == [f"node 0 {unit}" for unit in (0, 1, 2, 3, 4, *range(779, 784))]
        assert svg.find(".//*[@data-mark='wire 0 1 783']").get("data-tip").endswith(": 1567.00")
        assert "+774" in texts(svg)
        ring = having(svg, "d-shape")[0]
        assert (float(ring.get("cx")), float(ring.get("cy"))) == centres(svg)[9]
