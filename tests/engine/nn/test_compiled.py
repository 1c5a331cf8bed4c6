"""A compiled network does what one on lists does. The checks run in Pyodide, as figures do."""

import subprocess
import sys
from pathlib import Path

import pytest

from engine.nn import MLP, FixedRows, ShapeError
from tests.engine.nn import compiled_checks
from tests.support.command import REPOSITORY
from tests.support.pyodide import pyodide_with

CHECKS = [name for name in vars(compiled_checks) if name.startswith("check_")]


@pytest.fixture(scope="module")
def run_in_pyodide():
    files = {f"{name}.py": f"import checks; checks.{name}()" for name in CHECKS}
    files["checks.py"] = Path(compiled_checks.__file__).read_text("utf-8")
    with pyodide_with(files | {"failing.py": "assert 1 == 2"}) as run:
        with pytest.raises(AssertionError, match="AssertionError"):
            run("failing")
        yield run


@pytest.mark.slow
@pytest.mark.parametrize("check", CHECKS)
def test_in_pyodide(check, run_in_pyodide):
    run_in_pyodide(check)


def test_outside_a_browser_the_copy_is_on_lists(stored):
    net = stored(MLP([2, 3, 1]))
    copy = net.compiled()
    assert (copy.storage.name, copy.to_dict()) == ("lists", net.to_dict())
    copy.set_weight(0, 0, 0, 9)
    assert copy.to_dict() != net.to_dict()


def test_the_compiler_loads_only_when_asked_for_and_needs_no_numpy():
    program = """
import sys
from engine.nn import MLP
assert "engine.nn.compiler" not in sys.modules
MLP([2, 1]).compiled()
assert "engine.nn.compiler" in sys.modules and "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], cwd=REPOSITORY, check=True)


def test_fixed_rows_give_what_lists_give_and_are_checked_for_each_network(stored):
    rows, net = [[1, 2], [3, 4], [5, 6]], stored(MLP([2, 3, 2]))
    fixed, wanted = FixedRows(rows), net.neuron_outputs(rows)[-1]
    rows[0][0] = 9
    for _ in range(2):
        assert list(map(list, net.last_outputs(fixed))) == list(map(list, wanted))
    with pytest.raises(ShapeError, match="needs 3"):
        stored(MLP([3, 1])).predict_many(fixed)
