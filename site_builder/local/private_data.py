"""Keeps the files of local code from the patterns under `data:`."""

import re
from collections.abc import Set
from dataclasses import replace
from pathlib import Path

from site_builder.errors import Problem
from site_builder.markdown.paths import MARKDOWN, composed
from site_builder.model import Essay
from site_builder.progress import report


def without_private_data(essay: Essay, private: Set[Path]) -> Essay:
    """`private` has what local code used. A folder there stands for whatever it read unseen."""
    has_cells = any(page.cell_runner == "local" for page in essay.pages)
    matched = set(essay.data) - essay.local.named_data if private or has_cells else set()
    if not matched:
        return essay
    used = {path for path in matched if path.resolve() in private}
    # A draft's cells and figures are not run, so their files are known only by their names.
    local_code = _text_of({path for path in private if path.suffix == ".py" and path.is_file()})
    local_code += _text_of(_drafts(essay)) if has_cells else ""
    browser_code = _text_of(set(essay.figure_modules)) + composed(_browser_cells(essay))
    is_unseen = essay.folder.resolve() in private
    in_doubt = {
        path
        for path in matched - used
        if (is_unseen or _names(local_code, path)) and not _names(browser_code, path)
    }
    for paths, verb in ((used, "reads"), (in_doubt, "may read")):
        if names := ", ".join(sorted(path.name for path in paths)[:5]):
            message = f"data skips what local code {verb}, such as {names}"
            message += "; name one in full to publish it"
            report(str(Problem(essay.pages[0].source, 0, message)))
    kept_home = used | in_doubt
    return replace(essay, data=tuple(path for path in essay.data if path not in kept_home))


def _drafts(essay: Essay) -> set[Path]:
    if not essay.pages[0].address.endswith("/index.html"):  # Its neighbours are other essays.
        return set()
    beside = {*essay.folder.glob("*"), *essay.folder.glob("[Dd]rafts/*")}
    texts = {path for path in beside if path.suffix.lower() in MARKDOWN and path.is_file()}
    return texts - {page.source for page in essay.pages}


def _text_of(files: Set[Path]) -> str:
    return composed("\n".join(path.read_text("utf-8", "replace") for path in files))


def _browser_cells(essay: Essay) -> str:
    pages = (page for page in essay.pages if page.cell_runner == "browser")
    return "".join(f"\n{cell.code.text}" for page in pages for cell in page.cells)


def _names(code: str, file: Path) -> bool:
    name = composed(file.name)
    return name in code and bool(re.search(rf"""["'/]{re.escape(name)}\\?["']""", code))
