"""Pyodide, the fonts and the script libraries, at the versions and hashes in theme/deno.lock."""

import json
import shutil
from functools import cache
from pathlib import Path

from site_builder.locations import THEME
from site_builder.progress import report
from site_builder.runtime import tools
from site_builder.runtime.cache import cached_file, cached_folder, digest, digest_of_files

_PINS = (THEME / "deno.json", THEME / "deno.lock")


@cache
def pins_digest() -> str:
    return digest_of_files([*_PINS, Path(__file__)])


def package(name: str) -> Path:
    return cached_folder(f"npm/{pins_digest()}", _download) / name


def _download(entry: Path) -> None:
    report("Downloading Pyodide and the fonts (once, about 12 MB)...")
    project = entry / "project"
    project.mkdir()
    for pins in _PINS:
        shutil.copy(pins, project)
    # Deno's own layout has links, which Windows cannot move, and paths too long for it.
    layout = ("--node-modules-dir=manual", "--node-modules-linker=hoisted")
    tools.run(
        tools.deno_command("install", "--quiet", "--frozen", *layout),
        task="download Pyodide and the fonts from the npm registry "
        "(the first build needs a network; NPM_CONFIG_REGISTRY names a mirror)",
        cwd=project,
    )
    for name in json.loads(_PINS[0].read_bytes())["imports"]:
        shutil.copytree(project / "node_modules" / name, entry / name)
    shutil.rmtree(project)


@cache
def bundle(entry: str) -> bytes:
    """One of the theme's modules, with all it imports, as a single minified script."""

    def make() -> bytes:
        options = ("--quiet", "--frozen", "--minify", "--platform=browser", "--format=iife")
        return tools.run(
            tools.deno_command("bundle", *options, "--config", _PINS[0], THEME / "js" / entry),
            task=f"bundle the theme's {entry} (the first build needs a network)",
        )

    return cached_file(f"scripts/{_scripts_digest()}-{entry.replace('/', '-')}", make).read_bytes()


@cache
def _scripts_digest() -> str:
    scripts = digest_of_files((THEME / "js").rglob("*.js"))
    return digest(pins_digest(), tools.deno_version(), scripts)
