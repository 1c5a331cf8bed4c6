"""Seven activation functions, each with its slope."""

from engine import Frame, figure, slider
from engine.draw import Key, Note, Panels, Plot, Stack, number
from engine.nn import activate, slope

USES = {
    "sigmoid": ("Sigmoid", "yes or no"),
    "tanh": ("Tanh", "small networks"),
    "step": ("Step", "final decisions"),
    "softmax": ("Softmax", "one of many"),
    "relu": ("ReLU", "deep networks"),
    "leaky_relu": ("Leaky ReLU", "reviving neurons"),
    "linear": ("Linear", "any number"),
}
UNBOUNDED = {"relu", "leaky_relu", "linear"}
RIVALS = [1.0, -1.0]  # Softmax needs a whole layer: these are the other neurons' sums.


def probe(name: str, z: float) -> tuple[float, float]:
    """A neuron's activation and slope at z."""
    layer = [z, *RIVALS]
    return activate(name, layer)[0], slope(name, layer)[0]


# The points just beside zero keep the corners and the jump sharp.
ZS = sorted([-1e-6, 1e-6, *(quarter / 4 for quarter in range(-20, 21))])
CURVES = {name: list(zip(*(probe(name, z) for z in ZS), strict=True)) for name in USES}


def panel(name: str, z: float) -> Stack:
    title, use = USES[name]
    values, slopes = CURVES[name]
    a, steepness = probe(name, z)
    top = 5 if name in UNBOUNDED else 1
    plot = Plot(
        (-5, 5),
        (-1.15 * top, 1.15 * top),
        title=title,
        x_ticks=[-4, 0, 4],
        y_ticks=[-top, 0, top],
        width=160,
        height=140,
    )
    plot.curve(ZS, slopes, tone="accent", dashed=True, width=1.6).curve(ZS, values, tone="positive")
    plot.rule(x=z).dot((z, a), tone="positive", radius=4).pointer(x="z")
    sloping = "no slope" if (name, z) == ("step", 0) else f"slope {number(steepness)}"
    # No-break spaces keep each line whole.
    lines = [f"a = {number(a)}, {sloping}", f"for {use}"]
    return Stack(plot, Note(" ".join(line.replace(" ", "\u00a0") for line in lines), lines=2))


@figure
def activations(z: float = slider(-5, 5, value=1, step=0.1, label="Weighted sum $z$")) -> Frame:
    """Seven small plots of an activation and its slope against z, all probed at the same z."""
    key = Key(("activation a", "positive", "line"), ("slope", "accent", "dashed"))
    return Frame(
        Panels(*(panel(name, z) for name in USES), key, min_width=150),
        a={name: probe(name, z)[0] for name in USES},
        slope={name: probe(name, z)[1] for name in USES},
        rivals=RIVALS,
        shares=activate("softmax", [z, *RIVALS]),
    )
