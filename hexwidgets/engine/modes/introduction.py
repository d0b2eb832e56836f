"""`Introduction`: teaches a game by having the learner make a few moves, one `Task` each."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import INK, PAPER, RULE
from hexwidgets.drawing.shapes import hex_outline, turned
from hexwidgets.engine.game import Game
from hexwidgets.engine.game_view import HINT_COLOR
from hexwidgets.engine.modes.practice import OnDone, PracticeMode
from hexwidgets.widget import (
    Banner,
    Button,
    Control,
    Effects,
    Hotspot,
    Note,
    Pointer,
    Readout,
    Refusal,
    Row,
)

# Seconds for which the board rests on what a move did. Praise gets longer, to be read.
_PAUSE, _PAUSE_A_LETTER = 0.8, 0.025
_KEYS = "Keys: the arrows aim, Enter clicks and Space right-clicks."
# A hand as thick strokes, each a width and a line, with its fingertip at (0, 0).
_HAND = (
    (0.2, [(0, 0.1), (0, 0.7)]),
    (0.19, [(0.19, 0.46), (0.19, 0.7)]),
    (0.19, [(0.36, 0.51), (0.36, 0.7)]),
    (0.18, [(0.52, 0.58), (0.52, 0.82)]),
    (0.19, [(-0.27, 0.62), (0.02, 0.96)]),
    (0.46, [(0.14, 0.82), (0.2, 0.92), (0.33, 0.92), (0.38, 0.82), (0.14, 0.82)]),
)


@dataclass(frozen=True)
class Task:
    """One step of an introduction: a sentence to read, and a move to make.

    `right` is that move's text, or a test of a state and a move; the hand is then on `point_at`,
    or on the first move that passes. A wrong move is played, so that its effect is seen, and then
    taken back, and `slip` is said. With no `start`, a task goes on from the one before; with no
    `praise`, the next follows at once.
    """

    say: str
    right: str | Callable[[Any, Any], bool]
    _: KW_ONLY
    slip: str
    praise: str = ""
    start: Callable[[], Game[Any, Any]] | None = None
    point_at: str = ""

    def accepts(self, state: Any, move: Any) -> bool:
        if isinstance(self.right, str):
            return bool(move == state.read_move(self.right))
        return self.right(state, move)

    def shown_move(self, state: Any) -> Any:
        if self.point_at:
            return state.read_move(self.point_at)
        return next(move for move in state.legal_moves() if self.accepts(state, move))


class Introduction(PracticeMode):
    """A mode that leads through its `tasks` on the board of `game`, and then into that game."""

    help = (
        "Do what the line above the board says; the hand shows where. A wrong move does no harm, "
        "because it is taken back."
    )
    keys_help = "S skips the introduction."
    double_click_seconds = 0.45
    tasks: Sequence[Task]
    # The rest of what a first game needs, said at the end.
    closing: str
    # Whether the move made in this task was right; None until there is one.
    _was_right: bool | None

    def __init__(self, game: Game[Any, Any], on_done: OnDone | None = None) -> None:
        super().__init__(game, on_done)
        self._begin(0)
        self.enter()

    @property
    def finished(self) -> bool:
        """Whether every task has been done."""
        return self._was_right is True and self._number == len(self.tasks) - 1

    def tools(self) -> Sequence[Control]:
        """The controls of `practice` that the tasks need."""
        return ()

    def closing_buttons(self) -> Sequence[Button]:
        """The buttons at the end. Enter presses the first."""
        return [Button("Play", lambda: self.finish(True))]

    def hotspots(self) -> Sequence[Hotspot]:
        return super().hotspots() if self._was_right is None else ()

    def click(self, pointer: Pointer) -> None:
        if self.is_stale(pointer):
            return
        if self._was_right is not None:
            self.tick()  # Whoever has read the line need not wait.
            return
        view, state = self.view, self.practice.state
        try:
            move = view.move_at(self.for_practice(pointer))
            if move is None:
                return
            move = state.read_move(move)
        except Refusal:
            self._help_out()
            raise Refusal("Not quite. Follow the hand.") from None
        self._was_right = self._task.accepts(state, move)
        self.practice.play(move)
        if self.finished and self.view_stack.by_hand:
            self.records.set(self._record, "finished")
        if self._was_right and not self._task.praise:
            self.tick()
        self.refresh()

    def tick(self) -> None:
        if self._was_right is False:
            self._was_right = None
            self.practice.undo()
            self._help_out()
        elif self._was_right and not self.finished:
            self._begin(self._number + 1)
        self.refresh()

    def status(self) -> str:
        if self.finished:
            return "That is all you need."
        return f"How to play: step {self._number + 1} of {len(self.tasks)}."

    def effects(self) -> Effects:
        view = self.view
        if self._was_right is not None:
            pause = _PAUSE + (_PAUSE_A_LETTER * len(self._task.praise) if self._was_right else 0)
            win = view.effects().pulse
            return Effects(pulse=win, tick=None if self.finished else pause)
        return Effects(pulse=view.mark(self._wanted), marks=self._hand_for(self._wanted))

    def banner(self) -> Banner | None:
        if not self.finished:
            return None
        first, *others = self.closing_buttons()
        buttons = [replace(first, style="primary", key="Enter"), *others]
        return Banner("You are ready", self.closing, buttons, confetti=True)

    def controls(self) -> Sequence[Control]:
        if self.finished:
            return ()
        progress = Readout("How to play", self.status(), picture=self._progress())
        skip = Button("Skip", self._skip, icon="step", key="s", tip="Play at once")
        return [*self.tools(), progress, skip, Row(Note(_KEYS), footer=True)]

    def __repr__(self) -> str:
        if not self.active:
            return repr(self.game)
        return "\n".join([self.title, self.status(), self.sentence(), str(self.practice.state)])

    @property
    def _task(self) -> Task:
        return self.tasks[self._number]

    @property
    def _record(self) -> str:
        return f"intro/{self.practice.setup.name}"

    def _skip(self) -> None:
        if self.view_stack.by_hand:
            self.records.set_once(self._record, "skipped")
        self.finish(False)

    def _begin(self, number: int) -> None:
        self._number, self._slipped = number, False
        self._was_right = None
        if self._task.start:
            self.show(self._task.start())
        self._wanted = self._task.shown_move(self.practice.state)

    def _help_out(self) -> None:
        """Show the task's `slip`, and let the view choose the tool that the right move needs."""
        self._slipped = True
        self.view.show_hint(self._wanted)

    def sentence(self) -> str:
        if self._was_right:
            return self._task.praise
        return self._task.slip if self._slipped or self._was_right is False else self._task.say

    def _hand_for(self, move: Any) -> Picture | None:
        """A hand on the place to click for a move; None while no click would make it."""
        view = self.view
        for spot in view.hotspots():
            for button in "left", "right":
                if (
                    view.move_at(Pointer(spot.center, spot.target, button, view.view_version))
                    == move
                ):
                    return _hand(spot.center, view.draw().bounds)
        return None

    def _progress(self) -> Picture:
        picture = Picture(window=Rect(-1.3, -1, 2.6 * len(self.tasks) - 1.3, 1))
        fill: str | None
        for number in range(len(self.tasks)):
            done = number < self._number or (number == self._number and self._was_right)
            if number > self._number:
                fill, stroke = RULE + "55", None
            else:
                fill = HINT_COLOR if done else None
                stroke = HINT_COLOR
            picture.polygon(hex_outline((2.6 * number, 0), 0.9), fill, stroke, width=0.22)
        return picture


def _hand(at: Point, window: Rect) -> Picture:
    """A hand that points at a place without covering it, and leans away from the board's edges."""
    hand, (x, y), size = Picture(), at, window.height / 8
    lean = 28 if y + 1.4 * size < window.bottom else 68
    tilt = -lean if x + 1.2 * size < window.right else lean
    for color, outline in (INK, 0.09), (PAPER, 0):
        for width, line in _HAND:
            points = [turned((x + size * dx, y + size * (dy + 0.25)), at, tilt) for dx, dy in line]
            hand.line(points, color, width=size * (width + outline))
    return hand
