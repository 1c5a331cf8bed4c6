"""Search finds a word, and brings it into view. tests/scripts has the ranking."""

import pytest
from playwright.sync_api import expect

from tests.support.axe import violations
from tests.support.command import read_files, succeed, write_files
from tests.support.figures import FigureOnPage
from tests.support.hosting import Host

FILLER = "Water comes in and goes out again, twice in each day.\n\n" * 30
OPENING = """
    ---
    summary: About estuaries
    authors: [First Author, Second Writer]
    ---
    # Tides
"""
CHAPTER = f"""# The moon

{FILLER}
## Pull

{FILLER}
Far down, it is stochastic.[^1] The *spring* tide is $h = 2a$ high [@newton].

[^1]: A note on syzygy.

:::{{dropdown}} More
It has momentum.
:::

```python
tide = {"level + " * 30}net.load_state_dict(saved)
```

{FILLER}
"""
ESSAYS = {
    "tides/index.md": OPENING,
    "tides/01-moon.md": CHAPTER,
    "tides/works.bib": "@book{newton, author={Isaac Newton}, title={Principia}, year=1687}",
    "waves/index.md": "# Waves\n\n" + "".join(f"## Part {n}\n\nA swell.\n\n" for n in range(45)),
}
# The text of the first mark, if the reader can see it: nothing is drawn over it or hides it.
MARK_IN_SIGHT = """(text) => {
    const [range] = CSS.highlights.get("orrery-found") ?? [];
    const box = range?.getClientRects()[0];
    const top = box && document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return top?.contains(range.startContainer) && String(range) == text;
}"""
ELSEWHERE = ["syzygy", "dict", "spring tide", "Principia", "estuaries", "Writer", "stochastic"]
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}


@pytest.fixture(scope="module")
def site(built, tmp_path_factory):
    return built(write_files(tmp_path_factory.mktemp("searched"), ESSAYS))


def search(page, query):
    page.keyboard.press("Control+k")
    page.get_by_role("searchbox").fill(query)
    expect(page.locator(".search-status")).to_contain_text(f"“{query}”")


def assert_lands_on(page, words):
    search(page, words)
    page.keyboard.press("Enter")
    page.wait_for_function(MARK_IN_SIGHT, arg=words)


def test_search_loads_on_first_use_and_keeps_a_query_as_text(lab, page):
    page.goto(lab.url)
    assert not lab.downloads("search")
    page.keyboard.press("Control+k")
    page.keyboard.type("<img src=x>")
    expect(page.locator(".search-status")).to_have_text("No results for “<img src=x>”")
    expect(page.locator("dialog img")).to_have_count(0)
    page.get_by_role("searchbox").fill("neighb")
    expect(page.locator(".search-results mark")).to_have_text("neighbour’s")
    assert violations(page) == []
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Faults")


@pytest.mark.parametrize("way", ["desktop", "phone", "folder"])
def test_a_result_opens_what_holds_its_words_and_marks_them(site, new_page, way):
    page = new_page(**PHONE if way == "phone" else {})
    with Host({"/a/": site}) as host:
        home = (site / "index.html").as_uri() if way == "folder" else host.url
        page.goto(home)
        assert_lands_on(page, "momentum")
        page.wait_for_url("**/tides/moon.html#pull")
        for words in ELSEWHERE:
            assert_lands_on(page, words)
        page.keyboard.press("Escape")
        assert page.evaluate("CSS.highlights.size") == 0


def test_a_result_on_this_page_keeps_its_controls_and_its_run(lab, page):
    page.goto(lab.url + "bench/simulations.html?from=here")
    counter = FigureOnPage(page, "Counter").live().press("Step").wait_until("count", "x > 0")
    count = counter.number("count")
    assert_lands_on(page, "Pointing")
    assert page.url.endswith("/simulations.html?from=here#pointing")
    assert counter.number("count") == count


def test_a_result_goes_to_its_step_and_leaves_the_values_live(lab, new_page):
    page = new_page(**PHONE)
    page.goto(lab.url)
    search(page, "high one")
    expect(page.locator(".search-results a")).to_contain_text("A high one has 4.00.")
    assert_lands_on(page, "third shows")
    expect(page.locator(".step-number")).to_have_text("3")
    assert_lands_on(page, "high one has")
    ripple = FigureOnPage(page, "ripple")
    expect(ripple.input("height")).to_have_value("2")
    ripple.live().set("height", 1)
    expect(page.locator("[aria-current] [data-val='ripple.energy']")).to_have_text("1.00")


def test_the_count_is_of_all_results_and_the_rest_can_be_shown(site, page):
    page.goto((site / "index.html").as_uri())
    search(page, "swell")
    status = page.locator(".search-status")
    expect(status).to_have_text("First 30 of 45 results for “swell”")
    page.get_by_role("button", name="Show more").click()
    expect(status).to_have_text("45 results for “swell”")
    expect(page.locator(".search-results a").nth(30)).to_be_focused()
    search(page, "mementum")
    expect(status).to_have_text("Nothing has “mementum”. 1 result for similar words")


def test_an_open_tab_gets_a_new_deploy_by_fetching_only_the_part_that_changed(tmp_path, page):
    content = write_files(tmp_path / "content", ESSAYS)
    succeed("build", cwd=tmp_path)
    before = read_files(tmp_path / "site")
    with Host({"/": tmp_path / "site"}) as host:
        page.goto(host.url + "waves/")
        search(page, "neap")
        expect(page.locator(".search-results a")).to_have_count(0)
        page.keyboard.press("Escape")
        write_files(content, {"tides/01-moon.md": CHAPTER + "A neap."})
        succeed("build", cwd=tmp_path)
        host.log.clear()
        search(page, "neap")
        expect(page.locator(".search-results mark")).to_have_text("neap")
        assert len(host.downloads("search-index")) == 1
    assert read_files(tmp_path / "site")["waves/index.html"] == before["waves/index.html"]
