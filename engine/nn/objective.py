"""One step of learning: forward, loss, backward, update. All training and tracing runs this."""

import math
from typing import NamedTuple

from .checks import check_amount
from .errors import DivergenceError, ShapeError
from .losses import Loss, choose_loss
from .matrix import Matrix
from .network import MLP
from .optimizers import Optimizer
from .samples import to_columns
from .snapshots import Snapshot, restore, snapshot
from .storage import Rows


class Passes(NamedTuple):
    """What `MLP.forward_pass` and `MLP.backward_pass` found for one batch."""

    zs: list[Matrix]
    activations: list[Matrix]
    deltas: list[Matrix]
    upstreams: list[Matrix]
    gradient: Matrix


class StepResult(NamedTuple):
    loss: float
    passes: Passes
    update: Matrix


class Objective:
    """What training lowers: the loss, plus the penalty l1·Σ|w| + ½·l2·Σw² on the weights."""

    def __init__(self, net: MLP, loss: str, l1: float = 0.0, l2: float = 0.0) -> None:
        check_amount("l1", l1)
        check_amount("l2", l2)
        self.net, self.l1, self.l2 = net, l1, l2
        self.loss: Loss = choose_loss(loss, net.activations[-1], net.sizes[-1], net.storage)

    def penalty(self) -> float:
        w = self.net.parameters * self.net.is_weight
        return float((self.l1 * abs(w) + 0.5 * self.l2 * w * w).sum())

    def penalty_gradient(self) -> Matrix:
        w = self.net.parameters * self.net.is_weight
        return self.l2 * w + self.l1 * self.net.storage.sign(w) if self.l1 else self.l2 * w

    def differentiate(self, x: Matrix, t: Matrix) -> Passes:
        zs, activations = self.net.forward_pass(x)
        delta = self.loss.delta(zs[-1], activations[-1], t)
        deltas, upstreams, gradient = self.net.backward_pass(zs, activations, delta)
        if self.l1 or self.l2:
            gradient = gradient + self.penalty_gradient()
        return Passes(zs, activations, deltas, upstreams, gradient)

    def descend(self, gradient: Matrix, optimizer: Optimizer) -> Matrix:
        """Move every weight and bias, and return the move."""
        m, parameters = self.net.storage, self.net.parameters
        update = optimizer.update(gradient, m)
        m.overwrite(parameters, parameters + update)
        return update

    def step(self, x: Matrix, t: Matrix, optimizer: Optimizer) -> StepResult:
        """Differentiate and descend once, undoing it if it diverges."""
        check_optimizer(self.net, optimizer)
        before = snapshot(self.net, optimizer)
        with self.net.storage.quiet():
            passes = self.differentiate(x, t)
            loss = self.loss_of(passes, t)
            update = self.descend(passes.gradient, optimizer)
        undo_if_diverged(self.net, optimizer, before, loss)
        return StepResult(loss, passes, update)

    def loss_of(self, passes: Passes, t: Matrix) -> float:
        return self.loss.value(passes.zs[-1], passes.activations[-1], t)

    def measure(self, x: Matrix, t: Matrix) -> float:
        """The loss, from a forward pass alone."""
        with self.net.storage.quiet():
            zs, activations = self.net.forward_pass(x)
            return self.loss.value(zs[-1], activations[-1], t)

    def batch(self, inputs: Rows, targets: Rows) -> tuple[Matrix, Matrix]:
        """Check samples and put them in the network's storage."""
        net = self.net
        x = to_columns("inputs", inputs, net.sizes[0], net.storage)
        t = to_columns("targets", targets, net.sizes[-1], net.storage)
        if len(inputs) != len(targets):
            raise ShapeError(f"inputs has {len(inputs)} samples, but targets has {len(targets)}")
        if self.loss.needs_probabilities and (abs(t - 0.5) > 0.5).sum():
            raise ValueError("this loss compares probabilities, so targets must lie from 0 to 1")
        return x, t


def check_optimizer(net: MLP, optimizer: Optimizer) -> None:
    if not isinstance(optimizer, Optimizer):
        raise TypeError(f"optimizer must be one such as SGD(0.1) or Adam(), not {optimizer!r}")
    check_amount("learning_rate", optimizer.learning_rate)
    for column in optimizer.memory:
        if type(column) is not type(net.parameters) or column.shape != net.parameters.shape:
            raise ShapeError("this optimizer remembers another network; make a new one or reset it")


def undo_if_diverged(net: MLP, optimizer: Optimizer, before: Snapshot, loss: float = 0.0) -> None:
    columns = (net.parameters, *optimizer.memory)
    if not (math.isfinite(loss) and all(map(net.storage.all_finite, columns))):
        restore(net, before, optimizer)
        raise DivergenceError(
            f"training diverged at learning rate {optimizer.learning_rate:g}: its numbers grew "
            "without limit. Start again with a lower rate or smaller inputs"
        )
