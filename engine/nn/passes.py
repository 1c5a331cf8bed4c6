"""The ways in which the engine runs the core. A compiled network has faster ones, in `compiler`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from . import core
from .matrix import Matrix

if TYPE_CHECKING:
    from .network import MLP
    from .objective import Objective
    from .optimizers import Optimizer


class Passes:
    def forward(self, net: MLP, x: Matrix) -> core.Cache:
        return core.forward(net, x)

    def outputs(self, net: MLP, x: Matrix) -> Matrix:
        return self.forward(net, x).a[-1]

    def measure(self, net: MLP, loss: core.Loss, x: Matrix, t: Matrix) -> float:
        cache = self.forward(net, x)
        return loss.value(cache.z[-1], cache.a[-1], t)

    def both(
        self, net: MLP, loss: core.Loss, x: Matrix, t: Matrix
    ) -> tuple[core.Cache, core.Blame]:
        """Forward and backward, with no update."""
        cache = self.forward(net, x)
        return cache, core.backward(net, cache, loss.delta(cache.z[-1], cache.a[-1], t))

    def input_slopes(self, net: MLP, loss: core.Loss, x: Matrix, t: Matrix) -> Matrix:
        """∂L/∂x. The inputs collect blame as a hidden layer does."""
        w, _, _ = net.layers[0]
        return w.T @ self.both(net, loss, x, t)[1].deltas[0]

    def step(
        self, objective: Objective, x: Matrix, t: Matrix, optimizer: Optimizer
    ) -> tuple[core.Cache, core.Blame, Matrix]:
        return core.step(objective.net, x, t, objective.loss, objective.rule(optimizer))

    def epoch(
        self,
        objective: Objective,
        x: Matrix,
        t: Matrix,
        optimizer: Optimizer,
        order: Sequence[int],
        batch_size: int,
    ) -> None:
        for batch in batches(x, t, order, batch_size):
            self.step(objective, *batch, optimizer)


def batches(x: Matrix, t: Matrix, order: Sequence[int], size: int) -> list[tuple[Matrix, Matrix]]:
    if order != range(x.shape[1]):
        x, t = x[:, order], t[:, order]
    if size >= len(order):
        return [(x, t)]
    return [(x[:, at : at + size], t[:, at : at + size]) for at in range(0, len(order), size)]
