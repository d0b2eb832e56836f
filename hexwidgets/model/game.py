"""`GameModel`: a game in progress, with no screen. Clicks, code and players all go through it."""

import json
import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from types import MethodType
from typing import Any, Generic, Self, cast

from hexwidgets._common.checks import check_kind, flag, short_repr, whole_number
from hexwidgets._common.files import FilePath, write_atomically
from hexwidgets.model import saves
from hexwidgets.model.errors import IllegalMove, Refusal
from hexwidgets.model.events import (
    Activity,
    Announcer,
    Change,
    Event,
    Hint,
    Listener,
    Observer,
    Step,
)
from hexwidgets.model.saves import SAVED_GAME
from hexwidgets.model.seating import Seating, advice
from hexwidgets.model.seats import Player, Players, Seat
from hexwidgets.model.setup import Setup, Start, setup_for
from hexwidgets.model.state import MoveT, StateT
from hexwidgets.model.timeline import Timeline, work_out

# A move in place of this many undone ones starts another branch, so that the browser keeps both.
_FORK = 5


@dataclass(frozen=True)
class GameIdentity:
    """What the browser's store knows a game by. docs/internals/saves.md explains each part."""

    # It lasts through Restart and Resume.
    game: str = field(default_factory=secrets.token_hex)
    # One line of play in one kernel.
    branch: str = field(default_factory=secrets.token_hex)
    # The version of the stored entry that was resumed: its game, id and count of changes, as JSON.
    source: str = ""

    @property
    def source_id(self) -> str:
        return str(json.loads(self.source)[1]) if self.source else ""


class GameModel(Generic[StateT, MoveT]):
    """The history, the seats and the turn-taking of one game. `Game` adds a board.

    The lock is held only to commit and announce a change. Rules and players run outside it, and
    their result is dropped if the game has changed meanwhile.
    """

    _watching: bool
    _opening_lines: str
    _known_over: tuple[object, bool] = None, False

    def __init__(
        self,
        start: Start[StateT],
        *,
        players: Players | None = None,
        seed: int | None = None,
        undo: bool = True,
        opponent: Player | None = None,
        computer: int = 1,
        adviser: Player | None = None,
        save: saves.Save | None = None,
    ) -> None:
        if players is not None and opponent is not None:
            raise TypeError("give players or opponent, not both")
        check_kind("adviser", adviser, Callable | None, "a function of the state")
        check_kind("save", save, saves.Save | None, "what Save.read returns")
        setup = setup_for(start, seed, opponent, computer)
        if save is not None and not isinstance(start, Setup):
            setup = save.setup_like(setup)
        self.allows_undo = flag("undo", undo)
        # The argument as it was given. Each new set-up is seated from it.
        self.players_given = players
        self._version = 0
        self.identity, self._resumed_json = GameIdentity(), ""
        self._install(setup, save, *self._prepare(setup, save))
        self.adviser = adviser or (self.table.first_player if players else opponent)
        self._connect()
        if save is None:
            self._let_players_answer()

    @property
    def state(self) -> StateT:
        """The present position, with all that it hides."""
        return cast(StateT, self._timeline.state)

    @property
    def over(self) -> bool:
        # This is asked many times for each move, and the rules may list every move to tell.
        state, known = self.state, self._known_over
        if known[0] is not state:
            known = self._known_over = state, bool(state.over)
        return self.has_quit or known[1]

    @property
    def history(self) -> tuple[MoveT, ...]:
        """The moves played so far."""
        return tuple(self._timeline.moves[: self._timeline.played])

    @property
    def undone(self) -> tuple[MoveT, ...]:
        """The moves that `redo` would play, next first."""
        return tuple(self._timeline.moves[self._timeline.played :])

    @property
    def seed(self) -> int | None:
        """The number of this deal, if it has one."""
        return self.setup.seed

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats, each with its `name`, and its `player` or None for a person."""
        return self.table.seats

    @property
    def computers_turn(self) -> bool:
        return not self.has_quit and self.table.player_to_move(self.state) is not None

    @property
    def thinking(self) -> bool:
        """Whether a player or the adviser is at work."""
        return bool(self._thinkers)

    @property
    def watching(self) -> bool:
        """Whether the boards are to call `step`, at a pace that people can follow."""
        return self._watching and not self.over

    @watching.setter
    def watching(self, watching: bool) -> None:
        if watching != self._watching:
            self._watching = watching
            self._announce(Activity())

    @property
    def can_undo(self) -> bool:
        return self.allows_undo and self._previous_stop() is not None

    @property
    def can_redo(self) -> bool:
        return self._timeline.played < len(self._timeline.moves) or self.computers_turn

    @property
    def started(self) -> bool:
        """Whether there is play that a new game would lose."""
        return self._previous_stop() is not None or bool(self.undone)

    @property
    def worth_keeping(self) -> bool:
        """Whether the browser should store this game."""
        return self.started

    @property
    def only_looked_at(self) -> bool:
        """Whether this game was resumed, and is still just as it was then."""
        return bool(self.identity.source) and self._resumed_json == self.to_json()

    @property
    def can_review(self) -> bool:
        """Whether a board offers a review at the end. `Game` has the means to make one."""
        return False

    def legal_moves(self) -> Sequence[MoveT]:
        """Every move allowed now, in a fixed order."""
        return () if self.has_quit else self.state.legal_moves()

    def steps(self, first: int = 0) -> Iterator[Step]:
        """The moves played so far, from this number on, each with its two positions."""
        with self.lock:
            timeline = self._timeline.copy()
        return map(timeline.step, range(whole_number("first", first, 0), timeline.played))

    def play(self, move: MoveT | str | tuple[Any, ...], *, seat: int | None = None) -> None:
        """Play a move or its text; players then answer. Raises `IllegalMove`.

        With `seat`, the move is refused unless it is that seat's turn.
        """
        while True:
            version, state = self._snapshot()
            if self.has_quit:
                raise IllegalMove("You have quit this game. Keep playing, or start a new one.")
            self.table.check_turn(state, seat)
            if self._commit(work_out(state, move), version):
                return self._let_players_answer()

    def step(self) -> None:
        """Let the computer move: the seat's own player or, for a person, the adviser."""
        if self.computers_turn:
            self.redo()
        else:
            self.play(self.hint())

    def undo(self) -> None:
        """Take back the last move, together with the players' answers to it."""
        with self.lock:
            self._check_undo_is_allowed()
            count = self._previous_stop()
            moved = count is not None and self._seek(count)
        if moved:
            self._announcer.call_observers(self)

    def redo(self) -> None:
        """Play again what `undo` took back; or if it is a player's turn, let it move."""
        with self.lock:
            last = len(self._timeline.moves)
            later = range(self._timeline.played + 1, last)
            moved = self._seek(next(filter(self._is_a_stop, later), last))
        if moved:
            self._announcer.call_observers(self)
        if self.table.people:
            self._let_players_answer()
        elif not moved:
            self._let_player_move()

    def seek(self, count: int) -> None:
        """Go to the position after `count` moves. The later ones can be redone."""
        with self.lock:
            moved = self._seek(whole_number("count", count, 0, len(self._timeline.moves)))
        if moved:
            self._announcer.call_observers(self)

    def quit(self) -> None:
        """End the game here. `keep_playing` takes that back, as does going through the history."""
        self._set_quit(not self.state.over)

    def keep_playing(self) -> None:
        self._set_quit(False)
        self._let_players_answer()

    def restart(self) -> None:
        """Play the same deal from its start. If it was assisted, it stays so."""
        self._switch(self.setup, None, GameIdentity(self.identity.game), self.assisted)
        self._let_players_answer()

    def new_game(self, seed: int | None = None) -> None:
        """Start another deal with the same options."""
        self.begin(self.setup.again(seed))

    def begin(self, setup: Setup[StateT], *, keep_moves: bool = False) -> None:
        """Switch to another set-up of this game: afresh, or replaying the moves so far."""
        check_kind("setup", setup, Setup, "a Setup such as game.setup")
        if flag("keep_moves", keep_moves):
            self._switch(setup, saves.Save.read(self.to_json()), self.identity)
        elif setup.seed is not None and setup.to_data() == self.setup.to_data():
            self._switch(setup, None, GameIdentity(self.identity.game), self.assisted)
        else:
            self._switch(setup, None)
        self._let_players_answer()

    def hint(self, seconds: float | None = None, *, work: int | None = None) -> MoveT:
        """A good move, shown on the board but not played.

        `seconds`, or `work` for a repeatable answer, go to an adviser that takes them.
        A game with no adviser gives its first legal move.
        """
        version, state = self._snapshot()
        if self.over:
            raise IllegalMove("The game is over, so there is no move to suggest.")
        with self._thinking():
            move: MoveT = advice(self.adviser, state, seconds, work)
            with self.lock:
                if version == self._version:
                    self.assisted = True
                    self._announce(Hint(move))
        return move

    def observe(self, callback: Observer) -> None:
        """Call `callback(game)` after every change. Its errors are shown, and stop nothing."""
        if not callable(callback):
            raise TypeError(f"observe needs a function of the game, not {short_repr(callback)}")
        self._announcer.observers.append(callback)

    def unobserve(self, callback: Observer) -> None:
        """Stop calling `callback`."""
        self._announcer.observers = [c for c in self._announcer.observers if c != callback]

    def subscribe(self, listener: Listener) -> None:
        """Call `listener(event)` as things happen. A method lasts only as long as its object."""
        check_kind("listener", listener, Callable, "a function of an event")
        self._announcer.subscribe(listener)

    def unsubscribe(self, listener: Listener) -> None:
        self._announcer.unsubscribe(listener)

    def save(self, path: FilePath) -> None:
        """Write the whole game as JSON, for `hexwidgets.load`."""
        data = self.to_json().encode()
        saves.Save.read(data)  # Never replace a file with one that will not open.
        write_atomically(path, data, SAVED_GAME)

    def to_json(self) -> str:
        """The text that `save` writes."""
        with self.lock:
            self._opening_lines = self._opening_lines or saves.opening_lines(self.setup)
            return self._opening_lines + saves.closing_lines(
                self._timeline, self.assisted, self.has_quit, self.table.given_names
            )

    def open(self, source: FilePath | bytes, *, version: str = "") -> None:
        """Switch to a save of this same game. If it cannot be opened, nothing changes.

        A save from the browser's store comes with its entry's `version`, and keeps its identity.
        """
        save = saves.Save.read(source)
        identity = GameIdentity(json.loads(version)[0], source=version) if version else None
        self._switch(save.setup_like(self.setup), save, identity)

    def __getstate__(self) -> dict[str, Any]:
        """The state of a copy, which has the same history and players but no listeners."""
        with self.lock:
            state = {**vars(self), "_timeline": self._timeline.copy()}
        del state["lock"], state["_announcer"], state["_thinkers"]
        return {**state, "identity": GameIdentity()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._connect()

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__setstate__(self.__getstate__())
        if isinstance(self.adviser, MethodType) and self.adviser.__self__ is self:
            twin.adviser = MethodType(self.adviser.__func__, twin)
        return twin

    def _connect(self) -> None:
        """Make the parts that a copy does not share."""
        self.lock = threading.RLock()
        self._announcer = Announcer()
        self._thinkers = 0

    def _prepare(self, setup: Setup[StateT], save: saves.Save | None) -> tuple[Seating, Timeline]:
        table = Seating.of(setup, self.players_given, save.names if save else ())
        timeline = save.replay(setup) if save else Timeline(setup.start)
        return table, timeline

    def _install(
        self, setup: Setup[StateT], save: saves.Save | None, table: Seating, timeline: Timeline
    ) -> None:
        self.setup, self.table, self._timeline = setup, table, timeline
        # Whether undo or a hint has helped.
        self.assisted = bool(save and save.assisted)
        self.has_quit = bool(save and save.quit)
        self._watching = not table.people and save is None
        self._opening_lines = ""

    def _switch(
        self,
        setup: Setup[StateT],
        save: saves.Save | None,
        identity: GameIdentity | None = None,
        assisted: bool = False,
    ) -> None:
        prepared = self._prepare(setup, save)
        with self.lock:
            before, was_started = self.identity, self.started
            self._install(setup, save, *prepared)
            self.assisted = self.assisted or assisted
            self.identity = identity or GameIdentity()
            if save is None and self.worth_keeping and not was_started:
                # Deals that were never played share one entry, and so push out no real game.
                self.identity = replace(before, game=self.identity.game)
            elif self.identity.source and self.identity is not before:
                self._resumed_json = self.to_json()
            self._changed(Change())
        self._announcer.call_observers(self)

    def _snapshot(self) -> tuple[int, StateT]:
        with self.lock:
            return self._version, self.state

    def _commit(self, step: Step, version: int) -> bool:
        """Add a step to the history. Returns False if the game has changed since `version`."""
        with self.lock:
            if version != self._version:
                return False
            if len(self._timeline.moves) - self._timeline.played >= _FORK:
                self.identity = GameIdentity(self.identity.game)
            self._timeline.add(step)
            self._changed(Change((step,)))
        self._announcer.call_observers(self)
        return True

    def _seek(self, count: int) -> bool:
        before = self._timeline.played
        if count == before:
            return False
        if count < before:
            self._check_undo_is_allowed()
            # Looking back through a game that only computers play helps nobody.
            self.assisted = self.assisted or bool(self.table.people)
        span = range(min(before, count), max(before, count))
        steps = tuple(map(self._timeline.step, span)) if len(span) <= 2 else ()
        self._timeline.seek(count)
        self.has_quit = False
        self._watching = self._watching and bool(steps) and count > before
        self._changed(Change(steps, backward=count < before))
        return True

    def _set_quit(self, has_quit: bool) -> None:
        with self.lock:
            if has_quit == self.has_quit:
                return
            self.has_quit, self._watching = has_quit, False
            self._version += 1
            self._announce(Activity())
        self._announcer.call_observers(self)

    def _check_undo_is_allowed(self) -> None:
        if not self.allows_undo:
            raise Refusal("Undo is turned off in this game.")

    def _is_a_stop(self, count: int) -> bool:
        """Whether undo and redo stop here: at people's turns or, with no people, at every move."""
        table = self.table
        if not table.people or not table.first_player:
            return True
        return table.player_to_move(self._timeline.position(count)) is None

    def _previous_stop(self) -> int | None:
        with self.lock:
            return next(filter(self._is_a_stop, reversed(range(self._timeline.played))), None)

    def _let_players_answer(self) -> None:
        while self.table.people and self._let_player_move():
            pass

    def _let_player_move(self) -> bool:
        """Let the player whose turn it is make a move, and return whether it did."""
        version, state = self._snapshot()
        player = None if self.has_quit else self.table.player_to_move(state)
        if player is None:
            return False
        with self._thinking():
            move = self.table.ask(player, state)
        return self._commit(work_out(state, move), version)

    @contextmanager
    def _thinking(self) -> Iterator[None]:
        try:
            with self.lock:
                self._thinkers += 1
                self._announce(Activity())
            yield
        finally:
            with self.lock:
                self._thinkers -= 1
                self._announce(Activity())

    def _changed(self, change: Change) -> None:
        self._version += 1
        self._announce(change)

    def _announce(self, event: Event) -> None:
        with self.lock:
            self._announcer.announce(event)
