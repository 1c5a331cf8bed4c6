"""The multilayer perceptron: its numbers, and how to use, edit and save them."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from engine.language import tr_error

from . import core
from .activations import ACTIVATIONS
from .checks import is_number, look_up
from .errors import ModelError
from .matrix import Matrix
from .model import FORMAT_VERSION, LayerData, random_layers, read_layers
from .passes import Passes
from .samples import to_columns
from .storage import LISTS, Rows, Storage

T = TypeVar("T")


class LayerValues(NamedTuple):
    """One layer's part in a forward pass.

    Attributes:
        z: The weighted sums, as `[sample][unit]`.
        a: The outputs after the activation, as `[sample][unit]`.
    """

    z: list[list[float]]
    a: list[list[float]]


class MLP:
    """A multilayer perceptron: fully connected layers, each followed by an activation.

    `MLP([2, 3, 1])` has two inputs, a hidden layer of three units, and one output.

    Args:
        sizes: The number of inputs, and then the number of units in each layer. `[2, 1]` has no
            hidden layer.
        activation: For the hidden layers, one name from [`ACTIVATIONS`](#ACTIVATIONS), or a list
            with a name for each.
        output: The last layer's activation.
        seed: The seed of the random starting weights.
        spread: Draws the starting weights and biases uniformly from −`spread` to `spread`. Without
            it, the range suits each layer's size, by Glorot's rule, with twice the variance for
            ReLUs.
        bias: With `False`, the layers have no biases.

    Attributes:
        sizes: The number of inputs, and of units in each layer.
        activations: The name of each layer's activation.
        storage: Where the numbers are kept. `storage.name` tells lists, arrays and compiled apart.
    """

    def __init__(
        self,
        sizes: Sequence[int],
        activation: str | Sequence[str] = "tanh",
        output: str = "linear",
        *,
        seed: int = 0,
        spread: float | None = None,
        bias: bool = True,
    ) -> None:
        if isinstance(activation, str):
            look_up("activation", activation, ACTIVATIONS)
            activation = [activation] * (len(sizes) - 2)
        self._hold(random_layers(sizes, [*activation, output], seed, spread, bias), LISTS, Passes())

    def _hold(self, layers: Sequence[LayerData], m: Storage, passes: Passes) -> MLP:
        """Store all the numbers in one column, `parameters`.

        Each layer's W and b are views of it.
        """
        self.storage, self.passes = m, passes
        self.sizes = [len(layers[0].weights[0]), *(len(layer.weights) for layer in layers)]
        self.activations = [layer.activation for layer in layers]
        self._has_biases = [layer.biases is not None for layer in layers]
        values: list[float] = []
        is_weight: list[float] = []
        for weights, biases, _ in layers:
            values += [weight for row in weights for weight in row] + (biases or [])
            is_weight += [1.0] * len(weights) * len(weights[0]) + [0.0] * len(biases or [])
        self.parameters = m.from_columns([values])
        self.is_weight = m.from_columns([is_weight])
        self.layers = self._windows(self.parameters)
        return self

    def with_columns(self, m: Storage, parameters: Matrix, is_weight: Matrix) -> MLP:
        """Internal: return a network of the same shape whose numbers are in the given columns.

        The compiler passes symbols for them, to record the network's formulas.
        """
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), storage=m, parameters=parameters, is_weight=is_weight)
        twin.layers = twin._windows(parameters)
        return twin

    def _windows(self, column: Matrix) -> list[core.Layer]:
        layers, start = [], 0
        for index, name in enumerate(self.activations):
            inputs, units = self.sizes[index : index + 2]
            w, b = self.storage.window(column, start, (units, inputs)), None
            start += w.size
            if self._has_biases[index]:
                b = self.storage.window(column, start, (units, 1))
                start += b.size
            layers.append((w, b, ACTIVATIONS[name]))
        return layers

    # Using the network.

    def predict(self, sample: Sequence[float]) -> list[float]:
        """Return the network's outputs for one sample."""
        return self.predict_many([sample])[0]

    def predict_many(self, inputs: Rows) -> list[list[float]]:
        """Return the network's outputs for many samples, as `[sample][unit]`."""
        return self._run(self.passes.outputs, inputs).T.tolist()

    def forward(self, inputs: Rows) -> list[LayerValues]:
        """Run the network, and return each layer's weighted sums and outputs."""
        zs, activations = self._run(self.passes.forward, inputs)
        pairs = zip(zs, activations[1:], strict=True)
        return [LayerValues(z.T.tolist(), a.T.tolist()) for z, a in pairs]

    def neuron_outputs(self, inputs: Rows) -> list[Any]:
        """Return every unit's outputs as `[layer][unit][sample]`, which suits drawing maps.

        For a network on NumPy arrays, each layer is an array.
        """
        return [self.storage.rows(a) for a in self._run(self.passes.forward, inputs).a[1:]]

    def last_outputs(self, inputs: Rows) -> Any:
        """Return the last layer of `neuron_outputs`, without the cost of keeping the others."""
        return self.storage.rows(self._run(self.passes.outputs, inputs))

    def _run(self, through: Callable[[MLP, Matrix], T], inputs: Rows) -> T:
        with self.storage.quiet():
            return through(self, to_columns("inputs", inputs, self.sizes[0], self.storage))

    # Reading and changing its numbers.

    def unpack(self, column: Matrix) -> list[LayerData]:
        """Internal: split a column like `parameters`, such as a gradient, into lists by layer."""
        return [
            LayerData(w.tolist(), None if b is None else b.T.tolist()[0], name)
            for (w, b, _), name in zip(self._windows(column), self.activations, strict=True)
        ]

    def weights(self) -> list[list[list[float]]]:
        """Return a copy of the weights, as `[layer][unit][input]`."""
        return [layer.weights for layer in self.unpack(self.parameters)]

    def biases(self) -> list[list[float]]:
        """Return a copy of the biases, as `[layer][unit]`. A layer with none has an empty list."""
        return [layer.biases or [] for layer in self.unpack(self.parameters)]

    def set_weight(self, layer: int, unit: int, source: int, value: float) -> None:
        """Change the weight that joins input `source` of `layer` to its `unit`, even mid-run."""
        layers = self.unpack(self.parameters)
        layers[layer].weights[unit][source] = value
        self._accept(layers, value)

    def set_bias(self, layer: int, unit: int, value: float) -> None:
        """Change the bias of one unit of a layer, even in the middle of a run."""
        layers = self.unpack(self.parameters)
        biases = layers[layer].biases
        if biases is None:
            raise ValueError(f"layer {layer} has no biases")
        biases[unit] = value
        self._accept(layers, value)

    def _accept(self, edited: list[LayerData], value: float) -> None:
        if not is_number(value):
            raise ValueError(
                tr_error("a weight or bias must be a finite number, not {value}", value=repr(value))
            )
        self._hold(edited, self.storage, self.passes)

    # Copies and saved models.

    @classmethod
    def _holding(cls, layers: Sequence[LayerData], m: Storage, passes: Passes) -> MLP:
        return cls.__new__(cls)._hold(layers, m, passes)

    def copy(self) -> MLP:
        """Return an independent copy, which keeps its numbers in the same kind of storage."""
        return self._holding(self.unpack(self.parameters), self.storage, self.passes)

    def __deepcopy__(self, memo: object) -> MLP:
        return self.copy()  # A plain deep copy would detach NumPy's views from the column.

    def on_arrays(self) -> MLP:
        """Return a copy that keeps its numbers in NumPy arrays, which is faster than lists.

        The essay must list `numpy` under `packages`.
        """
        from .arrays import ARRAYS

        return self._holding(self.unpack(self.parameters), ARRAYS, Passes())

    def compiled(self) -> MLP:
        """Return a copy that runs as WebAssembly, which is much the fastest in a figure.

        Its results agree with those on lists to 10⁻⁹: relative, or absolute for numbers below 1. A
        long run at a high learning rate can magnify that rounding. Outside a page or a build, as in
        a unit test, or in a browser without WebAssembly's SIMD, the copy is on lists.

        Changing the weights, the samples or the learning rate costs nothing. Changing the sizes,
        the activations, the loss, a penalty, the optimizer or its other settings, or the number of
        samples in a batch or a call, compiles again, in some milliseconds. The 64 routines that
        were last used are kept.

        An activation, loss or optimizer of your own is compiled too, if it uses only matrix
        arithmetic and the functions of `m`, as those in `activations.py` do. One that branches on a
        number, calls `math`, or keeps state outside an optimizer's `steps` and `memory` runs at the
        speed of lists. A global that a formula reads is fixed when it is compiled.
        """
        from engine.wasm import has_vectors

        from .compiler import packed, passes

        if not has_vectors():
            return self.on_lists()
        return self._holding(self.unpack(self.parameters), packed.PACKED, passes.CompiledPasses())

    def on_lists(self) -> MLP:
        """Return a copy that keeps its numbers in plain lists, as a new network does."""
        return self._holding(self.unpack(self.parameters), LISTS, Passes())

    def to_dict(self) -> dict[str, Any]:
        """Return the network as a dict, in the form of `to_json` but without `version`."""
        return {"layers": [layer._asdict() for layer in self.unpack(self.parameters)]}

    @classmethod
    def from_dict(cls, model: dict[str, Any]) -> MLP:
        """Make a network from the result of `to_dict`. A malformed one raises `ModelError`."""
        return cls._holding(read_layers(model), LISTS, Passes())

    def to_json(self) -> str:
        """Return the network as JSON text, which `from_json` reads.

        ```json
        {
          "version": 1,
          "layers": [
            {"weights": [[0.1, 0.2]], "biases": [0.0], "activation": "sigmoid"}
          ]
        }
        ```

        In a layer without biases, `biases` is `null` or absent.
        """
        return json.dumps({"version": FORMAT_VERSION, **self.to_dict()}, indent=2) + "\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> MLP:
        """Make a network from the text of `to_json`. Malformed text raises `ModelError`."""
        try:
            # Given bytes, `loads` allows for the byte-order mark that some editors add.
            model = json.loads(text.encode() if isinstance(text, str) else text)
        except (ValueError, RecursionError) as error:
            raise ModelError(
                tr_error("the model is not valid JSON: {error}", error=error)
            ) from None
        return cls.from_dict(model)

    def __repr__(self) -> str:
        return f"<MLP {'-'.join(map(str, self.sizes))}: {', '.join(self.activations)}>"
