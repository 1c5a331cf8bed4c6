"""What the theme's CSS must not do."""

import re

from tests.support.command import REPOSITORY


def test_no_rule_makes_the_whole_page_depend_on_what_it_holds():
    """After `body:has()`, a browser restyles every element whenever a picture gains a mark."""
    whole = r"(?:\b(?:html|body|main)|:root|\.hero|\.prose)(?:[.:\[][^\s,>+~{]*?)?:has\("
    sheets = (REPOSITORY / "theme/css").glob("*.css")
    assert [found for path in sheets for found in re.findall(whole, path.read_text("utf-8"))] == []
