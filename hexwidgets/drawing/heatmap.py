"""The color scale of a heat map, and the color bar and legend that explain it."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, Any

from hexwidgets._common.checks import check_kind, real_number, short_repr
from hexwidgets.drawing.camera import Rect
from hexwidgets.drawing.colors import INK, RULE, Color, css, gradient_color
from hexwidgets.grid import Hex, as_hex

if TYPE_CHECKING:
    from hexwidgets.drawing.picture import Picture

# A Matplotlib color map's name, a list of colors, or a function from 0..1 to a color.
ColorMap = str | Sequence[Color] | Callable[[float], Color]

# Light to dark, so that the order survives grey print and color blindness.
DEFAULT_COLORS = ("#fff6c9", "#a8dbb0", "#3fb0c0", "#2a68b0", "#1c2566")
MOST_IN_LEGEND = 20
_BAR_STRIPES = 96
_LETTER_WIDTHS = dict.fromkeys(" .,()-fijlrtI", 0.33) | dict.fromkeys("mwMW", 0.88)


class ColorScale:
    """Gives each number a color. The limits default to the lowest and highest of `numbers`."""

    def __init__(
        self, cmap: ColorMap, numbers: Collection[float], vmin: float | None, vmax: float | None
    ) -> None:
        given = {
            name: real_number(name, limit)
            for name, limit in (("vmin", vmin), ("vmax", vmax))
            if limit is not None
        }
        known = [*numbers, *given.values()] or [0]
        self.low, self.high = given.get("vmin", min(known)), given.get("vmax", max(known))
        if self.low > self.high:
            raise ValueError(f"vmin must not be more than vmax, as {vmin} is more than {vmax}")
        self._color_at = _as_function(cmap)

    def color(self, number: float) -> str:
        """Return a number's color. Beyond a limit, it is that limit's."""
        share = (number - self.low) / (self.high - self.low or 1)
        return css(self._color_at(min(max(share, 0.0), 1.0)))

    def add_bar(self, picture: "Picture", title: str) -> None:
        """Add a color bar with round numbers, to the right of all that is in the picture."""
        box, size = _room_for_key(picture, title)
        bar = Rect(box.left, box.top, box.left + 1.2 * size, box.bottom)
        span = self.high - self.low
        # Each stripe runs on under the next, so that no gap can show between them.
        for stripe in range(_BAR_STRIPES):
            bottom = bar.bottom - bar.height * stripe / _BAR_STRIPES
            color = self.color(self.low + span * (stripe + 0.5) / _BAR_STRIPES)
            picture.polygon(Rect(bar.left, bar.top, bar.right, bottom).corners, color)
        picture.polygon(bar.corners, None, RULE, width=size / 16)
        for tick in _round_numbers(self.low, self.high):
            y = bar.bottom - bar.height * (tick - self.low) / (span or 1)
            picture.line([(bar.right, y), (bar.right + size / 3, y)], INK, width=size / 16)
            _write(picture, bar.right + size / 2, y, f"{tick:z.10g}", size)

    def add_legend(self, picture: "Picture", names: Mapping[float, object]) -> None:
        """Add a swatch and a name for each number, to the right of all that is in the picture."""
        box, size = _room_for_key(picture, "")
        for row, (number, name) in enumerate(names.items()):
            y = box.top + (row * 1.6 + 0.6) * size
            swatch = Rect(box.left, y - 0.6 * size, box.left + 1.2 * size, y + 0.6 * size)
            picture.polygon(swatch.corners, self.color(number), RULE, width=size / 16)
            _write(picture, swatch.right + size / 2, y, str(name), size)


def split_blanks(values: Mapping[Any, Any]) -> tuple[dict[Hex, float], list[Hex]]:
    """Return the checked numbers of a heat map by cell, and the cells that have NaN or None."""
    check_kind("values", values, Mapping, "a mapping from cell to number (see map_from_array)")
    numbers, blanks = {}, []
    for cell, value in values.items():
        if value is None or (isinstance(value, Real) and math.isnan(value)):
            blanks.append(as_hex(cell))
        else:
            numbers[as_hex(cell)] = real_number(f"the value at {cell}", value)
    return numbers, sorted(blanks)


def legend_names(legend: Any, numbers: Collection[float]) -> dict[float, object]:
    """Return the entries of a legend: those of a mapping or, for True, every different number."""
    if isinstance(legend, Mapping):
        names = {real_number("a key of legend", key): name for key, name in legend.items()}
    else:
        names = {number: short_number(number) for number in sorted(set(numbers)) if legend}
    if len(names) > MOST_IN_LEGEND:
        raise ValueError(
            f"a legend has at most {MOST_IN_LEGEND} entries, not {len(names):,}; try colorbar=True"
        )
    return names


def short_number(number: float) -> str:
    """Write a number briefly enough for a cell's label."""
    return f"{number:z.0f}" if 100 <= abs(number) < 1e6 else f"{number:z.3g}"


def _as_function(cmap: ColorMap) -> Callable[[float], Color]:
    if isinstance(cmap, str):
        from hexwidgets.drawing.figures import color_map

        return color_map(cmap)
    if callable(cmap):
        return cmap
    if not isinstance(cmap, Sequence) or len(cmap) < 2:
        raise TypeError(
            f"cmap must be a name, a function, or two or more colors, not {short_repr(cmap)}"
        )
    return partial(gradient_color, list(map(css, cmap)))


def _room_for_key(picture: "Picture", title: str) -> tuple[Rect, float]:
    """Write a key's title, and return the room under it and a size of text that suits the map."""
    box = picture.bounds
    size = max(box.width, box.height, 12 * min(map(abs, picture.layout.size))) / 30
    left, top = box.right + size, box.top + size / 2
    if title:
        _write(picture, left, top, title, size)
        top += 1.5 * size
    return Rect(left, top, left, max(box.bottom - size / 2, top + 8 * size)), size


def _write(picture: "Picture", left: float, y: float, text: str, size: float) -> None:
    """Write text that starts near `left`. Pictures center their text, so its width is a guess."""
    width = size * sum(_LETTER_WIDTHS.get(letter, 0.6) for letter in text)
    picture.text((left + width / 2, y), text, size=size)


def _round_numbers(low: float, high: float) -> list[float]:
    """A few round numbers from `low` to `high`.

    >>> _round_numbers(-3, 23)
    [0, 5, 10, 15, 20]
    """
    if low == high:
        return [low]
    power = 10 ** math.floor(math.log10((high - low) / 7))
    step = next(k * power for k in (1, 2, 5, 10) if (high - low) / (k * power) <= 7)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [count * step for count in range(first, last + 1)]
