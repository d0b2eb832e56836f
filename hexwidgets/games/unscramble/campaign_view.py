"""The campaign on screen: its level chooser, and a level in play."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from hexwidgets._common.checks import whole_number
from hexwidgets.drawing import Picture, Point
from hexwidgets.engine import HINT_COLOR
from hexwidgets.engine.modes.practice import OnDone, PracticeMode
from hexwidgets.engine.results import MOST_STARS, Best, Readable, best, keep_best, mark, stars
from hexwidgets.games.unscramble import campaign_map
from hexwidgets.games.unscramble.campaign_coach import Coach, SpotlitView, draw_direction
from hexwidgets.games.unscramble.campaign_levels import (
    COMMUTATOR_LEVELS,
    LEVELS,
    Level,
    solved_by,
)
from hexwidgets.games.unscramble.game import Game, new
from hexwidgets.widget import (
    Banner,
    Button,
    Control,
    Effects,
    Hotspot,
    Pointer,
    Readout,
    Row,
)
from hexwidgets.widget.view import Prefetch

_IN_PLAY = "tab/campaign/unscramble"
_ALL_STARS = MOST_STARS * len(LEVELS)


class Campaign(PracticeMode):
    """A mode that plays the campaign's levels. While `level` is None, it shows the map of them."""

    help = (
        "Click a pivot to turn its tiles clockwise, and right-click to turn them back. Par is the "
        "fewest moves possible, and earns three stars. A result reached with Undo or Hint is "
        "marked as assisted; Restart gives a clean try.\n\n"
        "The commutator places three tiles and spares the rest. The middle is the one that "
        "touches both others. Turn A brings the middle's own tile into it, upright. Turn B brings "
        "the third tile into it, and shares no other cell with A. Then turn A back, and B back. "
        "If a tile is far away, fetch it first, and turn that back last."
    )
    keys_help = "1 to 4 choose an operator, Z undoes, R restarts, H hints and L shows the levels."
    practice: Game

    def __init__(self, game: Game, on_done: OnDone | None = None) -> None:
        super().__init__(game, on_done)
        self.level: Level | None = None
        self._has_recalled = False
        self.enter()
        self.records_changed()

    def start(self, number: int) -> None:
        """Play a level, counted from 1."""
        with self.lock:
            self._open(_level(number), [], assisted=False)
            self._keep_progress()

    def go_on(self) -> None:
        """Play the first level that is not yet solved, if there is one."""
        if following := self._next_number():
            self.start(following)

    def records_changed(self) -> None:
        """After a reload, go back to the level that this tab was playing."""
        if self._has_recalled or not self.records.loaded:
            return
        self._has_recalled = True
        if self.level is None and (kept := self.records.get(_IN_PLAY)):
            with suppress(TypeError, KeyError, ValueError):  # If it is damaged, the chooser stays.
                self._open(_level(kept["level"]), kept["moves"], bool(kept["assisted"]))

    def draw(self) -> Picture:
        if self.level or not self.active:
            return super().draw()
        return campaign_map.draw_map(_bests(self.records))

    def hotspots(self) -> Sequence[Hotspot]:
        return super().hotspots() if self.level else campaign_map.map_hotspots(_bests(self.records))

    def locate(self, target: Any) -> Point:
        """In the chooser, a target is a level's number."""
        if self.level:
            return super().locate(target)
        return campaign_map.PLACES[_level(target)]

    def click(self, pointer: Pointer) -> None:
        if self.is_stale(pointer):
            return
        if self.level is None and pointer.target:
            self.start(pointer.target)
        elif self.level and not self.practice.over:
            self.practice.view.click(self.for_practice(pointer))

    @property
    def double_click_seconds(self) -> float:  # type: ignore[override]
        """A double click on a level must not make its first move. In a level, it turns twice."""
        return 0.45 if self.level is None or not self.practice.history else 0

    def status(self) -> str:
        return self.practice.view.status() if self.level else "Choose a level."

    def effects(self) -> Effects:
        if self.level is None:
            following = self._next_number()
            pulse = campaign_map.outline(LEVELS[following - 1], HINT_COLOR) if following else None
            return Effects(pulse=pulse)
        view, state = self.practice.view, self.practice.state
        if view.peeking:
            return Effects()
        move = self._coach.pointed_move(state)
        pulse = draw_direction(move) if move else view.effects().pulse
        return Effects(pulse=pulse, marks=self._coach.marks(state))

    def banner(self) -> Banner | None:
        if self.level is None or not self.practice.over:
            return None
        moves = len(self.practice.history)
        par = self.level.par
        number = self._number
        onward = Button("Next level", partial(self.start, number + 1))
        if number == len(LEVELS):
            onward = Button("See your stars", self._show_chooser)
        again = Button("Try again", partial(self.start, number), key="r")
        return Banner(
            "Solved!",
            f"in {moves} moves{mark(self.practice.assisted)}\nPar is {par}.",
            [replace(onward, style="primary", key="Enter"), again],
            confetti=True,
            stars=stars(moves, par),
        )

    def controls(self) -> Sequence[Control]:
        return self._level_controls(self.level) if self.level else self._chooser_controls()

    def __repr__(self) -> str:
        if not self.active:
            return repr(self.game)
        if self.level:
            heading = f"Level {self._number}, {self.level.name}: par {self.level.par}"
            return f"{heading}\n{self.sentence()}\n{self.practice!r}"
        lines = [f"{n:>2}. {level.name}: par {level.par}" for n, level in enumerate(LEVELS, 1)]
        return "\n".join([f"{self.title}: the campaign", *lines])

    @property
    def _number(self) -> int:
        return LEVELS.index(self.level) + 1

    def sentence(self) -> str:
        if self.level is None:
            return "Learn one operator at a time, and then how to place the last tiles."
        return self._coach.sentence(self.practice.state)

    def prefetch_kind(self) -> Prefetch | None:
        return super().prefetch_kind() if self.level else None

    def _next_number(self) -> int | None:
        """The first level that is not yet solved."""
        solved = _bests(self.records)
        return next((n for n, level in enumerate(LEVELS, 1) if level not in solved), None)

    def _open(self, level: Level, moves: Iterable[str], assisted: bool) -> None:
        practice = solved_by(level.solution, level.board, level.picture)
        for move in moves:
            practice.play(move)
        practice.assisted = assisted
        practice.subscribe(self._keep_progress)
        if level.advice:
            practice.view = SpotlitView(practice)
        view = practice.view
        view.operator, view.showing_wrong = level.board.operators[-1], level.shows_wrong
        view.numbered = level in COMMUTATOR_LEVELS
        self.level = level
        self._coach = Coach(level, practice.setup.start)
        self.show(practice)
        self.enter()

    def _show_chooser(self) -> None:
        self.level = None
        self.view_version += 1
        self._keep_progress()

    def _keep_progress(self, _: object = None) -> None:
        """The stars of a level that is solved; of one that is not, all that a reload needs."""
        if not self.view_stack.by_hand:
            return
        game, level, in_play = self.practice, self.level, None
        if level and game.over:
            earned = stars(len(game.history), level.par)
            keep_best(self.records, level.record, earned, game.assisted)
        elif level:
            moves = list(map(str, game.history))
            in_play = {"level": self._number, "moves": moves, "assisted": game.assisted}
        self.records.set(_IN_PLAY, in_play)

    def _chooser_controls(self) -> list[Control]:
        earned, assisted = _stars_earned(self.records)
        note = f"{assisted} assisted, drawn hollow" if assisted else ""
        total = Readout("Stars", f"{earned} of {_ALL_STARS}", large=True, note=note)
        following = self._next_number()
        leave = Button("Free play", partial(self.finish, following is None))
        if following is None:
            return [total, replace(leave, style="primary")]
        return [total, Button(f"Play level {following}", self.go_on, style="primary"), leave]

    def _level_controls(self, level: Level) -> list[Control]:
        game, view = self.practice, self.practice.view
        heading = f"Level {self._number} · {level.name}"
        score = Readout(heading, f"Par {level.par}")
        levels = Button("Levels", self._show_chooser, icon="numbers", key="l")
        if game.over:
            return [levels]
        undo_style = "primary" if self._coach.has_strayed(game.state) else "plain"
        undo = Button("Undo", game.undo, icon="undo", key="z", enabled=game.can_undo)
        hint = Button("Hint", game.hint, icon="hint", key="h", tip="Show a good move")
        restart = Button("Restart", game.restart, icon="restart", key="r")
        recipe = [self._coach.checklist(game.state)] if level.advice else []
        operators = [view.operator_row()] if len(level.board.operators) > 1 else []
        return [
            *operators,
            Row(replace(undo, style=undo_style), hint),
            view.aid_row(),
            score,
            *recipe,
            Row(restart, levels, footer=True),
        ]


def campaign(game: Game | None = None, on_done: OnDone | None = None) -> Campaign:
    """Twelve short levels, on the board of `game`. The browser keeps the stars.

    Free play hands the board back, and calls `on_done` with whether every level is solved.
    """
    return Campaign(game or new(level=1), on_done)


def campaign_summary(records: Readable) -> str:
    """Such as "14 of 36 stars, 3 assisted"; empty until a level is solved."""
    earned, assisted = _stars_earned(records)
    summary = f"{earned} of {_ALL_STARS} stars" if earned else ""
    return f"{summary}, {assisted} assisted" if assisted else summary


def _level(number: int) -> Level:
    return LEVELS[whole_number("level", number, 1, len(LEVELS)) - 1]


def _bests(records: Readable) -> dict[Level, Best]:
    return {level: kept for level in LEVELS if (kept := best(records, level.record))}


def _stars_earned(records: Readable) -> tuple[int, int]:
    """All of them, and those that were assisted."""
    bests = _bests(records).values()
    return sum(kept.value for kept in bests), sum(kept.value for kept in bests if kept.assisted)
