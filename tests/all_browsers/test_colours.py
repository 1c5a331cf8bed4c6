"""Each engine has its own way with SVG's filters, which colour maps, and with canvases in SVG."""

from tests.support.command import SITES
from tests.support.hosting import Host
from tests.support.pictures import opened, unlikeness
from tests.support.screen import assert_maps_are_true

STEPS = """document.querySelector('[data-val="maps.steps"]').textContent"""
DRIFT = 'document.querySelector("[data-figure=drift]")'


def test_maps_keep_the_themes_colours_while_a_simulation_plays(tab, built, tmp_path, monkeypatch):
    monkeypatch.setenv("ORRERY_SCREENSHOTS", str(tmp_path))

    def screenshot():
        tab.keep_screenshot("maps")
        return (tmp_path / f"maps-{tab.name}.png").read_bytes()

    with Host({"/": built(SITES / "drawing")}) as host:
        tab.goto(host.url + "kit/")
        tab.wait_for(f"{STEPS} > 20", True)
        for scheme in ("light", "dark"):
            tab.evaluate(f"document.documentElement.dataset.theme = '{scheme}'")
            assert_maps_are_true(tab.evaluate, screenshot, frames=4)


def test_a_canvas_lies_where_its_markup_did(tab, built, tmp_path, monkeypatch):
    """It is inside a scaled SVG, where WebKit misplaces whatever has a layer of its own."""
    monkeypatch.setenv("ORRERY_SCREENSHOTS", str(tmp_path))

    def screenshot():
        tab.keep_screenshot("canvas")
        box = tab.evaluate(f"{DRIFT}.querySelector('.picture').getBoundingClientRect().toJSON()")
        whole = opened((tmp_path / f"canvas-{tab.name}.png").read_bytes())
        return whole.crop([box[side] for side in ("left", "top", "right", "bottom")])

    def at_rest():
        """Just after the start, figures are still being redrawn and the page may shift."""
        shots = [screenshot(), screenshot(), screenshot()]
        while not shots[-1] == shots[-2] == shots[-3]:
            assert len(shots) < 30, "the picture never came to rest"
            shots.append(screenshot())
        return shots[-1]

    def press(action):
        tab.evaluate(f"{DRIFT}.querySelector('[data-action={action}]').click()")

    with Host({"/": built(SITES / "crowds")}) as host:
        tab.goto(host.url + "many.html")
        tab.evaluate(f"{DRIFT}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
        tab.wait_for(f"{DRIFT}.dataset.state", "live")
        tab.wait_for("'starting' in document.documentElement.dataset", False)
        before = at_rest()
        press("play")
        tab.wait_for(f"{DRIFT}.querySelector('.d-detail canvas') !== null", True)
        tab.wait_for(f"{DRIFT}.querySelector('[data-val]').textContent > 0", True)
        press("reset")
        tab.wait_for(f"{DRIFT}.querySelector('[data-val]').textContent", "0")
        assert unlikeness(at_rest(), before) < 0.03
