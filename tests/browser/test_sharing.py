"""A figure's Share menu, its embed page, and an essay's social card."""

import json
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from tests.support.command import SITES, succeed, write_files
from tests.support.figures import FigureOnPage
from tests.support.hosting import Host
from tests.support.pictures import by_rsvg, opened, screenshot_of, unlikeness, without_margin

CLIPBOARD = ["clipboard-read", "clipboard-write"]
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
}"""


@pytest.fixture
def site(built):
    return built(SITES / "travel")


def choose(figure, item):
    figure.press("Share")
    figure.element.get_by_role("menuitem", name=item).click()


def saved(figure, form):
    with figure.page.expect_download() as download:
        choose(figure, f"Save as {form.upper()}")
    assert download.value.suggested_filename == f"{figure.name}.{form}"
    return Path(download.value.path()).read_bytes()


def copied(figure):
    expect(figure.element.locator(".figure-share")).to_contain_text("is copied")
    return figure.page.evaluate("navigator.clipboard.readText()")


def test_the_menu_links_and_saves_what_stands_there_even_offline(host, new_page):
    page = new_page(permissions=CLIPBOARD, service_workers="allow", color_scheme="dark")
    page.goto(host.url + "kinds/?panels.window=0,3")
    wave = FigureOnPage(page, "wave").live().set("tone", "gold")
    wave.button("Share").focus()
    for key in ("Enter", "ArrowUp", "Escape"):
        page.keyboard.press(key)
    expect(wave.button("Share")).to_be_focused()
    expect(page.get_by_role("menu")).to_be_hidden()
    for key in ("Enter", "End", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    anchor = wave.element.get_attribute("id")
    assert copied(wave) == f"{host.url}kinds/?wave.tone=gold#{anchor}"
    assert page.evaluate("typeof orrerySave") == "undefined"

    wave.element.evaluate("(figure) => figure.toggleAttribute('data-edited')")
    choose(wave, "Copy embed code")
    expect(wave.element.locator(".figure-share")).to_contain_text("Nothing was copied")
    assert "iframe" not in page.evaluate("navigator.clipboard.readText()")

    expect(page.locator(".offline")).to_have_attribute("data-offline", "ready")
    host.stop()
    walker = FigureOnPage(page, "walker").live().press("Step").press("Step")
    expect(walker.picture).to_have_text("Step 2")
    assert b">Step 2<" in saved(walker, "svg")

    scene = FigureOnPage(page, "scene").live()
    before = screenshot_of(scene.picture)
    for _ in range(3):
        scene.picture.locator(".d-scene").press("Shift+ArrowRight")
    turned = without_margin(by_rsvg(saved(scene, "svg")))
    assert unlikeness(screenshot_of(scene.picture), turned) < 0.1 < unlikeness(before, turned)
    panels = FigureOnPage(page, "panels")
    image = without_margin(opened(saved(panels, "png")).reduce(2))
    assert unlikeness(screenshot_of(panels.picture), image) < 0.1


@pytest.mark.parametrize("command", ["build", "pack"])
def test_saving_works_from_disk(built, page, command):
    is_packed = command == "pack"
    made = built(SITES / "travel/kinds", "pack") if is_packed else built(SITES / "travel")
    page.goto((made if is_packed else made / "kinds/index.html").as_uri())
    words = FigureOnPage(page, "words")
    image = without_margin(opened(saved(words, "png")).reduce(2))
    assert unlikeness(screenshot_of(words.picture), image) < 0.1
    words.press("Share")
    # A folder knows its site's address, and a packed file has no embed pages.
    expect(page.get_by_role("menuitem")).to_have_count(3 if is_packed else 4)


def test_a_page_on_another_origin_drives_an_embedded_figure(host, new_page, tmp_path):
    page = new_page(permissions=CLIPBOARD)
    # From the site's twin, so that this page's downloads are not taken for the embedded one's.
    page.goto((twin := host.origin + "/b/") + "kinds/")
    wave = FigureOnPage(page, "wave").set("height", 1.5)
    choose(wave, "Copy embed code")
    code = copied(wave)
    assert f'src="{twin}kinds/embed/wave.html?wave.height=1.5"' in code
    code = code.replace(twin, host.url).replace("=1.5", "=1.5&amp;theme=dark")
    code = code.replace("<iframe", '<iframe sandbox="allow-scripts allow-same-origin"')
    page.close()

    page = new_page(service_workers="allow")
    page.add_init_script(NO_STORAGE)
    with Host({"/": write_files(tmp_path, {"index.html": code})}) as other:
        page.goto(other.url)
        frame = page.frames[1]
        wave = FigureOnPage(frame, "wave")
        expect(wave.value("top")).to_have_text(re.compile(r"^1\.5"))
        expect(wave.set("height", 0.5).value("top")).to_have_text(re.compile(r"^0\.5"))
        expect(frame.locator("html")).to_have_css("background-color", "rgb(23, 22, 20)")
        expect(frame.locator("figure")).to_have_count(1)
        # The other figure's value would have followed the slider.
        expect(wave.element).to_contain_text("and the ash ….")
        for width in (1000, 360):
            page.set_viewport_size({"width": width, "height": 700})
            frame.wait_for_function(
                f"() => innerWidth <= {width} && "
                "Math.abs(document.body.offsetHeight - innerHeight) <= 1"
            )
        links = frame.locator("article a")
        assert links.first.evaluate("(a) => a.href") == host.url + "kinds/again.html"
        frame.wait_for_function("() => location.search.includes('0.5')")
        links.last.focus()
        back = links.last.evaluate("(a) => a.href")
        assert back.startswith(f"{host.url}kinds/index.html?wave.height=0.5#")
    unwanted = re.compile(r"sw\.js|search|offline|save\.|scene|sound|table|maths")
    fetched = [path for path, _, _ in host.log if path.startswith("/a/")]
    assert fetched and not list(filter(unwanted.search, fetched))


def test_embed_pages_stay_out_of_sight_and_drafts_have_none(site):
    names = {path.stem for path in (site / "kinds/embed").iterdir()}
    assert {"wave", "wave.again", "walker"} <= names and "secret" not in names
    again = LexborHTMLParser((site / "kinds/embed/wave.again.html").read_text("utf-8"))
    assert again.css_first("meta[name=robots]").attributes["content"] == "noindex"
    assert (
        json.loads(again.css_first("figure").attributes["data-settings"])["opening"]["height"]
        == "2"
    )
    listings = [site / "sitemap.xml", site / "feed.xml", *site.glob("_orrery/search-*")]
    assert not [path for path in listings if b"embed/" in path.read_bytes()]


def test_each_essay_has_one_card_in_its_own_script(site):
    def card(page):
        tag = LexborHTMLParser((site / page).read_text("utf-8")).css_first('[property="og:image"]')
        return site / tag.attributes["content"].removeprefix("https://example.org/travels/")

    def ink(page, box):
        image = opened(card(page).read_bytes())
        assert image.size == (1200, 630)
        return sum(image.crop(box).convert("L").histogram()[:100])

    assert card("kinds/index.html") == card("kinds/again.html") != card("arabic.html")
    cover = opened(card("kinds/index.html").read_bytes()).crop((540, 0, 1200, 630))
    assert (0x31, 0x6B, 0x83) in {colour for _, colour in cover.getcolors(1 << 20)}
    # The site's name is a little ink, and a title is much.
    whole = (0, 0, 1200, 630)
    assert ink("runes.html", whole) < 2000 < 8000 < ink("japanese.html", whole)
    assert ink("arabic.html", (1000, 0, 1200, 630)) > 1500 + ink("arabic.html", (0, 0, 200, 630))


def test_a_card_follows_its_essays_direction_and_sets_its_maths(tmp_path):
    titles = {"a": ("he", "Tea תה 🇩🇪"), "b": ("en", "$T_0$"), "c": ("en", "T_0")}
    files = {
        f"{name}.md": "---\nlanguage: {}\n---\n# {}".format(*of) for name, of in titles.items()
    }
    write_files(tmp_path / "content", files)
    succeed("build", "--url=https://example.org/", cwd=tmp_path)

    def inked(name):
        page = LexborHTMLParser((tmp_path / f"site/{name}.html").read_text("utf-8"))
        url = page.css_first('[property="og:image"]').attributes["content"]
        card = opened((tmp_path / "site" / url.removeprefix("https://example.org/")).read_bytes())
        return card.crop((0, 280, 1200, 400)).convert("L").point(lambda v: v < 60).getbbox()

    assert inked("a")[0] > 600
    assert inked("b")[2] < inked("c")[2] - 30


def test_an_image_cover_stands_on_a_card_unless_it_is_one(tmp_path):
    covers = {"tall": (300, 900), "made": (2400, 1260), "damaged": None}
    pages = {f"{name}.md": f"---\ncover: {name}.webp\n---\n# A title" for name in covers}
    content = write_files(tmp_path / "content", {**pages, "damaged.webp": "No image"})
    for name in ("tall", "made"):
        Image.new("RGB", covers[name], "blue").save(content / f"{name}.webp", lossless=True)
    succeed("build", content, "-o", tmp_path / "site", "--url", "https://example.org/")

    def blue_pixels(name):
        page = LexborHTMLParser((tmp_path / f"site/{name}.html").read_bytes())
        url = page.css_first('[property="og:image"]').attributes["content"]
        card = opened((tmp_path / "site" / url.removeprefix("https://example.org/")).read_bytes())
        assert card.size == (1200, 630)
        return sum(count for count, colour in card.getcolors(1 << 20) if colour == (0, 0, 255))

    assert blue_pixels("tall") == pytest.approx(180 * 540, rel=0.02)
    assert (blue_pixels("made"), blue_pixels("damaged")) == (1200 * 630, 0)
