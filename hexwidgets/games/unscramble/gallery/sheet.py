"""A sheet to paint flat, smooth-edged shapes on.

A point is a complex number, x + yj with y down, so that multiplying scales and turns a shape.
Whatever its proportions, a sheet has the area of 1000 x 1000 units. On a board of 100 tiles, a
tile is then about 100 units across.
"""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Color: TypeAlias = int  # 0xRRGGBB
Curve: TypeAlias = NDArray[Any]
Points: TypeAlias = Curve | Sequence[complex]

WHITE: Color = 0xFFFFFF


class Sheet:
    """An image being painted. It is drawn large and shrunk, because Pillow's edges are jagged."""

    def __init__(self, size: tuple[int, int]) -> None:
        pixels = size[0] * size[1]
        self._oversampling = 4 if pixels < 300_000 else 3 if pixels < 600_000 else 2
        unit = math.sqrt(pixels) / 1000
        self.width, self.height = size[0] / unit, size[1] / unit
        self.chance = random.Random(1)
        self._scale = unit * self._oversampling
        self._origin = 0j
        self._image = Image.new("RGB", (size[0] * self._oversampling, size[1] * self._oversampling))
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def at(self, across: float, down: float) -> complex:
        """The point at these fractions of the width and the height."""
        return complex(across * self.width, down * self.height)

    def place(self, tall: tuple[float, float], wide: tuple[float, float]) -> complex:
        """The point at the fractions `tall` on an upright sheet, and `wide` on a wide one.

        On a squarer sheet it lies between the two.
        """
        wideness = min(1, max(0, 0.5 + math.log2(self.width / self.height)))
        return self.at(*tall) * (1 - wideness) + self.at(*wide) * wideness

    def scatter(self, gap: float) -> Iterator[complex]:
        """Points all over the sheet, about `gap` apart."""
        for row, y in enumerate(np.arange(0, self.height + gap / 2, gap * 0.87)):
            for x in np.arange(row % 2 * gap / 2, self.width + gap / 2, gap):
                dx, dy = (self.chance.uniform(-0.3, 0.3) for _ in range(2))
                yield complex(x + dx * gap, y + dy * gap)

    def fill(self, outline: Points, color: Color, opacity: float = 1) -> None:
        self._pen.polygon(self._pixels(outline), (*_channels(color), round(255 * opacity)))

    def disk(self, center: complex, radius: float, color: Color, opacity: float = 1) -> None:
        box = self._pixels([center - radius * (1 + 1j), center + radius * (1 + 1j)])
        self._pen.ellipse(box, (*_channels(color), round(255 * opacity)))

    def stroke(self, path: Points, width: float | Curve, color: Color, opacity: float = 1) -> None:
        """Paint a smooth line, of one width or of a width for each point."""
        line = np.asarray(path, dtype=complex)
        side = normals(line) * width / 2
        self.fill(between(line + side, line - side), color, opacity)

    def edge(self, outline: Points, width: float, color: Color) -> None:
        """Paint a line round a shape that may have sharp corners."""
        self._pen.line(
            self._pixels(np.append(outline, outline[0])),
            _channels(color),
            max(1, round(width * self._scale)),
        )

    @contextmanager
    def inside(self, outline: Points) -> Iterator[None]:
        """Clip everything that is painted within this block to `outline`."""
        image, pen, origin = self._image, self._pen, self._origin
        xy = np.reshape(self._pixels(outline), (-1, 2))
        left, top = np.maximum(xy.min(axis=0), 0).astype(int).tolist()
        right, bottom = np.minimum(xy.max(axis=0) + 1, image.size).astype(int).tolist()
        self._image = image.crop((left, top, max(right, left + 1), max(bottom, top + 1)))
        self._pen = ImageDraw.Draw(self._image, "RGBA")
        self._origin = origin + complex(left, top)
        yield
        mask = Image.new("1", self._image.size)
        ImageDraw.Draw(mask).polygon(self._pixels(outline), 1)
        image.paste(self._image, (left, top), mask)
        self._image, self._pen, self._origin = image, pen, origin

    def finished(self) -> Image.Image:
        return self._image.reduce(self._oversampling)

    def _pixels(self, points: Points) -> list[float]:
        scaled = np.asarray(points, dtype=complex) * self._scale - self._origin
        pixels: list[float] = scaled.view(float).round().tolist()
        return pixels


def _channels(color: Color) -> tuple[int, int, int]:
    return color >> 16, color >> 8 & 255, color & 255


def mix(color: Color, other: Color, share: float) -> Color:
    """The colour that is `share` of the way from `color` to `other`.

    >>> hex(mix(0x000000, 0x204060, 0.5))
    '0x102030'
    """
    pairs = zip(_channels(color), _channels(other), strict=True)
    red, green, blue = (round(a + (b - a) * share) for a, b in pairs)
    return red << 16 | green << 8 | blue


def ramp(colors: Sequence[Color], position: float) -> Color:
    """The colour at `position`, from 0 to 1, along a gradient."""
    steps = min(1, max(0, position)) * (len(colors) - 1)
    step = min(int(steps), len(colors) - 2)
    return mix(colors[step], colors[step + 1], steps - step)


def heading(degrees: float) -> complex:
    """The unit step this far clockwise from the right."""
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def arc(start: float = 0, end: float = 360, points: int = 40) -> Curve:
    """Part of the unit circle, in degrees."""
    return np.exp(1j * np.radians(np.linspace(start, end, points)))


def box(corner: complex, width: float, height: float) -> Curve:
    return np.asarray(corner + np.array([0, width, width + height * 1j, height * 1j]))


def bend(start: complex, pull: complex, end: complex, points: int = 16) -> Curve:
    """A quadratic Bézier curve from `start` to `end`, whose control point is `pull`."""
    t = np.linspace(0, 1, points)
    return np.asarray((1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t**2 * end)


def petal(base: complex, tip: complex, plumpness: float) -> Curve:
    """A leaf shape, pointed at both ends. The first half of its points make one side."""
    middle, side = (base + tip) / 2, (tip - base) * 1j * plumpness
    return between(bend(base, middle + side, tip, 10), bend(base, middle - side, tip, 10))


def between(one: Points, other: Points) -> Curve:
    """The outline of the band between two curves that run the same way."""
    return np.concatenate([one, other[::-1]])


def normals(line: Curve) -> Curve:
    """Unit steps at right angles to `line`."""
    return np.asarray(np.exp(1j * np.angle(np.gradient(line))) * 1j)


def taper(points: int) -> Curve:
    """Widths for a stroke that swells from nothing to 1 and back."""
    return np.sin(np.linspace(0, np.pi, points)).clip(0)
