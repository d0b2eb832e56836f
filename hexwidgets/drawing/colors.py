"""The shared colours, and conversion to `#rrggbb` or `#rrggbbaa`, which every painter reads."""

import colorsys
import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PIL import ImageColor

from hexwidgets._common.checks import short_repr

Color = str | tuple[float, ...]

INK = "#1d2433"
PAPER = "#ffffff"
CELL = "#eef1f6"
RULE = "#8792a8"
ACCENT = "#4257d6"
GOLD = "#ffc933"

# Each name lasts up to this angle on the colour wheel.
_HUES = {
    15: "red",
    42: "orange",
    70: "yellow",
    165: "green",
    255: "blue",
    320: "purple",
    361: "red",
}
_PLAIN_HEX = re.compile("#[0-9a-f]{6}")
_CSS_ALPHA = re.compile(r"(rgb|hsl)a\((.*),\s*(1|0|[01]?\.\d+)\s*\)")


@lru_cache(maxsize=4096)
def channels(color: Color) -> tuple[int, int, int, int]:
    """A colour's red, green, blue and alpha, each from 0 to 255."""
    try:
        values = _parse(color) if isinstance(color, str) else _from_tuple(color)
        red, green, blue, alpha = bytes((*values, 255) if len(values) == 3 else values)
        return red, green, blue, alpha
    except (ValueError, TypeError, OverflowError):
        pass
    raise ValueError(f"{short_repr(color)} is not a colour; try a name like 'gold', or '#ffd700'")


def css(color: Color, opacity: float = 1.0) -> str:
    """The colour in hexadecimal, faded to `opacity`.

    >>> css("Gold"), css((255, 0, 0), 0.5)
    ('#ffd700', '#ff000080')
    """
    try:
        return _css(color, opacity)
    except TypeError:  # A list or an array cannot be a key of the cache.
        return _css(tuple(np.ravel(color).tolist()), opacity)


@lru_cache(maxsize=1024)
def _css(color: Color, opacity: float) -> str:
    if opacity == 1 and isinstance(color, str) and _PLAIN_HEX.fullmatch(color):
        return str(color)
    *rgb, alpha = channels(color)
    alpha = round(alpha * min(max(opacity, 0), 1))
    return "#" + bytes(rgb if alpha == 255 else [*rgb, alpha]).hex()


@lru_cache(maxsize=1024)
def mix(first: Color, second: Color, share: float) -> str:
    """The colour that is `share` of the way from `first` to `second`."""
    share = min(max(share, 0), 1)
    pairs = zip(channels(first), channels(second), strict=True)
    return css("#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex())


def gradient_color(stops: Sequence[Color], share: float) -> str:
    """The colour at `share` (0 to 1) along a gradient of evenly spaced stops."""
    place = min(max(share, 0), 1) * (len(stops) - 1)
    index = min(int(place), len(stops) - 2)
    return mix(stops[index], stops[index + 1], place - index)


@lru_cache(maxsize=1024)
def ink_on(fill: Color) -> str:
    """The text colour, dark or white, that has more contrast on `fill`."""
    *rgb, alpha = channels(fill)
    red, green, blue = ((value / 255) ** 2.2 for value in rgb)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return INK if luminance > 0.22 or alpha < 128 else PAPER


def color_name(color: Color) -> str:
    """An everyday name for a colour.

    >>> color_name("navy"), color_name("tomato"), color_name("#eee")
    ('dark blue', 'red', 'white')
    """
    rgb = [value / 255 for value in channels(color)[:3]]
    hue, lightness, _ = colorsys.rgb_to_hls(*rgb)
    if max(rgb) - min(rgb) < 0.12:
        return "black" if lightness < 0.2 else "grey" if lightness < 0.85 else "white"
    shade = "dark " if lightness < 0.3 else "pale " if lightness > 0.75 else ""
    return shade + next(name for end, name in _HUES.items() if hue * 360 < end)


def _parse(text: str) -> tuple[int, ...]:
    if _PLAIN_HEX.fullmatch(text := text.strip().lower()):
        return tuple(bytes.fromhex(text[1:]))
    if text in ("none", "transparent"):
        return 0, 0, 0, 0
    # Pillow wants alpha from 0 to 255, where CSS writes a fraction.
    if match := _CSS_ALPHA.fullmatch(text):
        return *ImageColor.getrgb(f"{match[1]}({match[2]})"), round(255 * float(match[3]))
    return ImageColor.getrgb(text if text.endswith(")") else text.replace(" ", ""))


def _from_tuple(values: tuple[float, ...]) -> tuple[int, ...]:
    # Matplotlib's colour maps give fractions. 1 == 1.0 to the cache, so go by value, not type.
    scale = 255 if min(values) >= 0 and max(values) <= 1 else 1
    return tuple([round(value * scale) for value in values])
