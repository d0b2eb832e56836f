"""The board and the positions of Hex Tile Unscramble."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from hexwidgets._common.checks import one_of, short_repr, whole_number
from hexwidgets._common.words import count_of
from hexwidgets.engine import IllegalMove, State, read_cell
from hexwidgets.games.unscramble.moves import OPERATORS, Move, pivots_at
from hexwidgets.grid import Hex, parallelogram, rectangle

SHAPES = {"parallelogram": parallelogram, "rectangle": rectangle}
MAX_SIDE = 40


class Tile(NamedTuple):
    """A piece of the picture: where it belongs, and its clockwise turn in sixths."""

    home: Hex
    rot: int


@dataclass(frozen=True)
class Board:
    """What is fixed for a whole puzzle: its cells and the operators allowed."""

    shape: str = "parallelogram"
    width: int = 10
    height: int = 10
    operators: tuple[str, ...] = OPERATORS

    def __post_init__(self) -> None:
        wanted = {one_of("an operator", name, OPERATORS) for name in self.operators}
        if not wanted:
            raise ValueError("operators must name at least one operator")
        checked = {
            "shape": one_of("shape", self.shape, SHAPES),
            "width": whole_number("width", self.width, 1, MAX_SIDE),
            "height": whole_number("height", self.height, 1, MAX_SIDE),
            "operators": tuple(name for name in OPERATORS if name in wanted),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if not self.moves:
            raise ValueError(
                f"a {self.width} x {self.height} {self.shape} is too small for any "
                f"{' or '.join(self.operators)} move"
            )

    @cached_property
    def cells(self) -> tuple[Hex, ...]:
        """The cells in reading order: row by row, from the left."""
        cells = SHAPES[self.shape](self.width, self.height)
        return tuple(sorted(cells, key=lambda cell: (self.row(cell), cell.q)))

    @cached_property
    def index(self) -> Mapping[Hex, int]:
        """Each cell's place in `cells`."""
        return {cell: i for i, cell in enumerate(self.cells)}

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """Every move. Each clockwise move is followed by its inverse."""
        return tuple(
            Move(operator, pivot, clockwise)
            for operator in self.operators
            for cell in self.cells
            for pivot in pivots_at(cell, operator)
            if all(turned in self.index for turned in Move(operator, pivot).cells)
            for clockwise in (True, False)
        )

    def row(self, cell: Hex) -> int:
        """The row, from 0, that a cell is in."""
        return cell.r + (cell.q // 2 if self.shape == "rectangle" else 0)

    def check(self, move: Move) -> None:
        """Raise `IllegalMove`, with the reason, unless `move` exists on this board."""
        if move.operator not in self.operators:
            raise IllegalMove(f"This puzzle allows only {', '.join(self.operators)} moves.")
        for cell in move.pivot:
            if cell not in self.index:
                raise IllegalMove(f"{cell} is not on the board.")
        if any(cell not in self.index for cell in move.cells):
            raise IllegalMove(
                f"{move.pivot[0]} is too near the edge: the {move.operator} move needs "
                f"{'all six' if move.operator == 'ring' else 'three'} of its neighbours."
            )


@dataclass(frozen=True, repr=False)
class Position(State[Move]):
    """The tile that lies on each cell. `placed` follows the order of `board.cells`."""

    board: Board
    placed: tuple[Tile, ...]
    # Whether play goes on when the board is solved, so that moves can be tried on a whole picture.
    exploring: bool = field(default=False, compare=False)

    @classmethod
    def goal(cls, board: Board) -> Self:
        """The solved board, open for exploring."""
        return cls(board, tuple(Tile(cell, 0) for cell in board.cells), exploring=True)

    @classmethod
    def from_tiles(cls, board: Board, tiles: Mapping[Any, Any]) -> Self:
        """The position `{cell: (home, rot)}`. Cells left out hold their own tile, upright."""
        placed = dict(cls.goal(board).tiles)
        for cell, tile in tiles.items():
            if not isinstance(tile, tuple | list) or len(tile) != 2:
                raise TypeError(f"the tile on {cell} must be (home, rot), not {short_repr(tile)}")
            for named in read_cell(cell), read_cell(tile[0]):
                if named not in board.index:
                    raise ValueError(f"tiles names {named}, which is not on the board")
            placed[read_cell(cell)] = Tile(read_cell(tile[0]), whole_number("rot", tile[1], 0, 5))
        if missing := set(board.cells) - {tile.home for tile in placed.values()}:
            raise ValueError(f"two tiles have the same home, and none has the home {min(missing)}")
        position = cls(board, tuple(placed.values()))
        return replace(position, exploring=position.solved)

    @property
    def tiles(self) -> Mapping[Hex, Tile]:
        """The tile on every cell, as `{cell: (home, rot)}`."""
        return MappingProxyType(dict(zip(self.board.cells, self.placed, strict=True)))

    @property
    def wrong(self) -> tuple[Hex, ...]:
        """The cells whose tile is away from home or not upright."""
        return tuple(cell for cell, tile in self.tiles.items() if tile != (cell, 0))

    @property
    def solved(self) -> bool:
        """Whether every tile is at home and upright."""
        pairs = zip(self.board.cells, self.placed, strict=True)
        return all(tile == (cell, 0) for cell, tile in pairs)

    def legal_moves(self) -> tuple[Move, ...]:
        return () if self.solved and not self.exploring else self.board.moves

    def read_move(self, move: Move | str) -> Move:
        if not isinstance(move, Move | str):
            raise TypeError(f"a move is text such as 'ring 3,4 cw', not {short_repr(move)}")
        if self.over:
            raise IllegalMove("The puzzle is solved. Start a new game, or undo.")
        move = Move.parse(str(move))
        self.board.check(move)
        return move

    def after(self, move: Move | str) -> Self:
        return self.turned([self.read_move(move)])

    def turned(self, moves: Iterable[Move]) -> Self:
        """The position after many moves of this board, which may pass through the solved one."""
        index, placed = self.board.index, list(self.placed)
        for move in moves:
            arrivals = [(to, placed[index[source]]) for source, to in move.destinations.items()]
            for cell, (home, rot) in arrivals:
                placed[index[cell]] = Tile(home, (rot + move.steps) % 6)
        return replace(self, placed=tuple(placed))

    def describe(self) -> str:
        count = len(self.wrong)
        return f"{count_of(count, 'tile')} wrong." if count else "Every tile is home."

    def __str__(self) -> str:
        """The board as text: each tile's number and turn, such as `12+2`, or a dot if right."""
        labels = {
            cell: "." if tile == (cell, 0) else f"{self.board.index[tile.home] + 1}+{tile.rot}"
            for cell, tile in self.tiles.items()
        }
        width = len(str(len(labels))) + 3
        rows = [
            f"{row:>2} "
            + "".join(f"{labels[c]:>{width}}" for c in labels if self.board.row(c) == row)
            for row in range(self.board.height)
        ]
        columns = "".join(f"{q:>{width}}" for q in range(self.board.width))
        return "\n".join([f"   {columns}", *rows])

    def __repr__(self) -> str:
        return f"{self}\n{self.describe()}"
