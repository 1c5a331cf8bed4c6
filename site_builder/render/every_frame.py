"""The files from which a page shows a local figure. theme/js/figure/every_frame.js reads them."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

from engine.protocol import FrameIndex, PageSettings
from site_builder.figures.model import EveryFrame, RunEssay
from site_builder.figures.scripts import picture_scripts_in
from site_builder.render.assets import FOLDER, Asset, SiteFiles, asset, with_disk_twin
from site_builder.runtime import npm
from site_builder.runtime.cache import digest


@dataclass(frozen=True)
class LocalFiles:
    indexes: dict[str, Asset] = field(default_factory=dict)  # by the figure's name
    frames: list[Asset] = field(default_factory=list)
    scripts: dict[str, Asset] = field(default_factory=dict)  # those that the pictures ask for
    on_demand: dict[str, Callable[[], bytes]] = field(default_factory=dict)  # in preview

    @property
    def needed_first(self) -> list[Asset]:
        return [*self.indexes.values(), *self.scripts.values()]

    @property
    def site_files(self) -> SiteFiles:
        twins = map(with_disk_twin, (*self.needed_first, *self.frames))
        return self.on_demand | {address: read for pair in twins for address, read in pair.items()}

    @property
    def settings(self) -> PageSettings:
        scripts = {name: file.address for name, file in self.scripts.items()}
        return {"pictureScripts": scripts} if scripts else {}


def local_files(slug: str, essay: RunEssay) -> LocalFiles:
    files = LocalFiles()
    # The pictures of cells need their scripts too, on a page that has no Python.
    outputs = (
        each for page in essay.cells.values() for cell in page.outputs.values() for each in cell
    )
    shown = [each.text.encode() for each in outputs if each.kind == "picture"]
    for script, module in picture_scripts_in(shown).items():
        files.scripts[script] = asset(f"{script}.js", npm.bundle(module))
    for name, figure in essay.figures.items():
        if not (every := figure.every_frame):
            continue
        pictures = [frame.html.encode() for frame in figure.frames.values()]
        if every.values is None:
            start = f"{FOLDER}/frames/{digest(slug, name)}"
            drawn = {f"{start}/{number}.txt": file for number, file in enumerate(every.files)}
            files.on_demand.update(drawn)
            files.indexes[name] = _index(name, every, list(drawn))
        elif every.controls:
            frames = [asset(f"frames-{name}.txt", file()) for file in every.files]
            files.frames.extend(frames)
            files.indexes[name] = _index(name, every, [file.address for file in frames])
            pictures = [file.data for file in frames]
        for script, module in picture_scripts_in(pictures).items():
            files.scripts[script] = asset(f"{script}.js", npm.bundle(module))
    return files


def _index(name: str, every: EveryFrame, addresses: list[str]) -> Asset:
    index: FrameIndex = {
        "controls": list(every.controls.items()),
        "perFile": every.per_file,
        "files": addresses,
        "isDrawn": every.values is not None,
        "values": dict(every.values or {}),
    }
    return asset(f"frames-{name}.json", json.dumps(index, separators=(",", ":")).encode())
