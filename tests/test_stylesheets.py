"""What the theme's CSS must not do."""

import re

from tests.support.command import REPOSITORY


def test_no_rule_makes_the_whole_page_depend_on_what_it_holds():
    """After `body:has()`, a browser restyles every element whenever a picture gains a mark."""
    whole = r"(?:\b(?:html|body|main)|:root|\.hero|\.prose)(?:[.:\[][^\s,>+~{]*?)?:has\("
    sheets = (REPOSITORY / "theme/css").glob("*.css")
    assert [found for path in sheets for found in re.findall(whole, path.read_text("utf-8"))] == []


def test_no_rule_searches_the_siblings_of_every_mark():
    """`a ~ *` makes a browser look back from each of a picture's marks through all before it."""
    searching = r"~ (?:[*:]|(?:g|path|rect|circle)\b)[^,{]*"
    sheets = (REPOSITORY / "theme/css").glob("*.css")
    found = [each for path in sheets for each in re.findall(searching, path.read_text("utf-8"))]
    assert found == []
