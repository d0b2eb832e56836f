"""Talks a player through the commutator. It goes by the position, so Undo needs no care."""

from collections.abc import Collection

from markupsafe import Markup

from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, INK, PAPER
from hexwidgets.drawing.shapes import arc, hex_outline
from hexwidgets.engine import HINT_COLOR
from hexwidgets.games.unscramble import art
from hexwidgets.games.unscramble.artwork import LAYOUT
from hexwidgets.games.unscramble.campaign_levels import Level
from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.rules import Position
from hexwidgets.games.unscramble.view import UnscrambleView
from hexwidgets.grid import Hex
from hexwidgets.widget import Note

_STRAYED = "That is not the recipe's turn. Undo it, or go on in your own way."
_DUE = Markup("<b><u>{}</u></b>")
# The names of the turns, without a set-up and with one. A name's first letter labels its corner.
_COMMUTATOR = ("A", "B", "A back", "B back")
_WITH_A_SET_UP = ("Set up", *_COMMUTATOR, "Set-up back")


class SpotlitView(UnscrambleView):
    """Shades all but the tiles that were wrong at the start, so that the eye can follow those."""

    def _board(self, state: Position, lifted: Collection[Hex] = ()) -> Picture:
        picture = super()._board(state, lifted)
        followed = self.game.setup.start.wrong
        if state.solved or self.showing_wrong:
            return picture
        others = [cell for cell, tile in state.tiles.items() if tile.home not in followed]
        return picture.cells(others, art.BORDER + "8c", None)


class Coach:
    """For a level with no advice, it has only the level's own sentences."""

    def __init__(self, level: Level, start: Position) -> None:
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
