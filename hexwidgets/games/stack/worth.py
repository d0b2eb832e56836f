"""What a board is worth: the points that it can be expected to bring.

The worth is a sum of weights, one for each small pattern that the board shows. They were learnt
from self-play by benchmarks/stack_train.py.
"""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from hexwidgets.games.stack.batch import Boards, Integers, Values
from hexwidgets.games.stack.board import CELLS, INDEX
from hexwidgets.grid import Hex

# There is one table of weights for each of these paces, in drops a move.
PACES = (0.5, 2.0, 3.5)
# Points one move later count for this much.
DISCOUNT = 0.97
# The worth of having nowhere to play.
STUCK = -100.0
# Weights are whole numbers, in this fraction of a point.
UNIT = 1 / 16


def patterns(boards: Boards) -> Integers:
    """For each board, a column of places in a table of weights."""
    first, second, third, starts = _trios()
    digits = boards.astype(np.uint16)
    trios = starts[:, None] + (digits * 100)[first] + (digits * 10)[second] + digits[third]
    tiles = (boards != 0).sum(axis=0, dtype=np.uint16)
    # Subtracting 1 wraps an empty cell round to 255, out of the way.
    smallest = np.minimum((boards - np.uint8(1)).min(axis=0), 9)
    return np.vstack([tiles * 10 + smallest, trios])


def table_size() -> int:
    """How many weights one table holds."""
    return int(_trios()[-1].max()) + 1000


def weights_for(pace: float) -> NDArray[np.int16]:
    """The table learnt at the pace nearest to `pace`."""
    nearest = min(range(len(PACES)), key=lambda i: abs(PACES[i] - pace))
    table: NDArray[np.int16] = _weights()[nearest]
    return table


def worth(boards: Boards, weights: NDArray[np.number]) -> Values:
    """The points that each board should bring, as seen before its drops."""
    total: Values = weights.take(patterns(boards)).sum(axis=0) * UNIT
    return total


@cache
def _weights() -> NDArray[np.int16]:
    with files(__package__).joinpath("worth.npz").open("rb") as file:
        weights: NDArray[np.int16] = np.load(file)["weights"]
    return weights


@cache
def _trios() -> NDArray[np.uint16]:
    """Rows of first, second and third cells, and of where each trio's 1,000 weights start.

    A trio is three cells at a corner or in a column. Mirror images share their weights.
    """
    trios = (
        (cell, cell + (0, 1), cell + step) for cell in CELLS for step in ((1, 0), (-1, 1), (0, 2))
    )
    left = [trio for trio in trios if all(cell in INDEX and cell.q <= 0 for cell in trio)]
    rows = {
        (*(INDEX[Hex(-q, q + r) if mirrored else Hex(q, r)] for q, r in trio), 1000 * number)
        for number, trio in enumerate(left, start=1)
        for mirrored in (False, True)
    }
    return np.array(sorted(rows), np.uint16).T
