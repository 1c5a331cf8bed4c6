"""Every file of a site, by its address."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from pathlib import PurePosixPath
from typing import Any

from site_builder.figures.model import RunEssay
from site_builder.model import Essay, Site
from site_builder.render import offline
from site_builder.render.assets import FOLDER, Asset, SiteFiles, asset, with_disk_twin
from site_builder.render.content_security import policy
from site_builder.render.fonts import first_fonts, fonts
from site_builder.render.markup import addresses_in
from site_builder.render.notices import licences
from site_builder.render.pages import Pages, canonical
from site_builder.render.python_files import PythonFiles, python_files
from site_builder.render.theme import Theme, read_theme
from site_builder.runtime import npm

SEARCH_INDEX = f"{FOLDER}/search-index.js"


def render_site(site: Site, runs: Mapping[str, RunEssay], *, preview: bool = False) -> SiteFiles:
    theme = read_theme(site.content)
    python = python_files(runs)
    css = theme.stylesheet(fonts(), lambda file: PurePosixPath(file.address).name)
    styles = asset("styles.css", css.encode())
    scripts = [asset("page.js", npm.bundle("page/main.js")), *theme.own_scripts]
    search = asset("search.js", npm.bundle("search/engine.js"))
    pages = Pages(site, runs, python, theme.templates, _shell(site, theme, styles, scripts))
    settings = {"search": [search.address, SEARCH_INDEX]}
    common = [styles, *scripts, search, theme.icon, *theme.linked.values()]

    files: dict[str, Callable[[], bytes]] = {
        **{address: path.read_bytes for address, path in site.files.items()},
        **{file.address: file.read for file in [*common, *(font.file for font in fonts())]},
        **licences(with_python=bool(python)),
        **_for_machines(site, pages),
        SEARCH_INDEX: cache(partial(_search_index, site)),
        "index.html": cache(partial(pages.home, settings)),
    }
    for each in python.values():
        for file in each.assets:
            files |= with_disk_twin(file)
    for essay in site.essays:
        own_settings = settings if preview else {**settings, "keep": offline.list_address(essay)}
        for number, page in enumerate(essay.pages):
            files[page.address] = cache(partial(pages.chapter, essay, number, own_settings))
    if not preview:
        files["sw.js"] = partial(npm.bundle, "offline/service_worker.js")
        for essay in site.essays:
            kept = _kept_offline(site, essay, common, python.get(essay.slug), files)
            files[offline.list_address(essay)] = cache(partial(offline.offline_list, kept, files))
    return files


def _shell(site: Site, theme: Theme, styles: Asset, scripts: list[Asset]) -> dict[str, Any]:
    first_script = npm.bundle("page/first.js").decode().strip()
    return {
        "styles": styles.address,
        "scripts": [script.address for script in scripts],
        "icon": theme.icon.address,
        "fonts": [font.file.address for font in first_fonts()],
        "first_script": first_script,
        "disk_policy": policy([first_script], site.csp, from_disk=True),
        "http_policy": policy([first_script], site.csp, from_disk=False),
    }


def _for_machines(site: Site, pages: Pages) -> SiteFiles:
    """What hosts, crawlers and feed readers look for."""
    script = npm.bundle("page/not_found.js").decode().strip()
    not_found = {"script": script, "policy": policy([script], {}, from_disk=False)}
    files: dict[str, Callable[[], bytes]] = {
        ".nojekyll": bytes,
        "404.html": partial(pages.render, "404.html", "404.html", {}, **not_found),
    }
    if site.url:
        link = partial(canonical, site)
        for name in ("sitemap.xml", "feed.xml"):
            files[name] = partial(pages.render, name, name, {}, link=link)
    return files


def _search_index(site: Site) -> bytes:
    """A script, because a page opened from disk can load nothing else."""
    pages = [(site.title, site.home)] if site.home else []
    pages += [(essay.pages[0].title, page) for essay in site.essays for page in essay.pages]
    records = [[page.address, essay, page.title, page.sections] for essay, page in pages]
    text = json.dumps(records, ensure_ascii=False, separators=(",", ":"))
    return f"document.currentScript.pages={text}".encode()


def _kept_offline(
    site: Site, essay: Essay, common: list[Asset], python: PythonFiles | None, files: SiteFiles
) -> Iterator[str]:
    pages = ["index.html", *(page.address for page in essay.pages)]
    yield from [*pages, SEARCH_INDEX]
    yield from (file.address for file in [*common, *(python.assets if python else [])])
    yield from (font.file.address for font in offline.fonts_for(files[p]().decode() for p in pages))
    yield from (each.cover_image for each in site.essays if each.cover_image)
    if site.files:
        for page in [*essay.pages, *filter(None, [site.home])]:
            yield from (
                addresses_in(files[page.address]().decode(), page.address) & site.files.keys()
            )
