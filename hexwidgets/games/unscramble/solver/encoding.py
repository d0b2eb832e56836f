"""A puzzle encoded as numbers, and the tables of moves and distances that the searches share.

Moves are numbered as in `board.moves`: `2 * pivot` turns clockwise, and the next number turns
back. Cells are numbered from the edge inwards, in the order they are solved. A tile is
`6 * home + rot`, and an arrangement lists the tile on each cell.
"""

from collections.abc import Iterable, MutableSequence, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwidgets._common.checks import check_kind
from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.rules import Board, Position
from hexwidgets.grid import Hex

Arrangement = list[int]
Plan = list[int]

# The most that can be searched. The tables grow with the square of this.
MAX_CELLS = 400

Array = NDArray[Any]

# The last cells, which are solved together by one search.
CORE_CELLS = 7
# A cost table has each of the six rots twice, so that adding steps needs no modulo.
COSTS_PER_CELL = 12


class EncodedPuzzle:
    """A board with its cells and moves numbered, and the cells that each move turns.

    The cells with the highest numbers lie in the middle of `around`, by default the whole board.
    """

    def __init__(self, board: Board, around: Sequence[Hex] = ()) -> None:
        self.board = board
        self.has_triads = any(move.operator == "triad" for move in board.moves)
        self.has_rings = any(move.operator == "ring" for move in board.moves)
        self.cells = board.cells
        if self.has_triads and len(board.cells) <= MAX_CELLS:
            self.cells = _peeling_order(board, around or board.cells)
        self.size = len(self.cells)
        self.index = {cell: i for i, cell in enumerate(self.cells)}
        self.clockwise_moves = range(0, len(board.moves), 2)
        self.goal = list(range(0, 6 * self.size, 6))
        self.steps: list[int] = []
        # A move sends the tile on each cell of its cycle to the next.
        self.cycles: list[tuple[int, ...]] = []
        for move in board.moves[::2]:
            cycle = tuple(self.index[cell] for cell in move.cells)
            self.cycles += [cycle, cycle[::-1]]
            self.steps += [move.steps, -move.steps]

    @cached_property
    def exits(self) -> list[list[tuple[int, int, int]]]:
        """For each cell, `(move, destination, steps)` of every move that turns it."""
        exits: list[list[tuple[int, int, int]]] = [[] for _ in range(self.size)]
        for move, cycle in enumerate(self.cycles):
            for i, cell in enumerate(cycle):
                exits[cycle[i - 1]].append((move, cell, self.steps[move]))
        return exits

    @cached_property
    def move_numbers(self) -> dict[Move, int]:
        return {move: number for number, move in enumerate(self.board.moves)}

    def arrangement(self, state: Position) -> Arrangement:
        """Encode a position as the tile on each cell."""
        tiles = state.tiles
        return [6 * self.index[tiles[cell].home] + tiles[cell].rot for cell in self.cells]

    def renumbered(self, tiles: Arrangement, other: "EncodedPuzzle") -> Arrangement:
        """Convert an arrangement of `other`, which has the same board, to this puzzle's numbers."""
        in_order = (tiles[other.index[cell]] for cell in self.cells)
        return [6 * self.index[other.cells[tile // 6]] + tile % 6 for tile in in_order]

    def turn(self, tiles: MutableSequence[int], move: int) -> None:
        """Play `move` in place."""
        cycle, steps = self.cycles[move], self.steps[move]
        carried = tiles[cycle[-1]]
        for cell in cycle:
            tiles[cell], carried = twisted(carried, steps), tiles[cell]

    def after(self, tiles: Iterable[int], plan: Iterable[int]) -> Arrangement:
        """The arrangement that `plan` leads to."""
        result = list(tiles)
        for move in plan:
            self.turn(result, move)
        return result

    def wrong(self, tiles: Arrangement) -> list[Hex]:
        """The cells whose tile is away from home or not upright."""
        return [self.cells[cell] for cell, tile in enumerate(tiles) if tile != 6 * cell]


puzzle_of = lru_cache(maxsize=2)(EncodedPuzzle)


def encode(state: Position) -> tuple[EncodedPuzzle, Arrangement]:
    """Check a caller's position, and return its encoded puzzle and arrangement."""
    check_kind("state", state, Position, "an Unscramble position (game.state)")
    puzzle = puzzle_of(state.board)
    return puzzle, puzzle.arrangement(state)


def inverse(move: int) -> int:
    """The move that takes this one back."""
    return move - 1 if move % 2 else move + 1


def twisted(tile: int, steps: int) -> int:
    """The same tile, turned clockwise by `steps` sixths."""
    return tile - tile % 6 + (tile + steps) % 6


def _peeling_order(board: Board, around: Sequence[Hex]) -> tuple[Hex, ...]:
    """Order the cells so that those left are always a patch of triads joined edge to edge.

    Any tile in such a patch can get home without leaving it. The patch is grown outwards from
    the middle, about a ring's pivot if there is one: only rings turn a tile by an odd number.
    """
    mean_q, mean_r = (sum(axis) / len(around) for axis in zip(*around, strict=True))
    pivots = [move.pivot[0] for move in board.moves if move.operator == "ring"] or board.cells
    middle = min(pivots, key=lambda cell: _squared_length(cell.q - mean_q, cell.r - mean_r))
    triads: dict[Hex, list[set[Hex]]] = {cell: [] for cell in board.cells}
    for move in board.moves[::2]:
        if move.operator == "triad":
            for cell in move.cells:
                triads[cell].append(set(move.cells))

    patch: dict[Hex, None] = {}
    joinable = set(triads[middle][0])
    while joinable:
        cell = min(
            joinable, key=lambda cell: (_squared_length(cell.q - middle.q, cell.r - middle.r), cell)
        )
        joinable.remove(cell)
        patch[cell] = None
        for triad in triads[cell]:
            if len(outside := [other for other in triad if other not in patch]) == 1:
                joinable.update(outside)
    return tuple(reversed(patch))


def _squared_length(q: float, r: float) -> float:
    return q * q + q * r + r * r


class MoveFamily(NamedTuple):
    """The clockwise moves that turn the same number of cells, outermost first."""

    moves: Array
    cells: Array  # [place in the cycle, move]
    steps: int


class MoveTables:
    """A puzzle's moves and distances as arrays, for scoring thousands of moves at once."""

    def __init__(self, puzzle: EncodedPuzzle) -> None:
        self.puzzle = puzzle
        self.first_core_cell = max(0, puzzle.size - CORE_CELLS)
        self.outermost = np.array([min(cycle) for cycle in puzzle.cycles])
        self.families = []
        for length in sorted({len(cycle) for cycle in puzzle.cycles}):
            moves = [move for move in puzzle.clockwise_moves if len(puzzle.cycles[move]) == length]
            moves.sort(key=lambda move: min(puzzle.cycles[move]))
            cells = np.array([puzzle.cycles[move] for move in moves]).T.copy()
            self.families.append(MoveFamily(np.array(moves), cells, 6 // length))

        # [place in the cycle, move]. Cycles of three go round twice, to match the rings.
        self.sources = np.array([(cycle * 2)[:6] for cycle in puzzle.cycles]).T.copy()
        self.destinations = np.roll(self.sources, -1, axis=0)
        self.steps = np.array(puzzle.steps) % 6
        home, rot = np.divmod(np.arange(6 * puzzle.size), 6)
        # [steps, tile]
        self.twisted = (6 * home + (rot + np.arange(6)[:, None]) % 6).astype(np.int16)
        # A tile's cost on a cell is `costs[cost_row[tile] + COSTS_PER_CELL * cell + steps]`.
        self.cost_row = COSTS_PER_CELL * puzzle.size * home + rot

    @cached_property
    def straight_distances(self) -> Array:
        """The straight-line distance between cells, in tiles. Indexed `[home, cell, 1]`."""
        cells = np.array(self.puzzle.cells, dtype=np.float32)
        q, r = (cells[:, None] - cells).T
        straight_distances: Array = np.sqrt(q * q + q * r + r * r)[..., None]
        return straight_distances

    @cached_property
    def distances(self) -> Array:
        """The fewest moves that bring one tile home and upright. Indexed `[home, cell, rot]`."""
        return self._distances(np.zeros(self.puzzle.size, dtype=int))

    @cached_property
    def inner_distances(self) -> Array:
        """Like `distances`, but by moves that spare the cells which are solved before that home."""
        return self._distances(np.minimum(np.arange(self.puzzle.size), self.first_core_cell))

    def _distances(self, spared: Array) -> Array:
        """Run one breadth-first search for all homes together. Each home has a bit of its own."""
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


tables_of = lru_cache(maxsize=2)(MoveTables)


def cost_table(costs: Array) -> Array:
    """Flatten costs that are indexed `[home, cell, rot]`, with each rot twice."""
    return np.tile(costs.astype(np.int16), 2).ravel()


def cheapest(costs: Array, count: int) -> Array:
    """The indices of about the `count` lowest costs, lowest first. Ties keep their order."""
    # A sample finds the cut-off nearly as well. Its stride is prime, to dodge any pattern.
    stride = 7 if count > 200 else 1
    sample = costs[::stride]
    cut = min(count // stride, len(sample) - 1)
    places = np.flatnonzero(costs <= np.partition(sample, cut)[cut])
    return places[costs[places].argsort(kind="stable")[:count]]


def _packed(bits: Array) -> Array:
    padded = np.pad(bits, ((0, 0), (0, -bits.shape[1] % 64)))
    return np.packbits(padded, axis=1).view(np.uint64)
