"""Hotspots and marks for the cells, edges and corners of a game that has no view of its own."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from hexwidgets.drawing import Picture, Point
from hexwidgets.drawing.colors import ACCENT, INK, PAPER
from hexwidgets.engine.gestures import Path, Picker, Words, usual_gesture
from hexwidgets.grid import Corner, Edge, Hex, Layout
from hexwidgets.model.game import GameModel
from hexwidgets.model.notation import Place, cells_at, move_text
from hexwidgets.model.seats import has_private_seats, turn_of
from hexwidgets.widget import Hotspot
from hexwidgets.widget.view import CellHotspots

# In cell sizes. Each is short of the next place, so that one that is taken does not play another.
_REACH = {Hex: 0.87, Edge: 0.43, Corner: 0.45}
_CROWDED_CELL_REACH = 0.6


def place_at(layout: Layout, point: Point, kinds: Iterable[type]) -> Place:
    """The nearest place of one of these kinds."""
    finders: dict[type, Callable[[float, float], Place]] = {
        Hex: layout.to_hex,
        Edge: layout.to_edge,
        Corner: layout.to_corner,
    }
    places = [finders[kind](*point) for kind in kinds]
    return min(places, key=lambda place: math.dist(layout.to_pixel(place), point))


def outline(picture: Picture, place: Place, color: str, weight: float, tint: bool = False) -> None:
    """Draw round a place. `weight` is in cell sizes."""
    layout, unit = picture.layout, min(picture.layout.size)
    fill = color + "30" if tint else None
    if isinstance(place, Edge):
        ends = map(layout.to_pixel, place.corners)
        picture.line(ends, color + "b0", width=unit * (weight + 0.12))
    elif isinstance(place, Corner):
        picture.circle(layout.to_pixel(place), unit * 0.28, fill, color, width=unit * weight * 0.7)
    else:
        picture.cells([place], fill, color, width=unit * weight)


def draw_route(picture: Picture, places: Sequence[Place], color: str, weight: float) -> None:
    """Outline each place, with an arrow from one to the next."""
    for place in places:
        outline(picture, place, color, weight)
    for start, end in pairwise(places):
        _arrow(picture, start, end, color, weight * 0.7)


def draw_last_move(picture: Picture, places: Sequence[Place]) -> None:
    for start, end in pairwise(places):
        _arrow(picture, start, end, INK + "99", 0.07)
    # Dark on light, so that it shows on any colour.
    if places:
        _corner_ticks(picture, places[-1], PAPER, 0.12)
        _corner_ticks(picture, places[-1], INK, 0.055)


def draw_targets(picture: Picture, places: Iterable[Place], opacity: float = 1.0) -> None:
    unit = min(picture.layout.size)
    for place in places:
        center = picture.layout.to_pixel(place)
        picture.circle(center, unit * 0.22, ACCENT, PAPER, width=unit * 0.05, opacity=opacity)


def hotspots(picker: Picker, layout: Layout) -> Sequence[Hotspot]:
    """The places where the next click can go: on from what is picked, or to start afresh."""
    choices = picker.choices
    picked = picker.picked
    unit = min(layout.size)
    ring = Picture(Layout(layout.orientation, layout.size))
    outline(ring, Hex(0, 0), ACCENT, 0.1, tint=True)
    if (words_on := choices.words_on_cells) is not None and not picked:
        ends = {words: _caption_ends(picker, words) for words in set(words_on.values())}
        captions = {cell: ends[words] for cell, words in words_on.items()}
        return CellHotspots(layout, captions, unit * _REACH[Hex], ring)
    paths: dict[Place, Path] = {place: (place,) for place in choices.after(())}
    if picked:
        paths[picked[-1]] = picked
    paths |= {place: (*picked, place) for place in choices.after(picked)}
    only_cells = all(isinstance(place, Hex) for place in paths)
    reach = _REACH if only_cells else _REACH | {Hex: _CROWDED_CELL_REACH}
    spots = []
    for place, path in paths.items():
        targets, highlight = choices.after(path), ring
        if targets or not isinstance(place, Hex):
            highlight = Picture(layout)
            outline(highlight, place, ACCENT, 0.1, tint=True)
            draw_targets(highlight, () if picked else targets, opacity=0.4)
        spots.append(
            Hotspot(
                place,
                layout.to_pixel(place),
                unit * reach[type(place)],
                highlight,
                _route_text(path).join(_caption_ends(picker, choices.words_at.get(path, ()))),
                centered=highlight is ring,
                draggable=len(path) == 1 and bool(targets),
            )
        )
    return spots


def in_words(move: Any) -> str:
    """A move as a board names it, such as "jump 0,0 → 2,0"."""
    gesture = usual_gesture(move)
    return (
        " ".join([*gesture.words, _route_text(gesture.places)]).strip()
        if gesture
        else move_text(move)
    )


def _route_text(path: Path) -> str:
    return " → ".join(map(_name, path))


def _caption_ends(picker: Picker, phrases: Sequence[Words]) -> tuple[str, str]:
    """The words of a caption before and after the route, where these can be played along it."""
    left, right = picker.words_for(phrases)
    after = f" · right-click: {' '.join(right)}" if right and right != left else ""
    return "".join(f"{word} " for word in left or ()), after


def _name(place: Place) -> str:
    if isinstance(place, Hex):
        return str(place)
    return f"{type(place).__name__.lower()} {' | '.join(map(str, place.cells))}"


def _arrow(picture: Picture, start: Place, end: Place, color: str, weight: float) -> None:
    unit = min(picture.layout.size)
    tail, tip = (complex(*picture.layout.to_pixel(place)) for place in (start, end))
    if tail != tip:
        gap = (tip - tail) * min(0.3, unit * 0.3 / abs(tip - tail))
        points = [(point.real, point.imag) for point in (tail + gap, tip - gap)]
        picture.line(points, color, width=unit * weight, arrow=True)


def _corner_ticks(picture: Picture, place: Place, color: str, weight: float) -> None:
    """Mark a place at its corners, so that a cell's piece or label stays in full view."""
    unit = min(picture.layout.size)
    center = picture.layout.to_pixel(place)
    if not isinstance(place, Hex):
        picture.circle(center, unit * (0.02 + weight * 0.8), color)
        return
    middle = complex(*center)
    corners = [middle + (complex(*xy) - middle) * 0.86 for xy in picture.layout.polygon(place)]
    for number, corner in enumerate(corners):
        arms = [corner + (corners[(number + way) % 6] - corner) * 0.22 for way in (-1, 1)]
        points = [(point.real, point.imag) for point in (arms[0], corner, arms[1])]
        picture.line(points, color, width=unit * weight)


def marks_for(
    game: GameModel, seat: int | None, picker: Picker, draw: Callable[[], Picture]
) -> Picture | None:
    """The marks over a board at rest: the latest moves, and what is picked and where it can go.

    `seat` is the one that the board belongs to, if there is just one.
    """
    latest, picked = _latest_moves(game, seat), picker.picked
    routes = [gesture.places for move in latest if (gesture := usual_gesture(move))]
    if not picked and not any(routes):
        return None
    board = draw()
    marks, drawn = Picture(board.layout), set(board.drawn_cells)
    for route in routes:
        # A view may use other coordinates, where these marks would be wrong.
        if not picked and all(drawn.intersection(cells_at(place)) for place in route):
            draw_last_move(marks, route)
    draw_route(marks, picked, ACCENT, 0.16)
    draw_targets(marks, picker.choices.after(picked) if picked else ())
    return marks


def _latest_moves(game: GameModel, seat: int | None) -> list[Any]:
    """The last move, and with it all that others have played since this seat did."""
    if has_private_seats(game.state):
        return []
    if len(game.seats) == 1 or seat is None:
        return list(game.history[-1:])
    latest: list[Any] = []
    for step in reversed(list(game.steps(max(len(game.history) - len(game.seats), 0)))):
        if turn_of(step.before) == seat:
            return latest or [step.move]
        latest.append(step.move)
    return latest
