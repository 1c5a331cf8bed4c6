"""Running figures during the build: mistakes, limits, what is published, and the cache."""

import gzip
import json
import re
import uuid
import zipfile

import pytest

from site_builder import limits
from site_builder.commands.build import build
from site_builder.errors import BuildError
from site_builder.toolchain.interpreter import Interpreter
from tests.support.command import REPOSITORY, fail, read_files, succeed, write_files

HEAD = "from engine import *\n"


def shown(*names, front=""):
    figures = "".join(f":::{{figure}} {name}\n:::\n\n" for name in names)
    return f"---\ntitle: T\n{front}\n---\n{figures}"


def assert_reported(said, expected):
    lines = said.replace("\\", "/").splitlines()
    for place, words in expected:
        assert any(line.startswith(f"content/{place}: ") and words in line for line in lines), (
            f"{place}: {words}\n{said}"
        )


def test_a_figures_mistakes_are_all_laid_at_the_authors_lines(tmp_path):
    figures = """
        from engine import *
        import helper, time
        @figure
        def raises():
            print("before the fall")
            return helper.divide()
        @figure
        def later(x=slider(0, 3, value=1, step=1), on=toggle()):
            return str(1 / (x - 3 - on + 1))
        @figure
        def restless():
            return str(time.perf_counter_ns())
        @figure
        def clash(x=toggle()):
            return Frame("", x=1)
        @figure
        def nothing():
            pass
        @figure
        def unlisted():
            return open("secret.csv").read()
        @figure
        def huge():
            return "x" * 3_000_000
        @figure
        def greedy():
            return str(len([bytearray(300_000_000) for _ in range(5)]))
        @figure
        def leaves():
            raise SystemExit(3)
        @figure
        class stumbles:
            def step(self):
                self.missing += 1
            def view(self):
                return ""
    """
    names = re.findall(r"@figure\s+\w+ (\w+)", figures)
    files = {"index.md": shown(*names), "figures.py": figures, "secret.csv": "1"}
    write_files(tmp_path / "content/a", files | {"helper.py": "def divide():\n    return 1 / 0"})
    said = fail("build", cwd=tmp_path)
    assert_reported(
        said,
        [
            ("a/helper.py:2", "figure raises: ZeroDivisionError"),
            ("a/figures.py:9", "figure later with x=2 on=false: ZeroDivisionError"),
            ("a/figures.py:10", "came out differently when drawn twice"),
            ("a/figures.py:13", "'x' names both a control and a value"),
            ("a/figures.py:16", "not NoneType"),
            ("a/figures.py:21", "listed under `data:`"),
            ("a/figures.py:22", "past the limit of 2,000,000"),
            ("a/figures.py:27", "may use 1 GB"),
            ("a/figures.py:30", "SystemExit"),
            ("a/figures.py:34", "AttributeError"),
        ],
    )
    assert not (tmp_path / "site").exists()


def test_figures_py_may_move_into_the_figures_folder_as_it_is(tmp_path):
    files = {
        "a/index.md": shown("f", "g"),
        "a/figures/figures.py": HEAD + "@figure\ndef f(): return 'the first'\n",
        "a/figures/more.py": HEAD + "@figure\ndef g(): return 'the second'\n",
    }
    write_files(tmp_path / "content", files)
    succeed("build", cwd=tmp_path)
    page = (tmp_path / "site/a/index.html").read_text("utf-8")
    assert "the first" in page and "the second" in page


def test_mistakes_in_loading_are_reported_for_every_essay(tmp_path):
    one = "@figure\ndef f(): return ''\n"
    write_files(
        tmp_path / "content",
        {
            "a/index.md": shown("f"),
            "a/figures.py": "import os\ndef later():\n    import numpy\n    import tkinter\n",
            "b/index.md": shown("f"),
            "b/figures/bad.py": "x = 1\ndef (:\n",
            "b/figures/shadow.py": "import random\n",
            "b/random.py": "",
            "c/index.md": shown("f"),
            "c/figures/one.py": HEAD + one,
            "c/figures/two.py": HEAD + "\n" + one,
            "d.md": shown("f"),
            "d.py": HEAD + "@figure\ndef f(\n  x=slider(0, 1, value=0.25, step=0.1)): pass",
            "e/index.md": shown("f"),
            "e/figures.py": HEAD + one,
            "e/engine.py": "",
            "f.md": shown("lost"),
        },
    )
    assert_reported(
        fail("build", cwd=tmp_path),
        [
            ("a/figures.py:3", "put `packages: [numpy]` in the essay's front matter"),
            ("a/figures.py:4", "the browser's Python lacks this part"),
            ("b/figures/bad.py:2", "SyntaxError"),
            ("b/random.py", "same name as the module random"),
            ("c/figures/two.py:3", "figures/one.py:2 has a figure called f too"),
            ("d.py:4", "not on its grid"),
            ("e/engine.py", "same name as the module engine"),
            ("f.md:5", "there is no figure called lost; define it with @figure in f.py"),
        ],
    )


def test_prose_is_checked_against_the_figures(tmp_path):
    figures = """
        from engine import *
        @figure(readouts={"Gone": "gone"})
        def wave(height=slider(0, 2, step=0.5, label=r"$\\alhpa$"), shape=choice("sine", "square"),
                 on=toggle(label="$\\beta$")):
            return Frame("", energy=1.5)
    """
    text = """
        ::::{steps} wave
        :::{step} height=0.3
        :::
        :::{step} heigth=1
        :::
        :::{step} shape=round
        :::
        ::::
        {val}`wave.power`
        {val}`wave.energy:d`
        {drag}`wave.shape`
        {set}`Go <wave.shape+=1>`
        {set}`Go <wave.height=9>`

        :::{figure} wav
        :::
    """
    write_files(tmp_path / "content", {"w.md": text, "w.py": figures, "x.md": "\n$\\alhpa$"})
    assert_reported(
        fail("build", cwd=tmp_path),
        [
            ("w.md:2", "height moves by 0.5 from 0, so it cannot be 0.3"),
            ("w.md:4", "did you mean height?"),
            ("w.md:6", "one of sine, square, not 'round'"),
            ("w.md:9", "cannot show wave.power: there is no 'power', only height, shape"),
            ("w.md:10", "Unknown format code 'd'"),
            ("w.md:11", "{drag} takes a slider"),
            ("w.md:12", "+= needs a slider"),
            ("w.md:13", "runs from 0 to 2"),
            ("w.md:15", "did you mean wave?"),
            ("w.py:2", "cannot show wave.gone"),
            ("w.py:2", "there is no command"),
            ("w.py:2", "read a backslash as an escape"),
            ("x.md:1", "alhpa"),
        ],
    )


@pytest.mark.slow
def test_a_readout_that_the_first_step_lacks_is_a_dash(tmp_path):
    figures = """
        from engine import *
        @figure(readouts={"Loss": "loss"})
        def lesson(trained=toggle(True)):
            return Frame("", loss=1) if trained else Frame("")
    """
    text = "::::{steps} lesson\n:::{step} trained=false\nBefore.\n:::\n::::\n"
    content = write_files(tmp_path / "content", {"a.md": text, "a.py": figures})
    build(content, tmp_path / "site")
    html = (tmp_path / "site/a.html").read_text("utf-8")
    assert '<dd data-val="lesson.loss" data-spec="">–</dd>' in html


@pytest.mark.slow
def test_a_figure_that_never_returns_is_stopped_and_named(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FIGURE_SECONDS", 2)
    figures = (
        HEAD + "@figure\ndef forever():\n    while True: print('again')\n@figure\ndef late(): 1 / 0"
    )
    content = write_files(tmp_path / "content", {"a.md": shown("forever", "late"), "a.py": figures})
    with pytest.raises(BuildError) as raised:
        build(content, tmp_path / "site")
    stuck, other = raised.value.problems
    assert (stuck.line, other.line) == (2, 6)
    assert "figure forever was stopped after 2 seconds" in stuck.message


def test_only_what_figures_use_is_published_and_they_reach_nothing_else(tmp_path):
    figures = f"""
        # {uuid.uuid4()} keeps the cache from answering, so that the figure prints.
        from engine import *
        import physics
        from lib.deep import DEPTH
        @figure
        def f():
            print("héllo from", physics.NAME)
            import js, os
            seen = [sorted(os.listdir()), hasattr(js, "Deno"), os.path.exists({str(tmp_path)!r})]
            return f"{{physics.NAME}} {{DEPTH}} {{open('tides.csv').read()}} {{seen}}"
    """
    secrets = {".env": "HUSH_HUSH", "credentials.json": "HUSH_HUSH", "unused.py": "HUSH_HUSH = 1"}
    for name in ("one", "two"):
        files = {
            "index.md": shown("f", front="data: [tides.csv]"),
            "figures.py": figures,
            "physics.py": f"\ufeffNAME = '{name}'\r\n".encode(),
            "lib/deep.py": "from .deeper import DEPTH",
            "lib/deeper.py": "DEPTH = 9",
            "tides.csv": "4.25",
        }
        write_files(tmp_path / "content" / name, files | secrets)
    unfinished = {
        "index.md": shown("f"),
        "01-draft.md": shown("g", front="draft: true"),
        "figures/done.py": HEAD + "@figure\ndef f(): return ''",
        "figures/draft.py": HEAD + "@figure\ndef g(): return 'HUSH_HUSH'",
    }
    write_files(tmp_path / "content/three", unfinished)
    loose = HEAD + "import statistics\n@figure\ndef f(): return str(statistics.mean([1, 4]))"
    write_files(tmp_path / "content", {"statistics.md": shown("f"), "statistics.py": loose})

    ascii_console = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert succeed("build", cwd=tmp_path, env=ascii_console).stdout.count("llo from one") == 1
    site = read_files(tmp_path / "site")
    for name in ("one", "two"):
        assert f"{name} 9 4.25 ".encode() in site[f"{name}/index.html"]
        assert b"tides.csv'], False, False]" in site[f"{name}/index.html"]
    assert b">2.5<" in site["statistics.html"]
    assert not [
        name for name, data in site.items() if b"HUSH_HUSH" in data and "pyodide" not in name
    ]
    archives = list(map(zipfile.ZipFile, (tmp_path / "site/_orrery").glob("figures.*.zip")))
    indexes = (json.loads(z.read(".data.json")) for z in archives if ".data.json" in z.namelist())
    bundles = (bundle for index in indexes for bundle in index)
    assert {file[0] for bundle in bundles for file in bundle["files"]} == {"tides.csv"}
    names = (name for archive in archives for name in archive.namelist())
    assert {re.sub(r"^\.bytecode/essay/(.+)\.cpython-314\.pyc", r"\1.py", n) for n in names} == {
        *(".archives.json", "figures.py", "physics.py", "lib/deep.py", "lib/deeper.py"),
        *(".data.json", "statistics.py", "figures/done.py"),
    }


def test_the_cache_covers_every_input_and_spares_prose_edits(tmp_path, monkeypatch):
    figures = f"""
        # {uuid.uuid4()}
        from engine import *
        import helper, random
        @figure
        def f(x=slider(0, 4, step=1)):
            total = helper.BASE + int(open("n.txt").read()) + x
            return Frame(str(random.random()) + str(hash("a")), total=total, twice=2 * total)
    """
    page = shown("f", front="data: [n.txt]") + "Total {val}`f.total`."
    files = {"index.md": page, "figures.py": figures, "helper.py": "BASE = 100", "n.txt": "20"}
    essay = write_files(tmp_path / "content/a", files)
    starts, start = [], Interpreter.__init__
    monkeypatch.setattr(Interpreter, "__init__", lambda self: starts.append(start(self)))

    def rebuild(changes):
        write_files(essay, changes)
        starts.clear()
        build(essay.parent, tmp_path / "site")
        html = (tmp_path / "site/a/index.html").read_text("utf-8")
        return len(starts), re.findall(r'data-val="f\.\w+" data-spec="">(\d+)', html)

    assert rebuild({"index.md": page + " {val}`f.twice`"}) == (1, ["120", "240"])
    assert rebuild({"index.md": "---\ndata: [n.txt]\n---\n# New\n" + page.split("---\n")[2]}) == (
        0,
        ["120"],
    )
    assert rebuild({"index.md": page}) == (0, ["120"])
    from_cache = read_files(tmp_path / "site")
    assert rebuild({"helper.py": "BASE = 300"}) == (1, ["320"])
    assert rebuild({"n.txt": "40"}) == (1, ["340"])

    # The same input gives the same bytes, whatever the cache held.
    monkeypatch.setattr("site_builder.figures.program._our_digest", lambda: figures)
    assert rebuild(files) == (1, ["120"])
    assert read_files(tmp_path / "site") == from_cache


def test_frames_are_recorded_within_a_budget(tmp_path):
    figures = """
        from engine import *
        import random
        @figure
        def small(a=slider(0, 9, step=1), b=choice("x", "y", "z")):
            return f"{a}{b}"
        @figure
        def many(a=slider(0, 99, value=50, step=1), b=slider(0, 99, step=1)):
            return f"{a} {b}"
        @figure
        def heavy(a=slider(0, 99, value=50, step=1)):
            return random.Random(a).randbytes(5000).hex()
    """
    write_files(tmp_path / "content", {"a.md": shown("small", "many", "heavy"), "a.py": figures})
    succeed("build", cwd=tmp_path)

    def frame_file(name):
        (path,) = (tmp_path / "site/_orrery").glob(f"frames-{name}.*.txt")
        states = [tuple(json.loads(line)[0]) for line in path.read_bytes().splitlines()[1:]]
        return states, len(gzip.compress(path.read_bytes(), 6))

    assert len(set(frame_file("small")[0])) == 30
    numbers = list(map(str, range(100)))
    assert set(frame_file("many")[0]) == {(a, "0") for a in numbers} | {("50", b) for b in numbers}
    states, size = frame_file("heavy")
    assert 95_000 < size < 108_000
    assert [a for (a,) in states[:5]] == ["50", "49", "51", "48", "52"]


def test_the_reference_steps_hold_in_pyodide_on_lists_and_arrays(tmp_path):
    figures = """
        import json, reference_check
        from engine import *
        @figure
        def errors():
            cases = json.load(open("steps.json"))
            worst = [reference_check.largest_error(cases, on_arrays=each) for each in (False, True)]
            return Frame("", worst=worst)
    """
    page = shown("errors", front="data: [steps.json]\npackages: [numpy]")
    files = {
        "index.md": page + "{val}`errors.worst[0]:.20f` {val}`errors.worst[1]:.20f`",
        "figures.py": figures,
        "reference_check.py": (REPOSITORY / "tests/engine/nn/reference_check.py").read_bytes(),
        "steps.json": (REPOSITORY / "tests/reference/training-steps.json").read_bytes(),
    }
    write_files(tmp_path / "content/a", files)
    succeed("build", cwd=tmp_path)
    html = (tmp_path / "site/a/index.html").read_text("utf-8")
    lists, arrays = map(float, re.findall(r'data-spec=".20f">([\d.]+)', html))
    assert max(lists, arrays) < 1e-9
