"""The `GameSpec` of Vertex puzzles, and the records that the arcade keeps of them."""

from collections.abc import Mapping
from typing import ClassVar

from hexwidgets._common.words import count_of
from hexwidgets.engine import results
from hexwidgets.games.spec import Arguments, CodeLayout, GameSpec, Purpose
from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.games.vertex.puzzles.game import Game, Setup, puzzle
from hexwidgets.games.vertex.puzzles.maker import DIFFICULTIES
from hexwidgets.widget import Records

_CHOSEN, _SOLVED = "chosen/vertex puzzle", "solved/vertex puzzle"


class PuzzleSpec(GameSpec):
    """Vertex puzzles, whose result is the number of wrong tries."""

    name = "vertex puzzle"
    title = "Vertex puzzle"
    short_title = "Puzzle"
    variant_of = "vertex"
    address = "puzzles"
    game_class, setup_class = Game, Setup
    new = staticmethod(puzzle)
    first_arguments: ClassVar[Arguments] = {"difficulty": "easy"}
    code_layouts: ClassVar[Mapping[int, CodeLayout]] = {
        2: {"difficulty": ("easy", "medium", "hard", "expert"), "lattice": ("square", "hex")}
    }
    more_is_better = False
    has_tournaments = False

    def progress(self, records: results.Readable) -> list[str]:
        tally = results.tally(records, _SOLVED)
        assisted = f" ({tally.assisted} assisted)" if tally.assisted else ""
        return [f"{count_of(sum(tally), 'puzzle')} solved{assisted}"] if any(tally) else []

    def remembered(self, records: results.Readable) -> Arguments:
        match records.get(_CHOSEN):
            case [str(level), str(lattice)] if level in DIFFICULTIES and lattice in LATTICES:
                return {"difficulty": level, "lattice": lattice}
        return {}

    def prepare(self, game: Game, purpose: Purpose) -> None:
        """Offer other puzzles on every board but a daily's."""
        game.endless = purpose != "daily"
        game.view.refresh()

    def record_free_play(self, records: Records, game: Game) -> None:
        records.set(_CHOSEN, [game.setup.difficulty, game.setup.options.lattice])
        if game.state.solved:
            results.count_once(records, _SOLVED, game.setup.slot, game.assisted)

    def code_arguments(self, setup: Setup) -> Arguments:
        return {"difficulty": setup.difficulty, "lattice": setup.options.lattice}

    def describe_deal(self, arguments: Arguments) -> str:
        return f"Win in {DIFFICULTIES[arguments['difficulty']]}"

    def result(self, game: Game) -> int | None:
        return game.state.misses if game.state.solved else None

    def describe_result(self, result: int) -> str:
        return count_of(result, "wrong try") if result else "no wrong try"

    def symbols(self, game: Game) -> str:
        """A tick or a cross for each of the last tries."""
        row = "".join("✓" if right else "✗" for right in game.state.tries)
        return row if len(row) <= 12 else f"…{row[-11:]}"


SPEC = PuzzleSpec()
