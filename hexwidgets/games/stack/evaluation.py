"""The static evaluation of a Stack board: the points that it can be expected to bring.

It is an n-tuple network: a sum of weights, one for each small pattern that the board shows. The
weights were learnt from self-play by benchmarks/stack_train.py.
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
# The value of having nowhere to play.
STUCK = -100.0
# Weights are whole numbers, in this fraction of a point.
UNIT = 1 / 16


def patterns(boards: Boards) -> Integers:
    """The index in a table of weights of each pattern, with a column for each board."""
    first, second, third, starts = _triples()
    digits = boards.astype(np.uint16)
    triples = starts[:, None] + (digits * 100)[first] + (digits * 10)[second] + digits[third]
    tiles = (boards != 0).sum(axis=0, dtype=np.uint16)
    # Subtracting 1 wraps an empty cell round to 255, out of the way.
    smallest = np.minimum((boards - np.uint8(1)).min(axis=0), 9)
    return np.vstack([tiles * 10 + smallest, triples])


def weights_for(pace: float) -> NDArray[np.int16]:
    """The table learnt at the pace nearest to `pace`."""
    nearest = min(range(len(PACES)), key=lambda i: abs(PACES[i] - pace))
    table: NDArray[np.int16] = _weights()[nearest]
    return table


def evaluate(boards: Boards, weights: NDArray[np.number]) -> Values:
    """The points that each board should bring, as seen before its drops."""
    total: Values = weights.take(patterns(boards)).sum(axis=0) * UNIT
    return total


@cache
def _weights() -> NDArray[np.int16]:
    with files(__package__).joinpath("weights.npz").open("rb") as file:
        weights: NDArray[np.int16] = np.load(file)["weights"]
    return weights


@cache
def _triples() -> NDArray[np.uint16]:
    """The triples of cells that have weights: three cells at a corner, or in a column.

    The rows are the first, second and third cells, and where each triple's 1,000 weights start.
    Mirror images share their weights.
    """
    triples = (
        (cell, cell + (0, 1), cell + step) for cell in CELLS for step in ((1, 0), (-1, 1), (0, 2))
    )
    left = [triple for triple in triples if all(cell in INDEX and cell.q <= 0 for cell in triple)]
    rows = {
        (*(INDEX[Hex(-q, q + r) if mirrored else Hex(q, r)] for q, r in triple), 1000 * number)
        for number, triple in enumerate(left, start=1)
        for mirrored in (False, True)
    }
    return np.array(sorted(rows), np.uint16).T
