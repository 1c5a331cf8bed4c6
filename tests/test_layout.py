"""Imports point one way, folders stay small, and the guides to the code name real files."""

import ast
import graphlib
import posixpath
import re
import subprocess
import sys
from collections import Counter

import pytest
from markdown_it import MarkdownIt

from site_builder.figures.program import FRAME_MAKERS
from site_builder.render import standalone
from tests.support.command import REPOSITORY


def builder(*names):
    return tuple(f"site_builder.{name}" for name in names)


BASICS = builder(
    "errors",
    "languages",
    "limits",
    "locations",
    "manual",
    "media",
    "model",
    "progress",
    "source_map",
    "terminal",
)
LANGUAGE = ("engine.language", "engine.date_words")
WASM = ("engine.wasm", "engine.wasm_maths")
MAY_IMPORT = {
    "engine/compiler": WASM,
    "engine/nn": ("engine.language", *WASM),
    "engine/draw": ("engine.protocol", *LANGUAGE),
    "engine/controls": ("engine.protocol", *LANGUAGE),
    "engine/host": tuple(
        f"engine.{name}"
        for name in ("compiling", "controls", "draw", "figures", "messages", "protocol")
    )
    + LANGUAGE,
    "engine": (),
    "site_builder/languages": ("engine", *builder("locations")),
    "site_builder/media": builder("errors"),
    "site_builder/markdown": (*BASICS, *builder("toolchain.temml", "toolchain.diagrams")),
    "site_builder/content": (
        *BASICS,
        *builder("markdown", "toolchain.citeproc", "toolchain.cache"),
        "engine.draw.web_chart",
    ),
    "site_builder/toolchain": (*BASICS, "engine"),
    "site_builder/figures": (*BASICS, "engine", *builder("markdown", "toolchain")),
    "site_builder/local": (
        *(*BASICS, "engine"),
        *builder("markdown", "content", "toolchain", "figures"),
    ),
    "site_builder/render": (
        *(*BASICS, "engine"),
        *builder("markdown", "content", "toolchain", "figures"),
    ),
    "site_builder/commands": (
        *BASICS,
        *builder("content", "toolchain", "figures", "local", "render", "output"),
    ),
}
SCRIPTS_MAY_IMPORT = {
    "shared": (),
    "chrome": ("shared",),
    "search": ("shared",),
    "offline": ("shared",),
    "maths": ("shared",),
    "python": ("shared", "offline", "maths"),
    "standalone": ("shared",),
    "diagrams": ("shared",),
    "figure": ("shared", "python"),
    "editor": (),
    "cells": ("shared", "python", "figure", "editor"),
    "pictures": ("shared", "figure"),
    "build": ("shared", "maths", "python", "standalone", "pictures", "diagrams"),
    "sharing": ("shared", "python", "figure", "standalone"),
    "page": ("shared", "sharing", "chrome", "search", "offline", "python", "figure", "cells"),
}
MOST_FILES_IN_A_FOLDER = 24
# The guides name these, but they are in an author's project and not in this repository.
AUTHORS_FILES = {"packages.lock", "local-packages.lock"}


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = path.relative_to(REPOSITORY).parts[: -node.level]
            module = ".".join([*package, *filter(None, [node.module])])
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_under(folder):
    paths = [p for p in (REPOSITORY / folder).rglob("*.py") if "starter_project" not in p.parts]
    return [(path.name, name) for path in paths for name in imports_in(path)]


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_each_part_imports_only_those_before_it(folder):
    allowed = (folder.replace("/", "."), *MAY_IMPORT[folder])
    found = imports_under(folder)
    ours = [(file, name) for file, name in found if name.startswith(("engine", "site_builder"))]
    assert ours
    assert [(file, name) for file, name in ours if not name.startswith(allowed)] == []


def test_no_modules_of_the_engine_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    paths = {
        ".".join(path.relative_to(REPOSITORY).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (REPOSITORY / "engine").rglob("*.py")
    }
    graph = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports_in(path)}
        for module, path in paths.items()
    }
    assert "engine.controls.times" in graph["engine.controls.stops"]
    graphlib.TopologicalSorter(graph).prepare()  # Its error lists the modules of a circle.


def test_standalone_pictures_have_one_way_in():
    folder = "site_builder.render.standalone"
    for path in (REPOSITORY / "site_builder").rglob("*.py"):
        if path.parent.name != "standalone":
            used = {name for name in imports_in(path) if name.startswith(folder)}
            assert used <= {f"{folder}.{name}" for name in standalone.__all__}, path


def test_each_folder_of_scripts_imports_only_those_before_it():
    scripts = REPOSITORY / "theme/js"
    assert {path.name for path in scripts.iterdir() if path.is_dir()} == set(SCRIPTS_MAY_IMPORT)
    for path in scripts.rglob("*.js"):
        own = path.relative_to(scripts).as_posix()
        for written in re.findall(r'"(\.\.?/[^"]+\.js)"', path.read_text("utf-8")):
            target = posixpath.normpath(posixpath.join(own, "..", written))
            folder = own.split("/")[0]
            assert target.split("/")[0] in (folder, *SCRIPTS_MAY_IMPORT[folder]), own


def test_every_folder_of_python_has_its_place():
    inits = [
        *REPOSITORY.glob("engine/*/__init__.py"),
        *REPOSITORY.glob("site_builder/*/__init__.py"),
    ]
    folders = {path.parent.relative_to(REPOSITORY).as_posix() for path in inits}
    assert folders <= set(MAY_IMPORT)


@pytest.mark.parametrize("top", ["engine", "site_builder", "theme/js"])
def test_no_folder_holds_too_many_files_of_code(top):
    code = (p for p in (REPOSITORY / top).rglob("*") if p.suffix in (".py", ".pyi", ".js"))
    counts = Counter(path.parent.relative_to(REPOSITORY).as_posix() for path in code)
    assert counts
    assert {folder: n for folder, n in counts.items() if n > MOST_FILES_IN_A_FOLDER} == {}


def paths_named_in(text):
    """The code spans that are one word, with a slash or a file's suffix."""
    tokens = (each for block in MarkdownIt().parse(text) for each in block.children or ())
    spans = {token.content for token in tokens if token.type == "code_inline"}
    path = r"[\w.*/-]*(/[\w.*-]*|\.(pyi?|js|json|css|html|md|toml|lock|sh|yml|pot?))"
    return {span for span in spans if re.fullmatch(path, span)}


@pytest.mark.parametrize("guide", ["CONTRIBUTING.md", "docs/architecture.md"])
def test_each_path_in_a_guide_exists(guide):
    """A path may leave out its first folders. One that ends in a slash must be a folder."""
    tops = (".ci", "docs", "engine", "site_builder", "tests", "theme")
    inside = (path for top in tops for path in (REPOSITORY / top).rglob("*"))
    # The small sites that tests build have files such as figures.py, which would hide a wrong name.
    real = [
        path.relative_to(REPOSITORY)
        for path in (*REPOSITORY.iterdir(), *inside)
        if not path.parent.is_relative_to(REPOSITORY / "tests/sites")
    ]

    def exists(name):
        found = (REPOSITORY / path for path in real if path.match(name))
        return any(path.is_dir() or not name.endswith("/") for path in found)

    named = paths_named_in((REPOSITORY / guide).read_text("utf-8")) - AUTHORS_FILES
    assert len(named) > 20
    assert sorted(name for name in named if not exists(name)) == []


def test_the_engine_needs_only_the_standard_library():
    tops = {(file, name.split(".")[0]) for file, name in imports_under("engine")}
    outside = {each for each in tops if each[1] not in {*sys.stdlib_module_names, "engine"}}
    for_charts = {each for each in outside if each[1] == "matplotlib"}
    assert outside - for_charts == {("arrays.py", "numpy")}
    charts = {path.name for path in (REPOSITORY / "engine/draw/charts").iterdir()}
    assert {file for file, _ in for_charts} - charts == {"open_charts.py", "pyplot_backend.py"}


def test_markdown_reads_no_disk():
    tops = {name.split(".")[0] for _, name in imports_under("site_builder/markdown")}
    assert not tops & {"os", "pathlib", "shutil", "glob", "tempfile"}


def test_an_init_file_holds_no_logic():
    for top in ("engine", "site_builder"):
        for path in (REPOSITORY / top).rglob("__init__.py"):
            for node in ast.parse(path.read_bytes()).body:
                is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
                is_export = ast.unparse(node).startswith(("from ", "__all__ = "))
                assert is_text or is_export, path


def test_the_key_of_recorded_frames_covers_all_the_code_that_makes_them():
    package = REPOSITORY / "site_builder"
    reached = [package / "figures/recording.py"]
    for path in reached:
        for name in imports_in(path):
            for module in (name, name.rpartition(".")[0]):
                file = REPOSITORY / f"{module.replace('.', '/')}.py"
                if file.is_relative_to(package) and file.exists() and file not in reached:
                    reached.append(file)
    assert len(reached) > 10
    assert set(reached) <= {path for pattern in FRAME_MAKERS for path in package.glob(pattern)}


def test_a_build_does_not_import_what_only_packages_and_notebooks_need():
    code = "import sys, site_builder.cli, site_builder.commands.build; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], cwd=REPOSITORY, text=True)
    slow = builder("toolchain.packages", "render.notebook.document", "markdown.frozen.thaw")
    slow += ("email", "packaging", "engine.draw.charts")
    assert set(imported.split()).isdisjoint(slow)
