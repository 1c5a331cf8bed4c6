"""Drawings in files and notebooks."""

from xml.etree import ElementTree

import pytest

from engine import Frame
from engine.draw import Math, Note, Plot, Stack, Table
from tests.support.pictures import opened


@pytest.mark.slow
def test_a_drawing_keeps_its_colours_in_a_file_and_a_notebook(tmp_path):
    drawing = Stack(Plot().line([0, 1], [0, 1], tone="gold"), Math(r"\frac12 < x"), Note("é & 雪"))
    drawing.save(tmp_path / "plot.svg")
    svg = (tmp_path / "plot.svg").read_text("utf-8")
    texts = ["".join(each.itertext()) for each in ElementTree.fromstring(svg).findall(".//{*}text")]
    assert 'stroke="#b9820f"' in svg and texts[-5:] == ["1", "2", "<", "𝑥", "é & 雪"]
    shown = drawing._repr_mimebundle_(include=None, exclude=None)
    assert shown["image/svg+xml"] == svg and shown["text/html"].startswith("<img")
    assert Frame(drawing, value=1)._repr_mimebundle_(include=None, exclude=None) == shown

    Plot().line([0, 1], [0, 1]).save(str(tmp_path / "plot.PNG"), dark=True, width=300)
    image = opened((tmp_path / "plot.PNG").read_bytes())
    assert image.width == 2 * (300 + 32) and image.getpixel((0, 0)) == (0x17, 0x16, 0x14)


@pytest.mark.slow
def test_a_character_with_no_font_is_refused_and_not_drawn_as_a_box(tmp_path):
    with pytest.raises(ValueError, match=r"no font for ᚠ"):
        Note("ᚠ").save(tmp_path / "rune.png")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_one_symbol_from_another_font_leaves_the_rest_of_its_line_alone(tmp_path):
    def first_words(text):
        Table([[text]]).save(tmp_path / "words.png", width=200)
        return opened((tmp_path / "words.png").read_bytes()).crop((0, 0, 160, 100)).tobytes()

    assert first_words("Weight from x₁") == first_words("Weight from x1") != first_words("Height")


def test_other_kinds_of_file_are_refused(tmp_path):
    with pytest.raises(ValueError, match=r"\.svg or \.png"):
        Note("a").save(tmp_path / "a.pdf")
