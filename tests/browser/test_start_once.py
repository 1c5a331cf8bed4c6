"""A page waits for no more of Python and its data than it needs, and for Python only once."""

import re
import shutil
import time
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.cells import CodeOnPage
from tests.support.command import write_files
from tests.support.figures import PATIENCE, FigureOnPage
from tests.support.snapshots import IS_FROM_SNAPSHOT

FILES = {
    "recorded.md": """
        # Recorded
        :::{figure} square
        {val}`square.area`
        :::
        :::{figure} still
        :::
    """,
    "recorded.py": """
        from engine import *
        from engine.draw import Table
        @figure
        def square(side=slider(1, 5, step=1), span=slider(0, 2, value=(0, 1), step=1), on=toggle()):
            return Frame("", area=side * side)
        @figure
        def still():
            return Table([[2], [1]], header=["n"], sortable=True)
    """,
    "stores/index.md": """
        ---
        data: ["*.txt", large.bin, many]
        ---
        # Stores
        :::{figure} reader
        {val}`reader.text`
        :::
    """,
    "stores/02-far.md": '# Far\n<div style="height: 300vh"></div>\n\n:::{figure} far\n:::\n',
    "stores/03-inside.md": """
        # Inside
        :::{figure} inside
        {val}`inside.found` {val}`inside.fault` {val}`inside.compiled`
        :::
        <div style="height: 400vh"></div>

        :::{figure} tall
        :::
    """,
    "stores/04-named.md": "# Named\n:::{figure} named\n:::\n",
    "stores/01-second.md": "# Second\n:::{figure} reader\n{val}`reader.text`\n:::\n",
    "stores/figures.py": """
        import functools, os, random, sys
        from pathlib import Path
        from engine import *
        from engine.draw import Plot
        @figure(record=False)
        def far(times=slider(1, 3, step=1)):
            return Path("first.txt").read_text() * times
        @functools.cache
        def opened(name):
            return Path(name).read_text()
        @figure(record=False)
        def named(name=choice("shared.txt", "später.txt")):
            return f"<{opened(name)}>"
        FOUND = " ".join(sorted(str(path) for path in Path().rglob("*.py*")))
        @figure(record=False)
        def inside(asked=toggle()):
            try:
                1 / 0
            except ZeroDivisionError:
                import traceback
                fault = traceback.format_exc(limit=0).strip() if asked else ""
            return Frame("", found=FOUND, fault=fault, compiled=os.path.exists(__cached__))
        @figure
        class tall:
            def view(self):
                where = "browser" if os.path.exists(__cached__) else "build"
                return Plot((0, 1), (0, 1), width=300, height=500, title=where).dot((0, 0))
        @figure
        class reader:
            name = choice("first.txt", "später.txt", "empty.txt")
            said = None
            @button("Large")
            def large(self):
                self.said = f"{os.path.getsize('large.bin')} {sum(Path('large.bin').read_bytes())}"
            @button("Many")
            def many(self):
                self.said = sum(int(path.read_text()) for path in Path("many").iterdir())
            @button("Write")
            def write(self):
                Path("first.txt").write_text("changed")
                with open("später.txt", "a") as file:
                    file.write(" and more")
                sys.left_behind = True
            @button("Look")
            def look(self):
                self.said = f"{hasattr(sys, 'left_behind')} {random.Random().random()}"
            def view(self):
                said, self.said = self.said, None
                return Frame("", text=said or f"[{Path(self.name).read_text()}]")
    """,
    "stores/first.txt": "first",
    "stores/später.txt": "later",
    "stores/shared.txt": "shared",
    "stores/empty.txt": "",
    "stores/unopened.txt": "never",
    "stores/large.bin": Random(0).randbytes(1_000_000),
    **{f"stores/many/{number}": str(number) for number in range(100)},
}
LARGE = f"1000000 {sum(FILES['stores/large.bin'])}"
KEPT = """async (root) => {
    const cache = await caches.open(`orrery python ${root}`);
    const kept = await cache.match(`${root}snapshot`);
    return kept && (kept.headers.has("Spoilt") ? "spoilt" : "sound");
}"""
# Each spoils the snapshot: by chance, by age, or past what a checksum can tell.
SPOIL = """async ([root, how]) => {
    const cache = await caches.open(`orrery python ${root}`);
    const kept = await cache.match(`${root}snapshot`);
    const [bytes, headers] = [new Uint8Array(await kept.arrayBuffer()), new Headers(kept.headers)];
    bytes[how == "refused" ? 0 : bytes.length - 1] ^= 1;
    if (how == "stale") headers.set("Orrery-Made-With", "another");
    if (how != "damaged") {
        const sum = new Uint32Array(await crypto.subtle.digest("SHA-256", bytes)).join(" ");
        headers.set("Orrery-Checksum", sum);
    }
    headers.set("Spoilt", how);
    await cache.put(`${root}snapshot`, new Response(bytes, {headers}));
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("content") / "start_once", FILES)


@pytest.fixture
def site(built, folder):
    return built(folder)


def reader_at(page, address):
    page.goto(address)
    return FigureOnPage(page, "reader").live()


def says(figure, text):
    expect(figure.value("text")).to_have_text(text, timeout=PATIENCE)


def wait_until_kept(page, root):
    deadline = time.monotonic() + PATIENCE / 1000
    while page.evaluate(KEPT, root) != "sound":
        assert time.monotonic() < deadline, "no snapshot was kept"
        page.wait_for_timeout(50)


def test_a_recorded_essay_is_live_and_kept_offline_without_python(host, new_page):
    page = new_page(service_workers="allow")
    page.goto(host.url + "recorded.html?square.side=3")
    expect(FigureOnPage(page, "square").live().value("area")).to_have_text("9")
    expect(page.get_by_text("Ready to read offline")).to_be_visible(timeout=PATIENCE)
    assert not [p for name in ("pyodide", "library", "worker.") for p in host.downloads(name)]
    host.stop()
    page.reload()
    expect(FigureOnPage(page, "square").live().set("side", 5).value("area")).to_have_text("25")
    still = FigureOnPage(page, "still").live().press("n")
    expect(still.picture.locator("tbody tr").first).to_have_text("1")
    assert not page.workers

    square = FigureOnPage(page, "square")
    square.element.get_by_text("Show the Python").click()
    square.press("Edit")
    expect(square.element).to_contain_text("may need a connection", timeout=PATIENCE)


def test_python_stands_in_for_frames_that_do_not_load(host, page):
    host.faults["frames-"] = "missing"
    page.goto(host.url + "recorded.html")
    square = FigureOnPage(page, "square").live().set("side", 4)
    expect(square.value("area")).to_have_text("16", timeout=PATIENCE)


def test_a_figure_out_of_sight_is_first_drawn_when_it_is_seen(host, page):
    page.add_init_script("""window.drawn = 0;
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (...parts) {
            drawn += typeof parts[0] == "string";
            postMessage.apply(this, parts);
        };""")
    page.goto(host.url + "stores/far.html")
    far = page.locator("[data-figure=far]")
    expect(far).to_have_attribute("data-state", "live", timeout=PATIENCE)
    assert page.evaluate("drawn") == 0
    far.scroll_into_view_if_needed()
    page.wait_for_function("() => drawn == 1")
    once = far.locator(".picture").inner_text()
    expect(FigureOnPage(page, "far").set("times", 2).picture).to_have_text(once * 2)


def test_an_essay_starts_from_its_bytecode_and_finds_what_the_build_found(host, page):
    page.goto(host.url + "stores/inside.html")
    inside = FigureOnPage(page, "inside").live().set("asked", True)
    expect(inside.value("fault")).to_have_text("ZeroDivisionError: division by zero")
    expect(inside.value("found")).to_have_text("figures.py")
    expect(inside.value("compiled")).to_have_text("True")
    assert not host.downloads("library-rest")


def test_a_start_spares_a_simulation_that_is_out_of_sight_and_moves_nothing(host, page):
    page.add_init_script("""window.look = () => {
            const svg = document.querySelector("[data-figure=tall] svg");
            // This forces a layout. Without one, checkVisibility tells of the last frame painted.
            const height = svg.clientHeight;
            return [svg.firstChild.checkVisibility({contentVisibilityAuto: true}), height];
        };
        addEventListener("DOMContentLoaded", () => window.atFirst = look());
        addEventListener("orrery:drawn", (event) => {
            window.wasRedrawn ||= Boolean(event.target.closest("[data-figure=tall]"));
        });""")
    page.goto(host.url + "stores/inside.html")
    tall = page.locator("[data-figure=tall]")
    expect(tall).to_have_attribute("data-state", "live", timeout=PATIENCE)
    is_styled, height = page.evaluate("look()")
    assert is_styled and height > 400
    assert page.evaluate("atFirst") == [False, height]
    assert not page.evaluate("window.wasRedrawn")
    expect(FigureOnPage(page, "tall").live().picture).to_contain_text("browser")


def test_the_service_worker_holds_compiled_python_for_the_next_page(host, new_page):
    host.use_gzip = True  # Without, the file is too large for a private window's cache.
    page = new_page(service_workers="allow")
    reader_at(page, host.url + "stores/")
    expect(page.get_by_text("Ready to read offline")).to_be_visible(timeout=PATIENCE)
    (keeper,) = page.context.service_workers
    keeper.evaluate("""() => new Promise((resolve) =>
        new PerformanceObserver(resolve).observe({type: "mark", buffered: true}))""")
    assert keeper.evaluate("performance.getEntriesByType('mark').map((m) => m.name)") == ["holding"]
    assert len(host.downloads(".wasm")) == 1


def test_data_is_fetched_when_it_is_opened(host, page):
    reader = reader_at(page, host.url + "stores/")
    # A figure is live before Python has drawn it, so wait for a frame that opens the file.
    expect(reader.press("Look").value("text")).to_contain_text("False")
    says(reader.press("Reset"), "[first]")
    assert len(host.downloads("data-")) == len(host.downloads("data-first")) == 1
    says(reader.set("name", "empty.txt"), "[]")
    says(reader.press("Many"), "4950")
    assert len(host.downloads("data-")) == 3

    host.faults["data-large"] = "cut"
    expect(reader.press("Large").status).to_contain_text("unreachable: 'large.bin'")
    release = host.hold("data-large")
    expect(reader.press("Large").status).to_have_text("Loading data… 0%")
    release.set()
    says(reader, LARGE)
    expect(reader.status).to_have_text("")

    reader.press("Write")
    says(reader.set("name", "später.txt"), "[later and more]")
    assert not host.downloads("data-unopened")


@pytest.mark.parametrize("way", ["offline", "folder", "packed"])
def test_data_that_is_opened_late_needs_no_host(way, host, built, folder, new_page):
    page = new_page(service_workers="allow")
    if way == "offline":
        page.goto(address := host.url + "stores/")
        expect(page.get_by_text("Ready to read offline")).to_be_visible(timeout=PATIENCE)
        host.stop()
    elif way == "folder":
        address = (built(folder) / "stores/index.html").as_uri()
    else:
        address = built(folder / "stores", "pack").as_uri()
    reader = reader_at(page, address)
    says(reader.press("Large"), LARGE)
    says(reader.set("name", "später.txt"), "[later]")


def data_read_by(page):
    names = []
    page.on("request", lambda sent: names.extend(re.findall(r"/data-(\w+)[^/]*js$", sent.url)))
    return names


def test_from_a_folder_a_page_reads_other_data_only_if_python_asks(site, page):
    read = data_read_by(page)
    page.goto((site / "stores/named.html").as_uri())
    named = FigureOnPage(page, "named").live()
    assert read == ["shared"]
    expect(named.set("name", "später.txt").picture).to_have_text("<later>", timeout=PATIENCE)
    assert "unopened" in read
    expect(named.live().set("name", "shared.txt").picture).to_have_text("<shared>")


def test_from_a_folder_an_edit_outlasts_the_worker_that_lacked_a_file(site, page):
    page.goto((site / "stores/named.html").as_uri())
    named = FigureOnPage(page, "named").live()
    named.element.get_by_text("Show the Python").click()
    code = CodeOnPage(named.element).press("Edit")
    code.write(code.editor.inner_text().replace("<{", "mine {")).press("Run")
    expect(named.picture).to_have_text("mine shared>", timeout=PATIENCE)
    expect(named.set("name", "später.txt").picture).to_have_text("mine later>", timeout=PATIENCE)


def test_from_a_folder_a_simulation_keeps_its_state_when_it_opens_more_data(site, page):
    read = data_read_by(page)
    reader = reader_at(page, (site / "stores/index.html").as_uri())
    assert read == ["first"]
    says(reader.press("Write"), "[changed]")
    says(reader.press("Many"), "4950")
    expect(reader.press("Look").value("text")).to_contain_text("True")


def test_from_a_folder_a_lost_data_file_fails_only_what_opens_it(site, tmp_path, page):
    copy = shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("data-large*"))
    reader = reader_at(page, (copy / "stores/index.html").as_uri())
    expect(reader.press("Large").status).to_contain_text("unreachable: 'large.bin'")
    says(reader.set("name", "später.txt"), "[later]")


def test_a_later_page_starts_from_a_snapshot_that_holds_nothing_of_the_first(host, page):
    def visit(address, is_quick):
        reader = reader_at(page, address)
        says(reader, "[first]")
        assert page.workers[-1].evaluate(IS_FROM_SNAPSHOT) == is_quick
        expect(reader.press("Look").value("text")).to_contain_text("False")
        luck = reader.value("text").text_content()
        says(reader.press("Write"), "[changed]")
        return luck

    lucks = {visit(host.url + "stores/", False)}
    wait_until_kept(page, host.url)
    lucks |= {visit(host.url + f"stores/{name}", True) for name in ("second.html", "")}
    assert len(lucks) == 3
    visit(host.origin + "/b/stores/", False)

    for how in ("damaged", "stale", "refused"):
        page.evaluate(SPOIL, [host.url, how])
        visit(host.url + "stores/", False)
        wait_until_kept(page, host.url)
    visit(host.url + "stores/", True)


def test_a_failed_download_is_not_blamed_on_the_snapshot(host, page):
    reader_at(page, host.url + "stores/")
    wait_until_kept(page, host.url)
    page.route("**/library.*", lambda route: route.fulfill(status=503), times=1)
    page.reload()
    reader = FigureOnPage(page, "reader").in_state("failed")
    reader.press("Try again").live()
    assert page.workers[-1].evaluate(IS_FROM_SNAPSHOT)


def test_python_starts_where_storage_is_refused(host, page):
    refuse = "Object.defineProperty(self, 'caches', {get() { throw new Error('refused'); }});"

    def with_refusal(route):
        route.fulfill(body=refuse + route.fetch().text(), content_type="text/javascript")

    page.route("**/worker.*.js", with_refusal)
    says(reader_at(page, host.url + "stores/").set("name", "später.txt"), "[later]")
    assert not page.evaluate("caches.keys()")
