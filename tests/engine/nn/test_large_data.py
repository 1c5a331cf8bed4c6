"""What training on pictures needs: samples as bytes, part of an epoch, and an input's gradient."""

from random import Random

import pytest

from engine.nn import MLP, Adam, FixedRows, ShapeError, Trainer, evaluate, input_gradients

PIXELS, LABELS = Random(0).randbytes(33), [0, 1, 2] * 3 + [2, 0]
ROWS = [[byte / 255 for byte in PIXELS[at : at + 3]] for at in range(0, 33, 3)]
TARGETS = [[float(label == place) for place in range(3)] for label in LABELS]


def trainer_on(net, inputs=ROWS, targets=TARGETS):
    return Trainer(net, inputs, targets, "cross_entropy", optimizer=Adam(0.1), batch_size=4)


def test_bytes_and_labels_train_as_their_numbers_do(stored):
    inputs, targets = FixedRows.from_bytes(PIXELS, 3), FixedRows.one_hot(LABELS, 3)
    assert (list(map(list, inputs)), list(map(list, targets))) == (ROWS, TARGETS)
    assert list(inputs[-1]) == ROWS[-1]
    one, other = (stored(MLP([3, 4, 3], "relu", "softmax")) for _ in range(2))
    trainer_on(one, inputs[1::2], targets[1::2]).run(2)
    trainer_on(other, ROWS[1::2], TARGETS[1::2]).run(2)
    assert one.weights() == other.weights()


def test_bytes_that_do_not_fit_are_refused():
    with pytest.raises(ShapeError, match="33 bytes"):
        FixedRows.from_bytes(PIXELS, 4)
    with pytest.raises(ShapeError, match="length 3, but the network needs 2"):
        MLP([2, 1]).predict_many(FixedRows.from_bytes(PIXELS, 3))
    with pytest.raises(ValueError, match="0 to 2, not -1"):
        FixedRows.one_hot([0, -1], 3)
    too_large = FixedRows.from_bytes(PIXELS, 3, largest=15)
    for _ in range(2):
        with pytest.raises(ValueError, match="from 0 to 1"):
            evaluate(MLP([3, 3], output="softmax"), ROWS, too_large, "cross_entropy")


def test_a_few_batches_at_a_time_give_what_whole_epochs_give(stored):
    whole, sliced = (trainer_on(stored(MLP([3, 4, 3], "tanh", "softmax"))) for _ in range(2))
    whole.run(3)
    sliced.run_batches(2)
    saved = sliced.snapshot()
    for _ in range(2):
        assert (sliced.epoch, sliced.progress) == (0, 8 / 11)
        sliced.run_batches(5)
        sliced.run()
        assert sliced.progress == 3 and sliced.net.weights() == whole.net.weights()
        sliced.restore(saved)


def test_an_inputs_gradient_matches_finite_differences(stored):
    net = stored(MLP([3, 4, 3], "tanh", "softmax"))

    def loss(nudge):
        return evaluate(net, [ROWS[0], [0.1, 0.2 + nudge, 0.3]], TARGETS[:2], "cross_entropy")

    found = input_gradients(net, [ROWS[0], [0.1, 0.2, 0.3]], TARGETS[:2], "cross_entropy")
    assert found[1][1] == pytest.approx((loss(1e-6) - loss(-1e-6)) / 2e-6, rel=1e-6)
