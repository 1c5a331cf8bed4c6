"""The core is short, stands on its own, and is what the engine runs."""

import inspect
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from engine.nn import (
    MLP,
    SGD,
    Adam,
    Trainer,
    core,
    evaluate,
    gradients,
    trace_step,
    train_step,
)

BATCH = [[0.9, -0.5], [-0.7, 0.3], [0.4, 0.8]], [[1], [0], [1]]
STEP = {"step", "forward", "delta", "backward", "downhill"}
USES = {
    "predict": (lambda net: net.predict([1, 2]), {"forward"}),
    "evaluate": (lambda net: evaluate(net, *BATCH), {"forward", "value"}),
    "gradients": (lambda net: gradients(net, *BATCH), {"forward", "value", "delta", "backward"}),
    "train_step": (lambda net: train_step(net, *BATCH, optimizer=SGD(1)), STEP | {"value"}),
    "trace_step": (lambda net: trace_step(net, *BATCH, optimizer=Adam()), STEP | {"value"}),
    "run": (lambda net: Trainer(net, *BATCH, optimizer=SGD(1, 0.5), l2=0.1).run(), STEP),
    "trace_epoch": (
        lambda net: Trainer(net, *BATCH, optimizer=Adam(), batch_size=2).trace_epoch(),
        STEP | {"value"},
    ),
}


@pytest.mark.parametrize("use", USES)
def test_the_engine_runs_the_core(use, stored, monkeypatch):
    calls = Counter()

    def spy(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: calls.update([name]) or real(*given))

    for name in ("step", "forward", "backward", "downhill"):
        spy(core, name)
    for name in ("value", "delta"):
        spy(core.Loss, name)
    action, expected = USES[use]
    action(stored(MLP([2, 3, 1])))
    assert set(calls) == expected


@pytest.mark.parametrize("use", ["train_step", "trace_step", "run", "trace_epoch"])
def test_nothing_but_the_cores_step_moves_a_weight(use, stored, monkeypatch):
    real = core.step
    monkeypatch.setattr(core, "step", lambda *given: real(*given[:-1], lambda slope: 0.0 * slope))
    net = stored(MLP([2, 3, 1]))
    before = net.to_dict()
    USES[use][0](net)
    assert net.to_dict() == before


class Formula:
    """A matrix with a shape and no numbers. Asking for a number, or branching on one, fails."""

    def __init__(self, work_out, shape):
        self.work_out, self.shape, self.size = work_out, shape, int(np.prod(shape))

    def __bool__(self):
        raise AssertionError("the core branched on a number")

    def __matmul__(self, other):
        return later(np.matmul, self, other)

    def __add__(self, other):
        return later(np.add, self, other)

    def __sub__(self, other):
        return later(np.subtract, self, other)

    def __rsub__(self, other):
        return later(np.subtract, other, self)

    def __mul__(self, other):
        return later(np.multiply, self, other)

    __rmul__ = __mul__
    T = property(lambda self: later(np.transpose, self))


def later(function, *operands):
    def work_out():
        return function(*(x.work_out() if isinstance(x, Formula) else x for x in operands))

    return Formula(work_out, np.shape(work_out()))


def test_a_step_can_be_recorded_once_and_replayed_on_other_numbers():
    net, reference, written = MLP([2, 3, 1]).on_arrays(), MLP([2, 3, 1]), []
    arrays = net.storage
    recorder = SimpleNamespace(
        parameters=later(np.asarray, net.parameters),
        layers=[(later(np.asarray, w), later(np.asarray, b), f) for w, b, f in net.layers],
        storage=SimpleNamespace(
            tanh=lambda z: later(np.tanh, z),
            ones=lambda count: later(arrays.ones, count),
            join=lambda parts: later(lambda *parts: arrays.join(parts), *parts),
            overwrite=lambda _, new: written.append(new),
        ),
    )
    x, t = (later(np.transpose, rows) for rows in BATCH)
    core.step(recorder, x, t, core.Loss(recorder), lambda slope: core.downhill(slope, 0.1))
    for _ in range(3):
        net.parameters[...] = written[0].work_out()
        train_step(reference, *BATCH, optimizer=SGD(0.1))
    assert net.parameters.ravel() == pytest.approx(reference.parameters.values, abs=1e-12)


def test_the_core_is_short_and_fits_an_essays_column():
    lines = inspect.getsource(core).splitlines()
    assert len(lines) <= 120
    assert max(map(len, lines)) <= 72
