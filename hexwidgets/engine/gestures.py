"""How a move is made by hand, judging by its form alone."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import permutations
from numbers import Integral
from typing import Any, NamedTuple

from hexwidgets._common.checks import short_repr
from hexwidgets.drawing import Picture
from hexwidgets.model.notation import read_cell
from hexwidgets.model.places import Place, as_place

MOST_BUTTONS = 24
_LARGEST_SET = 4


class Gesture(NamedTuple):
    """Places to click in turn, with a word that is the tool; or with no places, a button."""

    word: str
    places: tuple[Place, ...]


def gestures_for(move: Any) -> list[Gesture]:
    """Each way to make a move: one, or for a set of places every order, or none.

    >>> gestures_for(("flag", (1, 0)))
    [Gesture(word='flag', places=(Hex(1, 0),))]
    """
    is_set = isinstance(move, frozenset)
    parts = move if is_set else _parts(move)
    words, places = [], []
    for part in parts:
        if (place := _place_in(part)) is not None:
            places.append(place)
        elif isinstance(part, Enum | str | Integral) and not is_set:
            words.append(part.name if isinstance(part, Enum) else str(part))
        else:
            return []
    word = " ".join(words).strip()
    if not (word or places) or (is_set and len(places) > _LARGEST_SET):
        return []
    if is_set:
        return [Gesture(word, order) for order in permutations(places)]
    return [Gesture(word, tuple(places))]


def usual_gesture(move: Any) -> Gesture | None:
    """The way to make a move that a board points out."""
    return next(iter(gestures_for(move)), None)


def with_places(move: Any, places: Sequence[Place]) -> Any:
    """The same kind of move, made somewhere else."""
    remaining = iter(places)

    def moved(part: Any) -> Any:
        if _place_in(part) is not None:
            return next(remaining)
        return tuple(map(moved, part)) if isinstance(part, tuple) else part

    return frozenset(places) if isinstance(move, frozenset) else moved(move)


def out_of_reach(moves: Sequence[Any], picture: Picture) -> str | None:
    """Why one of these moves cannot be made on a board that shows this picture; or None."""
    made: dict[Gesture, Any] = {}
    window = picture.bounds
    for move in moves:
        if not (gestures := gestures_for(move)):
            return (
                f"No click or button can make the move {short_repr(move)}. Make a move a cell, an "
                "Edge, a Corner, a word or a tuple of these; or check a Game that has a view of "
                "its own."
            )
        other = made.setdefault(gestures[0], move)
        if other != move:
            return f"No input can tell the moves {short_repr(other)} and {short_repr(move)} apart."
        for x, y in map(picture.layout.to_pixel, gestures[0].places):
            if not (window.left <= x <= window.right and window.top <= y <= window.bottom):
                return (
                    f"No click can make the move {short_repr(move)}: it lies outside what is drawn."
                )
    for on_board in True, False:
        if (count := len({word for word, at in made if bool(at) == on_board})) > MOST_BUTTONS:
            return (
                f"These moves need {count} buttons, and no input can make those after the first "
                f"{MOST_BUTTONS}. Use places for moves, or check a Game with a view of its own."
            )
    return None


def _place_in(part: Any) -> Place | None:
    """A place, or a cell's text such as "1,0"."""
    if isinstance(part, str) and re.fullmatch(r"-?[0-9]{1,9}, ?-?[0-9]{1,9}", part):
        return read_cell(part)
    return as_place(part)


def _parts(move: Any) -> Iterator[Any]:
    if isinstance(move, tuple) and as_place(move) is None:
        for part in move:
            yield from _parts(part)
    else:
        yield move
