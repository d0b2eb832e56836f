"""Counting a search's work, and stopping it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from hexwidgets.engine import Budget
from hexwidgets.games.vertex.player.shape_board import ShapeBoard

_BATCH = 16  # Reading the clock at every move would slow the search.
_USABLE = 0.97  # The rest is for stopping and tidying up.


class OutOfWork(Exception):
    """The search has used its share of the budget."""


class WorkCounter:
    """One unit of work is one marker tried."""

    def __init__(self, budget: Budget) -> None:
        self.tried = 0
        self._budget = budget
        self._limit = _USABLE

    def play(self, board: ShapeBoard, move: int) -> ShapeBoard:
        """`board.after(move)`, paid for. Raises `OutOfWork` if it cannot be."""
        self.tried += 1
        if self.tried % _BATCH == 0:
            self._budget.spend(_BATCH)
            if self._budget.used >= self._limit:
                raise OutOfWork
        return board.after(move)

    @contextmanager
    def at_most(self, share: float) -> Iterator[None]:
        """Leave the block quietly once it has used this share of the budget."""
        self._limit = min(self._budget.used + share, _USABLE)
        with suppress(OutOfWork):
            yield
        self._limit = _USABLE
