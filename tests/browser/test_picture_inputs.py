"""Menus and fields that a figure draws inside its picture."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.axe import violations
from tests.support.command import SITES
from tests.support.figures import FigureOnPage
from tests.support.hosting import Host


@pytest.fixture
def office(built, page):
    with Host({"/": built(SITES / "inputs")}) as host:
        page.goto(f"{host.url}post.html")
        yield FigureOnPage(page, "Office").live()


def test_a_menu_sets_its_control_and_shows_what_python_made_of_it(office, page):
    menu = office.picture.get_by_label("Moon")
    menu.select_option("Closed")  # Python puts Phobos back, and so draws the same picture.
    expect(menu).to_have_value("Phobos")
    office.press("Play")
    menu.press("ArrowDown")
    page.wait_for_url(re.compile("Office.moon=Deimos"))
    expect(menu).to_be_focused()
    office.press("Pause").set("planet", "Earth")
    expect(menu.locator("option")).to_have_text(["Luna"])
    expect(office.input("stamps")).to_be_disabled()
    assert violations(page) == []
    expect(office.set("planet", "Mars").input("stamps")).to_be_enabled()


def test_a_field_is_left_alone_while_it_is_in_use(office, page):
    field = office.picture.get_by_role("textbox")
    office.press("Play").wait_until("ticks", "x > 2")
    field.fill("he")
    desk = int(field.get_attribute("aria-label").removeprefix("Desk "))
    office.wait_until("ticks", f"x > {desk + 5}")
    page.keyboard.type("llo\n")
    expect(office.value("sent")).to_have_text(f"hello at desk {desk}")

    office.press("Reset")
    expect(field).to_have_value("t0")
    field.fill("dropped")
    field.press("Escape")
    expect(field).to_have_value("t0")
    field.fill("123")
    field.press("Enter")
    expect(office.status).to_have_text("Letters only.")
    expect(field).to_have_value("t0")
    office.press("Step")
    expect(field).to_have_accessible_name("Desk 1")
    expect(office.value("sent")).to_have_text("none")
