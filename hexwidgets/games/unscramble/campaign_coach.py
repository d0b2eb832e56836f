"""Talks a player through a level's recipe. It goes by the position, so Undo needs no care."""

from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, INK, PAPER
from hexwidgets.drawing.shapes import hex_outline
from hexwidgets.games.unscramble import art
from hexwidgets.games.unscramble.artwork import LAYOUT
from hexwidgets.games.unscramble.campaign_levels import Level
from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.rules import Position

_STRAYED = "That is not the recipe's turn. Undo it, or go on in your own way."


class Coach:
    """For a level with no cues, it only repeats the level's sentence."""

    def __init__(self, level: Level, start: Position) -> None:
        self._level = level
        self._path = [start.turned(level.moves[:done]) for done in range(len(level.cues))]
        self._homes = start.wrong

    def sentence(self, state: Position) -> str:
        if not self._path or state.solved:
            return self._level.say
        return self._level.cues[self._path.index(state)].say if state in self._path else _STRAYED

    def has_lost(self, state: Position) -> bool:
        """Whether the player has left the recipe."""
        return self.sentence(state) == _STRAYED

    def pointed_move(self, state: Position) -> Move | None:
        if self._level.pointed and state in self._path:
            return self._level.moves[self._path.index(state)]
        return None

    def marks(self, state: Position) -> Picture:
        """The three tiles wherever they now are, the middle, and the corners turned so far."""
        picture, level = Picture(), self._level
        if state not in self._path:
            return picture
        for cell, tile in state.tiles.items():
            if tile.home in self._homes:
                rim = hex_outline(LAYOUT.to_pixel(cell), 0.88)
                picture.polygon(rim, None, art.BORDER, width=0.17)
                picture.polygon(rim, None, art.WRONG, width=0.1)
        turns = {cue.letter: move for cue, move in zip(level.cues, level.moves, strict=True)}
        (middle,) = set(turns["A"].cells) & set(turns["B"].cells)
        x, y = LAYOUT.to_pixel(middle)
        picture.text((x, y + 0.5), "middle", GOLD, size=0.3, bold=True, halo=art.BORDER)
        for cue in level.cues[: self._path.index(state)]:
            if cue.letter:
                corner = art.pivot_point(turns[cue.letter])
                picture.circle(corner, 0.22, PAPER, art.BORDER, width=0.05)
                picture.text(corner, cue.letter, INK, size=0.32, bold=True)
        return picture
