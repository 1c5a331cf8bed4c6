"""With our words spelt in Greek letters, any of ours that is left in Latin ones shows."""

import json
import re
import shutil
import string

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from site_builder import output
from site_builder.commands.build import read_and_run
from site_builder.content.reader import Reader
from site_builder.languages.catalogue_files import messages
from site_builder.render.site import render_site
from site_builder.runtime.interpreter import Interpreters
from tests.support.command import SITES
from tests.support.hosting import Host

pytestmark = pytest.mark.slow

GREEK = "αβψδεφγηιξκλμνοπϙρστθωϝχυζ"
LETTERS = str.maketrans(string.ascii_letters, GREEK + GREEK.upper())
SPOKEN = "aria-label aria-valuetext aria-description alt title placeholder data-tip data-name"
# Code, and its output, is the author's or the reader's.
PASSED_OVER = "script, style, pre:not(.output-error), code, annotation, .cm-content"
# Notes all that the page ever says, however briefly.
LISTENER = """([spoken, passedOver]) => {
    window.said = new Set();
    const note = () => {
        for (const each of document.querySelectorAll("*")) {
            for (const name of spoken) said.add(each.getAttribute(name) ?? "");
            if (each.closest(passedOver)) continue;
            for (const node of each.childNodes) if (node.nodeType == 3) said.add(node.data);
        }
    };
    new MutationObserver(note).observe(document, {subtree: true, childList: true, characterData: true, attributeFilter: spoken});
    note();
}"""  # noqa: E501


def pseudo(message):
    return re.sub(r"(\{\w+\})|[A-Za-z]+", lambda m: m[1] or m[0].translate(LETTERS), message)


def words_in(text):
    return set(re.findall("[A-Za-z]{2,}", text))


def build(content, folder):
    """As preview does, with no frames recorded."""
    content = shutil.copytree(content, folder / "content")
    settings = content / "site.toml"
    before = settings.read_text("utf-8") if settings.exists() else ""
    settings.write_text('language = "el"\n' + re.sub("(?m)^language.*", "", before), "utf-8")
    lines = [
        f"{json.dumps(message)} = {json.dumps(pseudo(known.plural or message))}"
        for message, known in messages().items()
    ]
    (content / "words.el.toml").write_text("\n".join(lines))
    site, runs = read_and_run(Reader(content).read, Interpreters(), sweeps=False)
    return {address: read() for address, read in render_site(site, runs).items()}


def texts_of(html):
    page = LexborHTMLParser(re.sub(rb"</?template\b[^>]*>", b"", html).decode())
    for node in reversed(page.css(PASSED_OVER)):
        node.decompose(recursive=False)
    for node in page.root.traverse(include_text=True):
        if node.tag == "-text":
            yield re.sub(r"\{\w+\}", "", node.text()).strip()  # a script fills these
        else:
            yield from filter(None, map(node.attributes.get, SPOKEN.split()))


def pages_of(files):
    """With the page that the service worker carries."""
    offline, _ = json.JSONDecoder().raw_decode(files["sw.js"].decode().partition("=")[2])
    pages = {address: data for address, data in files.items() if address.endswith(".html")}
    return pages | {"sw.js": offline.encode()}


def test_our_essays_have_no_english_but_their_own(content, tmp_path):
    files = (path for path in content.rglob("*") if path.suffix in (".md", ".py", ".bib", ".toml"))
    source = "\n".join(path.read_text("utf-8") for path in files)
    own = words_in(source.lower()) | {"arxiv"}
    own |= {word + ending for word in own for ending in ("s", "es")}  # figures make plurals
    pages, left = pages_of(build(content, tmp_path)), {}
    for address, html in pages.items():
        for text in texts_of(html):
            # The essays use many of our words too, but alone only in quotes or beside markup.
            said = re.escape(text)
            alone = rf"""(?im)(^|["'*>|#}}] ?){said}($| ?["'*<|{{])|\b{said} ?[:=]"""
            is_ours = text in messages() and not re.search(alone, source)
            if is_ours or words_in(text.lower()) - own:
                left[text] = address
    assert left == {}
    assert len(pages) > 20
    assert any(pseudo("Show the Python").encode() in html for html in pages.values())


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
        page.evaluate(LISTENER, [SPOKEN.split(), PASSED_OVER])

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
