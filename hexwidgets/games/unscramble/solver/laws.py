"""Which positions can be solved.

The laws are invariants: what no move can change. With triads, every position that keeps them can be
solved. Without, a small board is decided by building the group of its moves.
"""

from functools import lru_cache

from hexwidgets.games.unscramble.solver.encoding import Arrangement, EncodedPuzzle, twisted
from hexwidgets.grid import cycles

_UNSEEN = -1

# Every cell and rot must fit in a byte, so that `bytes.translate` can compose permutations.
MAX_GROUP_CELLS = 256 // 6

_IDENTITY = bytes(range(256))


def check_laws(puzzle: EncodedPuzzle, tiles: Arrangement) -> None:
    """Raise `ValueError` if `tiles` breaks a law."""
    if law := broken_law(puzzle, tiles):
        raise ValueError(f"This position cannot be solved: {law}.")


def broken_law(puzzle: EncodedPuzzle, tiles: Arrangement) -> str | None:
    """Why `tiles` cannot be solved, or None if it keeps every law."""
    if not puzzle.has_rings:
        for cell, tile in enumerate(tiles):
            if tile % 2:
                return (
                    "without ring moves every rot stays even, "
                    f"but the tile on {puzzle.cells[cell]} has rot {tile % 6}"
                )

    patches = [list(range(puzzle.size))]
    if not puzzle.has_triads:
        orbits = _orbits(puzzle)
        for cell, tile in enumerate(tiles):
            if orbits[6 * cell + tile % 6] != orbits[tile - tile % 6]:
                return (
                    f"no {' or '.join(puzzle.board.operators)} moves can bring the tile on "
                    f"{puzzle.cells[cell]} to {puzzle.cells[tile // 6]} and leave it upright"
                )
        labels = [min(orbits[6 * cell : 6 * cell + 6]) for cell in range(puzzle.size)]
        patches = [[c for c, own in enumerate(labels) if own == label] for label in set(labels)]

    for patch in patches:
        which = "the tiles"
        if len(patch) < puzzle.size:
            which += f" that can reach {puzzle.cells[patch[0]]}"
        if (total := sum(tiles[cell] % 6 for cell in patch)) % 6:
            return (
                f"the rots of {which} always sum to a multiple of 6, but here they sum to {total}"
            )
        if not puzzle.has_rings and _is_odd(puzzle, tiles, patch):
            return (
                f"without ring moves {which} are always an even permutation, "
                "but here they are an odd number of swaps from home"
            )
    return None


def _orbits(puzzle: EncodedPuzzle) -> list[int]:
    """Label each `6 * cell + rot` by its orbit: the lowest such number that moves can lead to."""
    orbits = [_UNSEEN] * (6 * puzzle.size)
    for lowest in range(len(orbits)):
        waiting = [lowest]
        while waiting:
            place = waiting.pop()
            if orbits[place] == _UNSEEN:
                orbits[place] = lowest
                exits = puzzle.exits[place // 6]
                waiting += [6 * cell + (place + steps) % 6 for _, cell, steps in exits]
    return orbits


def _is_odd(puzzle: EncodedPuzzle, tiles: Arrangement, patch: list[int]) -> bool:
    """Whether the tiles on the cells of `patch` are an odd number of swaps from home."""
    homes = {puzzle.cells[cell]: puzzle.cells[tiles[cell] // 6] for cell in patch}
    return sum(len(cycle) - 1 for cycle in cycles(homes)) % 2 == 1


class PermutationGroup:
    """The group that a small board's moves generate, built by the Schreier-Sims method.

    It is a stabilizer chain: each subgroup leaves one more cell as it is.
    """

    def __init__(self, puzzle: EncodedPuzzle) -> None:
        self._generators: list[list[bytes]] = [[] for _ in range(puzzle.size)]
        # For each cell, and each tile that its subgroup can put there: one way to do so.
        self._transversals = [{tile: _IDENTITY} for tile in puzzle.goal]
        self._inverses = [{tile: _IDENTITY} for tile in puzzle.goal]
        for move in puzzle.clockwise_moves:
            self._add(_permutation(puzzle.after(puzzle.goal, [move])), 0)

    def __contains__(self, tiles: Arrangement) -> bool:
        return self._sifts(_permutation(tiles), 0)

    def _sifts(self, permutation: bytes, first_cell: int) -> bool:
        """Whether the permutation is in the subgroup that fixes the cells before `first_cell`."""
        for cell in range(first_cell, len(self._transversals)):
            inverse = self._inverses[cell].get(permutation[6 * cell])
            if inverse is None:
                return False
            permutation = permutation.translate(inverse)
        return True

    def _add(self, generator: bytes, cell: int) -> None:
        if self._sifts(generator, cell):
            return
        self._generators[cell].append(generator)
        ways, inverses = self._transversals[cell], self._inverses[cell]
        waiting = [way.translate(generator) for way in ways.values()]
        while waiting:
            way = waiting.pop()
            if (tile := way[6 * cell]) in ways:
                self._add(way.translate(inverses[tile]), cell + 1)
            else:
                ways[tile], inverses[tile] = way, bytes.maketrans(way, _IDENTITY)
                waiting += [way.translate(other) for other in self._generators[cell]]


group_of = lru_cache(maxsize=1)(PermutationGroup)


def _permutation(tiles: Arrangement) -> bytes:
    moved = bytes(twisted(tile, steps) for tile in tiles for steps in range(6))
    return moved + _IDENTITY[len(moved) :]
