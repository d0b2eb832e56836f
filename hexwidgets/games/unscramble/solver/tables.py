"""A puzzle's moves and distances as arrays, for pricing thousands of moves at once."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwidgets.games.unscramble.solver.puzzle import Puzzle

Array = NDArray[Any]

# The last cells, which are solved together by one search.
CORE_CELLS = 7
# A price list has each of the six rots twice, so that adding steps needs no modulo.
PRICES_A_CELL = 12


class Family(NamedTuple):
    """The clockwise moves that turn the same number of cells, outermost first."""

    moves: Array
    cells: Array  # [place in the cycle, move]
    steps: int


class Tables:
    """Built on first use, and shared by the searches."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.first_core_cell = max(0, puzzle.size - CORE_CELLS)
        self.outermost = np.array([min(cycle) for cycle in puzzle.cycles])
        self.families = []
        for length in sorted({len(cycle) for cycle in puzzle.cycles}):
            moves = [move for move in puzzle.clockwise_moves if len(puzzle.cycles[move]) == length]
            moves.sort(key=lambda move: min(puzzle.cycles[move]))
            cells = np.array([puzzle.cycles[move] for move in moves]).T.copy()
            self.families.append(Family(np.array(moves), cells, 6 // length))

        # [place in the cycle, move]. Cycles of three go round twice, to match the rings.
        self.sources = np.array([(cycle * 2)[:6] for cycle in puzzle.cycles]).T.copy()
        self.destinations = np.roll(self.sources, -1, axis=0)
        self.steps = np.array(puzzle.steps) % 6
        home, rot = np.divmod(np.arange(6 * puzzle.size), 6)
        # [steps, tile]
        self.twisted = (6 * home + (rot + np.arange(6)[:, None]) % 6).astype(np.int16)
        # A tile's price on a cell is `prices[price_row[tile] + PRICES_A_CELL * cell + steps]`.
        self.price_row = PRICES_A_CELL * puzzle.size * home + rot

    @cached_property
    def spans(self) -> Array:
        """`[home, cell, 1]`: the distance as the crow flies, in tiles."""
        cells = np.array(self.puzzle.cells, dtype=np.float32)
        q, r = (cells[:, None] - cells).T
        spans: Array = np.sqrt(q * q + q * r + r * r)[..., None]
        return spans

    @cached_property
    def distances(self) -> Array:
        """`[home, cell, rot]`: the fewest moves that bring one tile home and upright."""
        return self._distances(np.zeros(self.puzzle.size, dtype=int))

    @cached_property
    def inner_distances(self) -> Array:
        """The same, by moves that spare the cells which are solved before that home."""
        return self._distances(np.minimum(np.arange(self.puzzle.size), self.first_core_cell))

    def _distances(self, spared: Array) -> Array:
        """One breadth-first search for all homes together: each has a bit of its own."""
        size, exits = self.puzzle.size, self.puzzle.exits
        # A cell that no move turns gets an exit that leads nowhere.
        arcs = [(c, *way) for c in range(size) for way in exits[c] or [(0, c, 0)]]
        cell, move, destination, steps = np.array(arcs).T
        first_arcs = np.searchsorted(cell, np.arange(size))
        leads_to = self.twisted[steps % 6, :6] + 6 * destination[:, None]
        # A tile still lying among the spared cells must be let out of them.
        outermost = self.outermost[move]
        allowed = _packed((outermost[:, None] >= spared) | (outermost >= cell)[:, None])

        reached = _packed(np.arange(6 * size)[:, None] == 6 * np.arange(size))
        distances = np.zeros((6 * size, size), dtype=np.uint8)
        while True:
            distances += np.unpackbits((~reached).view(np.uint8), axis=1, count=size)
            found = reached.take(leads_to, axis=0) & allowed[:, None]
            grown = reached | np.bitwise_or.reduceat(found, first_arcs).reshape(reached.shape)
            if np.array_equal(grown, reached):
                return distances.T.reshape(size, size, 6).copy()
            reached = grown


@lru_cache(maxsize=2)
def tables_of(puzzle: Puzzle) -> Tables:
    """The tables for `puzzle`, kept for the next call."""
    return Tables(puzzle)


def price_list(prices: Array) -> Array:
    """`[home, cell, rot]` prices, flat and with each rot twice."""
    return np.tile(prices.astype(np.int16), 2).ravel()


def cheapest(prices: Array, count: int) -> Array:
    """The places of about the `count` lowest prices, lowest first. Ties keep their order."""
    # A sample finds the cut-off nearly as well. Its stride is prime, to dodge any pattern.
    stride = 7 if count > 200 else 1
    sample = prices[::stride]
    cut = min(count // stride, len(sample) - 1)
    places = np.flatnonzero(prices <= np.partition(sample, cut)[cut])
    return places[prices[places].argsort(kind="stable")[:count]]


def _packed(bits: Array) -> Array:
    padded = np.pad(bits, ((0, 0), (0, -bits.shape[1] % 64)))
    return np.packbits(padded, axis=1).view(np.uint64)
