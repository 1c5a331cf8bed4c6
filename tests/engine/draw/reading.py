"""Reads pictures back from their markup."""

import base64
import re
import struct
import zlib
from xml.etree import ElementTree

from hypothesis import settings

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
GEOMETRY = {"d", "x", "y", "dy", "cx", "cy", "r", "rx", "width", "height", "stroke-width"}
GEOMETRY |= {"viewBox", "transform", "style", "data-x", "data-y", "data-at"}


def parse(picture):
    return ElementTree.fromstring(picture._repr_html_())


def having(root, *classes):
    return [e for e in root.iter() if set(classes) <= set(e.get("class", "").split())]


def variants(picture):
    return [fit[0] for fit in having(parse(picture), "d-fit")]


def wide(picture):
    return variants(picture)[0]


def texts(root):
    return ["".join(element.itertext()) for element in root.iter("text")]


def tips(root):
    return [element.get("data-tip") for element in root.iter() if element.get("data-tip")]


def numbers(text):
    return [float(found) for found in re.findall(r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?", text)]


def runs(path):
    """The points of each piece of a path made of straight lines."""
    pieces = [numbers(piece.removesuffix("h0")) for piece in path.get("d").split("M")[1:]]
    return [list(zip(piece[::2], piece[1::2], strict=True)) for piece in pieces]


def to_data(svg):
    """Maps pixels to data as the page does, from a pointer area's attributes."""
    area = svg.find(".//*[@data-area]")

    def invert(pixel, spec):
        u0, u1, d0, d1 = numbers(spec)
        share = (pixel - u0) / (u1 - u0)
        return d0 * (d1 / d0) ** share if spec.endswith("log") else d0 + (d1 - d0) * share

    return lambda at: (invert(at[0], area.get("data-x")), invert(at[1], area.get("data-y")))


def x_labels(svg):
    return [label for label, anchor in _axis_labels(svg) if anchor != "y"]


def y_labels(svg):
    return [label for label, anchor in _axis_labels(svg) if anchor == "y"]


def _axis_labels(svg):
    """Each label, with its lines joined, and "y" if it stands beside the y axis."""
    labels = {}
    for index, child in enumerate(having(svg, "d-axes")[0][2:]):
        side = "y" if child.get("class") == "d-end" else "x"
        labels.setdefault((child.get("x", index), child.get("y"), side), []).extend(texts(child))
    return [(" ".join(lines), side) for (_, _, side), lines in labels.items()]


def boxes(svg):
    """The bars of a plot that has an area, as (left, right, bottom, top) in data."""
    found = []
    for bar in having(svg, "d-solid"):
        x, y, width, height = (float(bar.get(name)) for name in ("x", "y", "width", "height"))
        xs, ys = zip(*map(to_data(svg), [(x, y), (x + width, y + height)]), strict=True)
        found.append((*sorted(xs), *sorted(ys)))
    return found


def pixels(image):
    """An image's rows, each pixel with its channels, from the top."""
    png, chunks, at = base64.b64decode(image.get("href").partition(",")[2]), {}, 8
    assert png[:8] == b"\x89PNG\r\n\x1a\n"
    while at < len(png):
        end = at + 8 + int.from_bytes(png[at : at + 4])
        assert zlib.crc32(png[at + 4 : end]) == int.from_bytes(png[end : end + 4])
        chunks[png[at + 4 : at + 8]], at = png[at + 8 : end], end + 4
    columns, rows = struct.unpack(">II", chunks[b"IHDR"][:8])
    cells, palette = zlib.decompress(chunks[b"IDAT"]), chunks.get(b"PLTE")
    size = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[chunks[b"IHDR"][9]]
    assert len(cells) == rows * (columns * size + 1)
    lines = [cells[row * (columns * size + 1) + 1 :][: columns * size] for row in range(rows)]
    if not palette:
        return [[tuple(line[k : k + size]) for k in range(0, len(line), size)] for line in lines]
    colours = [tuple(palette[3 * cell : 3 * cell + 3]) for cell in range(256)]
    colours[0] = None if b"tRNS" in chunks else colours[0]
    return [[colours[cell] for cell in line] for line in lines]


def assert_drawable(picture):
    for element in parse(picture).iter():
        for name in GEOMETRY & set(element.attrib):
            assert not re.search("nan|inf", element.get(name)), (element.tag, element.attrib)
        for name in {"r", "width", "height", "stroke-width"} & set(element.attrib):
            assert float(element.get(name)) >= 0
