"""The adviser: it chooses a move from what a player can see."""

from hexwidgets.engine.budget import Budget
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.rules import Position


def best_move(state: Position, seconds: float = 0.2, *, work: int | None = None) -> Move:
    """The move that scores most, then leaves fewest tiles, and spends a rescue only if it must."""
    Budget(seconds, work)
    if state.over:
        raise ValueError("the game is over, so there is no move to advise")

    def merit(move: Move) -> tuple[bool, int, int]:
        seen = state.preview(move)
        return not seen.placement.rescue, seen.points, -len(seen.board)

    return max(state.legal_moves(), key=merit)
