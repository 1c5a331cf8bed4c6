"""The packages that an essay lists: resolved once, recorded beside it, and compiled."""

import re
import tempfile
from dataclasses import dataclass
from email.parser import BytesHeaderParser
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from site_builder.errors import BuildError, Problem, ToolError
from site_builder.model import Essay
from site_builder.progress import report
from site_builder.runtime import tools
from site_builder.runtime.cache import cached_folder, digest, digest_of_files
from site_builder.runtime.library import (
    Library,
    compile_zip,
    compiler_digest,
    installed_files,
    library_at,
)
from site_builder.runtime.zips import to_zip

_PIN = re.compile(r"([A-Za-z0-9][\w.-]*)==([\w.!+-]+)")
_METADATA = re.compile(r"[^/]+\.dist-info/METADATA")
_NOT_FOR_READERS = re.compile(
    r"(^|/)tests/|^bin/|^\.lock$|\.(pyi|h|hpp|c|cpp|a|pxd|pyx)$"
    r"|\.dist-info/(RECORD|INSTALLER|REQUESTED)$"
)


@dataclass(frozen=True)
class Package:
    name: str
    library: Library
    requires: frozenset[str]


@dataclass(frozen=True)
class Packages:
    """`record` is a file for the content folder, where its versions are new or have changed."""

    installed: tuple[Package, ...] = ()
    record: tuple[Path, str] | None = None


def install(essay: Essay) -> Packages:
    if not essay.packages:
        return Packages()
    opening = essay.pages[0].address.rpartition("/")[2].removesuffix(".html")
    path = essay.folder / ("packages.lock" if opening == "index" else f"{opening}.packages.lock")
    heading = f"# The versions that Orrery chose for: {'; '.join(sorted(essay.packages))}"
    before = path.read_text("utf-8-sig", "replace").splitlines() if path.exists() else []
    if [line.strip() for line in before if line.strip()][:1] == [heading]:
        lines, record = before, None
    else:
        lines = [heading, "# Commit this file. Delete it to upgrade.", *_resolve(essay, before)]
        record = (path, "\n".join(lines) + "\n")
    pins = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if pin := _PIN.fullmatch(line):
            pins.append(pin)
        elif line and not line.startswith("#"):
            message = "expected NAME==VERSION; delete this file and the build will write it again"
            raise BuildError([Problem(path, number, message)])
    return Packages(tuple(_package(canonicalize_name(pin[1]), pin[2]) for pin in pins), record)


def _resolve(essay: Essay, before: list[str]) -> list[str]:
    names = ", ".join(essay.packages)
    report(f"Choosing versions of {names}...")
    with tempfile.TemporaryDirectory() as folder:
        wanted, chosen = Path(folder, "wanted.txt"), Path(folder, "chosen.txt")
        wanted.write_text("\n".join(essay.packages), "utf-8")
        # uv keeps the versions that it finds in its output file, where it can.
        chosen.write_text("\n".join(filter(_PIN.fullmatch, map(str.strip, before))), "utf-8")
        command = tools.uv_pip("compile", wanted, "-o", chosen, "--no-header", "--no-annotate")
        try:
            tools.run(command, task=f"look up {names}")
        except ToolError as error:
            _, found, reason = " ".join(str(error).split()).partition("No solution found")
            if not found:
                raise
            cause = reason[reason.find("Because") :].partition(", we can conclude")[0]
            message = (
                f"cannot install {names} for the browser: each package, and all it depends on, "
                "needs a pure-Python or WebAssembly (pyemscripten) wheel on PyPI. Matplotlib, "
                f"pandas and SciPy go under `local_packages`, for code that is local. ({cause})"
            )
            line = essay.key_lines.get("packages", 0)
            raise BuildError([Problem(essay.pages[0].source, line, message)]) from None
        return chosen.read_text("utf-8").split()


def _package(name: str, version: str) -> Package:
    def make(entry: Path) -> None:
        report(f"Downloading and compiling {name} {version} (once)...")
        whole = installed_files(f"{name}=={version}", task=f"download {name} {version}")
        (entry / "METADATA").write_bytes(whole[next(filter(_METADATA.fullmatch, whole))])
        files = {k: v for k, v in whole.items() if not _NOT_FOR_READERS.search(k)}
        (entry / "sources.zip").write_bytes(to_zip(files, compress=False))
        # Some packages read their own docstrings.
        compile_zip(entry / "sources.zip", entry / "compiled.zip", keep_docstrings=True)

    key = digest(compiler_digest(), digest_of_files([Path(__file__)]))
    entry = cached_folder(f"packages/{name}-{version}-{key}", make)
    metadata = BytesHeaderParser().parsebytes((entry / "METADATA").read_bytes())
    requires = (Requirement(each).name for each in metadata.get_all("Requires-Dist", []))
    return Package(name, library_at(entry), frozenset(map(canonicalize_name, requires)))
