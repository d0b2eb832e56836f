"""`Seating`: who has each seat of one game, and whose turn it is."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from hexwidgets._common.checks import short_repr
from hexwidgets.model.budget import check_limits
from hexwidgets.model.errors import BadSave, IllegalMove
from hexwidgets.model.seats import (
    Player,
    Players,
    Seat,
    names_for,
    read_seats,
    seat_count,
    seen_by,
    turn_of,
)
from hexwidgets.model.setup import Setup
from hexwidgets.model.state import State


@dataclass(frozen=True)
class Seating:
    """The seats of one game.

    `given_names` are the names that somebody chose. `listed` is whether the seats were filled by
    `players` or by a save's names, and not by default.
    """

    seats: tuple[Seat, ...]
    given_names: tuple[str, ...]
    listed: bool

    @classmethod
    def of(cls, setup: Setup, players: Players | None, saved_names: Sequence[str]) -> Self:
        """Seat `players` or, without them, the set-up's opponent and people."""
        if players is not None:
            seats = read_seats(players, setup.start)
            if isinstance(players, Mapping):
                return cls(seats, tuple(seat.name for seat in seats), True)
            functions, names = [seat.player for seat in seats], [seat.name for seat in seats]
        else:
            count = max(seat_count(setup.start), 2 if setup.opponent else 1)
            functions = [setup.opponent if n == setup.computer else None for n in range(count)]
            names = [
                "Computer" if function else name
                for function, name in zip(functions, names_for([None] * count), strict=True)
            ]
        if saved_names and len(saved_names) != len(names):
            raise BadSave(f"this save names {len(saved_names)} players for {len(names)} seats")
        seats = tuple(map(Seat, saved_names or names, functions))
        return cls(seats, tuple(saved_names), players is not None or bool(saved_names))

    @property
    def people(self) -> list[int]:
        """The seats that have no player."""
        return [number for number, seat in enumerate(self.seats) if seat.player is None]

    @property
    def first_player(self) -> Player | None:
        return next((seat.player for seat in self.seats if seat.player is not None), None)

    def player_to_move(self, state: State) -> Player | None:
        """The function whose turn it is; None if it is a person's turn, or the game is over."""
        if self.first_player is None:
            return None
        turn = self._turn(state)
        player = None if turn is None else self.seats[turn].player
        return None if player is None or state.over else player

    def check_turn(self, state: State, seat: int | None) -> None:
        """Refuse a person's move out of turn. With no `seat`, it may be any person's."""
        turn = self._turn(state)
        if seat is not None and turn is not None and turn != seat and not state.over:
            raise IllegalMove(f"It is {self.seats[turn].name}'s turn, not yours.")
        if self.player_to_move(state) is not None:
            raise IllegalMove("It is the computer's turn. Redo lets it move.")

    def ask(self, player: Player, state: State) -> Any:
        """The legal move that the seat to move chooses, from what it may know."""
        turn = self._turn(state) or 0
        move = player(seen_by(state, turn))
        try:
            return state.read_move(move)
        except (ValueError, TypeError) as error:
            # Not an IllegalMove, which would say that the caller's own move was refused.
            who = self.seats[turn].name if self.listed else "The opponent"
            raise ValueError(f"{who} chose {short_repr(move)}. {error}") from error

    def _turn(self, state: State) -> int | None:
        turn = turn_of(state)
        if self.listed and turn is None and not state.over:
            raise ValueError(
                f"turn must be a seat from 0 to {len(self.seats) - 1}, "
                f"not {short_repr(getattr(state, 'turn', None))}"
            )
        return turn


def advice(
    adviser: Callable[..., Any] | None, state: State, seconds: float | None, work: int | None
) -> Any:
    """The adviser's move for the seat whose turn it is; with no adviser, the first legal one."""
    check_limits(seconds or 0, work)
    if adviser is None:
        return next(iter(state.legal_moves()))
    limits = {
        name: value
        for name, value in {"seconds": seconds, "work": work}.items()
        if value is not None and name in inspect.signature(adviser).parameters
    }
    return state.read_move(adviser(seen_by(state, turn_of(state)), **limits))
