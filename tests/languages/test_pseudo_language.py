"""An essay with every feature, and no English of its own, gains none in a pseudo-language."""

import re

import pytest
from playwright.sync_api import expect

from site_builder import output
from tests.support.command import SITES
from tests.support.hosting import Host
from tests.support.pseudo_language import build, listen, pages_of, pseudo, texts_of, words_in

pytestmark = pytest.mark.slow


def test_an_essay_with_every_feature_and_no_english_gains_none(tmp_path, new_page):
    files = build(SITES / "wordless", tmp_path)
    texts = [text for html in pages_of(files).values() for text in texts_of(html)]
    assert [text for text in texts if words_in(text)] == []

    output.write_site(files, tmp_path / "site")
    page = new_page(service_workers="allow", permissions=["clipboard-write"])
    said = set()

    def visit(address):
        said.update(page.evaluate("[...window.said ?? []]"))
        page.goto(host.url + address)
        listen(page)

    def press(within, message):
        within.get_by_role("button", name=pseudo(message), exact=True).first.click()

    def hear(message):
        start = pseudo(message).partition("{")[0]
        page.wait_for_function("(s) => [...said].some((text) => text.includes(s))", arg=start)

    with Host({"/": tmp_path / "site"}) as host:
        visit("ολα/ζωντανα.html")
        clock = page.locator("[data-figure]")
        expect(clock).to_have_attribute("data-state", "live")
        press(clock, "Play")
        press(clock, "Pause")
        clock.locator("[type=text]").fill("α")
        page.keyboard.press("Enter")
        hear("Type a number.")
        clock.locator("[type=text]").fill("2")
        page.keyboard.press("Enter")
        clock.locator("[type=file]").set_input_files({"name": "α", "mimeType": "", "buffer": b""})
        hear("This figure cannot be drawn here.")
        press(clock, "Share")
        page.get_by_role("menuitem").first.click()
        hear("The link is copied.")

        exercise = page.locator("[data-exercise]")
        press(exercise, "Check")
        expect(exercise).to_have_attribute("data-verdict", "fail")
        choices, number = page.locator("[data-question]").all()
        press(choices, "Check")
        hear("Choose an answer first.")
        press(number, "Check")
        hear("Type a number, such as")
        number.get_by_role("textbox").fill("0,5")
        press(number, "Check")
        hear("That is right.")
        clock.locator("summary").click()
        press(clock, "Edit")
        clock.locator(".cm-content").fill("1 +")
        press(clock, "Run")
        hear("Line {line}")
        hear("Ready to read offline")

        visit("ολα/index.html")
        press(page, "Search")
        page.get_by_role("searchbox").fill("σημειωση")
        expect(page.locator(".search-results a").first).to_be_visible()
        page.keyboard.press("Escape")
        page.locator(".sweep").click()
        hear("Pause {control}")
        expect(page.locator(".brush [aria-label]").first).to_be_attached()
        press(page, "Next")
        visit("index.html")
    # Python's own names for its errors, and what it says of them, are for programmers.
    assert [text for text in said if words_in(re.sub(r"\w+Error\b.*", "", text))] == []
