"""The points that a network learns from: what they mean, and how they are split."""

from collections import Counter
from random import Random
from typing import NamedTuple

from engine.nn import Dataset, datasets

EDGE = 6.0  # The map runs from −EDGE to EDGE, in the units that the network sees.
EXTENT = 5.5

Point = tuple[float, float]


class Column(NamedTuple):
    """A quantity in the reader's units. The network sees (value − centre) / scale."""

    name: str
    centre: float = 0.0
    scale: float = 1.0

    def span(self, reach: float) -> Point:
        return self.centre - reach * self.scale, self.centre + reach * self.scale

    def inward(self, value: float) -> float:
        return (value - self.centre) / self.scale

    def outward(self, value: float) -> float:
        return self.centre + value * self.scale


class Problem(NamedTuple):
    """Points, each with an answer: the number of a class or, with no `classes`, a height."""

    points: list[Point]
    answers: list[float]
    classes: tuple[str, ...] = ()
    axes: tuple[Column, Column] = Column("x₁"), Column("x₂")
    answer: Column = Column("Output")

    @property
    def targets(self) -> list[list[float]]:
        if not self.classes:
            return [[answer] for answer in self.answers]
        labels = [int(answer) for answer in self.answers]
        return Dataset.from_labels(self.points, labels, len(self.classes)).targets

    def pick(self, indices: list[int]) -> "Problem":
        points, answers = [self.points[i] for i in indices], [self.answers[i] for i in indices]
        return self._replace(points=points, answers=answers)

    def split(self, percent: int) -> tuple["Problem", "Problem"]:
        """Training and test points, with each class shared out in the same proportion.

        Points are dealt in turn, so drawing one more moves no earlier one to the other side.
        """
        train: list[int] = []
        test: list[int] = []
        dealt: Counter[float] = Counter()
        for index, answer in enumerate(self.answers):
            kind = answer if self.classes else 0
            is_training = dealt[kind] * percent % 100 < percent
            (train if is_training else test).append(index)
            dealt[kind] += 1
        return self.pick(train), self.pick(test)

    def shuffled(self, seed: int) -> "Problem":
        chance = Random(seed)
        return self.pick(sorted(range(len(self.points)), key=lambda _: chance.random()))


def lettered(count: int) -> tuple[str, ...]:
    return tuple("ABCDEFG"[:count])


def generate(name: str, count: int, classes: int, noise: float, seed: int) -> Problem:
    if name in datasets.SURFACES:
        data = datasets.surface(name, count, noise=noise, extent=EXTENT, seed=seed)
        heights = [height for [height] in data.targets]
        return Problem([(x, y) for x, y in data.inputs], heights, answer=Column("Height"))
    classes = 2 if name == "xor" else classes
    data = datasets.points(name, count, classes=classes, noise=noise, extent=EXTENT, seed=seed)
    return Problem([(x, y) for x, y in data.inputs], list(data.labels), lettered(classes))
