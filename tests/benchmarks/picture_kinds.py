"""The pictures that `pictures.py` times. Each has `count` items, which all change with `turn`."""

import math

from engine.draw import (
    Canvas,
    Grid,
    Image,
    Mosaic,
    Network,
    Plot,
    Scene,
    Sound,
    Table,
    Tokens,
    Tree,
)


def wave(turn, count):
    return [math.sin(9 * turn + at * 12 / count) for at in range(count)]


def square(turn, count):
    row = wave(turn, math.isqrt(count))
    return [[a * b for a in row] for b in row]


def curve(turn, count=1000):
    return Plot().curve(wave(turn, count))


def area(turn, count=1000):
    return Plot().area(wave(turn, count))


def points(turn, count=500):
    return Plot().points(wave(turn, count), wave(2 * turn + 1, count))


def bars(turn, count=30):
    return Plot().bars(wave(turn, count))


def histogram(turn, count=2000):
    return Plot().hist(wave(turn, count))


def errors(turn, count=50):
    return Plot().errors(wave(turn, count), error=0.1)


def vectors(turn, count=150):
    return Plot((0, 1), (0, 1)).vectors(lambda x, y: (y - turn, x), count=math.isqrt(count))


def heat(turn, count=2500):
    return Plot((0, 1), (0, 1)).heat(square(turn, count))


def shapes(turn, count=200):
    canvas = Canvas()
    for at, height in enumerate(wave(turn, count)):
        x, y = 320 * at / count, 100 + 80 * height
        if at % 2:
            canvas.rect((x, y), (x + 6, y + 9), tone="gold")
        else:
            canvas.circle((x, y), 3)
    return canvas


def labels(turn, count=100):
    canvas = Canvas()
    for at, height in enumerate(wave(turn, count)):
        canvas.text((320 * at / count, 100 + 80 * height), f"{height:.2f}")
    return canvas


def grid(turn, count=200):
    return Grid(square(turn, count))


def image(turn, count=4096):
    return Image(square(turn, count), low=-1, high=1)


def mosaic(turn, count=10):
    return Mosaic([square(turn + at, 400) for at in range(count)])


def network(turn, count=60):
    side = math.isqrt(count // 2)
    return Network([side] * 3, [square(turn + at, side**2) for at in range(2)])


def table(turn, count=20):
    return Table([[at, each, 2 * each, "word"] for at, each in enumerate(wave(turn, count))])


def tokens(turn, count=50):
    return Tokens(["word"] * count, list(map(abs, wave(turn, count))))


def tree(turn, count=15):
    return Tree({f"{at + 2:b}"[1:]: 1.1 + each for at, each in enumerate(wave(turn, count))})


def surface(turn, count=400):
    scene = Scene((0, 1), (0, 1), (-1, 1))
    return scene.surface(lambda x, y: math.sin(9 * turn + 4 * x * y), samples=math.isqrt(count))


def sound(turn, count=8000):
    return Sound(wave(turn, count), 8000)
