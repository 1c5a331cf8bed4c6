import ast
import copy
import json

import numpy as np
import pytest

from engine.nn import ACTIVATIONS, MLP, SGD, ModelError, ShapeError, to_pytorch, train_step

LAYER = {"weights": [[0.1, 0.2]], "biases": [0.0], "activation": "sigmoid"}


def test_a_network_without_biases(stored):
    layers = [
        {"weights": [[1.2, -0.8], [-0.6, 1.4], [0.9, 0.5]], "activation": "relu"},
        {"weights": [[0.9, -1.1, 0.7]], "biases": None, "activation": "sigmoid"},
    ]
    net = stored(MLP.from_dict({"layers": layers}))
    assert net.forward([[0.8, -0.4]])[0].a[0] == pytest.approx([1.28, 0, 0.52])
    assert net.predict([0.8, -0.4]) == pytest.approx([0.820], abs=5e-4)
    train_step(net, [[0.8, -0.4]], [[0]], optimizer=SGD(1))
    assert net.biases() == [[], []]
    assert net.predict([0, 0]) == [0.5]


def test_the_seed_decides_the_weights():
    first, again, other = (MLP([20, 20], seed=seed, spread=1).weights() for seed in (1, 1, 2))
    assert first == again != other
    assert -1 <= np.min(first) < -0.9 and 0.9 < np.max(first) <= 1


def test_a_map_of_thousands_of_points_is_the_same_on_lists_and_arrays():
    net = MLP([1, 3, 1], "tanh", seed=2)
    inputs = [[x / 100] for x in range(-600, 600)] + [[-1e6], [1e-9], [1e6]]
    on_lists, on_arrays = ([y for [y] in n.predict_many(inputs)] for n in (net, net.on_arrays()))
    assert on_arrays == pytest.approx(on_lists, abs=1e-14)


def test_neuron_outputs_take_and_give_arrays():
    net, grid = MLP([2, 4, 1]), np.linspace(-1, 1, 20).reshape(10, 2)
    maps = net.on_arrays().neuron_outputs(grid)
    assert [layer.shape for layer in maps] == [(4, 10), (1, 10)]
    assert maps[-1][0, 7] == pytest.approx(net.predict(grid[7])[0])


@pytest.mark.parametrize("duplicate", [MLP.copy, MLP.on_lists, MLP.on_arrays, copy.deepcopy])
def test_a_copy_learns_on_its_own(duplicate, stored):
    net = stored(MLP([1, 1]))
    twin, before = duplicate(net), net.predict([1])
    train_step(twin, [[1]], [[5]], optimizer=SGD(0.25))
    assert twin.predict([1]) == pytest.approx([5])
    assert net.predict([1]) == before


def test_json_keeps_every_digit(stored):
    net = stored(MLP([2, 3, 2], "relu", "softmax"))
    text = net.to_json()
    assert json.loads(text)["version"] == 1
    for saved in (text, "\ufeff" + text, text.encode("utf-16")):
        assert MLP.from_json(saved).to_dict() == net.to_dict()


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ([], "needs a list"),
        ({"layers": []}, "at least one layer"),
        ({"version": 2, "layers": [LAYER]}, "version 2"),
        ({"layers": [{"weights": [[1]]}]}, '"activation"'),
        ({"layers": [LAYER, LAYER]}, r"layers\[1\]: weights\[0\] has length 2 but needs 1"),
        ({"layers": [LAYER | {"bias": [1]}]}, "unknown key 'bias'"),
        ({"layers": [LAYER | {"biases": [1, 2]}]}, "biases has length 2"),
        ({"layers": [LAYER | {"weights": [1, 2]}]}, r"weights\[0\] must be a list"),
        ({"layers": [LAYER | {"weights": [[1], [1, 2]]}]}, r"weights\[1\] has length 2"),
        ({"layers": [LAYER | {"weights": [["1"]]}]}, "not a finite number"),
        ({"layers": [LAYER | {"weights": [[float("nan")]]}]}, "not a finite number"),
        ({"layers": [LAYER | {"activation": "gelu"}]}, "unknown activation 'gelu'"),
    ],
)
def test_a_bad_model_is_explained(model, message):
    with pytest.raises(ModelError, match=message):
        MLP.from_json(json.dumps(model))


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda: MLP.from_json('{\n"layers": }'), ModelError, "not valid JSON.*line 2"),
        (lambda: MLP([2]), ValueError, "sizes"),
        (lambda: MLP([2, 0, 1]), ValueError, r"sizes\[1"),
        (lambda: MLP([2, 1], "tahn"), ValueError, "unknown activation 'tahn'"),
        (lambda: MLP([2, 3, 1], ["relu", "tanh"]), ValueError, "activations"),
        (lambda: MLP([2, 1]).predict([1]), ShapeError, "length 1, but the network needs 2"),
        (lambda: MLP([2, 1]).set_weight(0, 0, 0, float("inf")), ValueError, "finite"),
        (lambda: MLP([2, 1], bias=False).set_bias(0, 0, 1), ValueError, "no biases"),
    ],
)
def test_mistakes_are_named(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake()


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_pytorch_source_holds_the_exact_parameters(name, stored):
    net = stored(MLP([2, 3, 1], name))
    tree = ast.parse(to_pytorch(net, ["x", "two\nlines ("]))
    table = next(n.value for n in tree.body if isinstance(getattr(n, "value", None), ast.Dict))
    (w0, w1), (b0, b1) = net.weights(), net.biases()
    assert ast.literal_eval(table) == {"0.weight": w0, "0.bias": b0, "2.weight": w1, "2.bias": b1}
