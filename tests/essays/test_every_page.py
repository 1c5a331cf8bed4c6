"""What must hold on every page of the essays, for every reader."""

import pytest
from playwright.sync_api import expect

from tests.support.axe import violations
from tests.support.command import REPOSITORY

SMALLEST_TEXT = """() => {
    const sizes = [...document.querySelectorAll("body *:not(math *)")]
        .filter((each) => [...each.childNodes].some((node) => node.nodeType == 3 && node.data.trim()))
        .filter((each) => each.checkVisibility() && each.getBoundingClientRect().width > 1)
        .filter((each) => !each.closest(".cover, .figure-motion"))
        .map((each) => {
            const {a, b} = each.getScreenCTM?.() ?? {a: 1, b: 0};
            return [parseFloat(getComputedStyle(each).fontSize) * Math.hypot(a, b), each.textContent];
        });
    return sizes.filter(([size]) => size < 10.95).slice(0, 5);
}"""  # noqa: E501
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def addresses(essays):
    (site,) = essays.sites.values()
    pages = [path for path in site.rglob("*.html") if path.parent.name != "embed"]
    # Their figures are on the other pages, so one for each essay will do.
    pages += [max(folder.iterdir()) for folder in site.glob("*/embed")]
    return [path.relative_to(site).as_posix() for path in sorted(pages)]


@pytest.fixture
def still_page(new_page):
    """Python changes no markup until something is moved, so these tests spare its start."""

    def open_page(**options):
        page = new_page(**options)
        page.route("**/worker.*.js", lambda route: route.fulfill(content_type="text/javascript"))
        return page

    return open_page


@pytest.mark.parametrize(("scheme", "width"), [("light", 1440), ("dark", 360)])
def test_axe_finds_nothing(essays, still_page, scheme, width):
    page = still_page(color_scheme=scheme, viewport={"width": width, "height": 900})
    found = {}
    for address in addresses(essays):
        page.goto(essays.url + address)
        found[address] = violations(page)
    assert {address: faults for address, faults in found.items() if faults} == {}


def test_text_is_legible_and_nothing_scrolls_sideways(essays, still_page):
    page = still_page()
    for address in addresses(essays):
        page.goto(essays.url + address)
        page.evaluate("document.fonts.ready")
        # 640 is a desktop at 200% zoom, and 320 one at 400%.
        for width in (320, 360, 640, 768, 1000, 1440):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(SIDEWAYS) == 0, (address, width)
            assert page.evaluate(SMALLEST_TEXT) == [], (address, width)


def test_the_home_page_shows_each_essay_with_its_cover_and_loads_no_python(essays, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(essays.url, wait_until="networkidle")
    cards = page.locator(".card")
    expect(cards).to_have_count(len(list((REPOSITORY / "content").glob("*/index.md"))))
    for card in cards.all():
        expect(card.locator(".cover svg:visible").first).to_be_visible()
    assert not [url for url in requests if "pyodide" in url or "worker" in url]


def test_the_introduction_packs_into_twelve_megabytes(built, content):
    assert built(content / "neural-networks", "pack").stat().st_size <= 12_000_000
