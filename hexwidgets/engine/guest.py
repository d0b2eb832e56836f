"""`Guest`: borrows a game's board to show small games of its own, and then hands it back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from hexwidgets._checks import shown
from hexwidgets.drawing import Animation, Picture, Point, Rect
from hexwidgets.drawing.colors import INK, PAPER
from hexwidgets.drawing.shapes import turned
from hexwidgets.engine.game import Game
from hexwidgets.widget import Hotspot, Pointer, View

if TYPE_CHECKING:  # It imports ipywidgets, which scripted play does without.
    from hexwidgets.widget.board import Board

OnDone = Callable[[bool], object]

# A hand as thick strokes, each a width and a line, with its fingertip at (0, 0).
_HAND = (
    (0.2, [(0, 0.1), (0, 0.7)]),
    (0.19, [(0.19, 0.46), (0.19, 0.7)]),
    (0.19, [(0.36, 0.51), (0.36, 0.7)]),
    (0.18, [(0.52, 0.58), (0.52, 0.82)]),
    (0.19, [(-0.27, 0.62), (0.02, 0.96)]),
    (0.46, [(0.14, 0.82), (0.2, 0.92), (0.33, 0.92), (0.38, 0.82), (0.14, 0.82)]),
)


class Guest(View):
    """`practice` is the game on show, drawn by its own view and played by its own rules.

    `game`, whose board this is, stays untouched. Any change to it ends the visit.
    """

    practice: Game[Any, Any]

    def __init__(self, game: Game[Any, Any], on_done: OnDone | None) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"game must be a game in progress, not {shown(game)}")
        if on_done is not None and not callable(on_done):
            raise TypeError(f"on_done must be a function, not {shown(on_done)}")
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
        practice.view.refresh = self.refresh  # type: ignore[method-assign]
        self._turn_page()

    def _turn_page(self) -> None:
        self.stamp = self._shown_since = self.stamp + 1

    def _is_stale(self, pointer: Pointer) -> bool:
        return pointer.seen < self._shown_since

    def _for_practice(self, pointer: Pointer) -> Pointer:
        return replace(pointer, seen=self.practice.view.stamp)

    def _hand_for(self, move: Any) -> Picture | None:
        """A hand on the place to click for a move; None while no click would make it."""
        view = self.practice.view
        for spot in view.hotspots():
            for button in "left", "right":
                if view.move_at(Pointer(spot.center, spot.target, button, view.stamp)) == move:
                    return _hand(spot.center, view.draw().bounds)
        return None


def _hand(at: Point, window: Rect) -> Picture:
    """It stops short, so that what it points at stays in sight. At the foot it comes sideways."""
    hand, (x, y), size = Picture(), at, window.height / 8
    tilt = -28 if y + 1.4 * size < window.bottom else -68
    for color, outline in (INK, 0.09), (PAPER, 0):
        for width, line in _HAND:
            points = [turned((x + size * dx, y + size * (dy + 0.25)), at, tilt) for dx, dy in line]
            hand.line(points, color, width=size * (width + outline))
    return hand
