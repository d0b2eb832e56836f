"""`SeatedGame` and `HotSeat`: a game as one seat may know it and change it."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any

from hexwidgets._common.files import FilePath
from hexwidgets._common.forwarding import forwarded
from hexwidgets.model.errors import IllegalMove, Refusal
from hexwidgets.model.events import Step
from hexwidgets.model.game import GameModel
from hexwidgets.model.seats import has_secrets, seen_by, turn_of
from hexwidgets.model.setup import Setup


class SeatedGame:
    """A stand-in for the game in a seat's view, so that any view is safe to seat unchanged.

    It has only what is listed here. `whole` is the game itself, and the seat None is an onlooker.
    """

    adviser = forwarded("whole.adviser")
    allows_undo = forwarded("whole.allows_undo")
    assisted = forwarded("whole.assisted")
    can_redo = forwarded("whole.can_redo")
    can_review = forwarded("whole.can_review")
    can_undo = forwarded("whole.can_undo")
    computers_turn = forwarded("whole.computers_turn")
    has_quit = forwarded("whole.has_quit")
    history = forwarded("whole.history")
    identity = forwarded("whole.identity")
    lock = forwarded("whole.lock")
    observe = forwarded("whole.observe")
    over = forwarded("whole.over")
    seats = forwarded("whole.seats")
    seed = forwarded("setup.seed")
    started = forwarded("whole.started")
    subscribe = forwarded("whole.subscribe")
    table = forwarded("whole.table")
    thinking = forwarded("whole.thinking")
    undone = forwarded("whole.undone")
    unobserve = forwarded("whole.unobserve")
    unsubscribe = forwarded("whole.unsubscribe")
    word_keys = forwarded("whole.word_keys")

    def __init__(self, game: GameModel, seat: int | None) -> None:
        self.whole, self._seat = game, seat

    @property
    def seat(self) -> int | None:
        return self._seat

    @property
    def own_seats(self) -> list[int]:
        """The seats that this board moves for."""
        return [] if self.seat is None else [self.seat]

    @property
    def in_charge(self) -> bool:
        """Whether no other person has a stake in the game."""
        return self.whole.table.people == self.own_seats

    @property
    def to_move(self) -> bool:
        return self.seat is not None and turn_of(self.whole.state) in (self.seat, None)

    @property
    def state(self) -> Any:
        return seen_by(self.whole.state, self.seat)

    @property
    def setup(self) -> Setup:
        setup = self.whole.setup
        if has_secrets(setup.start):
            setup = copy.copy(setup)
            setup.start = seen_by(setup.start, self.seat)
            setup.seed = None
        return setup

    @property
    def watching(self) -> bool:
        return self.whole.watching

    @watching.setter
    def watching(self, watching: bool) -> None:
        game = self._if_in_charge() if watching else self.whole
        game.watching = watching

    def check_turn(self) -> None:
        """Raise `IllegalMove` unless it is this seat's turn."""
        if self.seat is None:
            raise IllegalMove("This board only watches.")
        self.whole.table.check_turn(self.whole.state, self.seat)

    def legal_moves(self) -> Sequence[Any]:
        return self.whole.legal_moves() if self.to_move else ()

    def steps(self, first: int = 0) -> Iterator[Step]:
        for before, move, after in self.whole.steps(first):
            yield Step(seen_by(before, self.seat), move, seen_by(after, self.seat))

    def play(self, move: Any) -> None:
        self.check_turn()
        self.whole.play(move, seat=self.seat)

    def step(self) -> None:
        game = self.whole if self.watching else self._if_in_charge()
        game.step()

    def hint(self, seconds: float | None = None, *, work: int | None = None) -> Any:
        self.check_turn()
        return self.whole.hint(seconds, work=work)

    def to_json(self) -> str:
        return self._if_no_secrets().to_json()

    def save(self, path: FilePath) -> None:
        self._if_no_secrets().save(path)

    def undo(self) -> None:
        self._if_in_charge().undo()

    def redo(self) -> None:
        self._if_in_charge().redo()

    def seek(self, count: int) -> None:
        self._if_in_charge().seek(count)

    def quit(self) -> None:
        self._if_in_charge().quit()

    def keep_playing(self) -> None:
        self._if_in_charge().keep_playing()

    def begin(self, setup: Setup, *, keep_moves: bool = False) -> None:
        self._if_in_charge().begin(setup, keep_moves=keep_moves)

    def open(self, source: FilePath | bytes, *, version: str = "") -> None:
        self._if_in_charge().open(source, version=version)

    def restart(self) -> None:
        self._if_in_charge_or_over().restart()

    def new_game(self, seed: int | None = None) -> None:
        self._if_in_charge_or_over().new_game(seed)

    def _if_in_charge(self) -> GameModel:
        """The game, for an action that changes it for everybody."""
        if not self.in_charge:
            raise Refusal("Others are playing this game, so this board cannot do that.")
        return self.whole

    def _if_in_charge_or_over(self) -> GameModel:
        return self.whole if self.whole.over and self.seat is not None else self._if_in_charge()

    def _if_no_secrets(self) -> GameModel:
        if has_secrets(self.whole.state):
            raise Refusal("A save would reveal hidden information.")
        return self.whole


class HotSeat(SeatedGame):
    """The stand-in on a game's own board, where seats keep secrets from each other.

    People who share the board take the seat in turn. Between turns it is an onlooker's.
    """

    own_seats = forwarded("whole.table.people")
    save = forwarded("whole.save")
    setup = forwarded("whole.setup")
    to_json = forwarded("whole.to_json")

    def __init__(self, game: GameModel) -> None:
        super().__init__(game, None)
        self.change_seat()

    @property
    def awaited(self) -> str | None:
        """The name of the person who has yet to take the seat, if the game waits for one."""
        if self.seat is not None or self.over or self.computers_turn or self.watching:
            return None
        return self.whole.seats[turn_of(self.whole.state) or 0].name

    def change_seat(self, ready: bool = True) -> None:
        """Seat the person to move. Unless they are `ready`, only unseat whoever has moved."""
        people, turn = self.own_seats, turn_of(self.whole.state)
        if len(people) == 1:
            self._seat = people[0]
        else:
            self._seat = turn if turn in people and (ready or turn == self._seat) else None

    def check_turn(self) -> None:
        if self.awaited:
            raise IllegalMove(f"Pass the screen to {self.awaited} first.")
