"""The theme's tones, and authors' own colours made readable on a dark page."""

import colorsys
import re

from site_builder.markdown.maths.tokens import Reader, joined

TONES = ("ink", "muted", "positive", "negative", "accent", "gold", "green", "violet")

# MathJax takes CSS's names. math-core knows only LaTeX's.
_WEB_COLOURS = {
    **{"grey": "808080", "darkgrey": "404040", "lightgrey": "bfbfbf", "silver": "c0c0c0"},
    **{"darkred": "8b0000", "maroon": "800000", "crimson": "dc143c", "firebrick": "b22222"},
    **{"darkgreen": "006400", "forestgreen": "228b22", "lightgreen": "90ee90", "gold": "ffd700"},
    **{"darkblue": "00008b", "navy": "000080", "royalblue": "4169e1", "steelblue": "4682b4"},
    **{"lightblue": "add8e6", "dodgerblue": "1e90ff", "indigo": "4b0082", "fuchsia": "ff00ff"},
    **{"darkorange": "ff8c00", "orangered": "ff4500", "coral": "ff7f50", "tomato": "ff6347"},
}
_COLOUR = re.compile(r'(<[^<>]*style="[^"]*?)(?<![-\w])color:#([0-9A-F]{6})')
_LUMA = (0.2126, 0.7152, 0.0722)
_LEAST_LUMINANCE = 0.26  # a contrast of 4.5 with the dark theme's lightest ground


def read_colour(reader: Reader, command: str) -> str:
    r"""The arguments that name a colour, as `\color` takes them in math-core."""
    model = joined(reader.optional() or []).strip()
    name = reader.word(command)
    if digits := re.fullmatch(r"\\?#([0-9A-Fa-f]{3}|[0-9A-Fa-f]{6})", name):
        model, name = "HTML", "".join(digit * (6 // len(digits[1])) for digit in digits[1])
    elif name in _WEB_COLOURS:
        model, name = "HTML", _WEB_COLOURS[name]
    elif model == "gray":
        model, name = "rgb", ",".join([name] * 3)
    return f"[{model}]{{{name}}}" if model else f"{{{name}}}"


def for_both_themes(mathml: str) -> str:
    return _COLOUR.sub(lambda m: f"{m[1]}color:light-dark(#{m[2]},#{_lightened(m[2])})", mathml)


def _lightened(digits: str) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(digits)))
    lightness = max(lightness, 0.9 - lightness)  # so that black is as strong as the text
    while True:
        channels = colorsys.hls_to_rgb(hue, lightness, saturation)
        if sum(w * c**2.2 for w, c in zip(_LUMA, channels, strict=True)) >= _LEAST_LUMINANCE:
            return bytes(round(c * 255) for c in channels).hex().upper()
        lightness += 0.02
