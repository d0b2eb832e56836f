"""A board as numbers, which is how every search sees it.

Moves are numbered as in `board.moves`: `2 * pivot` turns clockwise, and the next number turns
back. Cells are numbered from the edge inwards, in the order they are solved. A tile is
`6 * home + rot`, and an arrangement lists the tile on each cell.
"""

from collections.abc import Iterable, MutableSequence, Sequence
from functools import cached_property, lru_cache

from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.rules import Board, Position
from hexwidgets.grid import Hex

Arrangement = list[int]
Plan = list[int]

# The most that can be searched. The tables grow with the square of this.
MAX_CELLS = 400


class Puzzle:
    """The cells that each move turns, and how far.

    The last cells lie in the midst of `around`, which is the whole board unless given.
    """

    def __init__(self, board: Board, around: Sequence[Hex] = ()) -> None:
        self.board = board
        self.has_triads = any(move.operator == "triad" for move in board.moves)
        self.has_rings = any(move.operator == "ring" for move in board.moves)
        self.cells = board.cells
        if self.has_triads and len(board.cells) <= MAX_CELLS:
            self.cells = _edge_inwards(board, around or board.cells)
        self.size = len(self.cells)
        self.index = {cell: i for i, cell in enumerate(self.cells)}
        self.clockwise_moves = range(0, len(board.moves), 2)
        self.goal = list(range(0, 6 * self.size, 6))
        self.steps: list[int] = []
        # A move sends the tile on each cell of its cycle to the next.
        self.cycles: list[tuple[int, ...]] = []
        for move in _clockwise_moves(board):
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
        """`state` as numbers."""
        tiles = state.tiles
        return [6 * self.index[tiles[cell].home] + tiles[cell].rot for cell in self.cells]

    def renumbered(self, tiles: Arrangement, other: "Puzzle") -> Arrangement:
        """An arrangement of `other`, which has the same board, in this puzzle's numbers."""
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


@lru_cache(maxsize=2)
def puzzle_of(board: Board) -> Puzzle:
    """The numbers for `board`, kept for the next call."""
    return Puzzle(board)


def inverse(move: int) -> int:
    """The move that takes this one back."""
    return move - 1 if move % 2 else move + 1


def twisted(tile: int, steps: int) -> int:
    """`tile` turned clockwise by `steps` sixths."""
    return tile - tile % 6 + (tile + steps) % 6


def _clockwise_moves(board: Board) -> list[Move]:
    return [move for move in board.moves if move.clockwise]


def _edge_inwards(board: Board, around: Sequence[Hex]) -> tuple[Hex, ...]:
    """The cells, so ordered that those left are always a patch of triads joined edge to edge.

    Any tile in such a patch can get home without leaving it. The patch is grown outwards from
    the middle, about a ring's pivot if there is one: only rings turn a tile by an odd number.
    """
    mean_q, mean_r = (sum(axis) / len(around) for axis in zip(*around, strict=True))
    pivots = [move.pivot[0] for move in board.moves if move.operator == "ring"] or board.cells
    middle = min(pivots, key=lambda cell: _squared_length(cell.q - mean_q, cell.r - mean_r))
    triads: dict[Hex, list[set[Hex]]] = {cell: [] for cell in board.cells}
    for move in _clockwise_moves(board):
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
