"""What test_compiled.py runs inside Pyodide: each function whose name starts with `check_`."""

import copy
import gc
import math
import sys
from array import array
from contextlib import contextmanager
from importlib import import_module
from itertools import product
from random import Random

from engine import wasm
from engine.nn import (
    ACTIVATIONS,
    MLP,
    SGD,
    Adam,
    DivergenceError,
    FixedRows,
    Optimizer,
    ShapeError,
    Trainer,
    accuracy,
    core,
    evaluate,
    gradients,
    input_gradients,
    trace_step,
    train_step,
)
from engine.nn.compiler import passes, routine
from engine.nn.compiler.symbols import SYMBOLS, Symbol
from engine.nn.matrix import Matrix

ENDINGS = [
    *((name, "mse") for name in ACTIVATIONS),
    *product(("sigmoid", "softmax"), ("bce", "cross_entropy")),
]
OPTIMIZERS = [
    lambda: SGD(0.05),
    lambda: SGD(0.02, momentum=0.9),
    lambda: Adam(0.01),
    lambda: Adam(0.01, betas=(0, 0.5), epsilon=1e-3),
]
PENALTIES = [{}, {"l1": 0.01}, {"l2": 0.1}, {"l1": 0.003, "l2": 0.03}]
SAMPLES = [[0.5, -1], [0.25, 2], [-1, 1], [0, 0.5], [3, 1]], [[1], [0], [1], [1], [0]]


def assert_agree(found, wanted, case=None):
    if isinstance(wanted, list | tuple):
        assert type(found) is type(wanted) and len(found) == len(wanted), (case, found, wanted)
        for pair in zip(found, wanted, strict=True):
            assert_agree(*pair, case)
    elif isinstance(wanted, str):
        assert found == wanted, (case, found, wanted)
    else:
        is_close = math.isclose(found, wanted, rel_tol=1e-9, abs_tol=1e-9)
        assert is_close or (math.isnan(found) and math.isnan(wanted)), (case, found, wanted)


@contextmanager
def counting(owner, name):
    calls, real = [], getattr(owner, name)
    setattr(owner, name, lambda *given: calls.append(name) or real(*given))
    try:
        yield calls
    finally:
        setattr(owner, name, real)


def compare(use, net, case=None, *, is_compiled=True):
    """`use` gives the same on both storages, and on the compiled one multiplies no lists."""
    with counting(Matrix, "__matmul__") as products:
        found = use(net.compiled())
    assert bool(products) != is_compiled, case
    assert_agree(found, use(net.copy()), case)
    return found


def or_diverged(action):
    try:
        return action() or "done"
    except DivergenceError as error:
        return str(error)


def random_case(seed, scale=1.0):
    """Consecutive seeds go through every last layer and loss with every optimizer and penalty."""
    rng = Random(seed)
    (output, loss), turn = ENDINGS[seed % len(ENDINGS)], seed // len(ENDINGS)
    sizes = [rng.randint(1, 9) for _ in range(rng.randint(2, 4))]
    sizes[-1] = max(sizes[-1], 2 if output == "softmax" else 1)
    hidden = [rng.choice(list(ACTIVATIONS)) for _ in sizes[2:]]
    net = MLP(sizes, hidden, output, seed=seed, bias=rng.random() < 0.8)
    count = rng.randint(1, 13)
    inputs = [[rng.gauss(0, scale) for _ in range(sizes[0])] for _ in range(count)]
    targets = [[rng.random() for _ in range(sizes[-1])] for _ in range(count)]
    return net, (inputs, targets, loss), OPTIMIZERS[turn % 4], PENALTIES[(turn + seed) % 4]


def compare_everything(seed, scale=1.0):
    net, batch, optimizer, penalties = random_case(seed, scale)
    size = Random(seed).choice([None, 1, 2, 3, 4, 5, 8, 20])

    def use(net):
        inputs = batch[0]
        trainer = Trainer(net, *batch, optimizer=optimizer(), batch_size=size, **penalties)
        return [
            *(net.forward(inputs), net.neuron_outputs(inputs), net.last_outputs(inputs)),
            *(net.predict(inputs[0]), evaluate(net, *batch), gradients(net, *batch, **penalties)),
            or_diverged(lambda: trainer.run(2)),
            *(net.weights(), net.biases(), trainer.epoch, trainer.optimizer.steps, trainer.loss()),
            or_diverged(lambda: trace_step(net, *batch, optimizer=trainer.optimizer, **penalties)),
        ]

    return compare(use, net, (seed, scale))


def check_random_networks_agree_with_lists():
    for seed in range(144):
        compare_everything(seed)


def check_extreme_inputs_agree_with_lists():
    scales = (0.0, 1e-310, 1e-150, 1e3, 1e30, 1e150, 1e300)
    outcomes = {compare_everything(seed, scales[seed % 7])[6] == "done" for seed in range(84)}
    assert outcomes == {True, False}


def check_exp_log_and_tanh_are_right_to_the_last_digits():
    rng = Random(0)
    xs = [0.0, 5e-324, 1e-310, 0.55, 1.0, 19.5, 709.7, 709.79, 745.1, 746.0, 1.7e308, math.inf]
    xs += [rng.uniform(0, 40) for _ in range(1000)]
    xs += [10 ** rng.uniform(-320, 308) for _ in range(1000)]
    xs += [math.nan, *(-x for x in xs)]
    symbol = Symbol("input", (1, len(xs)))
    for name, pole in {"exp": None, "tanh": None, "log": 0, "log1p": -1}.items():
        [found] = routine.Routine([symbol], [getattr(SYMBOLS, name)(symbol)])([array("d", xs)])
        for x, y in zip(xs, found, strict=True):
            try:
                wanted = getattr(math, name)(x)
            except OverflowError:
                wanted = math.inf
            except ValueError:
                wanted = -math.inf if x == pole else math.nan
            is_near = math.isfinite(wanted) and abs(y - wanted) <= 4 * math.ulp(wanted)
            assert is_near or repr(y) == repr(wanted), (name, x, y, wanted)


def check_wide_and_deep_networks():
    rng = Random(0)
    for sizes, loss in (([131, 70, 33], "bce"), ([3] * 300, "cross_entropy")):
        rows = [[[rng.random() for _ in range(n)] for _ in range(7)] for n in (sizes[0], sizes[-1])]

        def use(net, rows=rows, loss=loss):
            trainer = Trainer(net, *rows, loss, optimizer=SGD(0.1, 0.5), batch_size=5)
            trainer.run()
            return net.weights(), trainer.loss()

        compare(use, MLP(sizes, "tanh", "softmax"), loss)


def check_pictures_as_bytes_a_few_batches_at_a_time():
    def use(net):
        rng = Random(0)
        inputs = FixedRows.from_bytes(rng.randbytes(700 * 99), 99)
        targets = FixedRows.one_hot(rng.choices(range(3), k=700), 3)
        trainer = Trainer(net, inputs, targets, "cross_entropy", optimizer=Adam(), batch_size=32)
        trainer.run_batches(3)
        trainer.run_batches(21)
        slopes = input_gradients(net, inputs[:3], targets[:3], "cross_entropy")
        return trainer.progress, trainer.loss(), accuracy(net, inputs, targets), slopes

    compare(use, MLP([99, 4, 3], "relu", "softmax"))


def check_a_diverging_epoch_is_undone():
    def use(net):
        trainer = Trainer(net, *SAMPLES, optimizer=SGD(2, 0.5), batch_size=2)
        outcome, epoch = or_diverged(lambda: trainer.run(500)), trainer.epoch
        left = net.weights(), trainer.optimizer.memory[0].tolist()
        trainer.reset()
        trainer.run(epoch)
        assert left == (net.weights(), trainer.optimizer.memory[0].tolist())
        return outcome, epoch, left

    for width in (3, 70):  # Few numbers are checked by Python, and many by a routine.
        outcome, epoch, _ = compare(use, MLP([2, width, 1], "linear"))
        assert "diverged" in outcome and epoch > 0


def check_snapshots_edits_and_new_settings():
    def use(net):
        trainer = Trainer(net, *SAMPLES, "bce", optimizer=Adam(0.1), batch_size=2)
        trainer.run(2)
        saved, twin = trainer.snapshot(), copy.deepcopy(trainer)
        trainer.run(3)
        later = net.weights()
        trainer.restore(saved)
        traces = [trainer.trace_epoch() for _ in range(3)]
        twin.run(3)
        assert net.weights() == later == twin.net.weights()
        net.set_weight(0, 1, 0, 2.5)
        net.set_bias(1, 0, -1)
        trainer.optimizer.betas, trainer.batch_size, trainer.l2 = (0.5, 0.6), 3, 0.1
        trainer.run()
        trainer.optimizer = SGD(0.1, 0.9)
        trainer.set_data(FixedRows(SAMPLES[0][1:]), FixedRows(SAMPLES[1][1:]))
        trainer.run()
        trainer.optimizer.momentum = 0
        trainer.run()
        loss = train_step(net, *SAMPLES, optimizer=trainer.optimizer)
        return traces, loss, accuracy(net, *SAMPLES), MLP.from_json(net.to_json()).weights()

    compare(use, MLP([2, 3, 1], "tanh", "sigmoid"))


def check_bad_samples_are_refused_in_the_same_words():
    def use(net):
        said = []
        for rows in ([], [[1]], [[1, 2], [3]], [[1, "2"]], [[1, math.nan]] * 200, [[1, 10**400]]):
            try:
                net.predict_many(rows)
            except (ShapeError, ValueError) as error:
                said.append(repr(error))
        return said

    assert len(compare(use, MLP([2, 1]))) == 6


def train(optimizer):
    def use(net):
        Trainer(net, *SAMPLES, optimizer=optimizer(), batch_size=2).run(3)
        return net.weights(), net.predict_many(SAMPLES[0])

    return use


def check_new_formulas_are_written_once():
    class RMSProp(Optimizer):
        def update(self, gradient, m):
            square = 0.1 * gradient * gradient + 0.9 * (self.memory or [0.0])[0]
            self.memory = (square,)
            return core.downhill(gradient, self.learning_rate) / (m.sqrt(square) + 1e-6)

    ACTIVATIONS["softplus"] = core.Activation(
        lambda z, m: m.log1p(m.exp(z)), lambda upstream, z, a, m: upstream / (1.0 + m.exp(-z))
    )
    compare(train(lambda: RMSProp(0.01)), MLP([2, 3, 1], "softplus"))
    del ACTIVATIONS["softplus"]


def check_formulas_that_cannot_be_recorded_still_run():
    class WarmUp(SGD):
        def update(self, gradient, m):
            return super().update(gradient, m) * (0.1 if self.steps == 2 else 1.0)

    class Slowing(SGD):
        share = 1.0

        def update(self, gradient, m):
            self.share *= 0.9
            return super().update(gradient, m) * self.share

    for kind in (WarmUp, Slowing):
        compare(train(lambda kind=kind: kind(0.1, 0.5)), MLP([2, 3, 1]), kind, is_compiled=False)
    ACTIVATIONS["sine"] = core.Activation(
        lambda z, m: z.apply(math.sin), lambda upstream, z, a, m: upstream * z.apply(math.cos)
    )
    compare(train(Adam), MLP([2, 3, 1], "sine"), is_compiled=False)
    del ACTIVATIONS["sine"]


def check_a_new_rate_or_new_weights_compile_nothing():
    def use(net):
        trainer = Trainer(net, *SAMPLES, optimizer=Adam(0.1), batch_size=2)
        with counting(routine, "Schedule") as at_first:
            trainer.run(2)
        with counting(routine, "Schedule") as later:
            for rate in (0.3, 0, 1e-5):
                trainer.optimizer.learning_rate = rate
                net.set_weight(0, 0, 0, rate)
                trainer.run()
        assert not later and bool(at_first) == (net.storage.name == "compiled")
        return net.weights()

    compare(use, MLP([2, 11, 1]))


def check_a_thousand_shapes_leak_nothing():
    """A routine's module lives for as long as Python holds its function, which is a JsProxy."""
    from pyodide_js import _module

    def held_after(shapes):
        for first, second in shapes:
            net = MLP([2, first, second, 1]).compiled()
            Trainer(net, *SAMPLES, optimizer=SGD(0.1)).run()
        gc.collect()
        routines = sum(isinstance(each, routine.Routine) for each in gc.get_objects())
        return routines, sys.getallocatedblocks(), _module._hiwire_num_refs(), _module.HEAP8.length

    shapes = list(product(range(1, 36), repeat=2))
    Random(0).shuffle(shapes)
    before, after = held_after(shapes[:200]), held_after(shapes[200:1200])
    growth = [b - a for a, b in zip(before, after, strict=True)]
    assert after[0] <= passes.MOST_ROUTINES + 24, after
    assert all(map(int.__le__, growth, (0, 3000, 0, 0))), (before, after)


def check_the_limit_on_memory_holds():
    net = MLP([1, 5000, 1]).compiled()
    try:
        net.predict_many([[0.5]] * 15_000)  # Its sums and activations would take 1.2 GB.
    except MemoryError:
        assert_agree(net.predict([0.5]), net.on_lists().predict([0.5]))
    else:
        raise AssertionError("more than 1 GB was granted")


def check_without_simd_the_copy_is_on_lists():
    host = import_module("_orrery_webassembly")
    real, host.validate = host.validate, lambda *_: False
    wasm.has_vectors.cache_clear()
    try:
        assert MLP([2, 1]).compiled().storage.name == "lists"
    finally:
        host.validate = real
        wasm.has_vectors.cache_clear()
