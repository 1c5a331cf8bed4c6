"""Altair and Plotly charts in a page, with the real Vega and Plotly."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.charts import BARS, PLOTLY, POINTS, VEGA_LITE, altair_html, plotly_html
from tests.support.command import read_files, succeed, write_files
from tests.support.figures import PATIENCE
from tests.support.finger import PHONE, centred, stroke
from tests.support.notebooks import code, notebook, shown, text
from tests.support.pdfs import Pdf

pytestmark = pytest.mark.slow

INK = {"light": "rgb(26, 24, 22)", "dark": "rgb(236, 232, 223)"}
SECRET = POINTS | {"title": "withheld-title"}
UNSAFE = {
    "title": "<img src=x onerror=alert(1)>",
    "data": {"values": [{"kind": "a", "link": "javascript:alert(1)"}]},
    "params": [{"name": "p", "bind": {"input": "text", "element": "h1", "onfocus": "alert(1)"}}],
    "mark": {"type": "square", "size": 900},
    "encoding": {"href": {"field": "link"}, "column": {"field": "kind"}},
}


def saved(*outputs):
    return notebook(text("# Charts"), *(code("chart", shown(each)) for each in outputs))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    files = {
        "both/index.ipynb": saved(
            {"text/html": altair_html(POINTS)}, {"text/html": plotly_html(BARS)}
        ),
        "odd/index.ipynb": saved(
            {VEGA_LITE: UNSAFE},
            {VEGA_LITE: POINTS | {"mark": "nosuch"}},
            {VEGA_LITE: POINTS | {"data": {"url": "gone.csv"}}},
        ),
        "hidden/index.ipynb": notebook(
            text("# Hidden\n[Download](index.ipynb)"),
            code("a", shown({VEGA_LITE: SECRET}), tags=["remove-output"]),
            code("#| fig-show: hide\nb", shown({"text/html": altair_html(SECRET)})),
        ),
    }
    folder = tmp_path_factory.mktemp("charts")
    write_files(folder / "content", files)
    (folder / "said").write_text(succeed("build", cwd=folder).stderr)
    return folder


@pytest.fixture
def site(project):
    return project / "site"


def drawn(page, url, count=2):
    page.goto(url)
    expect(page.locator(".d-chart-live[data-state=drawn]")).to_have_count(count, timeout=PATIENCE)
    return page.locator(".d-chart-live").all()


def test_tooltips_zoom_and_the_theme_work_and_are_kept_offline(host, new_page):
    page = new_page(viewport={"width": 1000, "height": 1500}, service_workers="allow")
    page.goto(host.url + "both/index.html")
    expect(page.get_by_text("Ready to read offline")).to_be_visible(timeout=PATIENCE)
    host.stop()
    vega, plotly = drawn(page, host.url + "both/index.html")

    point = vega.locator(".mark-symbol path").nth(1)
    point.hover()
    expect(page.locator("#d-chart-tip")).to_have_text(re.compile(r"hour\s*2\s*height\s*4"))
    before = point.get_attribute("transform")
    point.click()
    page.mouse.wheel(0, -200)
    expect(point).not_to_have_attribute("transform", before)
    plotly.locator(".point").last.hover(force=True)
    expect(plotly.locator(".hovertext")).to_contain_text("7")

    for scheme, ink in INK.items():
        page.emulate_media(color_scheme=scheme)
        expect(vega.get_by_text("Tides", exact=True)).to_have_css("fill", ink)
        expect(plotly.get_by_text("Currents")).to_have_css("fill", ink)


def test_packed_charts_fit_a_phone_and_let_it_scroll(project, new_page):
    succeed("pack", "content/both", "-o", "both.html", cwd=project)
    page = new_page(**PHONE)
    for chart in drawn(page, (project / "both.html").as_uri()):
        assert chart.evaluate("box => box.scrollWidth <= box.clientWidth")
        assert stroke(page, centred(chart), 10, 120) < 0


def test_without_javascript_there_is_a_still_or_a_description(site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto((site / "both/index.html").as_uri())
    expect(page.locator(".d-chart-still .mark-symbol path:visible")).to_have_count(4)
    expect(page.get_by_role("group", name="Tides · Plot of height against hour")).to_be_visible()
    expect(page.get_by_text("Currents · Chart")).to_be_visible()


def test_both_go_into_a_pdf(project):
    succeed("export", "content/both", "-o", "both.pdf", cwd=project)
    words = Pdf(project / "both.pdf").text
    assert all(label in words for label in ("Tides", "hour", "Ebb", "Flood"))


def test_a_notebook_made_from_the_page_keeps_a_plotly_chart(site):
    (file,) = site.glob("_orrery/notebooks/both*.ipynb")
    cells = json.loads(file.read_bytes())["cells"]
    assert [cell for cell in cells if cell.get("outputs")][-1]["outputs"][0]["data"][PLOTLY] == BARS


def test_a_spec_runs_nothing_and_a_broken_one_is_reported(project, host, page):
    page.set_viewport_size({"width": 1000, "height": 1500})
    unsafe, *broken = drawn(page, host.url + "odd/index.html", count=1)
    expect(unsafe.locator(".mark-symbol path")).to_be_visible()
    expect(unsafe.locator("input")).to_be_visible()
    expect(page.locator("[onfocus], [onerror], h1 input, .d-chart a")).to_have_count(0)
    for chart in broken:
        expect(chart).to_have_text("This chart could not be drawn.")
    said = (project / "said").read_text()
    assert re.search(r"cell 3, line 1: warning: Vega cannot draw this chart", said)
    assert re.search(r"cell 4, line 1: warning: this chart loads the file gone.csv", said)
    assert not host.downloads("plotly")


def test_only_shown_charts_bring_their_data_scripts_and_licences(site):
    files = read_files(site)
    assert not [name for name, data in files.items() if b"withheld-title" in data]
    assert not re.search(rb"(vega|plotly)\.\w+\.js", files["hidden/index.html"])
    assert b"d3-scale" in files["_orrery/licences/vega.txt"]
    assert b"Plotly" in files["_orrery/licences/plotly.txt"]
