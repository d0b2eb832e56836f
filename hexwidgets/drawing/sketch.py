"""The plain half of a picture: shapes placed by coordinates, with every value checked."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Self

from PIL.Image import Image

from hexwidgets._common.checks import real_number, short_repr
from hexwidgets.drawing.camera import Point
from hexwidgets.drawing.colors import INK, Color, css
from hexwidgets.drawing.shapes import Circle, Path, Shape, Sprite, Text

_FARTHEST = 1e12
# Characters that XML forbids or UTF-8 cannot carry.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


class Sketch:
    """Shapes in painting order. Each method adds in place and returns the same object.

    One NaN or negative radius would stop a browser's canvas for good, so none gets past here.
    `unit` scales the default line widths and text sizes.
    """

    def __init__(self, unit: float = 1.0) -> None:
        self._unit = unit
        self._shapes: list[Shape] = []

    def polygon(
        self,
        points: Iterable[Point],
        fill: Color | None = None,
        stroke: Color | None = None,
        *,
        width: float | None = None,
        opacity: float = 1.0,
    ) -> Self:
        """Add a closed shape."""
        return self._add_path(points, True, *self._style(fill, stroke, width, opacity))

    def line(
        self,
        points: Iterable[Point],
        color: Color = INK,
        *,
        width: float | None = None,
        opacity: float = 1.0,
        arrow: bool = False,
    ) -> Self:
        """Add a line through the points, with an arrowhead on the last if asked."""
        points = [checked_point(point) for point in points]
        _, stroke, width = self._style(None, color, width, opacity)
        if arrow and len(points) > 1 and points[-1] != points[-2]:
            points, head = _arrow(points, width * 3.2)
            self._add_path(head, True, stroke, None, 0)
        return self._add_path(points, False, None, stroke, width)

    def circle(
        self,
        center: Point,
        radius: float,
        fill: Color | None = None,
        stroke: Color | None = None,
        *,
        width: float | None = None,
        opacity: float = 1.0,
    ) -> Self:
        """Add a disc or a ring."""
        style = self._style(fill, stroke, width, opacity)
        self._shapes.append(Circle(checked_point(center), _length("radius", radius), *style))
        return self

    def text(
        self,
        center: Point,
        text: object,
        color: Color = INK,
        *,
        size: float | None = None,
        bold: bool = False,
        halo: Color | None = None,
        opacity: float = 1.0,
    ) -> Self:
        """Add plain text, centred on a point. It is never read as markup."""
        size = self._unit * 0.5 if size is None else _length("size", size)
        ink, halo, _ = self._style(color, halo, 0, opacity)
        (x, y), lines = checked_point(center), str(text).splitlines()
        for number, line in enumerate(lines):
            place = x, y + (number - (len(lines) - 1) / 2) * size * 1.15
            printable = _UNPRINTABLE.sub("\ufffd", line.replace("\t", " "))
            self._shapes.append(Text(place, printable, size, ink or INK, bold, halo))
        return self

    def sprite(
        self,
        image: Image,
        center: Point,
        width: float,
        *,
        angle: float = 0.0,
        opacity: float = 1.0,
        clip: Iterable[Point] | None = None,
    ) -> Self:
        """Add a Pillow image, turned clockwise by `angle` degrees and seen through `clip`.

        A board uploads each image object once, so reuse them, and do not change them.
        """
        if not isinstance(image, Image) or 0 in image.size:
            raise TypeError(f"a sprite needs a Pillow image with pixels, not {short_repr(image)}")
        size = _length("width", width), float(width) * image.height / image.width
        outline = None if clip is None else tuple(map(checked_point, clip))
        opacity = min(_length("opacity", opacity), 1)
        angle = real_number("angle", angle) if angle else 0.0
        if width and opacity:
            self._shapes.append(Sprite(image, checked_point(center), size, angle, opacity, outline))
        return self

    def _add_path(
        self,
        points: Iterable[Point],
        closed: bool,
        fill: str | None,
        stroke: str | None,
        width: float,
    ) -> Self:
        if checked := tuple(map(checked_point, points)):
            self._shapes.append(Path(checked, closed, fill, stroke, width))
        return self

    def _style(
        self, fill: Color | None, stroke: Color | None, width: float | None, opacity: float
    ) -> tuple[str | None, str | None, float]:
        opacity = _length("opacity", opacity)
        return (
            None if fill is None else css(fill, opacity),
            None if stroke is None else css(stroke, opacity),
            self._unit * 0.05 if width is None else _length("width", width),
        )


def checked_point(point: Point) -> Point:
    try:
        x, y = point
        if abs(x) < _FARTHEST and abs(y) < _FARTHEST:  # False for NaN, too.
            return float(x), float(y)
    except (TypeError, ValueError):
        raise TypeError(f"a point must be two numbers (x, y), not {short_repr(point)}") from None
    raise ValueError(f"a point must be two finite numbers, not {short_repr(point)}")


def _length(name: str, value: float) -> float:
    if type(value) in (float, int) and 0 <= value < _FARTHEST:
        return float(value)
    return real_number(name, value, 0, _FARTHEST)


def _arrow(points: Sequence[Point], length: float) -> tuple[list[Point], list[Point]]:
    """The line cut short, and the triangle that finishes it."""
    (x, y), shaft = points[-1], list(points[:-1])
    while len(shaft) > 1 and math.dist(shaft[-1], (x, y)) < length:
        shaft.pop()
    share = length / (math.dist(shaft[-1], (x, y)) or 1)
    dx, dy = (shaft[-1][0] - x) * share, (shaft[-1][1] - y) * share
    wings = [(x + dx + side * dy, y + dy - side * dx) for side in (0.52, -0.52)]
    return [*shaft, (x + dx * 0.9, y + dy * 0.9)], [(x, y), *wings]
