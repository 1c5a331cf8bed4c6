import pytest
from playwright.sync_api import expect

from tests.support.command import succeed
from tests.support.hosting import Host

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}
TERMS = " + ".join(f"a_{n} x_{n}" for n in range(10))
CHAPTER = f"""
A {{term}}`weight` scales an input.[^a]

[^a]: In the margin.

```python
print("<hi>")
```

$$y = {TERMS}$$

$$\\boxed{{{TERMS}}}$$

|{" wide column |" * 12}
|{"---|" * 12}
"""
BLACK = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><circle r=".2"/></svg>'
MEDIA = """
![plain](black.svg)

![day](black.svg#gh-light-mode-only) ![night](black.svg#gh-dark-mode-only)

<object data="frame.html"></object>

:::{dropdown} More
A claim.[^a]
:::

[^a]: Shut in.

:::{code-block} python
:linenos:
:emphasize-lines: 2
a = 1
b = 2
:::
"""


@pytest.fixture(scope="module")
def chapter(tmp_path_factory):
    root = tmp_path_factory.mktemp("prose")
    essay = root / "content" / "e"
    essay.mkdir(parents=True)
    (essay / "index.md").write_text(":::{glossary}\nWeight\n: How [much](b.md) it counts.\n:::")
    (essay / "b.md").write_text(CHAPTER)
    (essay / "c.md").write_text(MEDIA)
    (essay / "black.svg").write_text(BLACK)
    (essay / "frame.html").write_text('<img alt="framed" src="framed.svg">')
    (essay / "framed.svg").write_text(BLACK)
    succeed("build", essay.parent, "-o", root / "site")
    with Host({"/": root / "site"}) as host:
        yield host.url + "e/b.html"


def test_a_definition_shows_on_hover_and_focus_until_escape(chapter, page):
    page.goto(chapter)
    term, preview = page.locator(".term"), page.get_by_role("tooltip")
    term.hover()
    preview.hover()
    expect(preview).to_contain_text("How much it counts.")
    page.keyboard.press("Escape")
    expect(preview).to_have_count(0)

    page.locator(".note-mark a").focus()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    expect(preview.get_by_role("link")).to_be_focused()
    page.keyboard.press("Escape")
    expect(preview).to_have_count(0)
    expect(term).to_be_focused()


def test_a_first_tap_previews_and_a_second_follows(chapter, new_page):
    page = new_page(**PHONE)
    page.goto(chapter)
    page.locator(".note-mark a").tap()
    expect(page.get_by_role("tooltip")).to_contain_text("In the margin.")
    page.locator(".term").tap()
    expect(page.get_by_role("tooltip")).to_contain_text("it counts")
    page.locator(".term").tap()
    expect(page).to_have_url(chapter.replace("b.html", "index.html#term-weight"))


def test_a_note_is_in_the_margin_or_opens_in_place_without_scripts(chapter, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(chapter)
    note, text = page.locator(".note"), page.locator(".annotated > p").bounding_box()
    assert text["x"] + text["width"] < note.bounding_box()["x"] < 1280 - 200
    page.set_viewport_size(PHONE["viewport"])
    expect(note).to_be_hidden()
    page.locator(".note-mark a").click()
    expect(note).to_be_visible()


def test_on_a_phone_wide_things_wrap_or_scroll_but_the_page_does_not(chapter, new_page):
    page = new_page(**PHONE)
    page.goto(chapter)
    boxes = page.locator("html, .equation-scroll, .table-scroll")
    overflows = boxes.evaluate_all("boxes => boxes.map(box => box.scrollWidth > box.clientWidth)")
    assert overflows == [False, False, True, True]


def test_copying_code(chapter, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(chapter)
    page.get_by_role("button", name="Copy").click()
    expect(page.locator(".copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == 'print("<hi>")'


@pytest.mark.parametrize(("system", "chosen"), [("dark", ""), ("light", ""), ("light", "dark")])
def test_images_suit_the_theme(chapter, page, system, chosen):
    page.emulate_media(color_scheme=system)
    page.goto(chapter.replace("b.html", "c.html"))
    if chosen:
        page.evaluate("theme => document.documentElement.dataset.theme = theme", chosen)
    is_dark, plain = (chosen or system) == "dark", page.get_by_alt_text("plain")
    expect(plain).to_have_css(
        "background-color", "rgb(250, 249, 245)" if is_dark else "rgba(0, 0, 0, 0)"
    )
    expect(page.get_by_alt_text("night")).to_be_visible(visible=is_dark)
    expect(page.get_by_alt_text("day")).to_be_visible(visible=not is_dark)
    assert plain.bounding_box()["width"] == page.locator(".dropdown").bounding_box()["width"]


def test_an_embedded_page_shows_with_its_own_files(chapter, page):
    page.goto(chapter.replace("b.html", "c.html"))
    assert page.frame_locator("iframe").get_by_alt_text("framed").evaluate("i => i.naturalWidth")


def test_a_note_opens_with_its_dropdown_and_line_numbers_are_not_text(chapter, page):
    page.goto(chapter.replace("b.html", "c.html"))
    expect(page.get_by_text("Shut in.")).to_be_hidden()
    page.get_by_text("More").click()
    expect(page.get_by_text("Shut in.")).to_be_visible()
    assert page.locator("pre").inner_text().strip() == "a = 1\nb = 2"
