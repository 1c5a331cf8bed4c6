"""The list of files that the service worker keeps for one essay."""

import json
from collections.abc import Iterable

from site_builder.model import Essay
from site_builder.render.assets import FOLDER, SiteFiles
from site_builder.render.content_security import sha256_source
from site_builder.render.fonts import Font, fonts


def list_address(essay: Essay) -> str:
    return f"{FOLDER}/offline/{essay.slug}.json"


def fonts_for(texts: Iterable[str]) -> list[Font]:
    """Only the scripts in use. Greek comes anyway, since a figure may write it at any time."""
    characters = frozenset("aα").union(*texts)
    return [font for font in fonts() if font.serves(characters)]


def offline_list(addresses: Iterable[str], files: SiteFiles) -> bytes:
    """With each file's hash, so that a copy can never mix two deploys."""
    hashes = {address: sha256_source(files[address]()) for address in addresses}
    return json.dumps(hashes, sort_keys=True, indent=0).encode()
