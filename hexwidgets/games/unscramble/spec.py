"""The `GameSpec` of Hex Tile Unscramble."""

import datetime
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import ClassVar

from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD
from hexwidgets.drawing.shapes import arc
from hexwidgets.engine import results
from hexwidgets.games.spec import Arguments, CodeLayout, GameSpec, check_dealt, cover_window
from hexwidgets.games.unscramble import art, campaign, campaign_summary, intro
from hexwidgets.games.unscramble.game import Game, new
from hexwidgets.games.unscramble.progress import par, remembered, stars_name
from hexwidgets.games.unscramble.setup import LEVELS, MIXED, Setup

# Codes and dailies depend on these, so they do not follow the gallery or the rules as those grow.
_PICTURES = ("balloons", "koi", "harbor", "window")
_OPERATORS = ("ring", "even", "odd", "triad")
# From Monday to Sunday.
_DAILY_SIDES_AND_SCRAMBLES = ((4, 3), (5, 5), (5, 5), (5, 5), (5, 5), (7, 9), (7, 9))


class UnscrambleSpec(GameSpec):
    """Hex Tile Unscramble, whose result is the number of moves that solved it."""

    name = "unscramble"
    title = "Hex Tile Unscramble"
    short_title = "Unscramble"
    goal = "Turn groups of tiles until the picture is whole."
    colors = "#c23a5c", "#f4507c"
    game_class, setup_class = Game, Setup
    new = staticmethod(new)
    intro = staticmethod(intro)
    remembered = staticmethod(remembered)
    first_arguments: ClassVar[Arguments] = {"level": 1}
    campaign_address = "campaign"
    code_layouts: ClassVar[Mapping[int, CodeLayout]] = {
        3: {  # The levels, in fewer letters than the next layout takes.
            "image": _PICTURES,
            "shape": ("parallelogram",),
            "width": (4, 5, 7, 10),
            "height": (4, 5, 7, 10),
            "scramble": (3, 5, 9, 15, 40, "mixed"),
            "operators": (_OPERATORS,),
        },
        4: {
            "image": _PICTURES,
            "shape": ("parallelogram", "rectangle"),
            "width": range(1, 41),
            "height": range(1, 41),
            "scramble": ("mixed", *range(1, 10_001)),
            "operators": [some for n in range(1, 5) for some in combinations(_OPERATORS, n)],
        },
    }
    cosmetic_arguments = ("image",)
    more_is_better = False
    has_tournaments = False

    @property
    def links(self) -> Mapping[str, str]:
        return {"Play": self.campaign_address, "Free play": self.address}

    def cover(self) -> Picture:
        """A picture of a ring in the middle of its turn."""
        game = new("balloons", 10, 6, "rectangle", scramble=0)
        move = game.state.read_move("ring 4,0 cw")
        artwork, tiles, center = game.setup.artwork, game.state.tiles, art.pivot_point(move)
        picture = Picture(background=art.BORDER, window=cover_window((6.4, 3.9), 12))
        for cell in tiles.keys() - move.cells:
            art.draw_tile(picture, artwork, cell, tiles[cell], None)
        picture.cells(tiles, art.BORDER + "2c", None)
        for cell in move.cells:
            art.draw_tile(picture, artwork, cell, tiles[cell], None, (center, 24))
        picture.circle(center, 0.62, art.BORDER)
        return picture.line(arc(center, 0.35, -30, 275), GOLD, width=0.1, arrow=True)

    def progress(self, records: results.Readable) -> list[str]:
        stars = {"Campaign": campaign_summary(records), "Levels": _level_summary(records)}
        return [f"{where}: {text}" for where, text in stars.items() if text]

    def start_campaign(self, game: Game, on_done: Callable[[bool], object], at_once: bool) -> None:
        shown = campaign(game, on_done)
        if at_once:
            shown.go_on()

    def daily(self, date: datetime.date) -> tuple[GameSpec, Arguments]:
        side, scramble = _DAILY_SIDES_AND_SCRAMBLES[date.weekday()]
        image = _PICTURES[date.toordinal() % len(_PICTURES)]
        board = {"shape": "parallelogram", "width": side, "height": side, "operators": _OPERATORS}
        return self, {"image": image, "scramble": scramble, **board}

    def code_arguments(self, setup: Setup) -> Arguments:
        check_dealt(setup)
        image = setup.source if isinstance(setup.source, str) else _PICTURES[0]
        board = setup.board
        size = {"shape": board.shape, "width": board.width, "height": board.height}
        return {"image": image, **size, "scramble": setup.depth, "operators": board.operators}

    def code_notes(self, setup: Setup) -> list[str]:
        if isinstance(setup.source, str):
            return []
        return ["Your photo is not sent: they play on a built-in picture."]

    def describe_deal(self, arguments: Arguments) -> str:
        scramble = arguments["scramble"]
        mixing = "fully mixed" if scramble == MIXED else f"scrambled in {scramble}"
        return f"{arguments['width']} × {arguments['height']}, {mixing}"

    def result(self, game: Game) -> int | None:
        return len(game.history) if game.state.solved else None

    def describe_result(self, result: int) -> str:
        return count_of(result, "move")

    def symbols(self, game: Game) -> str:
        """The stars that the game earned, if it has a par."""
        moves = par(game.setup)
        return results.star_text(results.stars(len(game.history), moves)) if moves else ""


def _level_summary(records: results.Readable) -> str:
    """The stars of all levels of free play, in words; empty if there are none.

    >>> _level_summary({"stars/unscramble/1": 3, "stars/unscramble/2/assisted": 2})
    '5 of 21 stars (2 assisted)'
    """
    bests = list(filter(None, (results.best(records, stars_name(level)) for level in LEVELS)))
    if not bests:
        return ""
    assisted = sum(best.value for best in bests if best.assisted)
    text = f"{sum(best.value for best in bests)} of {results.MOST_STARS * len(LEVELS)} stars"
    return f"{text} ({assisted} assisted)" if assisted else text


SPEC = UnscrambleSpec()
