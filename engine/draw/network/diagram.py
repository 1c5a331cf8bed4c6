"""The network diagram as authors use it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, Self, Unpack

from engine.language import numeral, tr

from ..heat import Grid, Heat
from ..motion import Window
from ..parts.layout import check_size
from ..parts.marks import Mark, MarkStyle, Point, one_of, tone_class
from ..parts.text import checked, label_width
from ..shapes import Drawing
from . import nodes, wires
from .graph import Graph, Node, PerNode, PerWire, largest
from .layout import Needs, NetworkLayout, layout


class Network(Drawing[NetworkLayout]):
    """A diagram of fully connected layers of nodes.

    A node is `(layer, unit)`, counted from 0 with the inputs as layer 0. A positive wire is teal
    and solid, a negative one is terracotta and dashed, and thickness shows size. Nodes are shaded
    by their values in the same way, at full strength from ±1.

    Shapes take nodes as their points, so they follow the nodes in every layout:
    `net.text((1, 0), "dead", dy=-36)`. Fractions lie between nodes.

    Names, notes and labels take up room. So that the diagram does not jump from one stage of a
    story to the next, pass them at every stage. `""` holds the place of a number that is not yet
    known, and `None` that of a value in a node.

    Args:
        shape: A list of layer sizes. Or an `MLP`, or any object that has `weights` or whose
            `layers` have them, which then supplies the weights too.
        weights: `weights[l][j][i]` joins node `(l, i)` to node `(l + 1, j)`.
        values: The nodes' values, as `[layer][unit]` with the inputs first. A layer or a unit may
            be `None`.
        names: The nodes' names, indexed in the same way. A short name goes in its node, and a long
            one outside.
        notes: Text or a number below each node, indexed in the same way.
        titles: A title for each layer.
        labels: `True` writes the weights on the wires. Or give texts, numbers or `None`, shaped
            like the weights. A label that cannot avoid the nodes and other text is left out.
        digits: The decimals of all numbers.
        show_values: Whether values are written in the nodes. By default they are, up to five nodes
            a layer.
        note_tone: The colour of the notes.
        reach: The weight that is drawn thickest.
        arrows: Whether wires have arrowheads.
        curved: Whether wires are S-shaped.
        tips: Whether each node's value and each wire's weight has a tooltip.
        clickable: Adds tooltips, and marks named `"node L U"` and `"wire L J I"` for the figure's
            `@pointer` method.
        radius: The nodes' radius in pixels. The default fits their text.
        direction: Which way the layers run: `"right"`, `"down"`, or `"auto"`, which runs down where
            the layers would be cramped.
        most: A layer with more nodes than this shows at most five at each end, and counts the rest.
            Units keep their true numbers.
        narrow: With `False`, there is no second layout for phones, which halves the markup.
        title: A title, shown above the drawing.
        description: What a screen reader says about the drawing.
        width: The width in pixels of the wide layout. The default is 640.
        height: The height in pixels. The default fits the nodes.
    """

    def __init__(
        self,
        shape: Sequence[int] | Any,
        weights: PerWire = None,
        *,
        values: PerNode = None,
        names: PerNode = None,
        notes: PerNode = None,
        titles: Sequence[str] = (),
        labels: bool | PerWire = False,
        digits: int = 2,
        show_values: bool | None = None,
        note_tone: str = "muted",
        reach: float = 2,
        arrows: bool = False,
        curved: bool = False,
        tips: bool = False,
        clickable: bool = False,
        radius: float | None = None,
        direction: Literal["auto", "right", "down"] = "auto",
        most: int = 32,
        narrow: bool = True,
        title: str = "",
        description: str = "",
        width: float | None = None,
        height: float | None = None,
    ) -> None:
        if hasattr(shape, "weights") or hasattr(shape, "layers"):
            own = _weights_of(shape)
            shape, weights = [len(own[0][0]), *map(len, own)], own if weights is None else weights
        graph = self._graph = Graph(shape, most, digits, tips, clickable)
        self.sizes = graph.sizes
        kind = tr("A {sizes} network", sizes=numeral("-".join(map(str, self.sizes))))
        super().__init__(width, height, title, description, kind, narrow)
        if len(titles) not in (0, len(self.sizes)):
            raise ValueError(f"There are {len(self.sizes)} layers but {len(titles)} titles.")
        _check_reach(reach)
        check_size(radius=radius, least=2)
        tone_class(note_tone)
        if weights is not None:
            graph.weights = graph.per_wire(weights, "weights")
        if labels is not False:
            graph.labels.update(
                graph.weights if labels is True else graph.per_wire(labels, "labels")
            )
        graph.values = graph.per_node(values, "values")
        graph.names = {at: checked(name) for at, name in graph.per_node(names, "names").items()}
        graph.notes, graph.note_tone = graph.per_node(notes, "notes"), note_tone
        fits = values is not None and max(self.sizes) <= nodes.FEW
        graph.show_values = fits if show_values is None else show_values
        self._titles, self._reach, self._radius = list(map(checked, titles)), reach, radius
        self._arrows, self._curved = arrows, curved and not arrows
        self._direction = one_of("direction", direction, ("auto", "right", "down"))
        self._flows: list[wires.Painter] = []

    def node(
        self,
        at: Node,
        *,
        name: str | None = None,
        note: str | float | None = None,
        square: bool = False,
        wired: bool = True,
        **mark: Unpack[Mark],
    ) -> Self:
        """Change the node `at`: its name, its note, its shape or its mark options.

        `square=True` draws it as a square, and `wired=False` leaves out its wires.
        """
        graph, at = self._graph, self._graph.node(at)
        MarkStyle(mark)
        graph.node_options.setdefault(at, {}).update(mark)
        if name is not None:
            graph.names[at] = checked(name)
        if note is not None:
            graph.notes[at] = note
        if square:
            graph.squares.add(at)
        if not wired:
            graph.unwire(at)
        return self

    def wire(
        self, start: Node, end: Node, *, label: str | float | None = None, **mark: Unpack[Mark]
    ) -> Self:
        """Set the label or mark options of the wire between two nodes."""
        wire = self._graph.wire(start, end)
        MarkStyle(mark)
        self._graph.wire_options.setdefault(wire, {}).update(mark)
        if label is not None:
            self._graph.labels[wire] = label
        return self

    def wire_tips(self, tip: Callable[[int, int, int], str]) -> Self:
        """Give every wire the plain-text tooltip `tip(l, j, i)`."""
        self._graph.wire_tip = tip
        return self

    def stepper(self, layer: int, less: Mark, more: Mark) -> Self:
        """Put − and + buttons on either side of a layer's short title.

        `less` and `more` are the buttons' [options](#Mark), such as
        `{"sets": {"units": 3}, "tip": "Add a unit"}`. A button with `dim` does nothing.
        """
        if not self._titles:
            raise ValueError("A stepper stands around a layer's title, so give the network titles.")
        self._graph.node((layer, 0))
        MarkStyle(less), MarkStyle(more)
        self._graph.steppers[layer] = less, more
        return self

    def thumbnails(
        self,
        layer: int,
        grids: Iterable[Grid],
        *,
        low: float | None = -1,
        high: float | None = 1,
        cross: Point | None = None,
    ) -> Self:
        """Draw each node of a layer as a small heat map, which grows on hover or focus.

        Args:
            layer: The layer.
            grids: A grid of values for each node. About 20 × 20 is enough. For other tones, pass a
                [`Heat`](#Heat) in place of a grid.
            low: The value with the strongest negative shade.
            high: The value with the strongest positive shade.
            cross: A place to mark on each map, from `(0, 0)` at the bottom left to `(1, 1)`.
        """
        if cross is not None and all(0 <= share <= 1 for share in cross):
            self._graph.crosses[layer] = cross
        for unit, grid in enumerate(grids):
            at = self._graph.node((layer, unit))
            if unit in self._graph.units[layer]:
                shades = grid if isinstance(grid, Heat) else Heat(grid, low=low, high=high)
                self._graph.thumbnails[at] = shades
        return self

    def highlight(
        self,
        *nodes: Node,
        into: bool = False,
        out_of: bool = False,
        wires: Iterable[tuple[Node, Node]] = (),
        tone: str = "accent",
        dim_rest: bool = True,
    ) -> Self:
        """Light up some nodes and wires. Several calls add up.

        Args:
            *nodes: The nodes to light.
            into: Whether to light the wires into those nodes too.
            out_of: Whether to light the wires out of them.
            wires: Other wires to light, each as `(start, end)`.
            tone: The colour of what is lit.
            dim_rest: Whether to fade everything else.
        """
        tone_class(tone)
        graph, chosen = self._graph, [self._graph.node(at) for at in nodes]
        joined = [graph.wire(start, end) for start, end in wires] + [
            (layer, j, i)
            for layer, j, i in graph.wires
            if (into and (layer + 1, j) in chosen) or (out_of and (layer, i) in chosen)
        ]
        graph.dims_unlit = dim_rest
        lit = graph.lit = graph.lit or {}
        for layer, j, i in joined:
            lit[layer, j, i] = tone
            lit.setdefault((layer, i), "")
            lit.setdefault((layer + 1, j), "")
        lit.update(dict.fromkeys(chosen, tone))
        return self

    def reveal(
        self, layer: int, values: Window | None = None, *, notes: Window | None = None
    ) -> Self:
        """Show a layer's values, or its notes, only in a [`Window`](#Window) of a loop."""
        self._graph.node((layer, 0))
        if values:
            self._graph.value_windows[layer] = values
        if notes:
            self._graph.note_windows[layer] = notes
        return self

    def pulses(
        self, during: Window, sizes: PerWire = None, *, backward: bool = False, tone: str = "ink"
    ) -> Self:
        """Animate spots that travel along the wires, one layer after another.

        Args:
            during: The [`Window`](#Window) in which the spots cross the network.
            sizes: Numbers shaped like the weights, which the spots' areas show. The default is each
                wire's weight times the value that it carries.
            backward: Whether the spots run from the outputs to the inputs.
            tone: The spots' colour.
        """
        tone_class(tone)
        graph = self._graph
        if sizes is None:
            amounts = {
                (layer, j, i): graph.weights.get((layer, j, i), 1) * graph.values.get((layer, i), 1)
                for layer, j, i in graph.wires
            }
        else:
            amounts = graph.per_wire(sizes, "sizes")
        self._flows.append(wires.pulses(graph, amounts, during, backward, tone))
        return self

    def backward(
        self,
        gradients: PerWire,
        *,
        during: Window | None = None,
        tone: str = "accent",
        reach: float | None = None,
        tips: bool = False,
    ) -> Self:
        """Draw a curved arrow back along each wire, whose thickness shows a gradient.

        Args:
            gradients: Numbers shaped like the weights. `None` leaves an arrow out.
            during: A [`Window`](#Window) in which pulses run along the arrows.
            tone: The arrows' colour.
            reach: The gradient that is drawn thickest. The default is the largest.
            tips: Whether each arrow has a tooltip with its gradient.
        """
        tone_class(tone)
        amounts = self._graph.per_wire(gradients, "gradients")
        reach = largest(amounts.values()) if reach is None else reach
        _check_reach(reach)
        self._flows.append(wires.arcs(self._graph, amounts, reach, during, tone, tips))
        return self

    def _content(self, view: NetworkLayout) -> str:
        if self._area.is_used:
            raise ValueError("A network has no coordinates to point at or drag in. Use a Canvas.")
        return super()._content(view)

    def _view(self, width: float) -> NetworkLayout:
        graph = self._graph
        radius = self._radius or nodes.radius_for(graph)
        outside = [at for at in graph.names if not nodes.name_is_inside(graph, at, radius)]
        needs = Needs(
            graph.units,
            radius,
            self._height,
            self._direction,
            titles=tuple(
                label_width(title) + nodes.STEPPER_ROOM * (layer in graph.steppers)
                for layer, title in enumerate(self._titles)
            ),
            input_name=self._room(graph.names[at] for at in outside if at[0] == 0),
            other_name=self._room(graph.names[at] for at in outside if at[0] > 0),
            note=self._room(graph.notes.values()),
            wire_label=self._room(graph.labels.values(), padding=7),
            curved=self._curved,
            named=frozenset(layer for layer, _ in outside),
            noted=frozenset(layer for layer, _ in graph.notes),
        )
        return layout(needs, width)

    def _room(self, labels: Iterable[str | float], padding: float = 0) -> float:
        """Return the widest label's width, measured so that it stays the same as numbers change."""
        widths = [
            label_width(label.replace("-", "").replace("−", "") + "−" * ("." in label))
            if label and isinstance(label, str)
            else nodes.number_width(self._graph)
            for label in labels
        ]
        return max(widths) + padding if widths else 0

    def _painter(self) -> wires.Painter:
        graph = self._graph
        paint_wires = wires.wires(graph, self._reach, self._arrows)
        styles = {at: nodes.look_of(graph, at) for at in graph.nodes}
        kind = "d-nodes d-maps" if graph.thumbnails else "d-nodes"

        def paint(view: NetworkLayout) -> str:
            flows = "".join(flow(view) for flow in self._flows)
            drawn = "".join([nodes.node(graph, view, at, style) for at, style in styles.items()])
            return (
                f"{nodes.titles(graph, view, self._titles)}{paint_wires(view)}<g>{flows}</g>"
                f'{wires.labels(graph, view)}{nodes.gaps(view)}<g class="{kind}">{drawn}</g>'
                f'<g class="d-overlays">{self._content(view)}</g>'
            )

        return paint


def _weights_of(model: Any) -> PerWire:
    if not hasattr(model, "weights"):
        return [layer.weights for layer in model.layers]
    return model.weights() if callable(model.weights) else model.weights


def _check_reach(reach: float) -> None:
    if not reach > 0:
        raise ValueError(f"reach is the size that is drawn thickest: above 0, not {reach}.")
