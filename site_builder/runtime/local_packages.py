"""The environment of the author's own Python: its versions, recorded once, and its folder."""

import os
import sys
import tempfile
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from platform import machine

from packaging.requirements import InvalidRequirement, Requirement

from site_builder.errors import BuildError, Problem, ToolError
from site_builder.progress import report
from site_builder.runtime import tools
from site_builder.runtime.cache import cached_folder, digest

KERNEL = ("ipykernel", "nbclient")
_HEADING = "# The versions that Orrery chose for: "
# A lock holds on every system and Python from this one on, and so in the Pages workflow too.
_OLDEST_PYTHON = "3.11"
_THIS_PYTHON = "{}.{}".format(*sys.version_info)

_made: dict[str, Path] = {}


@dataclass(frozen=True)
class Environment:
    """`asked_at` is the file and line of `local_packages`; `new_lock` is for the content folder."""

    pins: tuple[str, ...]
    asked_at: tuple[Path, int]
    new_lock: tuple[Path, str] | None

    @property
    def key(self) -> str:
        return digest(sys.version, sys.platform, machine(), *self.pins)

    def python(self) -> Path:
        """Installs the packages, unless the cache has them."""
        name = f"environment/{digest(self.key, sys.base_prefix)}"
        # Checking thousands of files once is enough for one command.
        if name not in _made or not _python_in(_made[name]).exists():
            _made[name] = cached_folder(name, self._install)
        os.utime(_made[name])
        return _python_in(_made[name])

    def _install(self, folder: Path) -> None:
        make = tools.uv("venv", "--relocatable", "--no-project", "--python", sys.executable, folder)
        tools.run(make, task="make an environment for local code")
        if not self.pins:
            return
        report("Installing the local packages (once)...")
        pins = folder / "pins.txt"
        pins.write_text("\n".join(self.pins), "utf-8")
        try:
            install = tools.uv("pip", "install", "--python", _python_in(folder), "-r", pins)
            tools.run(install, task="install the local packages")
        except ToolError as error:
            raise BuildError([Problem(*self.asked_at, str(error))]) from None


def _python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def locked(
    lock: Path, listed: Collection[str], asked_at: tuple[Path, int], *, with_kernel: bool
) -> Environment:
    """The versions in `lock`, which are chosen again if they were for another list."""
    wanted = {*listed, *(KERNEL if with_kernel else ())}
    if not wanted:
        return Environment((), asked_at, None)
    lines = lock.read_text("utf-8-sig", "replace").splitlines() if lock.exists() else []
    pins = _pins(lock, lines)
    # Essays may share a lock, and only some of them run cells.
    headings = [_heading(wanted), _heading({*wanted, *KERNEL})]
    if next(filter(None, map(str.strip, lines)), "") in headings:
        return Environment(pins, asked_at, None)
    pins = _resolve(tuple(sorted(wanted)), pins, asked_at)
    text = "\n".join([headings[0], "# Commit this file. Delete it to upgrade.", *pins, ""])
    return Environment(pins, asked_at, (lock, text))


def _heading(wanted: Collection[str]) -> str:
    return _HEADING + "; ".join(sorted(wanted))


def _pins(lock: Path, lines: list[str]) -> tuple[str, ...]:
    pins = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and not line.startswith("#"):
            try:
                is_pin = [each.operator for each in Requirement(line).specifier] == ["=="]
            except InvalidRequirement:
                is_pin = False
            if not is_pin:
                advice = "delete this file and the build will write it again"
                raise BuildError([Problem(lock, number, f"expected NAME==VERSION; {advice}")])
            pins.append(line)
    return tuple(pins)


@cache
def _resolve(
    wanted: tuple[str, ...], before: tuple[str, ...], asked_at: tuple[Path, int]
) -> tuple[str, ...]:
    names = ", ".join(wanted)
    report(f"Choosing versions of {names}...")
    with tempfile.TemporaryDirectory() as folder:
        listed, chosen = Path(folder, "wanted.txt"), Path(folder, "chosen.txt")
        listed.write_text("\n".join(wanted), "utf-8")
        # uv keeps the versions that it finds in its output file, where it can.
        chosen.write_text("\n".join(before), "utf-8")
        command = tools.uv(
            *("pip", "compile", listed, "-o", chosen, "--no-header", "--no-annotate"),
            *("--universal", "--fork-strategy=fewest", "--python", sys.executable),
        )
        for version in dict.fromkeys([_OLDEST_PYTHON, _THIS_PYTHON]):
            try:
                tools.run([*command, f"--python-version={version}"], task=f"look up {names}")
                return tuple(chosen.read_text("utf-8").splitlines())
            except ToolError as error:
                _, found, reason = " ".join(str(error).split()).partition("No solution found")
                if not found:
                    raise
    cause = reason[reason.find("Because") :].partition(", we can conclude")[0]
    message = f"cannot install {names}; check each name and version on PyPI ({cause})"
    raise BuildError([Problem(*asked_at, message)])
