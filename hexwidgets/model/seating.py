"""`Seating`: who has each seat of one game, and whose turn it is."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from hexwidgets._common.checks import short_repr
from hexwidgets._common.words import count_of
from hexwidgets.model.budget import check_limits
from hexwidgets.model.errors import BadSave, IllegalMove
from hexwidgets.model.seats import Player, Players, Seat, read_names, seat_count, seen_by, turn_of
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
        if players is None:
            count = max(seat_count(setup.start), 2 if setup.opponent else 1)
            functions = [setup.opponent if n == setup.computer else None for n in range(count)]
            names = ["Computer" if each else f"Player {n}" for n, each in enumerate(functions, 1)]
        else:
            functions = _read_players(players, setup.start)
            if isinstance(players, Mapping):
                given = read_names(list(players))
                return cls(tuple(map(Seat, given, functions)), given, True)
            names = _default_names(functions)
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


def _read_players(players: Players, start: State) -> list[Player | None]:
    """Check `players` against the rules, and return the function or None for each seat."""
    if isinstance(players, str) or not isinstance(players, Sequence | Mapping):
        raise TypeError(f"players must be a list such as [None, bot], not {short_repr(players)}")
    game, count = type(start).__name__, seat_count(start)
    if len(players) != count:
        needs = "a `turn`, from 0, and `seats`" if count == 1 else "`seats`"
        raise ValueError(
            f"players lists {len(players)}, but {game} has {count_of(count, 'seat')}. "
            f"For another number, its state needs {needs} = {len(players)}."
        )
    if turn_of(start) is None:
        raise TypeError(f"to have players, {game} needs a turn from 0 to {count - 1}")
    functions = list(players.values() if isinstance(players, Mapping) else players)
    for each in functions:
        if isinstance(each, type):
            raise TypeError(f"a player must be made first: write {each.__name__}(), with brackets")
        if each is not None and not callable(each):
            raise TypeError(
                "a player is a function of the state, or None for a person, not "
                f"{short_repr(each)}. To give names, write players={{'Red': None, 'Blue': bot}}."
            )
    return functions


def _default_names(players: Sequence[Player | None]) -> list[str]:
    """A name for each seat: its function's own name if that is unique, or else a number."""
    own = [getattr(each, "__name__", type(each).__name__) if each else "" for each in players]
    return [
        name if name[:1].isalpha() and own.count(name) == 1 else f"Player {number}"
        for number, name in enumerate(own, 1)
    ]
