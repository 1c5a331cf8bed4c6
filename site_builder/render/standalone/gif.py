"""PNG frames as one GIF."""

import io
import math
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image

_LEAST_HUNDREDTHS = 2  # browsers slow down a GIF whose frames are shorter


def gif(frames: Sequence[bytes], seconds: float, rest: float) -> bytes:
    """It rests on its last frame. All share a palette, so that what is still does not flicker."""
    sizes = [Image.open(io.BytesIO(frame)).size for frame in frames]
    width, height = (max(side) for side in zip(*sizes, strict=True))

    def on_paper(frame: bytes) -> Image.Image:
        image = Image.open(io.BytesIO(frame)).convert("RGB")
        paper = Image.new("RGB", (width, height), image.getpixel((0, 0)))
        paper.paste(image)
        return paper

    samples = [*frames[:: math.ceil(len(frames) / 8)], frames[-1]]
    sheet = Image.new("RGB", (width, height * len(samples)))
    for row, frame in enumerate(samples):
        sheet.paste(on_paper(frame), (0, row * height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *others = (
        on_paper(each).quantize(palette=palette, dither=Image.Dither.NONE) for each in frames
    )
    # Quantising is a shade out, which would show where the paper lies beside a still's.
    colours, paper = palette.getpalette() or [], first.tobytes()[0]
    colours[3 * paper : 3 * paper + 3] = sheet.crop((0, 0, 1, 1)).tobytes()
    for image in (first, *others):
        image.putpalette(colours)
    ends = [round(100 * seconds * n / len(frames)) for n in range(len(frames) + 1)]
    times = [10 * max(end - start, _LEAST_HUNDREDTHS) for start, end in pairwise(ends)]
    times[-1] += round(1000 * rest)
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=others, duration=times, loop=0)
    return file.getvalue()
