"""What the browser's records say of Vertex puzzles: how many are solved, and the last kind."""

from typing import Any

from hexwidgets._common.words import count_of
from hexwidgets.engine import results
from hexwidgets.games import vertex
from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.widget import Records

_CHOSEN, _SOLVED = "chosen/vertex puzzle", "solved/vertex puzzle"


def note(records: Records, game: vertex.puzzles.Game) -> None:
    """Keep up with a puzzle of free play."""
    records.set(_CHOSEN, [game.setup.difficulty, game.setup.options.lattice])
    if game.state.solved:
        results.count_once(records, _SOLVED, game.setup.slot, game.assisted)


def remembered(records: Records) -> dict[str, Any]:
    """Arguments for `vertex.puzzle`."""
    match records.get(_CHOSEN):
        case [str(level), str(lattice)] if level in vertex.DIFFICULTIES and lattice in LATTICES:
            return {"difficulty": level, "lattice": lattice}
    return {"difficulty": "easy"}


def summary(records: Records) -> str:
    tally = results.tally(records, _SOLVED)
    assisted = f" ({tally.assisted} assisted)" if tally.assisted else ""
    return f"{count_of(sum(tally), 'puzzle')} solved{assisted}" if any(tally) else ""
