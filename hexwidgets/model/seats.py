"""Seats and players, and what a state says about them.

A state need not have `turn`, `seats`, `winner` or `score`. One whose value is of another kind, such
as a `turn` of "X", counts as absent.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets.model.state import State, StateT

Player = Callable[[Any], Any]
# None stands for a person. A mapping's keys are the names.
Players = Sequence[Player | None] | Mapping[str, Player | None]

MOST_SEATS = 64
LONGEST_NAME = 100


@dataclass(frozen=True)
class Seat:
    """A place at the table. `player` is a function from a state to a move, or None for a person."""

    name: str
    player: Player | None = None


def seat_count(state: State) -> int:
    """The number of seats: `state.seats` or, without that, 2 if it has a turn and 1 if not."""
    seats = getattr(state, "seats", None)
    if isinstance(seats, Integral) and 1 <= int(seats) <= MOST_SEATS:
        return int(seats)
    return 2 if isinstance(getattr(state, "turn", None), Real) else 1


def turn_of(state: State) -> int | None:
    """The seat to move; None if `state.turn` is not one of the seats."""
    count = seat_count(state)
    return 0 if count == 1 else _as_seat(getattr(state, "turn", None), count)


def has_winner(state: State) -> bool:
    """Whether these rules end in a win or a draw, and not only in a score."""
    return hasattr(type(state), "winner") or "winner" in getattr(state, "__dict__", ())


def winner_of(state: State) -> int | None:
    """The seat that has won: by `winner` or, in rules that have none, by the best final score."""
    if has_winner(state):
        return _as_seat(value_of(state, "winner"), seat_count(state))
    points = scores_of(state) if state.over else None
    return points.index(max(points)) if points and points.count(max(points)) == 1 else None


def scores_of(state: State) -> list[float] | None:
    """A score for each seat, if the rules keep them. With one seat it may be a bare number."""
    score, count = value_of(state, "score"), seat_count(state)
    if isinstance(score, Mapping):
        score = [score.get(seat) for seat in range(count)]
    points = list(score) if isinstance(score, Sequence) else [score]
    if len(points) != count or not all(isinstance(each, Real) for each in points):
        return None
    return list(map(float, points))


def value_of(state: State, name: str) -> Any:
    """A field, a property or the result of a method; None if there is none."""
    value = getattr(state, name, None)
    return value() if callable(value) else value


def has_secrets(state: State) -> bool:
    return callable(getattr(state, "seen_by", None))


def has_private_seats(state: State) -> bool:
    """Whether one seat may know what another may not. A move may then be a secret too."""
    return has_secrets(state) and seat_count(state) > 1


def seen_by(state: StateT, seat: int | None) -> StateT:
    """The state as a seat may know it. An onlooker, None, knows what every seat knows."""
    if not has_secrets(state):
        return state
    seats = range(seat_count(state)) if seat is None else [seat]
    for each in seats:
        state = state.seen_by(each)  # type: ignore[attr-defined]
        if not isinstance(state, State):
            raise TypeError(f"seen_by() must return a state, not {short_repr(state)}")
    return state


def read_names(names: Sequence[object]) -> tuple[str, ...]:
    for name in names:
        if not isinstance(name, str) or not 0 < len(name.strip()) <= LONGEST_NAME:
            raise ValueError(
                f"a name is text of 1 to {LONGEST_NAME} letters, not {short_repr(name)}"
            )
    return tuple(" ".join(str(name).split()) for name in names)


def _as_seat(value: object, count: int) -> int | None:
    if not isinstance(value, Real):
        return None
    return next((seat for seat in range(count) if value == seat), None)
