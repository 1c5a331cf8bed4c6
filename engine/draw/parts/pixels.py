"""Maps as small PNGs that take their colours from the theme.

A PNG's red, green and blue channels hold the strengths of up to three tones, and an SVG filter
paints each channel in its tone. So one image serves every theme.
"""

import zlib
from binascii import b2a_base64
from collections.abc import Sequence

from . import rendering


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)


def png(rows: Sequence[bytes], channels: int = 1, palette: bytes = b"", gaps: bool = False) -> str:
    """Encode rows of pixels, top row first, as a PNG in a data: URL.

    With a `palette`, each byte is an index into it, and `gaps` makes index 0 transparent.
    """
    kind = 3 if palette else (0, 4, 2, 6)[channels - 1]
    size = (len(rows[0]) // channels).to_bytes(4) + len(rows).to_bytes(4)
    # Setting up zlib's default tables would take longer than packing a thumbnail.
    is_small = len(rows) * len(rows[0]) < 20_000
    packer = zlib.compressobj(3, wbits=10, memLevel=4) if is_small else zlib.compressobj(3)
    file = (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", size + bytes([8, kind, 0, 0, 0]))
        + (palette and _chunk(b"PLTE", palette) + _chunk(b"tRNS", b"\0") * gaps)
        + _chunk(b"IDAT", packer.compress(b"\0" + b"\0".join(rows)) + packer.flush())
        + _chunk(b"IEND", b"")
    )
    return f"data:image/png;base64,{b2a_base64(file, newline=False).decode()}"


def rows_of(cells: bytes, length: int) -> list[bytes]:
    return [cells[start : start + length] for start in range(0, len(cells), length)]


def image(place: str, address: str, tones: Sequence[str] = ()) -> str:
    """An <image> with the attributes in `place`. With `tones`, each paints one channel."""
    if tones:
        place += f' filter="{tone_filter(tones)}"'
    return f'<image{place} preserveAspectRatio="none" href="{address}"/>'


def tone_filter(tones: Sequence[str]) -> str:
    """Add the filter for these tones to the picture, and return its address, or "" for no tones."""
    if not tones:
        return ""
    name = f"{rendering.scope().prefix}tones-{'-'.join(tones)}"
    if name not in rendering.scope().filters:
        rendering.scope().filters[name] = _filter(name, tones)
    return f"url(#{name})"


def _filter(name: str, tones: Sequence[str]) -> str:
    steps = merges = ""
    for channel, tone in enumerate(tones):
        matrix = "0 " * (15 + channel) + "1" + " 0" * (4 - channel)
        steps += (
            f'<feColorMatrix in="SourceGraphic" values="{matrix}" result="a{channel}"/>'
            f'<feFlood class="d-{tone}"/>'
            f'<feComposite in2="a{channel}" operator="in" result="c{channel}"/>'
        )
        merges += f'<feMergeNode in="c{channel}"/>'
    # Chromium may paint while the page is still arriving. It notices a filter's later children, but
    # not a merge's, so without the <desc> a map could lose a colour.
    return (
        f'<filter id="{name}" x="0" y="0" width="1" height="1" '
        f'color-interpolation-filters="sRGB">{steps}<feMerge>{merges}</feMerge><desc/></filter>'
    )
