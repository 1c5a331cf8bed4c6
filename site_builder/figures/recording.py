"""Draws the frames that an essay needs, or finds them in the cache."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from site_builder.errors import BuildError, Problem, gather
from site_builder.figures.frame_file import FrameFile
from site_builder.figures.model import Description, Drawn, State
from site_builder.figures.needs import Need
from site_builder.figures.program import Program, RefusedError
from site_builder.figures.sweep import sweep
from site_builder.progress import report
from site_builder.runtime.cache import cache_folder, cached_file, cached_folder, digest


@dataclass(frozen=True)
class Recording:
    frames: Mapping[str, Mapping[State, Drawn]]
    frame_files: Mapping[str, bytes]
    modules: frozenset[str]


def record(
    program: Program, figures: Mapping[str, Description], needs: Mapping[str, Need], sweeps: bool
) -> Recording:
    """With `sweeps`, function figures are also drawn across their controls."""
    shelf = f"frames/{digest(program.key, str(sweeps), *sorted(needs))}"
    asked = {name: [*need.values, *map(json.dumps, need.states)] for name, need in needs.items()}
    asked_key = digest(json.dumps(asked, sort_keys=True))

    def make(entry: Path) -> None:
        _draw_all(program, figures, needs, sweeps, entry)
        _save(entry / "asked.json", asked)

    entry = _covering(shelf, asked) or cached_folder(f"{shelf}/{asked_key}", make)
    saved = _load(entry / "frames.json")
    frames = {
        name: {state: Drawn(**saved[name][json.dumps(state)]) for state in need.states}
        for name, need in needs.items()
    }

    def write_frame_file(name: str) -> bytes:
        frame_file = FrameFile(
            [control for control, _ in figures[name].defaults], needs[name].values
        )
        for frame in frames[name].values():
            frame_file.add(frame)
        frame_file.add_within_budget(
            Drawn(**each) for each in _load(entry / "sweeps.json").get(name, [])
        )
        return frame_file.to_bytes()

    frame_files = {
        name: cached_file(
            f"frame-files/{digest(shelf, name, *asked[name])}",
            lambda: write_frame_file(name),  # noqa: B023
        ).read_bytes()
        for name in needs
        if figures[name].controls and not figures[name].keeps_state
    }
    return Recording(frames, frame_files, frozenset(_load(entry / "modules.json")))


def _covering(shelf: str, asked: Mapping[str, list[str]]) -> Path | None:
    """An earlier run that drew all this and maybe more, as after a value is cut from the prose."""
    for path in (cache_folder() / shelf).glob("[!.]*/asked.json"):
        earlier = _load(path)
        if all(set(items) <= set(earlier[name]) for name, items in asked.items()):
            return path.parent
    return None


def _draw_all(
    program: Program,
    figures: Mapping[str, Description],
    needs: Mapping[str, Need],
    sweeps: bool,
    entry: Path,
) -> None:
    frames: dict[str, dict[str, Any]] = {}
    swept: dict[str, list[dict[str, Any]]] = {}

    def draw_figure(name: str) -> None:
        figure, values = figures[name], needs[name].values
        first = _first_frame(program, figure, values)
        frames[name] = {json.dumps(figure.defaults): asdict(first)}
        if sweeps and figure.record and figure.controls:
            report(f"Recording frames of {name}...")
            drawn = sweep(figure, first, lambda state: program.draw(figure, state, values))
            swept[name] = [asdict(replace(frame, missing={})) for frame in drawn]

    def draw_state(task: tuple[str, State]) -> None:
        name, state = task
        try:
            frame = program.draw(figures[name], state, needs[name].values)
        except RefusedError as refusal:
            place = needs[name].states[state]
            raise BuildError([Problem(place.path, place.line, str(refusal))]) from None
        frames[name][json.dumps(state)] = asdict(frame)

    gather(draw_figure, sorted(needs))
    # Before the steps, so that the list does not depend on which the prose has.
    _save(entry / "modules.json", program.modules_in_use())
    others = [(name, state) for name, need in needs.items() for state in list(need.states)[1:]]
    gather(draw_state, others)
    _save(entry / "frames.json", frames)
    _save(entry / "sweeps.json", swept)


def _first_frame(program: Program, figure: Description, values: list[str]) -> Drawn:
    first = program.draw(figure, figure.defaults, values, quiet=False)
    if program.draw(figure, figure.defaults, values) != first:
        place = program.place_of(figure)
        message = (
            f"figure {figure.name} came out differently when drawn twice; it may depend only on "
            "its controls, not on the time, a global that it changes or an unseeded generator"
        )
        raise BuildError([Problem(place.path, place.line, message)])
    if figure.has_step:
        program.draw(figure, figure.defaults, [], action={"kind": "step", "count": 1})
    return first


def _save(path: Path, data: object) -> None:
    path.write_bytes(json.dumps(data).encode())


def _load(path: Path) -> Any:
    return json.loads(path.read_bytes())
