"""Rectangles in a picture's own units, and the mapping from those units to pixels."""

from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]


class Camera(NamedTuple):
    """A mapping from a picture's units to pixels: `scale * point + (x, y)`."""

    scale: float
    x: float = 0.0
    y: float = 0.0

    def to_pixel(self, point: Point) -> Point:
        return point[0] * self.scale + self.x, point[1] * self.scale + self.y

    def seen(self, width: float, height: float) -> "Rect":
        """The part of the picture that an image of this many pixels shows."""
        edges = -self.x, -self.y, width - self.x, height - self.y
        return Rect(*(edge / self.scale for edge in edges))


class Rect(NamedTuple):
    """A rectangle with y pointing down.

    >>> Rect.around([(0, 0), (4, 2)]).padded(1)
    Rect(left=-1, top=-1, right=5, bottom=3)
    """

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Rect":
        """The smallest rectangle that holds the points."""
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def center(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        """The four corners, clockwise from the top left."""
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def padded(self, margin: float) -> "Rect":
        """This rectangle, made larger by `margin` on every side."""
        return Rect(
            self.left - margin, self.top - margin, self.right + margin, self.bottom + margin
        )

    def toward(self, other: "Rect", share: float) -> "Rect":
        """The rectangle `share` of the way to `other`."""
        return Rect(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))

    def fit(self, width: float, height: float) -> Camera:
        """The camera that shows all of this rectangle, centred, in so many pixels."""
        scale = min(width / self.width, height / self.height)
        x, y = self.center
        return Camera(scale, width / 2 - x * scale, height / 2 - y * scale)
