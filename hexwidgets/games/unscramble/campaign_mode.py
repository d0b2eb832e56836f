"""The campaign on screen: the map of its levels, a level in play, and the coach that helps."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from hexwidgets._common.checks import whole_number
from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import ACCENT, GOLD, INK, PAPER
from hexwidgets.drawing.shapes import arc, hex_outline, turned
from hexwidgets.engine import HINT_COLOR
from hexwidgets.engine.modes.practice import OnDone, PracticeMode
from hexwidgets.engine.results import (
    MOST_STARS,
    Best,
    Readable,
    best,
    keep_best,
    mark,
    star_text,
    stars,
)
from hexwidgets.games.unscramble import art
from hexwidgets.games.unscramble.artwork import LAYOUT
from hexwidgets.games.unscramble.campaign_levels import (
    COMMUTATOR_LEVELS,
    LEVELS,
    OPERATOR_LEVELS,
    CampaignLevel,
    solved_by,
)
from hexwidgets.games.unscramble.game import Game, new
from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.rules import Position
from hexwidgets.games.unscramble.view import UnscrambleView
from hexwidgets.grid import Hex
from hexwidgets.widget import (
    Banner,
    Button,
    Control,
    Effects,
    Hotspot,
    Note,
    Pointer,
    Readout,
    Row,
)
from hexwidgets.widget.view import PrefetchKind

_GROUND, _SLOT, _CAPTION = "#1a2038", "#2a3254", "#aab4d9"
_WINDOW = Rect(-6, -2.9, 6, 8.5)
# Each chapter's heading, its height in the picture, and its levels.
_CHAPTERS = (("THE OPERATORS", 0, OPERATOR_LEVELS), ("THE LAST TILES", 5.4, COMMUTATOR_LEVELS))

PLACES: Mapping[CampaignLevel, Point] = {
    level: (1.5 * (step - (len(levels) - 1) / 2), y + 0.866 * (step % 2))
    for _, y, levels in _CHAPTERS
    for step, level in enumerate(levels)
}


def draw_map(bests: Mapping[CampaignLevel, Best]) -> Picture:
    picture = Picture(background=_GROUND, window=_WINDOW)
    for heading, top, levels in _CHAPTERS:
        picture.text((0, top - 2.1), heading, PAPER, size=0.5, bold=True)
        for level in levels:
            x, y = PLACES[level]
            _draw_level(picture, level, bests.get(level))
            picture.text((x, y + (1.25 if y > top else -1.22)), level.name, _CAPTION, size=0.42)
    return picture


def outline(level: CampaignLevel, color: str) -> Picture:
    return Picture().polygon(hex_outline(PLACES[level], 0.92), None, color, width=0.12)


def map_hotspots(bests: Mapping[CampaignLevel, Best]) -> list[Hotspot]:
    """A hotspot for each level, with its number as the target."""
    return [
        Hotspot(number, PLACES[level], 1, outline(level, GOLD), _caption(level, bests.get(level)))
        for number, level in enumerate(LEVELS, 1)
    ]


def _caption(level: CampaignLevel, best: Best | None) -> str:
    caption = f"{level.name}: par {level.par}"
    if best is None:
        return caption
    return f"{caption}, {star_text(best.value)}{' (assisted)' if best.assisted else ''}"


def _draw_level(picture: Picture, level: CampaignLevel, best: Best | None) -> None:
    """Draw a level and its stars. Assisted ones are hollow, to differ in more than colour."""
    x, y = PLACES[level]
    fill = ACCENT if best else _SLOT
    picture.polygon(hex_outline((x, y), 0.78), fill, fill, width=0.22)
    picture.text((x, y - 0.27), LEVELS.index(level) + 1, PAPER, size=0.7, bold=True)
    for star in range(3):
        points = _star((x + 0.42 * (star - 1), y + 0.36), 0.2)
        if best is None or star >= best.value:
            picture.polygon(points, PAPER + "30")
        else:
            picture.polygon(points, None if best.assisted else GOLD, GOLD, width=0.045)


def _star(center: Point, radius: float) -> list[Point]:
    reaches = [radius, radius * 0.48] * 5
    return [turned((center[0], center[1] - r), center, 36 * i) for i, r in enumerate(reaches)]


_STRAYED = "That is not the recipe's turn. Undo it, or go on in your own way."
_DUE = Markup("<b><u>{}</u></b>")
# The names of the turns, without a set-up and with one. A name's first letter labels its corner.
_COMMUTATOR = ("A", "B", "A back", "B back")
_WITH_A_SET_UP = ("Set up", *_COMMUTATOR, "Set-up back")


class SpotlitView(UnscrambleView):
    """A view that shades all but the tiles that were wrong at the start, for the eye to follow."""

    def _board(self, state: Position, lifted: Collection[Hex] = ()) -> Picture:
        picture = super()._board(state, lifted)
        followed = self.game.setup.start.wrong
        if state.solved or self.showing_wrong:
            return picture
        others = [cell for cell, tile in state.tiles.items() if tile.home not in followed]
        return picture.cells(others, art.BORDER + "8c", None)


class Coach:
    """Talks a player through a level. It goes by the position alone, so Undo needs no care."""

    def __init__(self, level: CampaignLevel, start: Position) -> None:
        self._level = level
        self._path = [start.turned(level.moves[:done]) for done in range(len(level.advice))]
        self._names = _COMMUTATOR if level.par == len(_COMMUTATOR) else _WITH_A_SET_UP

    def sentence(self, state: Position) -> str:
        if state.solved:
            return self._level.moral
        if state in self._path:
            return self._level.advice[self._path.index(state)]
        return _STRAYED if self._path else self._level.say

    def has_strayed(self, state: Position) -> bool:
        """Whether the position has left the recipe."""
        return bool(self._path) and not state.solved and state not in self._path

    def pointed_move(self, state: Position) -> Move | None:
        if self._level.pointed and state in self._path:
            return self._level.moves[self._path.index(state)]
        return None

    def checklist(self, state: Position) -> Note:
        """The whole recipe, with the turn that is due picked out."""
        due = self._path.index(state) if state in self._path else None
        names = [name.replace(" ", "\xa0") for name in self._names]
        marked = [_DUE.format(name) if i == due else name for i, name in enumerate(names)]
        return Note(" → ".join(names), html=Markup(" → ").join(marked))

    def marks(self, state: Position) -> Picture:
        """Labels for the middle and for the corners in use."""
        picture = Picture()
        if state not in self._path:
            return picture
        turns = dict(zip(self._names, self._level.moves, strict=True))
        (middle,) = set(turns["A"].cells) & set(turns["B"].cells)
        x, y = LAYOUT.to_pixel(middle)
        picture.polygon(hex_outline((x, y), 0.96), None, GOLD, width=0.08)
        picture.text((x, y + 0.52), "middle", GOLD, size=0.3, bold=True, halo=art.BORDER)
        shown = self._path.index(state) + (1 if self._level.pointed else 0)
        for name in self._names[:shown]:
            corner = art.pivot_point(turns[name])
            picture.circle(corner, 0.24, PAPER, art.BORDER, width=0.05)
            picture.text(corner, name[0], INK, size=0.34, bold=True)
        return picture


def draw_direction(move: Move) -> Picture:
    """An arrow around a corner. A hint's outlines would hide the tiles that are being followed."""
    sweep = arc(art.pivot_point(move), 0.48, *((-50, 235) if move.clockwise else (230, -55)))
    arrow = Picture().line(sweep, art.BORDER, width=0.24)
    return arrow.line(sweep, HINT_COLOR, width=0.14, arrow=True)


# Records of a level in play: this tab's, and the last in any tab. Each level has its own as well.
_OF_THE_TAB, _LATEST = "tab/campaign/unscramble", "playing/campaign/unscramble"
_ALL_STARS = MOST_STARS * len(LEVELS)


class Campaign(PracticeMode):
    """A mode that plays the campaign's levels. While `level` is None, it shows the map of them."""

    help = (
        "Click a pivot to turn its tiles clockwise, and right-click to turn them back. Par is the "
        "fewest moves possible, and earns three stars. A result reached with Undo or Hint is "
        "marked as assisted, even after Restart. Once it is solved, choose the level again for a "
        "clean try.\n\n"
        "The commutator places three tiles and spares the rest. The middle is the one that "
        "touches both others. Turn A brings the middle's own tile into it, upright. Turn B brings "
        "the third tile into it, and shares no other cell with A. Then turn A back, and B back. "
        "If a tile is far away, fetch it first, and turn that back last."
    )
    keys_help = "1 to 4 choose an operator, Z undoes, R restarts, H hints and L shows the levels."
    practice: Game

    def __init__(self, game: Game, on_done: OnDone | None = None) -> None:
        super().__init__(game, on_done)
        self.level: CampaignLevel | None = None
        self._has_recalled = False
        self.enter()
        self.records_changed()

    def start(self, number: int) -> None:
        """Play a level, counted from 1. Chosen by hand, it is as it was left."""
        with self.lock:
            level = _level(number)
            if not (self.view_stack.by_hand and self._recall(f"{_LATEST}/{number}")):
                self._open(level, [], assisted=False)
            self._keep_progress()

    def go_on(self) -> None:
        """Play the first level that is not yet solved, if there is one."""
        if following := self._next_number():
            self.start(following)

    def records_changed(self) -> None:
        """Go back to the level that this tab was playing, or else that any was."""
        if self._has_recalled or not self.records.loaded:
            return
        self._has_recalled = True
        match self.records.get(_OF_THE_TAB) or self.records.get(_LATEST):
            case {"level": number} if self.level is None:
                self._recall(f"{_LATEST}/{number}", _OF_THE_TAB)

    def draw(self) -> Picture:
        if self.level or not self.active:
            return super().draw()
        return draw_map(_bests(self.records))

    def hotspots(self) -> Sequence[Hotspot]:
        return super().hotspots() if self.level else map_hotspots(_bests(self.records))

    def locate(self, target: Any) -> Point:
        """The point of a pivot or, on the map, of a level's number."""
        if self.level:
            return super().locate(target)
        return PLACES[_level(target)]

    def click(self, pointer: Pointer) -> None:
        if self.is_stale(pointer):
            return
        if self.level is None and pointer.target:
            self.start(pointer.target)
        elif self.level and not self.practice.over:
            self.practice.view.click(self.for_practice(pointer))

    @property
    def double_click_seconds(self) -> float:  # type: ignore[override]
        """Long enough that a double click on a level does not also make its first move."""
        return 0.45 if self.level is None or not self.practice.history else 0

    def status(self) -> str:
        return self.practice.view.status() if self.level else "Choose a level."

    def effects(self) -> Effects:
        if self.level is None:
            following = self._next_number()
            pulse = outline(LEVELS[following - 1], HINT_COLOR) if following else None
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
        again = Button("Try again", self.practice.restart, key="r")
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

    def prefetch_kind(self) -> PrefetchKind | None:
        return super().prefetch_kind() if self.level else None

    def _next_number(self) -> int | None:
        """The first level that is not yet solved."""
        solved = _bests(self.records)
        return next((n for n, level in enumerate(LEVELS, 1) if level not in solved), None)

    def _recall(self, *names: str) -> bool:
        """Open the level in the first of these records that is sound, and say whether any was."""
        for kept in map(self.records.get, names):
            with suppress(TypeError, KeyError, ValueError):
                self._open(_level(kept["level"]), kept["moves"], bool(kept["assisted"]))
                return True
        return False

    def _open(self, level: CampaignLevel, moves: Iterable[str], assisted: bool) -> None:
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
        """Record a solved level's stars or, for one in play, all that the next visit needs."""
        if not self.view_stack.by_hand:
            return
        game, level, in_play = self.practice, self.level, None
        if level and game.over:
            earned = stars(len(game.history), level.par)
            keep_best(self.records, level.record, earned, game.assisted)
        elif level:
            moves = list(map(str, game.history))
            in_play = {"level": self._number, "moves": moves, "assisted": game.assisted}
        for name in _OF_THE_TAB, _LATEST:
            self.records.set(name, in_play)
        if level:
            self.records.set(f"{_LATEST}/{self._number}", in_play)

    def _chooser_controls(self) -> list[Control]:
        earned, assisted = _stars_earned(self.records)
        note = f"{assisted} assisted, drawn hollow" if assisted else ""
        total = Readout("Stars", f"{earned} of {_ALL_STARS}", large=True, note=note)
        following = self._next_number()
        leave = Button("Free play", partial(self.finish, following is None))
        if following is None:
            return [total, replace(leave, style="primary")]
        return [total, Button(f"Play level {following}", self.go_on, style="primary"), leave]

    def _level_controls(self, level: CampaignLevel) -> list[Control]:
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
    """The stars earned, such as "14 of 36 stars, 3 assisted"; empty until a level is solved."""
    earned, assisted = _stars_earned(records)
    summary = f"{earned} of {_ALL_STARS} stars" if earned else ""
    return f"{summary}, {assisted} assisted" if assisted else summary


def _level(number: int) -> CampaignLevel:
    return LEVELS[whole_number("level", number, 1, len(LEVELS)) - 1]


def _bests(records: Readable) -> dict[CampaignLevel, Best]:
    return {level: kept for level in LEVELS if (kept := best(records, level.record))}


def _stars_earned(records: Readable) -> tuple[int, int]:
    """The number of stars earned, and how many of those were assisted."""
    bests = _bests(records).values()
    return sum(kept.value for kept in bests), sum(kept.value for kept in bests if kept.assisted)
