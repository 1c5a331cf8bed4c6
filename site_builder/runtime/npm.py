"""Pyodide, the fonts and the script libraries, at the versions and hashes in theme/deno.lock."""

import json
import os
import shutil
from functools import cache
from pathlib import Path
from typing import Any

from site_builder.locations import THEME
from site_builder.progress import report
from site_builder.runtime import tools
from site_builder.runtime.cache import (
    cache_folder,
    cached_file,
    cached_folder,
    digest,
    digest_of_files,
)

_PINS = (THEME / "deno.json", THEME / "deno.lock")
_MORE_FONTS = THEME / "more-fonts"


@cache
def pins_digest() -> str:
    return digest_of_files([*_PINS, Path(__file__)])


def package(name: str) -> Path:
    try:
        os.utime(_downloads(cache_folder()))  # so that pruning spares it
    except FileNotFoundError:
        _downloads.cache_clear()
    return _downloads(cache_folder()) / name


@cache
def _downloads(_cache: Path) -> Path:
    """Checked once in a command, since it has over a thousand files."""
    return cached_folder(f"npm/{pins_digest()}", _download)


def more_fonts(name: str) -> Path:
    """A package of theme/more-fonts. Each is fetched only when a text first needs it."""
    pin = json.loads((_MORE_FONTS / "deno.json").read_bytes())["imports"][name]

    def download(entry: Path) -> None:
        report(f"Downloading {name} (once)...")
        _install(entry, {"imports": {name: pin}}, _MORE_FONTS / "deno.lock", f"the font {name}")

    return cached_folder(f"fonts/{digest(pin)}", download) / name


def _download(entry: Path) -> None:
    report("Downloading Pyodide and the fonts (once, about 12 MB)...")
    _install(
        entry, json.loads(_PINS[0].read_bytes()), _PINS[1], "Pyodide and the fonts", "--frozen"
    )


def _install(entry: Path, config: dict[str, Any], lock: Path, what: str, *options: str) -> None:
    project = entry / "project"
    project.mkdir()
    (project / "deno.json").write_text(json.dumps(config), "utf-8")
    shutil.copy(lock, project)
    # Deno's own layout has links, which Windows cannot move, and paths too long for it.
    layout = ("--node-modules-dir=manual", "--node-modules-linker=hoisted")
    tools.run(
        tools.deno_command("install", "--quiet", *options, *layout),
        task=f"download {what} from the npm registry "
        "(the first build needs a network; NPM_CONFIG_REGISTRY names a mirror)",
        cwd=project,
    )
    for name in config["imports"]:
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
