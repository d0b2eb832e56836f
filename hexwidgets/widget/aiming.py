"""The cursor: which hotspot is under it, where an arrow key leads, and what it says there."""

import math
from collections.abc import Sequence

from hexwidgets.drawing import Point
from hexwidgets.grid import Hex
from hexwidgets.widget.view import CellHotspots, Hotspot, View

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
# Among more than a few cells, the cursor looks only so many steps around it.
_FEW, _NEARBY = 3000, 30


def nearest(hotspots: Sequence[Hotspot], point: Point) -> Hotspot | None:
    if isinstance(hotspots, CellHotspots):
        hotspots = hotspots.near(point, 0) or hotspots.near(point, _NEARBY) or hotspots
    return min(hotspots, key=lambda spot: math.dist(spot.center, point), default=None)


def under(hotspots: Sequence[Hotspot], point: Point, reach: float | None) -> Hotspot | None:
    """The nearest hotspot, if it is within `reach` or, failing that, within its own."""
    if isinstance(hotspots, CellHotspots) and not reach:
        hotspots = hotspots.near(point, 0) or hotspots.near(point, 1)
    spot = nearest(hotspots, point)
    return spot if spot and math.dist(spot.center, point) <= (reach or spot.reach) else None


def toward(hotspots: Sequence[Hotspot], start: Point, arrow: str, lane: Point) -> Point:
    """Where an arrow key leads from `start`.

    Hex rows zigzag, so ties go to the hotspot more in line with `lane`, where the run began.
    """
    dx, dy = ARROWS[arrow]

    def ahead(spot: Hotspot) -> float:
        return (spot.center[0] - start[0]) * dx + (spot.center[1] - start[1]) * dy

    def aside(spot: Hotspot, origin: Point) -> float:
        return abs((spot.center[0] - origin[0]) * dy - (spot.center[1] - origin[1]) * dx)

    def cost(spot: Hotspot) -> tuple[float, float]:
        return round(math.dist(spot.center, start) + aside(spot, start), 6), aside(spot, lane)

    if isinstance(hotspots, CellHotspots) and len(hotspots) > _FEW:
        hotspots = hotspots.near(start, _NEARBY) or hotspots
    best = min((spot for spot in hotspots if ahead(spot) > 1e-6), key=cost, default=None)
    return best.center if best else start


def spoken(view: View, spot: Hotspot) -> str:
    """What a screen reader says at a hotspot: which cell it is, what is there, and its caption."""
    pictures = filter(None, [view.drawing(), view.effects().marks])
    texts = (picture.text_at(spot.center, spot.reach * 0.8) for picture in pictures)
    there = spot.alt(spot.target) if spot.alt else ", ".join(filter(None, texts))
    if not isinstance(spot.target, Hex):
        return ". ".join(filter(None, [spot.caption, there]))
    q, r = spot.target
    caption = "" if spot.caption == str(spot.target) else spot.caption
    return ". ".join(filter(None, [f"Cell {q}, {r}: {there or 'empty'}", caption]))
