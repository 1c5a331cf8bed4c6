"""Menus and fields keep outside text as text. tests/browser/test_picture_inputs.py works them."""

import json
from html.parser import HTMLParser

import pytest

from engine.draw import Field, Menu

AWKWARD = '"><b>&'


def tags(picture):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(picture._repr_html_())
    assert "b" not in dict(found)
    return found


def test_a_menu_spells_its_values_as_controls_do():
    menu = Menu(AWKWARD, {"On": True, "Two": 2, AWKWARD: AWKWARD}, 2, sets="mode")
    options = [(each["value"], "selected" in each) for tag, each in tags(menu) if tag == "option"]
    assert options == [("true", False), ("2", True), (AWKWARD, False)]
    with pytest.raises(ValueError, match="'Moon' has no option with the value 'Io'"):
        Menu("Moon", ["Phobos"], "Io", sets="moon")


def test_a_field_carries_its_other_settings():
    field = dict(tags(Field("x_1", AWKWARD, sets="text", also={"of": AWKWARD})))["input"]
    assert (field["aria-label"], field["value"]) == ("x₁", AWKWARD)
    assert json.loads(field["data-also"]) == {"of": AWKWARD}
