"""The licences of other people's work that a site carries."""

from site_builder.locations import THEME
from site_builder.render.assets import FOLDER, SiteFiles
from site_builder.render.fonts import FONT_PACKAGES
from site_builder.runtime import npm


def licences(*, with_python: bool) -> SiteFiles:
    """A package that an essay lists keeps its licence inside its own archive."""
    paths = {
        name.rpartition("/")[2]: next(npm.package(name).glob("LICENSE*"))
        for name in (*FONT_PACKAGES, "minisearch", "morphdom")
    }
    if with_python:
        paths |= {path.stem: path for path in sorted((THEME / "licences").glob("*.txt"))}
    return {f"{FOLDER}/licences/{name}.txt": path.read_bytes for name, path in paths.items()}
