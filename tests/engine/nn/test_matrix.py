"""Lists refuse what arrays refuse, on every Python: nothing is cut to fit."""

import pytest

from engine.nn import MLP


@pytest.mark.parametrize(
    "mistake",
    [
        lambda a, m: a @ a,
        lambda a, m: a.T @ a.T,
        lambda a, m: a @ m.ones(2),
        lambda a, m: a + a.T,
        lambda a, m: m.maximum(a, a.T),
        lambda a, m: m.overwrite(a, a.T),
        lambda a, m: m.window(m.join([a]), 4, (2, 2)),
        lambda a, m: m.from_columns([[1, 2], [3]]),
    ],
)
def test_shapes_that_do_not_fit_are_an_error(mistake, stored):
    m = stored(MLP([1, 1])).storage
    with pytest.raises(ValueError, match=r"shape|size|dimension|shorter"):
        mistake(m.from_columns([[1, 2], [3, 4], [5, 6]]), m)


def test_a_column_is_picked_within_its_own_row(stored):
    a = stored(MLP([1, 1])).storage.from_columns([[1, 2], [3, 4], [5, 6]])
    assert a[:, [-1, 0]].tolist() == [[5, 1], [6, 2]]
    with pytest.raises(IndexError):
        a[:1, [3]]
