"""Counting a search's work, and stopping it."""

from hexwidgets.engine.budget import Budget
from hexwidgets.games.vertex.player.board import Board

_BATCH = 16  # Reading the clock at every move would slow the search.


class Spent(Exception):
    """The search has used its share of the budget."""


class Meter:
    """One unit of work is one marker tried. `share` is how much of the budget may go."""

    def __init__(self, budget: Budget, share: float = 1) -> None:
        self.budget = budget
        self.share = share
        self.tried = 0

    def play(self, board: Board, move: int) -> Board:
        """`board.after(move)`, paid for. Raises `Spent` if it cannot be."""
        self.tried += 1
        if self.tried % _BATCH == 0:
            self.budget.spend(_BATCH)
            if self.budget.used >= self.share:
                raise Spent
        return board.after(move)
