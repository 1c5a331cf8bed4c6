"""Each kind of picture in picture_kinds.py, from a slider's move, at two sizes."""

import re
from pathlib import Path
from statistics import median

from tests.benchmarks import sliders
from tests.benchmarks.results import Result
from tests.support.command import succeed, write_files

MOVES = 40
KINDS = Path(__file__).with_name("picture_kinds.py").read_text("utf-8")
SIZES = {name: int(size) for name, size in re.findall(r"def (\w+)\(turn, count=([\d_]+)", KINDS)}
FIGURE = """
@figure(record=False)
def {name}_{times}(turn=slider(0, 1, step=0.001)):
    return kinds.{name}(turn, {count})
"""


def measure(launch, site, scratch):
    figures = [(name, times) for name in SIZES for times in (1, 10)]
    code = [
        FIGURE.format(name=name, times=times, count=times * SIZES[name]) for name, times in figures
    ]
    files = {
        "a/index.md": "# Pictures",
        "a/kinds.py": KINDS,
        "a/figures.py": "from engine import *\nimport kinds\n" + "".join(code),
    }
    for name, times in figures:
        files[f"a/{name}{times}.md"] = f"# {name}\n\n:::{{figure}} {name}_{times}\n:::\n"
    write_files(scratch / "content", files)
    succeed("build", cwd=scratch)
    frame, found = sliders.timings(launch, scratch / "site", (), MOVES)
    for name, size in SIZES.items():
        small, large = (median(found[f"{name}{times}: `{name}_{times}`"]) for times in (1, 10))
        yield Result(f"{name}, {size:,} items", small, frame, "ms", 1)
        yield Result(f"{name}, ten times as many", large, small, "ms", 11)
