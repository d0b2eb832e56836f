"""`Guest`: borrows a game's board to show small games of its own, and then hands it back."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING, Any, Literal

from hexwidgets._common.checks import short_repr
from hexwidgets.drawing import Animation, Picture, Point
from hexwidgets.engine.game import Game
from hexwidgets.widget import Hotspot, Pointer, View

if TYPE_CHECKING:  # It imports ipywidgets, which scripted play does without.
    from hexwidgets.widget.board import Board

OnDone = Callable[[bool], object]


class Guest(View):
    """`practice` is the game on show, drawn by its own view and played by its own rules.

    `game`, whose board this is, stays untouched. Any change to it ends the visit.
    """

    practice: Game[Any, Any]

    def __init__(self, game: Game[Any, Any], on_done: OnDone | None) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"game must be a game in progress, not {short_repr(game)}")
        if on_done is not None and not callable(on_done):
            raise TypeError(f"on_done must be a function, not {short_repr(on_done)}")
        super().__init__()
        self.game, self._on_done = game, on_done
        self.lock, self.title, self.records = game.lock, game.view.title, game.view.records
        # A click from before this stamp was meant for another picture.
        self.stamp = self._shown_since = game.view.stamp + 1

    @property
    def active(self) -> bool:
        """Whether the board still shows this, and not `game`."""
        return self.game.view._inset is self

    @property
    def widget(self) -> "Board":
        """The board of `game`."""
        return self.game.widget

    def refresh(self, motion: Callable[[], Sequence[Animation]] = tuple) -> None:
        if self.active:
            self.game.view.refresh(motion)

    def report(self, error: BaseException) -> None:
        self.game.view.report(error)

    def close(self) -> None:
        self.game.close()

    def draw(self) -> Picture:
        return self.practice.view.draw() if self.active else self.game.view.draw()

    def hotspots(self) -> Sequence[Hotspot]:
        return self.practice.view.hotspots()

    def locate(self, target: Any) -> Point:
        return self.practice.view.locate(target)

    def _foresees(self) -> Literal["click", "hover"] | None:
        return self.practice.view._foresees()

    def _foreseen_opening(self, pointer: Pointer) -> Animation | None:
        return self.practice.view._foreseen_opening(self._for_practice(pointer))

    def prompt_html(self) -> str:
        return f'<div class="hexw-sentence">{escape(self._sentence())}</div>'

    @abstractmethod
    def _sentence(self) -> str:
        """What stands above the board."""

    @property
    def _is_played_by_hand(self) -> bool:
        """What a script plays, such as a notebook's walkthrough, earns its reader no records."""
        return self.game.view._by_hand

    def _arrive(self) -> None:
        with self.lock:
            self.game.watching = False
            self.game.view._inset = self
            self.refresh()

    def _leave(self, finished: bool) -> None:
        self.game.view._inset = None
        self.game.view.refresh()
        if self._on_done:
            self._on_done(finished)

    def _show(self, practice: Game[Any, Any]) -> None:
        self.practice = practice
        practice.lock = practice.view.lock = self.lock  # With two, threads could deadlock.
        practice.view.refresh = self.refresh  # type: ignore[method-assign]
        self._turn_page()

    def _turn_page(self) -> None:
        self.stamp = self._shown_since = self.stamp + 1

    def _is_stale(self, pointer: Pointer) -> bool:
        return pointer.seen < self._shown_since

    def _for_practice(self, pointer: Pointer) -> Pointer:
        return replace(pointer, seen=self.practice.view.stamp)
