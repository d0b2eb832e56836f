"""The levels of play."""

from hexwidgets._checks import one_of
from hexwidgets.engine.budget import Budget
from hexwidgets.engine.chance import Chance, choose_seed
from hexwidgets.games.vertex.rules import Position
from hexwidgets.grid import Hex

LEVELS = ("easy", "medium", "hard")


def best_move(
    state: Position, seconds: float = 0.5, *, work: int | None = None, seed: int | None = None
) -> Hex:
    """The node that builds or spoils the longest rows."""
    Budget(seconds, work)
    if state.over:
        raise ValueError("the game is over, so there is no move to choose")
    moves = state.legal_moves()
    first, _ = Chance(choose_seed(seed)).below(len(moves))
    return max(moves[first:] + moves[:first], key=lambda cell: _appeal(state, cell))


def choose_move(state: Position, level: str, seed: int, *, work: int | None = None) -> Hex:
    """The move of the computer at one of the `LEVELS`."""
    one_of("level", level, LEVELS)
    return best_move(state, work=work, seed=seed)


def _appeal(state: Position, cell: Hex) -> int:
    row, total = state.options.row, 0
    for dq, dr in state.lattice.axes:
        line = [
            state.markers.get(Hex(cell.q + i * dq, cell.r + i * dr)) for i in range(1 - row, row)
        ]
        for start in range(row):
            window = line[start : start + row]
            own, other = window.count(state.turn), window.count(1 - state.turn)
            if not (own and other):
                total += 1 << 12 * own + 6 if own else 1 << 12 * other
    return total
