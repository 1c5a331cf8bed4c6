"""How a network learns. All training and tracing runs this file.

A matrix has a row for each unit and a column for each sample. `@` is
the matrix product, `.T` swaps rows with columns, and other arithmetic
goes entry by entry, whether lists or arrays hold the numbers.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from .matrix import Matrix
from .storage import Storage


class Activation(NamedTuple):
    # a from z. For the sigmoid, 1 / (1 + exp(−z)).
    forward: Callable[[Matrix, Storage], Matrix]
    # ∂L/∂z from ∂L/∂a, z and a. For the sigmoid, ∂L/∂a × a(1 − a).
    backward: Callable[[Matrix, Matrix, Matrix, Storage], Matrix]


Layer = tuple[Matrix, Matrix | None, Activation]  # W, b and f


class Net(Protocol):
    layers: list[Layer]
    parameters: Matrix  # One column, of which each W and b is a part.
    storage: Storage  # As `math` is to numbers: exp, tanh and so on.


class Cache(NamedTuple):
    z: list[Matrix]  # Each layer's weighted sums.
    a: list[Matrix]  # The inputs, and then each layer's activations.


class Blame(NamedTuple):
    deltas: list[Matrix]  # Each layer's δ = ∂L/∂z.
    upstreams: list[Matrix]  # Each hidden layer's ∂L/∂a.
    gradient: Matrix  # ∂L/∂w for each entry w of `parameters`.


def forward(net: Net, x: Matrix) -> Cache:
    """Sum and bend, layer after layer, keeping every result."""
    a, cache = x, Cache(z=[], a=[x])
    for w, b, f in net.layers:
        z = w @ a if b is None else w @ a + b
        a = f.forward(z, net.storage)
        cache.z.append(z)
        cache.a.append(a)
    return cache


class Loss:
    """The mean of (a − t)². Other losses replace these formulas."""

    def __init__(self, net: Net) -> None:
        _, _, self.f = net.layers[-1]
        self.m = net.storage

    def value(self, z: Matrix, a: Matrix, t: Matrix) -> float:
        """L, for the last layer's z and a, and the targets t."""
        miss = a - t
        return (miss * miss).sum() / t.size

    def slope(self, a: Matrix, t: Matrix) -> Matrix:
        """∂L/∂a."""
        return (a - t) * (2.0 / t.size)

    def delta(self, z: Matrix, a: Matrix, t: Matrix) -> Matrix:
        """δ = ∂L/∂z, which is all that learning needs of a loss."""
        return self.f.backward(self.slope(a, t), z, a, self.m)


def backward(net: Net, cache: Cache, delta: Matrix) -> Blame:
    """Carry the last layer's δ back, by the chain rule."""
    m = net.storage
    ones = m.ones(delta.shape[1])
    deltas, upstreams, gradients = [delta], [], []
    for k in reversed(range(len(net.layers))):
        w, b, _ = net.layers[k]
        a = cache.a[k]  # What this layer was given.
        # A weight's gradient is δ times its input, summed over the
        # samples. A bias is a weight whose input is always 1.
        if b is not None:
            gradients.append(delta @ ones)
        gradients.append(delta @ a.T)
        if k > 0:
            # A unit of the layer before collects each δ that it fed,
            # times the weight between them, and then its own slope.
            upstream = w.T @ delta
            _, _, f = net.layers[k - 1]
            delta = f.backward(upstream, cache.z[k - 1], a, m)
            upstreams.append(upstream)
            deltas.append(delta)
    gradient = m.join(gradients[::-1])
    return Blame(deltas[::-1], upstreams[::-1], gradient)


def downhill(gradient: Matrix, learning_rate: float) -> Matrix:
    """Gradient descent: a short move against the gradient."""
    return -learning_rate * gradient


def step(
    net: Net,
    x: Matrix,
    t: Matrix,
    loss: Loss,
    rule: Callable[[Matrix], Matrix],  # `downhill` at a rate, or Adam.
) -> tuple[Cache, Blame, Matrix]:
    """Learn from the inputs x and their targets t, once."""
    cache = forward(net, x)  # 1. forward
    delta = loss.delta(cache.z[-1], cache.a[-1], t)  # 2. loss
    blame = backward(net, cache, delta)  # 3. backward
    update = rule(blame.gradient)  # 4. update
    net.storage.overwrite(net.parameters, net.parameters + update)
    return cache, blame, update
