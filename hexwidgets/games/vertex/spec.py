"""The `GameSpec` of Vertex."""

import datetime
from collections.abc import Mapping
from typing import ClassVar

from hexwidgets.drawing import Picture
from hexwidgets.engine.results import Readable
from hexwidgets.games.spec import (
    Arguments,
    CodeLayout,
    GameSpec,
    Purpose,
    check_dealt,
    cover_window,
)
from hexwidgets.games.vertex import art, intro
from hexwidgets.games.vertex.game import Game, Setup, new
from hexwidgets.games.vertex.player import LEVELS
from hexwidgets.games.vertex.progress import remembered, wins_against
from hexwidgets.games.vertex.puzzles.spec import SPEC as PUZZLES
from hexwidgets.games.vertex.rules import PLAYER_NAMES, Position
from hexwidgets.grid import Hex

# From Monday to Sunday.
_DAILY_DIFFICULTIES = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


class VertexSpec(GameSpec):
    """Vertex against the computer, whose result is the number of markers that a win took."""

    name = "vertex"
    title = "Vertex"
    goal = "Get five in a row, on a board that grows as you play."
    colors = "#0b7a75", "#10a79f"
    game_class, setup_class = Game, Setup
    new = staticmethod(new)
    intro = staticmethod(intro)
    remembered = staticmethod(remembered)
    first_arguments: ClassVar[Arguments] = {"opponent": "easy"}
    code_layouts: ClassVar[Mapping[int, CodeLayout]] = {
        1: {
            "lattice": ("square", "hex"),
            "opponent": ("easy", "medium", "hard"),
            "computer": (0, 1),
        }
    }
    more_is_better = False
    side_names = PLAYER_NAMES

    @property
    def links(self) -> Mapping[str, str]:
        return {"Play": self.address, "Puzzles": PUZZLES.address, "Play a friend": "friend"}

    def cover(self) -> Picture:
        """A picture of five in a row."""
        amber = [(-2, 0), (-1, 0), (0, 0), (1, 0), (2, 0), (0, -1), (-1, 2)]
        azure = [(-1, 1), (0, 1), (1, -1), (2, -1), (-1, -1), (1, 1)]
        markers = {Hex(*cell): 0 for cell in amber[1:]} | {Hex(*cell): 1 for cell in azure}
        game = new("hex", markers=markers)
        game.play(amber[0])
        picture = Picture(background=art.GROUND, window=cover_window((0, 0), 7))
        for cell in game.state.winning_line:
            art.draw_glow(picture, game.state.lattice.to_point(cell), 0)
        return picture.add(game.picture())

    def progress(self, records: Readable) -> list[str]:
        return [*(wins_against(records, level) for level in LEVELS), *PUZZLES.progress(records)]

    def prepare(self, game: Game, purpose: Purpose) -> None:
        """Give free play its seeds. Skip the menu in a challenge, whose code has chosen."""
        game.draws_seeds = purpose == "free play"
        if not game.draws_seeds:
            game.view.in_menu = False
        elif game.setup.level and game.seed is None and not game.started:
            game.new_game()

    def daily(self, date: datetime.date) -> tuple[GameSpec, Arguments]:
        return PUZZLES, {"difficulty": _DAILY_DIFFICULTIES[date.weekday()], "lattice": "square"}

    def code_arguments(self, setup: Setup) -> Arguments:
        check_dealt(setup)
        if setup.level is None:
            raise ValueError("a code for Vertex needs one of the computer's levels as opponent")
        if (setup.options.row, setup.options.move_limit) != (5, None):
            raise ValueError("only five in a row with no move limit can have a code")
        lattice = setup.options.lattice
        return {"lattice": lattice, "opponent": setup.level, "computer": setup.computer}

    def code_notes(self, setup: Setup) -> list[str]:
        varies = "This game has no seed, so the computer's replies vary."
        return [varies] if setup.seed is None else []

    def describe_deal(self, arguments: Arguments) -> str:
        side = "" if arguments["computer"] else ", moving second"
        return f"Against {arguments['opponent'].title()}, {arguments['lattice']} board{side}"

    def result(self, game: Game) -> int | None:
        person = 1 - game.setup.computer
        own = [player for player in game.state.markers.values() if player == person]
        return len(own) if game.state.winner == person else None

    def describe_result(self, result: int) -> str:
        return f"a win in {result}"

    def setup_from_state(self, state: Position) -> Setup:
        return Setup(state.options, markers=state.markers)


SPEC = VertexSpec()
