"""The group of all that a small board's moves can do, by the Schreier-Sims method."""

import math
from functools import lru_cache

from hexwidgets.games.unscramble.solver.puzzle import Arrangement, Puzzle, twisted

# Every cell and rot must fit in a byte, so that `bytes.translate` can compose permutations.
MAX_GROUP_CELLS = 256 // 6

_IDENTITY = bytes(range(256))


class Group:
    """A chain of subgroups, each leaving one more cell as it is."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._generators: list[list[bytes]] = [[] for _ in range(puzzle.size)]
        # For each cell, and each tile that its subgroup can put there: one way to do so.
        self._ways = [{tile: _IDENTITY} for tile in puzzle.goal]
        self._ways_back = [{tile: _IDENTITY} for tile in puzzle.goal]
        for move in puzzle.clockwise_moves:
            self._add(_permutation(puzzle.after(puzzle.goal, [move])), 0)

    @property
    def order(self) -> int:
        """How many positions can be solved."""
        return math.prod(map(len, self._ways))

    def __contains__(self, tiles: Arrangement) -> bool:
        return self._holds(_permutation(tiles), 0)

    def _holds(self, permutation: bytes, first_cell: int) -> bool:
        for cell in range(first_cell, len(self._ways)):
            way_back = self._ways_back[cell].get(permutation[6 * cell])
            if way_back is None:
                return False
            permutation = permutation.translate(way_back)
        return True

    def _add(self, generator: bytes, cell: int) -> None:
        if self._holds(generator, cell):
            return
        self._generators[cell].append(generator)
        ways, ways_back = self._ways[cell], self._ways_back[cell]
        waiting = [way.translate(generator) for way in ways.values()]
        while waiting:
            way = waiting.pop()
            if (tile := way[6 * cell]) in ways:
                self._add(way.translate(ways_back[tile]), cell + 1)
            else:
                ways[tile], ways_back[tile] = way, bytes.maketrans(way, _IDENTITY)
                waiting += [way.translate(other) for other in self._generators[cell]]


@lru_cache(maxsize=1)
def group_of(puzzle: Puzzle) -> Group:
    """The group of `puzzle`, kept for the next call."""
    return Group(puzzle)


def _permutation(tiles: Arrangement) -> bytes:
    moved = bytes(twisted(tile, steps) for tile in tiles for steps in range(6))
    return moved + _IDENTITY[len(moved) :]
