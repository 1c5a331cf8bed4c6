"""Every catalogue translates every message in the source."""

import gettext
import re

import pytest

from site_builder.languages import catalogue_files, extract
from site_builder.languages.language import QUOTED, QUOTED_WITHIN, language_of
from site_builder.languages.wording import Wording

NAMES = "ar de es fa fr he hi it ja ko pt ru zh_Hans zh_Hant"
MEND = "run `python -m site_builder.languages.extract`, and translate what it lists"


def placeholders(text):
    return set(re.findall(r"\{[^{}]*\}|[{}]", text))


@pytest.mark.slow
def test_the_list_of_messages_is_that_of_the_source():
    listed = catalogue_files.TEMPLATE.read_text("utf-8")
    assert extract.as_bytes(extract.extracted()).decode() == listed, MEND


@pytest.mark.parametrize("name", NAMES.split())
def test_a_catalogue_has_every_message_with_its_placeholders_and_plurals(name):
    messages, words = catalogue_files.messages(), catalogue_files.translations(name)
    assert words.keys() == messages.keys() - {QUOTED, QUOTED_WITHIN}, MEND
    plurals = language_of(Wording(name.replace("_", "-"))).spec["plurals"]
    for message, forms in words.items():
        kinds = sorted(set(plurals)) if messages[message].plural else ["0"]
        assert len(forms) == len(kinds), message
        for kind, form in zip(kinds, forms, strict=True):
            # A form that serves one count alone may spell it out.
            implied = (
                {"{count}"} if messages[message].plural and plurals.count(kind) == 1 else set()
            )
            assert placeholders(form) | implied == placeholders(message), form
    rule = gettext.c2py(catalogue_files.read(catalogue_files.FOLDER / f"{name}.po").plural_expr)
    assert "".join(str(rule(count)) for count in range(200)) == plurals
