"""Optimizers turn a gradient into an update, by the same rules as PyTorch's.

They see all of a network's weights and biases as one long column, so a step costs the same few
operations however many layers there are.
"""

from abc import ABC, abstractmethod

from . import core
from .checks import check_amount
from .matrix import Matrix
from .storage import Storage


class Optimizer(ABC):
    """`learning_rate` may be changed between steps. One optimizer serves one network."""

    def __init__(self, learning_rate: float) -> None:
        check_amount("learning_rate", learning_rate)
        self.learning_rate = learning_rate
        self.reset()

    def reset(self) -> None:
        """Forget every earlier step."""
        self.steps = 0
        # Replaced at each step and never changed in place, so a snapshot need not copy it.
        self.memory: tuple[Matrix, ...] = ()

    @abstractmethod
    def update(self, gradient: Matrix, m: Storage) -> Matrix:
        """What to add to the parameters."""


class SGD(Optimizer):
    """Gradient descent: a step against the gradient. With momentum, earlier gradients push too."""

    def __init__(self, learning_rate: float, momentum: float = 0.0) -> None:
        super().__init__(learning_rate)
        check_amount("momentum", momentum, below=1)
        self.momentum = momentum

    def update(self, gradient: Matrix, m: Storage) -> Matrix:
        self.steps += 1
        velocity = gradient
        if self.momentum and self.memory:
            velocity = gradient + self.momentum * self.memory[0]
        self.memory = (velocity,) if self.momentum else ()
        return core.downhill(velocity, self.learning_rate)


class Adam(Optimizer):
    """Steps along the recent mean gradient, divided by the gradient's recent size."""

    def __init__(
        self,
        learning_rate: float = 0.001,
        betas: tuple[float, float] = (0.9, 0.999),
        epsilon: float = 1e-8,
    ) -> None:
        super().__init__(learning_rate)
        for beta in betas:
            check_amount("betas", beta, below=1)
        if not epsilon > 0:
            raise ValueError(f"epsilon must be above 0, not {epsilon!r}")
        self.betas = tuple(betas)
        self.epsilon = epsilon

    def update(self, gradient: Matrix, m: Storage) -> Matrix:
        self.steps += 1
        beta1, beta2 = self.betas
        mean, square = self.memory or (0.0, 0.0)
        mean = (1 - beta1) * gradient + beta1 * mean
        square = (1 - beta2) * gradient * gradient + beta2 * square
        self.memory = (mean, square)
        # Both averages began at 0, so they start too small, by the factor 1 − βˢᵗᵉᵖˢ.
        size = m.sqrt(square / (1 - beta2**self.steps)) + self.epsilon
        return core.downhill(mean, self.learning_rate / (1 - beta1**self.steps)) / size
