import math

from engine import Frame, figure, slider
from engine.draw import Panels, Plot


@figure
def nami(zure: float = slider(0, 3, value=1, step=0.5, label="位相のずれ")):
    """二つの正弦波と、その和。"""
    waves = Plot((0, 10), (-2, 2), x_label="時間（秒）", y_label="変位")
    waves.curve(math.sin, label="一つ目の波")
    waves.curve(lambda t: math.sin(t) + math.sin(t + zure), label="合成波")
    haba = 2 * math.cos(zure / 2)
    bars = Plot(y=(0, 2)).bars({"一つ目の波の振幅": 1, "二つ目の波の振幅": 1, "合成波の振幅": haba})
    return Frame(Panels(waves, bars), haba=haba)
