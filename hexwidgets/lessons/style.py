"""The colours and small drawings that explorers, exercises and worksheets share."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from hexwidgets.drawing import Picture, Point
from hexwidgets.drawing.colors import ACCENT, GOLD, PAPER, ink_on
from hexwidgets.grid import Hex, Layout

TILE = "#fafbfe"
GROUT = "#aab3c8"
CHOSEN = "#bcc7ff"
FOCUS = "#8b9eff"
BLUE = "#5f74f0"
WALL = "#39425f"
MUD = "#d9b382"
SHADOW = "#8c96b2"
GOOD, BAD, MISSED = "#12996b", "#d6334a", "#e08600"
GOOD_TINT, BAD_TINT, MISSED_TINT = "#b5ecd3", "#ffc9cf", "#ffe8b3"
UNMARKED, UNMARKED_TINT = "#4257d6", "#dde3ff"
# For words that lie on the stage itself, which may be light or dark.
CAPTION = "#7683a3"

# For each verdict: a tint, a colour and the sign on its badge.
VERDICTS = {
    "right": (GOOD_TINT, GOOD, "tick"),
    "not yet": (BAD_TINT, BAD, "cross"),
    "wrong": (BAD_TINT, BAD, "cross"),
    "unmarked": (UNMARKED_TINT, UNMARKED, "lines"),
    "to do": (TILE, CAPTION, None),
}

_LARGEST_CACHED = 200
_SIGNS = {
    "tick": [[(-0.5, 0.05), (-0.15, 0.4), (0.5, -0.35)]],
    "cross": [[(-0.38, -0.38), (0.38, 0.38)], [(-0.38, 0.38), (0.38, -0.38)]],
    "plus": [[(-0.5, 0.0), (0.5, 0.0)], [(0.0, -0.5), (0.0, 0.5)]],
    "lines": [[(-0.42, -0.22), (0.42, -0.22)], [(-0.42, 0.22), (0.1, 0.22)]],
}


def tiles(cells: Iterable[Hex], layout: Layout | str = "flat", label: Any = None) -> Picture:
    """Draw an empty board."""
    if isinstance(cells, tuple) and len(cells) <= _LARGEST_CACHED and label in (None, str):
        return _cached_tiles(cells, layout, label).copy()
    return _tiles(cells, layout, label)


def _tiles(cells: Iterable[Hex], layout: Layout | str, label: Any) -> Picture:
    return Picture(layout).cells(cells, TILE, GROUT, label=label)


# Every student's questions start from the same few boards.
_cached_tiles = lru_cache(maxsize=32)(_tiles)


def paint(picture: Picture, cells: Iterable[Hex], fill: Any, label: Any = None) -> Picture:
    """Recolour some of a board's cells."""
    return picture.cells(cells, fill, GROUT, label=label)


def small_label(cell: Hex) -> str:
    """Return a cell's coordinates, padded with spaces so that they are drawn smaller."""
    return f" {cell} "


def name_cells(picture: Picture, names: Mapping[str, Hex]) -> Picture:
    """Letter the cells that a question speaks of."""
    for name, cell in names.items():
        paint(picture, [cell], GOLD, name)
    return picture


def outline(picture: Picture, cell: Hex, color: str = ACCENT) -> Picture:
    """Outline one cell."""
    return picture.cells([cell], None, color, width=min(picture.layout.size) * 0.13)


def badge(picture: Picture, center: Point, radius: float, sign: str, color: str) -> None:
    """Draw a disc with a tick, cross, plus or lines, so that colour is never the only clue."""
    picture.add(_cached_badge(*center, radius, sign, color))


@lru_cache(maxsize=1024)  # A class's answer keys have the same badges many times.
def _cached_badge(x: float, y: float, radius: float, sign: str, color: str) -> Picture:
    picture = Picture().circle((x, y), radius, color)
    for stroke in _SIGNS[sign]:
        points = [(x + dx * radius, y + dy * radius) for dx, dy in stroke]
        picture.line(points, PAPER, width=radius * 0.28)
    return picture


def picked(picture: Picture, cells: Iterable[Hex]) -> Picture:
    """Copy the picture, and mark some cells without showing whether they are right."""
    cells, unit = list(cells), min(picture.layout.size)
    picture = picture.copy().cells(cells, None, PAPER, width=unit * 0.22)  # It shows on any art.
    return picture.cells(cells, ACCENT + "55", ACCENT, alt="marked", width=unit * 0.11)


def is_dark(picture: Picture) -> bool:
    """Whether a picture has a dark background, as a game's board may."""
    return picture.background is not None and ink_on(picture.background) == PAPER


def compare(picture: Picture, given: Iterable[Hex], wanted: Iterable[Hex]) -> Picture:
    """Copy the picture, and show each cell of an answer as right, extra or missing."""
    picture, given, wanted = picture.copy(), set(given), set(wanted)
    unit, opacity = min(picture.layout.size), 0.35 if is_dark(picture) else 0.8
    groups = (
        (given & wanted, GOOD_TINT, GOOD, "tick", "right"),
        (wanted - given, MISSED_TINT, MISSED, "plus", "missed"),
        (given - wanted, BAD_TINT, BAD, "cross", "wrong"),
    )
    for cells, tint, color, sign, alt in groups:
        picture.cells(cells, tint, color, alt=alt, width=unit * 0.07, opacity=opacity)
        for x, y in map(picture.layout.to_pixel, sorted(cells)):
            badge(picture, (x, y - unit * 0.57), unit * 0.23, sign, color)
    return picture


def pair(numbers: Iterable[float]) -> str:
    """Write coordinates as they appear in a sentence.

    >>> pair(Hex(2, -1)), pair((0.5, -0.004))
    ('(2, -1)', '(0.5, 0)')
    """
    return f"({', '.join(f'{round(number, 2):zg}' for number in numbers)})"


def term(number: float) -> str:
    """Write a number that follows an operator, in brackets if it is negative."""
    return f"({number:g})" if number < 0 else f"{number:zg}"
