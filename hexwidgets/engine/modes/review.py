"""`ReviewMode`: goes back over a finished game's moves, on its own board."""

import inspect
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, cast

from markupsafe import Markup

from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.colors import ACCENT, PAPER, RULE
from hexwidgets.engine.marks import in_words
from hexwidgets.model.review import VERDICTS, MoveNote
from hexwidgets.model.seats import has_private_seats, seen_by, turn_of
from hexwidgets.widget import (
    Button,
    Control,
    Effects,
    Hotspot,
    Note,
    Pointer,
    Readout,
    Row,
    Slider,
)
from hexwidgets.widget.mode import Mode

BETTER, THREAT = "#12c98a", "#c85cf0"
COLORS = {"good": "#7f9cf5", "inaccuracy": "#f0b429", "mistake": "#f07f29", "blunder": "#e5384f"}
_SLICE = 0.12  # Seconds of analysis between two chances for the board to answer input.
_GRAPH = Rect(-0.5, -0.5, 22.5, 5.5)
_KEYED_LINE = Markup('<span style="color:{}">●</span> {}')


class ReviewMode(Mode):
    """A mode that shows the position before move number `at`, and what was better there.

    The moves are judged a few at a time, on ticks. The game changes only on Try again.
    """

    help = (
        "The board shows the position before a move, with the move that was played and any better "
        "one. Try again takes the game back to this position."
    )
    keys_help = "the left and right arrows step through the game, and M goes to the next mistake."
    view: Any  # A `GameView`, whose module imports this one.

    def __init__(self, view: Any, may_retry: bool) -> None:
        super().__init__(view)
        self._may_retry = may_retry
        self._game = view.seated.whole if view.seated else view.game
        self._coming: Iterator[MoveNote | int] = self._game.review_notes()
        self._steps = list(self._game.steps())
        self.notes: list[MoveNote] = []
        self.at, self._done = 1, 0
        self._steered = False

    def draw(self) -> Picture:
        state = self._steps[self.at - 1].before
        is_own = self.view.seated and not self._is_secret(self.at)
        shown = seen_by(state, turn_of(state)) if is_own else self.view.as_shown(state)
        return cast(Picture, self.view.picture(shown))

    def hotspots(self) -> Sequence[Hotspot]:
        return ()

    def click(self, pointer: Pointer) -> None:
        """Do nothing: the board shows a past position."""

    def headline(self) -> str:
        return "Review: the position before each move, and what was better."

    def banner(self) -> None:
        return None

    def tick(self) -> None:
        deadline = time.monotonic() + _SLICE
        try:
            while self._working and time.monotonic() < deadline:
                if isinstance(news := next(self._coming), MoveNote):
                    self.notes.append(news)
                self._done = max(self._done, news if isinstance(news, int) else news.number)
        except BaseException:
            self.leave()
            raise
        if not self._working and not self._steered and (faults := self._faults()):
            self.at = max(faults, key=lambda note: (VERDICTS.index(note.verdict), note.loss)).number

    def effects(self) -> Effects:
        marks = Picture()
        # A view's own `mark` that takes no color is only for hints, on the present position.
        if "color" in inspect.signature(self.view.mark).parameters:
            for _, move, color in self._marked_moves():
                marks.add(self.view.mark(move, color))
        return Effects(marks=marks, busy=self._working, tick=0 if self._working else None)

    def status(self) -> str:
        if self._working:
            return f"Reviewing: {self._done} of {len(self._steps)} moves…"
        faults = [note.verdict for note in self._faults()]
        found = [
            count_of(faults.count(verdict), verdict)
            for verdict in reversed(VERDICTS)
            if verdict in faults
        ]
        return f"Review: {', '.join(found) or 'no mistakes found'}."

    def controls(self) -> Sequence[Control]:
        count, name = len(self._steps), self.view.review_graph[0]
        summary = f"{name}, move by move. {self.status()}"
        back = Button("Earlier", self._by(-1), icon="undo", key="ArrowLeft", style="icon")
        onward = Button("Later", self._by(1), icon="redo", key="ArrowRight", style="icon")
        next_fault = Button(
            "Next mistake", self._to_next_fault, icon="step", key="m", enabled=bool(self._faults())
        )
        can_retry = self._may_retry and self._by_a_person(self.at)
        return [
            Readout(name, summary, picture=self._graph(), large=True),
            Row(back, Slider("Move", self._go_to, self.at, 1, count, labeled=False), onward),
            self._explanation(),
            Row(next_fault, footer=True),
            Row(Button("Try again from here", self._retry, style="primary", enabled=can_retry)),
            Row(Button("Close the review", self.leave)),
        ]

    @property
    def _working(self) -> bool:
        return len(self.notes) < len(self._steps)

    @property
    def _note(self) -> MoveNote | None:
        return next((note for note in self._shown_notes() if note.number == self.at), None)

    def _is_secret(self, number: int) -> bool:
        """Whether this move is another seat's, in a game where seats keep secrets."""
        seated, state = self.view.seated, self._steps[number - 1].before
        return bool(seated) and has_private_seats(state) and turn_of(state) not in seated.own_seats

    def _shown_notes(self) -> list[MoveNote]:
        return [note for note in self.notes if not self._is_secret(note.number)]

    def _by_a_person(self, number: int) -> bool:
        return turn_of(self._steps[number - 1].before) in self._game.table.people

    def _faults(self) -> list[MoveNote]:
        """The notes on people's poor moves. In a game between players, on everybody's."""
        faults = [note for note in self._shown_notes() if note.verdict != "good"]
        if not self._game.table.people:
            return faults
        return [note for note in faults if self._by_a_person(note.number)]

    def _marked_moves(self) -> list[tuple[str, Any, str]]:
        """The move that was played and any others to show, each with its words and color."""
        note, played = self._note, self._steps[self.at - 1].move
        if note is None or note.verdict == "good":
            return [] if self._is_secret(self.at) else [("Played", played, COLORS["good"])]
        # Where the threat is on the very spot that should have been taken, one mark says both.
        threat = None if note.threat == note.better else note.threat
        others = ("Better was", note.better, BETTER), ("It allows", threat, THREAT)
        return [("Played", played, COLORS[note.verdict]), *(m for m in others if m[1] is not None)]

    def _explanation(self) -> Note:
        note = self._note
        whose = "Move" if self._by_a_person(self.at) else "Computer's move"
        heading = f"{whose} {self.at}: {note.verdict}" if note else f"{whose} {self.at}"
        lines = [
            (color, f"{words} {in_words(move)}") for words, move, color in self._marked_moves()
        ]
        cost = "This move stays secret." if self._is_secret(self.at) else ""
        if note and (note.verdict != "good" or note.margin):
            cost = self.view.describe_loss(note)
        keyed = [_KEYED_LINE.format(color, text) for color, text in lines]
        return Note(
            "\n".join([heading, *(text for _, text in lines), cost]),
            html=Markup("\n").join([Markup("<b>{}</b>").format(heading), *keyed, cost]),
        )

    def _graph(self) -> Picture:
        picture = Picture(window=_GRAPH)
        notes = self._shown_notes()
        values = [note.value for note in notes] or [0.0]
        low, high = self.view.review_graph[1] or (min(0, *values), max(1, *values))

        def point(number: int, value: float) -> tuple[float, float]:
            across = (number - 1) / max(len(self._steps) - 1, 1)
            return 22 * across, 5 - 5 * (value - low) / (high - low)

        picture.line([point(self.at, low), point(self.at, high)], RULE, width=0.14)
        if len(curve := [point(note.number, note.value) for note in notes]) > 1:
            picture.polygon([(curve[0][0], 5), *curve, (curve[-1][0], 5)], ACCENT + "33")
            picture.line(curve, COLORS["good"], width=0.18)
        for note in self._faults():
            center = point(note.number, note.value)
            picture.circle(center, 0.42, COLORS[note.verdict], PAPER, width=0.1)
        return picture

    def _go_to(self, number: int) -> None:
        self.at = min(max(number, 1), len(self._steps))
        self._steered = True

    def _by(self, moves: int) -> Callable[[], None]:
        return lambda: self._go_to(self.at + moves)

    def _to_next_fault(self) -> None:
        numbers = [note.number for note in self._faults()]
        self._go_to(next((number for number in numbers if number > self.at), numbers[0]))

    def _retry(self) -> None:
        self._game.seek(self.at - 1)
