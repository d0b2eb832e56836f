"""Marks cells with a sign and words as well as a color, so that no one needs to see the color."""

from collections.abc import Iterable
from typing import Any

from hexwidgets.drawing import Picture, Point
from hexwidgets.drawing.colors import INK, ink_on
from hexwidgets.drawing.shapes import arc, turned
from hexwidgets.grid import Hex
from hexwidgets.lessons import style

# A sign is one line round a cell's center. Some go back over themselves, as that is one shape.
Sign = list[Point]
BRICKS = [
    *[(-0.5, -0.2), (0, -0.2), (0, -0.55), (0, -0.2), (0.5, -0.2), (0.28, -0.2), (0.28, 0.2)],
    *[(0.5, 0.2), (0, 0.2), (0, 0.55), (0, 0.2), (-0.5, 0.2), (-0.28, 0.2), (-0.28, -0.2)],
]
HATCH = [(-0.3, 0.3), (0.3, -0.3)]
STAR = [turned((0, -0.42), (0, 0), angle) for angle in range(0, 721, 144)]
# These leave room for a label.
WAVE = [(step / 8, 0.5 + 0.06 * (-1) ** step) for step in range(-3, 4)]
DOT = arc((0, -0.55), 0.06, 0, 360)[::5]


def mark(
    picture: Picture,
    cells: Iterable[Hex],
    fill: Any,
    alt: Any,
    *,
    label: Any = None,
    sign: Sign | None = None,
) -> None:
    """Recolor cells, with `alt` to say what that means and a `label` or `sign` to show it."""
    cells = sorted(cells)
    picture.cells(cells, fill, style.GROUT, label=label, alt=alt)
    if sign:
        ink = ink_on(fill) if isinstance(fill, str) else INK
        for x, y in map(picture.layout.to_pixel, cells):
            picture.line([(x + dx, y + dy) for dx, dy in sign], ink, width=0.08, opacity=0.65)


def add_walls(picture: Picture, cells: Iterable[Hex]) -> Picture:
    mark(picture, cells, style.WALL, "wall", sign=BRICKS)
    return picture
