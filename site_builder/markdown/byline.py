"""Authors and the DOI, as Distill, Quarto and MyST write them in front matter."""

import re
from typing import Any

from site_builder.markdown.mistakes import Mistake, one_of
from site_builder.model import Author

_SPELLINGS = {
    **{"author": "name", "authorurl": "url", "affiliations": "affiliation"},
    **{"affiliationurl": "affiliation_url", "affiliation-url": "affiliation_url"},
    "orcid_id": "orcid",
}
_KEYS = ("name", "url", "affiliation", "affiliation_url", "orcid", "email", "corresponding")


def read_author(item: Any) -> Author:
    """From a name, or a YAML mapping that holds one."""
    if not isinstance(item, dict):
        return Author(_text(item, "name"))
    given = {
        one_of(_SPELLINGS.get(key.lower(), key.lower()), _KEYS, "author key"): value
        for key, value in item.items()
    }
    if not given.get("name"):
        raise Mistake("each author needs a name; start with '- name: ...'")
    places = given.get("affiliation", [])
    places = places if isinstance(places, list) else [places]
    places = [place if isinstance(place, dict) else {"name": place} for place in places]
    orcid = _text(given.get("orcid", ""), "orcid").rpartition("/")[2]
    return Author(
        _text(given["name"], "name"),
        _url(given.get("url", orcid and f"https://orcid.org/{orcid}")),
        ", ".join(_text(place.get("name"), "affiliation") for place in places),
        _url(given.get("affiliation_url", places[0].get("url", "") if len(places) == 1 else "")),
    )


def _text(value: Any, key: str) -> str:
    if not isinstance(value, str):
        raise Mistake(f"an author's {key} is plain text, like '{key}: some words'")
    return value.strip()


def _url(value: Any) -> str:
    if (url := _text(value, "url")) and not re.fullmatch(r"https?://\S+", url):
        raise Mistake(f"'{url}' is not a web address; start it with https://")
    return url


def read_doi(text: str) -> str:
    match = re.fullmatch(r"(?i)(?:doi:\s*|https?://(?:dx\.)?doi\.org/)?(10\.[\d.]+/\S+)", text)
    if not match:
        raise Mistake(f"'{text}' is not a DOI; write one like 10.1000/182")
    return match[1]
