"""`PracticeMode`: small games that are played on the board of another game."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from hexwidgets._common.checks import check_kind
from hexwidgets.drawing import Animation, Picture
from hexwidgets.engine.game import Game
from hexwidgets.engine.game_view import GameView
from hexwidgets.widget import Pointer
from hexwidgets.widget.mode import Mode

OnDone = Callable[[bool], object]


class PracticeMode(Mode):
    """A mode that shows a small game, `practice`, through that game's own view and rules.

    `game`, whose board this is, stays untouched. Any change to it ends the mode.
    """

    keys_help = ""
    scale = hit_radius = None
    view_version = 0
    locks_input = True
    view: GameView[Any, Any]
    practice: Game[Any, Any]

    def __init__(self, game: Game[Any, Any], on_done: OnDone | None) -> None:
        check_kind("game", game, Game, "a game in progress")
        check_kind("on_done", on_done, Callable | None, "a function")
        super().__init__(game.view)
        self.game, self.on_done = game, on_done
        self.view_version = game.view.view_version + 1

    @abstractmethod
    def sentence(self) -> str:
        """The sentence above the board."""

    def enter(self) -> None:
        with self.lock:
            self.game.watching = False
            super().enter()

    def finish(self, completed: bool) -> None:
        """Hand the board back to `game`, and call `on_done`."""
        self.leave()
        if self.on_done:
            self.on_done(completed)

    def show(self, practice: Game[Any, Any]) -> None:
        """Put another practice game on the board."""
        self.practice, self.view = practice, practice.view
        practice.lock = practice.view.lock = self.lock  # With two locks, threads could deadlock.
        practice.view.view_stack.on_refresh = self.refresh
        self.view_version += 1

    def is_stale(self, pointer: Pointer) -> bool:
        """Whether a click was meant for something that has since left the board."""
        return pointer.seen < self.view_version

    def for_practice(self, pointer: Pointer) -> Pointer:
        """The same pointer, as the practice game's view would have got it."""
        return replace(pointer, seen=self.view.view_version)

    def draw(self) -> Picture:
        return self.view.draw() if self.active else self.game.view.draw()

    def prompt_html(self) -> str:
        return Markup('<div class="hexw-sentence">{}</div>').format(self.sentence())

    def headline(self) -> str:
        return ""

    def backup(self) -> None:
        return None

    def resume(self, text: str) -> None:
        self.game.view.resume(text)

    def prefetch_click(self, pointer: Pointer) -> Animation | None:
        return self.view.prefetch_click(self.for_practice(pointer))
