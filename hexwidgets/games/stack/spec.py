"""The `GameSpec` of Hexa Stack 10."""

import datetime
from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import ClassVar

from hexwidgets.drawing import Picture, Point
from hexwidgets.drawing.colors import GOLD, PAPER
from hexwidgets.drawing.shapes import hex_outline
from hexwidgets.engine import results
from hexwidgets.games.spec import Arguments, CodeLayout, GameSpec, check_dealt, cover_window
from hexwidgets.games.stack import art, intro
from hexwidgets.games.stack.game import Game, Setup, new
from hexwidgets.games.stack.options import PRESETS
from hexwidgets.games.stack.progress import best_name, remembered
from hexwidgets.games.stack.rules import Position
from hexwidgets.games.stack.tiles import WILD, Tile

_COVER_COLUMNS: Sequence[Sequence[Tile]] = (
    (9, 3, 8),
    (5, WILD),
    (8, 7),
    (9,),
    (5, 9),
    (8, 3),
    (4, 9, 2),
)


class StackSpec(GameSpec):
    """Hexa Stack 10, whose result is its final score."""

    name = "stack"
    title = "Hexa Stack 10"
    short_title = "Stack 10"
    goal = "Make touching tiles add up to ten, and watch them cascade."
    game_class, setup_class = Game, Setup
    new = staticmethod(new)
    intro = staticmethod(intro)
    remembered = staticmethod(remembered)
    first_arguments: ClassVar[Arguments] = {"preset": "easy"}
    code_layouts: ClassVar[Mapping[int, CodeLayout]] = {
        0: {"preset": ("easy", "normal", "hard", "classic")}
    }

    def cover(self) -> Picture:
        """A picture of a 4 and a 6 that have just met."""
        picture = Picture(background=art.GROUND, window=cover_window((0, 0), 10.6))
        for column, tiles in enumerate(_COVER_COLUMNS):
            for row in range(-1, 5):
                art.rounded_hex(picture, _on_cover(column, row), 0.93, art.SLOT)
            for row, tile in enumerate(tiles):
                art.draw_tile(picture, _on_cover(column, row), tile)
        pair = {6: _on_cover(3, 1), 4: _on_cover(3, 2)}
        for radius, color in (1.3, PAPER + "22"), (1.12, PAPER):
            for center in pair.values():
                picture.polygon(hex_outline(center, radius), color)
        for tile, center in pair.items():
            art.draw_tile(picture, center, tile, 1.08)
        return picture.text((0, -2.15), "+10", GOLD, size=1.05, bold=True, halo=art.GROUND)

    def progress(self, records: results.Readable) -> list[str]:
        """The best score under the rules last chosen, or else under any.

        >>> SPEC.progress({"best/stack/hard": 1240})
        ['Best 1,240 on Hard']
        """
        for preset in *remembered(records).values(), "normal", *PRESETS:
            if best := results.best(records, best_name(PRESETS[preset])):
                return [f"Best {best.value:,} on {preset.title()}{results.mark(best.assisted)}"]
        return []

    def daily(self, date: datetime.date) -> tuple[GameSpec, Arguments]:
        return self, {"preset": "normal"}

    def code_arguments(self, setup: Setup) -> Arguments:
        check_dealt(setup)
        if setup.options.name not in PRESETS:
            raise ValueError("only a game with one of the four presets can have a code")
        return {"preset": setup.options.name}

    def describe_deal(self, arguments: Arguments) -> str:
        return f"{arguments['preset'].title()} rules"

    def symbols(self, game: Game) -> str:
        """A bar for each eighth of the game, taller the more its moves scored."""
        scores = [0, *(step.after.score for step in game.steps())]
        ends = sorted({len(game.history) * eighth // 8 for eighth in range(9)})
        rates = [(scores[last] - scores[first]) / (last - first) for first, last in pairwise(ends)]
        return "".join("▁▂▃▄▅▆▇"[bisect((3, 5, 8, 12, 18, 27), rate)] for rate in rates)

    def setup_from_state(self, state: Position) -> Setup:
        return Setup(state.options, state.hidden.seed, state.board)


def _on_cover(column: int, row: int) -> Point:
    """The center of a cell of the cover, counted from the left and from the bottom."""
    x, y = art.LAYOUT.to_pixel((column - 3, -row - column // 2))
    return x, y + 4.9


SPEC = StackSpec()
