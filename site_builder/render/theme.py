"""The theme, with whatever the author's `_theme` folder adds to it or replaces."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from site_builder.errors import BuildError, Problem, gather
from site_builder.locations import THEME
from site_builder.render.assets import Asset, asset
from site_builder.render.fonts import Font
from site_builder.render.markup import local_path
from site_builder.render.templates import Templates

OWN_FOLDER = "_theme"
_STYLESHEETS = (
    "tokens",
    "layout",
    "prose",
    "code",
    "maths",
    "images-and-tables",
    "callouts",
    "references",
    "notes",
    "previews",
    "prose-print",
    "figure",
    "controls",
    "steps",
    "workbench",
    "draw",
    "home",
    "search",
)
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_URL = re.compile(r"""/\*.*?\*/|url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))\s*\)""", re.DOTALL)


@dataclass(frozen=True)
class Theme:
    templates: Templates
    own_css: str
    linked: Mapping[str, Asset]  # by the URL that own_css gives
    own_scripts: tuple[Asset, ...]
    icon: Asset

    def stylesheet(self, fonts: Iterable[Font], url_of: Callable[[Asset], str]) -> str:
        def relink(found: re.Match[str]) -> str:
            file = self.linked.get(_url_in(found))
            return f"url({url_of(file)})" if file else found[0]

        ours = "".join((THEME / "css" / f"{name}.css").read_text("utf-8") for name in _STYLESHEETS)
        faces = "".join(font.rule(url_of(font.file)) for font in fonts)
        own = _URL.sub(relink, self.own_css)
        # An @import counts only at the top of a sheet.
        imports = "".join(re.findall(r"^@import .*\n", own, re.MULTILINE))
        return imports + faces + re.sub(r"\n\s+", "\n", _COMMENT.sub("", ours)) + own


def read_theme(content: Path) -> Theme:
    folder = content / OWN_FOLDER
    linked: dict[str, Asset] = {}

    def check(path: Path) -> Path:
        if not path.resolve().is_relative_to(content.resolve()):
            raise BuildError([Problem(path, 0, "lies outside the content folder; copy it in")])
        inside = path.resolve().relative_to(content.resolve())
        if any(part.startswith(".") for part in inside.parts):
            raise BuildError([Problem(path, 0, "is hidden, so it is never published; rename it")])
        return path

    def read(path: Path) -> bytes:
        return check(path).read_bytes()

    def read_css(path: Path) -> str:
        try:
            css = read(path).decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError:
            raise BuildError([Problem(path, 0, "is not UTF-8; save it as UTF-8")]) from None
        for found in _URL.finditer(css):
            if name := local_path(_url_in(found)):
                target = folder / name
                if not target.is_file():
                    line = css.count("\n", 0, found.start()) + 1
                    raise BuildError([Problem(path, line, f"there is no file {name}")])
                linked[_url_in(found)] = asset(target.name, read(target))
        return css

    # Jinja reads templates itself, and would follow a link to anywhere.
    templates = folder / "templates"
    gather(
        check, [path for path in (folder, templates, *templates.rglob("*")) if path.is_symlink()]
    )
    icon = next(iter(sorted(folder.glob("favicon.*"))), None)
    return Theme(
        Templates(templates),
        "\n".join(gather(read_css, sorted(folder.glob("[!.]*.css")))),
        linked,
        tuple(asset(path.name, read(path)) for path in sorted(folder.glob("[!.]*.js"))),
        asset(icon.name, read(icon))
        if icon
        else asset("favicon.svg", (THEME / "favicon.svg").read_bytes()),
    )


def _url_in(found: re.Match[str]) -> str:
    return found[1] or found[2] or found[3] or ""
