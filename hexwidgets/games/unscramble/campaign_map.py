"""The campaign's level chooser: a hexagon for each level, with the stars earned on it."""

from collections.abc import Mapping

from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import ACCENT, GOLD, PAPER
from hexwidgets.drawing.shapes import hex_outline, turned
from hexwidgets.engine.results import Best, star_text
from hexwidgets.games.unscramble.campaign_levels import (
    COMMUTATOR_LEVELS,
    LEVELS,
    OPERATOR_LEVELS,
    Level,
)
from hexwidgets.widget import Hotspot

_GROUND, _SLOT, _CAPTION = "#1a2038", "#2a3254", "#aab4d9"
_WINDOW = Rect(-6, -2.9, 6, 8.5)
# Each chapter's heading, its height in the picture, and its levels.
_CHAPTERS = (("THE OPERATORS", 0, OPERATOR_LEVELS), ("THE LAST TILES", 5.4, COMMUTATOR_LEVELS))

PLACES: Mapping[Level, Point] = {
    level: (1.5 * (step - (len(levels) - 1) / 2), y + 0.866 * (step % 2))
    for _, y, levels in _CHAPTERS
    for step, level in enumerate(levels)
}


def draw_map(bests: Mapping[Level, Best]) -> Picture:
    picture = Picture(background=_GROUND, window=_WINDOW)
    for heading, top, levels in _CHAPTERS:
        picture.text((0, top - 2.1), heading, PAPER, size=0.5, bold=True)
        for level in levels:
            x, y = PLACES[level]
            _draw_level(picture, level, bests.get(level))
            picture.text((x, y + (1.25 if y > top else -1.22)), level.name, _CAPTION, size=0.42)
    return picture


def outline(level: Level, color: str) -> Picture:
    return Picture().polygon(hex_outline(PLACES[level], 0.92), None, color, width=0.12)


def map_hotspots(bests: Mapping[Level, Best]) -> list[Hotspot]:
    """Each has the level's number as its target."""
    return [
        Hotspot(number, PLACES[level], 1, outline(level, GOLD), _caption(level, bests.get(level)))
        for number, level in enumerate(LEVELS, 1)
    ]


def _caption(level: Level, best: Best | None) -> str:
    caption = f"{level.name}: par {level.par}"
    if best is None:
        return caption
    return f"{caption}, {star_text(best.value)}{' (assisted)' if best.assisted else ''}"


def _draw_level(picture: Picture, level: Level, best: Best | None) -> None:
    """Assisted stars are hollow, so that they differ in more than colour."""
    x, y = PLACES[level]
    fill = ACCENT if best else _SLOT
    picture.polygon(hex_outline((x, y), 0.78), fill, fill, width=0.22)
    picture.text((x, y - 0.27), LEVELS.index(level) + 1, PAPER, size=0.7, bold=True)
    for star in range(3):
        points = _star((x + 0.42 * (star - 1), y + 0.36), 0.2)
        if best is None or star >= best.value:
            picture.polygon(points, PAPER + "30")
        else:
            picture.polygon(points, None if best.assisted else GOLD, GOLD, width=0.045)


def _star(center: Point, radius: float) -> list[Point]:
    reaches = [radius, radius * 0.48] * 5
    return [turned((center[0], center[1] - r), center, 36 * i) for i, r in enumerate(reaches)]
