"""Random draws built on `Random.random` alone: the one sequence Python promises never to change."""

import math
from collections.abc import Iterable
from itertools import repeat, starmap
from random import Random
from typing import TypeVar

T = TypeVar("T")


def random_order(count: int, rng: Random) -> list[int]:
    draws = list(starmap(rng.random, repeat((), count)))
    return sorted(range(count), key=draws.__getitem__)


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    listed = list(items)
    return [listed[index] for index in random_order(len(listed), rng)]


def normal(rng: Random) -> float:
    """A draw from the bell curve with mean 0 and deviation 1, by the Box-Muller transform."""
    return math.sqrt(-2 * math.log(1 - rng.random())) * math.cos(math.tau * rng.random())
