"""The four kinds of shape that every painter can draw. `Picture` checks their values."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PIL.Image import Image

from hexwidgets._common.checks import short_repr
from hexwidgets.drawing.camera import Camera, Point, Rect

FONT = "system-ui, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
# Text is placed by its middle: the baseline lies this share of the font size below it.
BASELINE = 0.355
# A generous guess at a letter's width, as a share of the font size; fonts differ by machine.
LETTER_WIDTH = 0.6
LARGEST_NUMBER = 1e12
# Characters that XML forbids or UTF-8 cannot carry.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


class Path(NamedTuple):
    """A polygon if `closed`, otherwise a line through the points."""

    points: tuple[Point, ...]
    closed: bool
    fill: str | None
    stroke: str | None
    width: float

    @property
    def bounds(self) -> Rect:
        return Rect.around(self.points).padded(self.width / 2)


class Circle(NamedTuple):
    """A disc if it has a `fill`, and a ring if it has a `stroke`."""

    center: Point
    radius: float
    fill: str | None
    stroke: str | None
    width: float

    @property
    def bounds(self) -> Rect:
        return Rect.around([self.center]).padded(self.radius + self.width / 2)


class Text(NamedTuple):
    """One line of text. `halo` is the colour of an outline that sets it off from its background."""

    center: Point
    text: str
    size: float
    color: str
    bold: bool
    halo: str | None

    @property
    def halo_width(self) -> float:
        return self.size * 0.22

    @property
    def bounds(self) -> Rect:
        x, y = self.center
        reach = len(self.text) * self.size * LETTER_WIDTH / 2
        return Rect(x - reach, y - self.size * 0.6, x + reach, y + self.size * 0.6)


class Sprite(NamedTuple):
    """An image turned clockwise by `angle` degrees about its centre, seen through `clip`."""

    image: Image
    center: Point
    size: Point
    angle: float
    opacity: float
    clip: tuple[Point, ...] | None

    @property
    def outline(self) -> list[Point]:
        (x, y), (width, height) = self.center, self.size
        upright = Rect(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        return [turned(corner, self.center, self.angle) for corner in upright.corners]

    @property
    def bounds(self) -> Rect:
        return Rect.around(self.clip or self.outline)


Shape = Path | Circle | Text | Sprite


def bounds_of(shapes: Iterable[Shape]) -> Rect:
    """The smallest rectangle that holds the shapes; the origin, if there are none."""
    boxes = [shape.bounds if isinstance(shape, Sprite) else _bounds(shape) for shape in shapes]
    lefts, tops, rights, bottoms = zip(*boxes or [Rect(0, 0, 0, 0)], strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


@lru_cache(maxsize=8192)
def _bounds(shape: Path | Circle | Text) -> Rect:
    return shape.bounds


def text_lines(
    center: Point, text: str, size: float, color: str, bold: bool, halo: str | None
) -> list[Text]:
    """A shape for each line of `text`, centred together on a point."""
    (x, y), lines = checked_point(center), printable_lines(text)
    shapes = []
    for number, line in enumerate(lines):
        place = x, y + (number - (len(lines) - 1) / 2) * size * 1.15
        shapes.append(Text(place, line, size, color, bold, halo))
    return shapes


def printable_lines(text: str) -> list[str]:
    return [_UNPRINTABLE.sub("\ufffd", line.replace("\t", " ")) for line in text.splitlines()]


def checked_point(point: Point) -> Point:
    try:
        x, y = point
        if abs(x) < LARGEST_NUMBER and abs(y) < LARGEST_NUMBER:  # False for NaN, too.
            return float(x), float(y)
    except (TypeError, ValueError):
        raise TypeError(f"a point must be two numbers (x, y), not {short_repr(point)}") from None
    raise ValueError(f"a point must be two finite numbers, not {short_repr(point)}")


def moved(shape: Shape, camera: Camera) -> Shape:
    """The shape, scaled and shifted by `camera`."""
    scale, place = camera.scale, camera.to_pixel
    if isinstance(shape, Path):
        return shape._replace(points=tuple(map(place, shape.points)), width=shape.width * scale)
    center = place(shape.center)
    if isinstance(shape, Circle):
        return shape._replace(center=center, radius=shape.radius * scale, width=shape.width * scale)
    if isinstance(shape, Text):
        return shape._replace(center=center, size=shape.size * scale)
    size = (shape.size[0] * scale, shape.size[1] * scale)
    clip = shape.clip
    return shape._replace(center=center, size=size, clip=clip and tuple(map(place, clip)))


def turned(point: Point, about: Point, degrees: float) -> Point:
    """`point` after a turn that is clockwise on screen."""
    if not degrees:
        return point
    cos = math.cos(math.radians(degrees))
    sin = math.sin(math.radians(degrees))
    x, y = point[0] - about[0], point[1] - about[1]
    return about[0] + x * cos - y * sin, about[1] + x * sin + y * cos


def arc(center: Point, radius: float, start: float, end: float) -> list[Point]:
    """Points along a circle between two angles, in degrees clockwise from the right."""
    steps = max(2, round(abs(end - start) / 12))
    right = center[0] + radius, center[1]
    return [turned(right, center, start + (end - start) * i / steps) for i in range(steps + 1)]


def hex_outline(center: Point, radius: float) -> list[Point]:
    """The corners of a flat-top hexagon of any size, anywhere."""
    return [(center[0] + x * radius, center[1] + y * radius) for x, y in _UNIT_HEXAGON]


_UNIT_HEXAGON = [turned((1, 0), (0, 0), 60 * corner) for corner in range(6)]
