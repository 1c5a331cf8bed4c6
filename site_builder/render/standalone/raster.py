"""A standalone SVG as a PNG, in our own fonts, and so the same on every machine."""

import unicodedata
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element, fromstring, register_namespace, tostring

from site_builder.render.standalone.faces import Face, face_for, has_own_font, is_unseen

_SVG = "http://www.w3.org/2000/svg"
register_namespace("", _SVG)


class NoFontError(ValueError):
    """Raised in place of drawing empty boxes."""

    def __init__(self, characters: str) -> None:
        named = ", ".join(f"{each} (U+{ord(each):04X})" for each in characters[:5])
        super().__init__(f"Orrery has no font for {named}")


def without_font(text: str, language: str) -> str:
    """Each character that no font of ours has."""
    seen = (each for each in dict.fromkeys(text) if not is_unseen(each))
    return "".join(each for each in seen if not face_for(each, "", language=language))


def png(svg: str, scale: float, language: str = "") -> bytes:
    import resvg_py

    return resvg_py.svg_to_bytes(**resvg_options(svg, scale, language))


def resvg_options(
    svg: str, scale: float, language: str, size: tuple[int, int] | None = None
) -> dict[str, Any]:
    """With a `size`, for that much of the picture, from its top left."""
    root, used = fromstring(svg), set[Face]()
    words = "".join(part for text in root.iter(f"{{{_SVG}}}text") for part in text.itertext())
    if missing := without_font(words, language):
        raise NoFontError(missing)
    if size:
        root.attrib |= {
            "width": f"{size[0]}",
            "height": f"{size[1]}",
            "viewBox": f"0 0 {size[0]} {size[1]}",
        }
    _name_faces(root, "", "normal", language, used, is_text=False)
    for line in [*root.iter(f"{{{_SVG}}}text"), *root.iterfind(f".//{{{_SVG}}}tspan[@x]")]:
        _lead_with_joined_script(line, language)
    return {
        "svg_string": tostring(root, encoding="unicode"),
        "zoom": scale,
        "dpi": 96,
        "skip_system_fonts": True,
        "font_files": sorted(str(face.path) for face in used),
    }


def _name_faces(
    node: Element, family: str, style: str, language: str, used: set[Face], *, is_text: bool
) -> None:
    """Puts each run of text in the face that has it. resvg's own fallback would take any."""
    family = node.get("font-family", family).partition(",")[0].strip("'\" ")
    style = node.get("font-style", style)
    is_text = is_text or node.tag == f"{{{_SVG}}}text"
    for child in node:
        _name_faces(child, family, style, language, used, is_text=is_text)
    if not is_text:
        return

    def spans(text: str | None) -> list[Element]:
        runs = _runs(unicodedata.normalize("NFC", text or ""), family, style, language)
        used.update(face for face, _ in runs)
        made = [Element(f"{{{_SVG}}}tspan", {"font-family": face.name}) for face, _ in runs]
        for span, (_, words) in zip(made, runs, strict=True):
            span.text = words
        return made

    children, node.text = spans(node.text), None
    for child in node:
        children += [child, *spans(child.tail)]
        child.tail = None
    node[:] = children


def _lead_with_joined_script(text: Element, language: str) -> None:
    """resvg shapes a line by its first letter and face, and garbles joined letters after Latin.

    So one of those letters goes first, too small to see.
    """
    letters = (each for each in "".join(text.itertext()) if each.isalpha())
    letter = next(filter(has_own_font, letters), "")
    if face := letter and face_for(letter, "", language=language):
        lead = Element(f"{{{_SVG}}}tspan", {"font-family": face.name, "font-size": "0.001"})
        lead.text = f"{letter}\N{ZERO WIDTH NON-JOINER}\N{LEFT-TO-RIGHT MARK}"
        text.insert(0, lead)


def _runs(text: str, family: str, style: str, language: str) -> list[tuple[Face, str]]:
    """A space, an accent or a mark of direction keeps to the face beside it."""
    own = [None if is_unseen(c) else face_for(c, family, style, language) for c in text]
    current = next(filter(None, own), None) or face_for(" ", family, style)
    faces = []
    for character, face in zip(text, own, strict=True):
        assert current
        if face and not (
            unicodedata.category(character)[0] in "ZM" and character in current.advances
        ):
            current = face
        faces.append((current, character))
    return [(face, "".join(c for _, c in run)) for face, run in groupby(faces, lambda p: p[0])]
