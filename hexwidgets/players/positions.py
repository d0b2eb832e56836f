"""How the stock players read a position: what they may see of it, whose turn it is, and who won."""

import copy
import random
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets.model.chance import Chance
from hexwidgets.model.seats import has_winner, scores_of, seat_count, seen_by, turn_of, value_of
from hexwidgets.model.state import State, StateT


def visible_position(state: StateT) -> tuple[StateT, int]:
    """Return the position as the seat to move may see it, and that seat."""
    if not isinstance(state, State):
        raise TypeError(f"a player needs a position such as game.state, not {short_repr(state)}")
    if state.over:
        raise ValueError("the game is over, so there is no move to choose")
    seat = seat_to_move(state)
    return seen_by(state, seat), seat


def seat_to_move(state: State) -> int:
    """The seat whose turn it is. Raises `ValueError` if the rules name no valid seat."""
    seat = turn_of(state)
    if seat is None:
        turn = short_repr(getattr(state, "turn", None))
        raise ValueError(f"turn must be a seat from 0 to {seat_count(state) - 1}, not {turn}")
    return seat


def with_new_chance(value: Any, rng: random.Random) -> Any:
    """Return `value` with a new seed in every `Chance` that it holds, or itself if it has none."""
    if isinstance(value, Chance):
        return Chance(rng.getrandbits(64))
    if isinstance(value, tuple):
        items = [with_new_chance(item, rng) for item in value]
        if all(new is old for new, old in zip(items, value, strict=True)):
            return value
        return type(value)(*items) if hasattr(value, "_fields") else tuple(items)
    if is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in fields(value)]
    else:
        names = list(getattr(value, "__dict__", ())) if isinstance(value, State) else []
    twin = value
    for name in names:
        if (new := with_new_chance(old := getattr(value, name), rng)) is not old:
            twin = copy.copy(value) if twin is value else twin
            object.__setattr__(twin, name, new)
    return twin


def winner(state: State) -> int | None:
    """The seat that won, or None for a draw."""
    seat = value_of(state, "winner")
    if seat is not None and seat not in range(seat_count(state)):
        raise ValueError(
            f"winner must be a seat's number, or None for a draw, not {short_repr(seat)}"
        )
    return seat  # type: ignore[no-any-return]


def lead(points: Sequence[float], seat: int) -> float:
    """How far a seat is ahead of the best of the others."""
    return points[seat] - max((each for n, each in enumerate(points) if n != seat), default=0.0)


def counts_points(state: State) -> bool:
    """Whether a search goes by the score. Between several seats, a `winner` comes first."""
    return scores_of(state) is not None and not (has_winner(state) and seat_count(state) > 1)


def has_result(state: State) -> bool:
    """Whether the rules give a `winner` or a `score`, which a search needs."""
    return has_winner(state) or scores_of(state) is not None


def check_has_result(state: State) -> None:
    if not has_result(state):
        raise TypeError(
            f"this player needs {type(state).__name__} to say who wins: give it a `winner` "
            "(a seat, or None for a draw), or a `score` for each seat"
        )
