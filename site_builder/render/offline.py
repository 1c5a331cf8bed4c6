"""What a reader's offline copy of an essay holds, and the service worker that answers from it."""

import json
from collections.abc import Iterable
from functools import cache

from site_builder.model import Essay
from site_builder.render.assets import FOLDER, SiteFiles
from site_builder.render.content_security import sha256_source
from site_builder.render.fonts import Font, fonts
from site_builder.runtime import npm

# Of the files that pages show or link to, this much is saved unasked. docs/publishing.md says so.
LARGE_FILE_BYTES = 3_000_000
MOST_SAVED_BYTES = 20_000_000


def manifest_address(essay: Essay) -> str:
    """page/not_saved.js finds the essay's opening by this name."""
    return f"{FOLDER}/offline/{essay.slug}.json"


def fonts_for(texts: Iterable[str]) -> list[Font]:
    """Only the scripts in use. Greek comes anyway, since a figure may write it at any time."""
    characters = frozenset("aα").union(*texts)
    return [font for font in fonts() if font.serves(characters)]


class Manifests:
    """With each file's hash, so that a copy can never mix two deploys."""

    def __init__(self, files: SiteFiles) -> None:
        # Essays share Python and the index, which are thus hashed once.
        self._facts = cache(lambda address: _facts(files[address]()))

    def of(self, needed: Iterable[str], *linked: Iterable[str]) -> bytes:
        """Each group of `linked` files in turn is saved while there is room, smallest first."""
        hashes = {address: self._facts(address)[1] for address in needed}
        large, room = {}, MOST_SAVED_BYTES
        for group in linked:
            for address in sorted(set(group) - hashes.keys(), key=lambda a: (self._facts(a), a)):
                size, source = self._facts(address)
                if size <= min(room, LARGE_FILE_BYTES):
                    hashes[address], room = source, room - size
                else:
                    large[address] = {"address": address, "hash": source, "bytes": size}
        manifest = {"files": hashes, "large": [large[address] for address in sorted(large)]}
        return json.dumps(manifest, sort_keys=True, indent=0).encode()


def _facts(data: bytes) -> tuple[int, str]:
    return len(data), sha256_source(data)


def service_worker(offline_page: bytes) -> bytes:
    """It carries the page, and so can show it before any essay is saved."""
    page = f"self.offlinePage={json.dumps(offline_page.decode())};"
    return page.encode() + npm.bundle("offline/service_worker.js")
