"""`Game`: the one mutable model. Clicks, keys, code and computer players all go through it."""

from __future__ import annotations

import inspect
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from hexwidgets._checks import shown, whole_number
from hexwidgets._files import GIF, SAVED_GAME, FilePath, check_writable, write_atomically
from hexwidgets.drawing import Picture
from hexwidgets.engine.game_view import GameView, Step
from hexwidgets.engine.recording import record_gif
from hexwidgets.model import saves
from hexwidgets.model.errors import IllegalMove
from hexwidgets.model.setup import Player, Setup
from hexwidgets.model.state import State
from hexwidgets.model.timeline import Timeline

if TYPE_CHECKING:
    from hexwidgets.widget.board import Board

Observer = Callable[[Any], object]


class Game:
    """A game in progress, with history, undo, saves and a board that follows it.

    `opponent` is a function from a state to a move. It answers by itself whenever `state.turn`
    equals `computer`. `adviser` is such a function for hints; by default, the opponent.
    """

    _opening_lines: str

    def __init__(
        self,
        start: State | Setup,
        *,
        opponent: Player | None = None,
        computer: int = 1,
        adviser: Player | None = None,
        view: Callable[[Any], GameView] = GameView,
        save: saves.Save | None = None,
    ) -> None:
        setup = start if isinstance(start, Setup) else Setup(start, opponent, computer)
        if save is not None and not isinstance(start, Setup):
            save.check_game(setup.name)
            setup = setup.from_data(save.options, save.start)
        self.lock = threading.RLock()
        self.adviser = adviser or opponent
        self.thinking = False
        self._observers: list[Observer] = []
        self._unannounced = 0
        self._take_up(setup, save)
        self.view = view(self)
        if save is None:
            self._let_opponent_move()

    @property
    def state(self) -> Any:
        """The present position."""
        with self.lock:
            return self._timeline.state

    @property
    def over(self) -> bool:
        return bool(self.state.over)

    @property
    def history(self) -> tuple[Any, ...]:
        """The moves played so far."""
        return tuple(self._timeline.moves[: self._timeline.played])

    @property
    def undone(self) -> tuple[Any, ...]:
        """The moves that `redo` would play, next first."""
        return tuple(self._timeline.moves[self._timeline.played :])

    @property
    def seed(self) -> int | None:
        """The number of this deal, if it has one."""
        seed: int | None = self.setup.seed
        return seed

    @property
    def computers_turn(self) -> bool:
        return self._is_computers_turn(self._timeline.played)

    @property
    def can_undo(self) -> bool:
        return self._previous_turn() is not None

    @property
    def can_redo(self) -> bool:
        return self._timeline.played < len(self._timeline.moves) or self.computers_turn

    def legal_moves(self) -> Sequence[Any]:
        """Every move allowed now, in a fixed order."""
        return self.state.legal_moves()  # type: ignore[no-any-return]

    def play(self, move: Any) -> None:
        """Play a move or its text; an opponent then answers. Raises `IllegalMove`."""
        with self.lock:
            if self.computers_turn:
                raise IllegalMove("It is the computer's turn. Redo lets it move.")
            self._advance(move)
            self._let_opponent_move()

    def undo(self) -> None:
        """Take back the last move, together with the opponent's answer to it."""
        with self.lock:
            if (count := self._previous_turn()) is not None:
                self.seek(count)

    def redo(self) -> None:
        """Play again what `undo` took back."""
        with self.lock:
            last = len(self._timeline.moves)
            later = range(self._timeline.played + 1, last)
            self.seek(next((count for count in later if not self._is_computers_turn(count)), last))
            self._let_opponent_move()

    def seek(self, count: int) -> None:
        """Go to the position after `count` moves. The later ones can be redone."""
        with self.lock:
            timeline, before = self._timeline, self._timeline.played
            count = timeline.played = whole_number("count", count, 0, len(timeline.moves))
            if count == before:
                return
            self.assisted |= count < before
            span = range(min(before, count), max(before, count))
            steps = [self._step(number) for number in span] if len(span) <= 2 else []
            self._changed(steps, backward=count < before)

    def restart(self) -> None:
        """Play the same deal from its start."""
        self.begin(self.setup)

    def new_game(self, seed: int | None = None) -> None:
        """Start another deal with the same options."""
        self.begin(self.setup.again(seed))

    def begin(self, setup: Setup, *, keep_moves: bool = False) -> None:
        """Switch to another set-up of this game: afresh, or replaying the moves so far."""
        with self.lock:
            self._take_up(setup, saves.Save.read(self.to_json()) if keep_moves else None)
            self._changed()
            self._let_opponent_move()

    def hint(self, seconds: float | None = None, *, work: int | None = None) -> Any:
        """A good move, shown on the board but not played.

        `seconds`, or `work` for a repeatable answer, go to an adviser that takes them.
        A game with no adviser gives its first legal move.
        """
        with self.lock:
            if self.over:
                raise IllegalMove("The game is over, so there is no move to suggest.")
            with self._thinking():
                adviser: Callable[..., Any] = self.adviser or _first_legal_move
                limits = {
                    name: value
                    for name, value in {"seconds": seconds, "work": work}.items()
                    if value is not None and name in inspect.signature(adviser).parameters
                }
                move = self.state.read_move(adviser(self.state, **limits))
                self.assisted = True
                self.view.show_hint(move)
            return move

    def observe(self, callback: Observer) -> None:
        """Call `callback(game)` after every change. Its errors are shown, and stop nothing."""
        if not callable(callback):
            raise TypeError(f"observe needs a function of the game, not {shown(callback)}")
        self._observers.append(callback)

    def unobserve(self, callback: Observer) -> None:
        """Stop calling `callback`."""
        self._observers = [other for other in self._observers if other != callback]

    def save(self, path: FilePath) -> None:
        """Write the whole game as JSON, for `hexwidgets.load`."""
        text = self.to_json()
        saves.Save.read(data := text.encode())  # Never replace a file with one that will not open.
        write_atomically(path, data, SAVED_GAME)

    def to_json(self) -> str:
        """The text that `save` writes."""
        with self.lock:
            self._opening_lines = self._opening_lines or saves.opening_lines(self.setup)
            return self._opening_lines + saves.closing_lines(self._timeline, self.assisted)

    def open(self, source: FilePath | bytes) -> None:
        """Switch to a save of this same game. If it cannot be opened, nothing changes."""
        save = saves.Save.read(source)
        save.check_game(self.setup.name)
        with self.lock:
            with saves.blaming_the_file():
                setup = self.setup.from_data(save.options, save.start, self.setup.opponent)
            self._take_up(setup, save)
            self._changed()

    def picture(self) -> Picture:
        """The present position, to show or to save as PNG or SVG."""
        return self.view.picture(self.state)

    def record(self, path: FilePath, width: int = 480) -> None:
        """Write the moves played so far as an animated GIF, `width` pixels wide."""
        check_writable(path, GIF)
        with self.lock:
            steps = map(self._step, range(self._timeline.played))
            gif = record_gif(self.view, self.setup.start, steps, self._timeline.played, width)
        write_atomically(path, gif, GIF)

    @property
    def widget(self) -> Board:
        """The board as an ipywidgets widget."""
        return self.view.widget

    def close(self) -> None:
        """Remove the board from the page and free its memory. The game itself is kept."""
        self.view.close()

    def __repr__(self) -> str:
        return repr(self.view)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return self.view._repr_mimebundle_(**options)

    def _take_up(self, setup: Setup, save: saves.Save | None) -> None:
        self._timeline = save.replay(setup) if save else Timeline(setup.start)
        self.setup: Any = setup
        # Whether undo or a hint has helped.
        self.assisted = bool(save and save.assisted)
        self._opening_lines = ""

    def _advance(self, move: Any) -> None:
        self._timeline.play(move)
        self._changed([self._step(self._timeline.played - 1)])

    def _step(self, number: int) -> Step:
        timeline = self._timeline
        return Step(
            timeline.position(number), timeline.moves[number], timeline.position(number + 1)
        )

    def _is_computers_turn(self, count: int) -> bool:
        if self.setup.opponent is None:
            return False
        state: Any = self._timeline.position(count)
        return bool(state.turn == self.setup.computer and not state.over)

    def _previous_turn(self) -> int | None:
        earlier = reversed(range(self._timeline.played))
        return next((count for count in earlier if not self._is_computers_turn(count)), None)

    def _let_opponent_move(self) -> None:
        while self.computers_turn:
            with self._thinking():
                move = self.setup.opponent(self.state)
                try:
                    move = self.state.read_move(move)
                except (ValueError, TypeError) as error:
                    # Not an IllegalMove, which would say that the caller's own move was refused.
                    raise ValueError(f"The opponent chose {shown(move)}. {error}") from error
            self._advance(move)

    @contextmanager
    def _thinking(self) -> Iterator[None]:
        self.thinking = True
        self.view.refresh()
        try:
            yield
        finally:
            self.thinking = False
            self.view.refresh()

    def _changed(self, steps: Sequence[Step] = (), backward: bool = False) -> None:
        self.view.follow(steps, backward)
        self._unannounced += 1
        if self._unannounced > 1:  # An observer has moved. The loop below will get to it.
            return
        try:
            while self._unannounced:
                for callback in tuple(self._observers):
                    try:
                        callback(self)
                    except Exception as error:
                        self.view.report(error)
                self._unannounced -= 1
        finally:
            self._unannounced = 0


def _first_legal_move(state: State) -> Any:
    return next(iter(state.legal_moves()))
