"""`SeatedGame`: a game as one seat may know it and change it."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any

from hexwidgets.model.errors import IllegalMove, Refusal
from hexwidgets.model.events import Step
from hexwidgets.model.game import GameModel
from hexwidgets.model.seats import has_secrets, seen_by, turn_of
from hexwidgets.model.setup import Setup

# These change the game for everybody.
_FOR_THE_ONLY_PERSON = {"undo", "redo", "seek", "quit", "keep_playing", "begin", "open"}
_FOR_ANYONE_AT_THE_END = {"restart", "new_game"}


class SeatedGame:
    """Stands in for the game in a seat's view, so that any view is safe to seat unchanged.

    The seat None is an onlooker.
    """

    def __init__(self, game: GameModel, seat: int | None) -> None:
        self._game, self.seat = game, seat

    @property
    def in_charge(self) -> bool:
        """Whether no other person has a stake in the game."""
        return self._game.table.people == ([] if self.seat is None else [self.seat])

    @property
    def to_move(self) -> bool:
        return self.seat is not None and turn_of(self._game.state) in (self.seat, None)

    @property
    def state(self) -> Any:
        return seen_by(self._game.state, self.seat)

    @property
    def setup(self) -> Setup:
        setup = self._game.setup
        if has_secrets(setup.start):
            setup = copy.copy(setup)
            setup.start = seen_by(setup.start, self.seat)
            setup.seed = None
        return setup

    @property
    def seed(self) -> int | None:
        return self.setup.seed

    @property
    def watching(self) -> bool:
        return self._game.watching

    @watching.setter
    def watching(self, watching: bool) -> None:
        if watching:
            self._check_in_charge()
        self._game.watching = watching

    def legal_moves(self) -> Sequence[Any]:
        return self._game.legal_moves() if self.to_move else ()

    def steps(self, first: int = 0) -> Iterator[Step]:
        for before, move, after in self._game.steps(first):
            yield Step(seen_by(before, self.seat), move, seen_by(after, self.seat))

    def play(self, move: Any) -> None:
        self.check_turn()
        self._game.play(move, seat=self.seat)

    def step(self) -> None:
        if not self.watching:
            self._check_in_charge()
        self._game.step()

    def hint(self, seconds: float | None = None, *, work: int | None = None) -> Any:
        self.check_turn()
        return self._game.hint(seconds, work=work)

    def to_json(self) -> str:
        if has_secrets(self._game.state):
            raise Refusal("A save would show what this seat may not know.")
        return self._game.to_json()

    def check_turn(self) -> None:
        if self.seat is None:
            raise IllegalMove("This board only watches.")
        self._game.table.check_turn(self._game.state, self.seat)

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._game, name)
        if name not in _FOR_THE_ONLY_PERSON | _FOR_ANYONE_AT_THE_END:
            return found

        def guarded(*arguments: Any, **options: Any) -> Any:
            if not (name in _FOR_ANYONE_AT_THE_END and self._game.over and self.seat is not None):
                self._check_in_charge()
            return found(*arguments, **options)

        return guarded

    def _check_in_charge(self) -> None:
        if not self.in_charge:
            raise Refusal("Others are playing this game, so this board cannot do that.")
