"""What "Show the Python" shows runs, and gives the figure's picture."""

import importlib
import subprocess
import sys

import pytest

from engine.host import source_file
from engine.host.excerpts import excerpt
from tests.support.command import write_files

HELPER = (
    "import math\nSIZE = 3\nTABLE = {}\ndef area(): return math.floor(SIZE * 1.5)\nUNUSED = 1\n"
)


@pytest.mark.parametrize(
    ("code", "picture"),
    [
        ("from shapes import *\ndef f(): return area()", "4"),
        ('D = {"k": 1}\nD["k"] = 2\ndef f(): return D["k"]', "2"),
        ("D = []\nfor n in range(3):\n    D.append(n)\ndef f(): return D", "[0, 1, 2]"),
        ("D = [1, 2]\nlast = D.pop()\ndef f(): return D", "[1]"),
        ("D = [1]\nE = D\nE += [2]\ndel E[0]\ndef f(): return D", "[2]"),
        ("N = 1\ndef grow():\n    global N\n    N += 1\ngrow()\ndef f(): return N", "2"),
        ("R = []\ndef keep(g): R.append(g)\n@keep\ndef one(): ...\ndef f(): return len(R)", "1"),
        ("import shapes\nshapes.SIZE = 10\ndef f(): return shapes.area()", "15"),
        (
            "from shapes import TABLE as T\nimport shapes\nT[1] = 2\nf = lambda: shapes.TABLE",
            "{1: 2}",
        ),
        ("class C: x = 1\nC.x = 5\ndef f(): return C.x", "5"),
        (
            "import random\nrandom.seed(1)\nA = random.random()\n"
            "B = random.randint(0, 99)\nf = lambda: B",
            "97",
        ),
        ("def f():\n    from shapes import area\n    return area()", "4"),
    ],
)
def test_an_excerpt_gives_the_same_result(tmp_path, monkeypatch, code, picture):
    unrelated = "\nUNUSED = sorted([2, 1])\ndef other(): return UNUSED\n"
    essay = write_files(tmp_path / "essay", {"lesson.py": code + unrelated, "shapes.py": HELPER})
    monkeypatch.setattr(source_file, "ESSAY_FOLDER", str(essay))
    monkeypatch.syspath_prepend(essay)
    for name in ("lesson", "shapes"):
        monkeypatch.setitem(sys.modules, name, None)
        del sys.modules[name]
    module = importlib.import_module("lesson")
    assert str(module.f()) == picture

    own, _, helper = excerpt(module, "f").partition("# ── shapes.py ──")
    assert "UNUSED" not in own + helper
    copy = write_files(tmp_path / "copy", {"lesson.py": f"{own}\nprint(f())", "shapes.py": helper})
    assert (
        subprocess.check_output([sys.executable, "-S", "lesson.py"], cwd=copy, text=True).strip()
        == picture
    )
