"""A position as the search sees it, with every cell's shapes kept up to date."""

from array import array
from dataclasses import dataclass
from typing import Self

from hexwidgets.games.vertex.player.flat_grid import FlatGrid
from hexwidgets.games.vertex.player.shapes import (
    EMPTY,
    MARKERS,
    VIEWS,
    Shape,
    gaps,
    shape_changes,
    shape_of,
)
from hexwidgets.games.vertex.player.weights import Weights, trained_weights
from hexwidgets.games.vertex.rules import Position

_EMPTY = EMPTY[0]
_MARKERS = b"".join(MARKERS)


@dataclass(slots=True, eq=False)
class ShapeBoard:
    """`own` is the player to move and `other` the one who waits.

    For each cell there is each player's code (see `tables`) and threat (see `shapes`). They are
    flat arrays, so a move copies them in a moment and nothing ever has to be taken back.
    """

    grid: FlatGrid
    cells: bytes
    turn: int
    own_codes: "array[int]"
    other_codes: "array[int]"
    own_threats: bytearray
    other_threats: bytearray
    sums: int
    key: int = 0
    last_move: int = 0  # A wall, far from everything.
    parent: "ShapeBoard | None" = None
    _nodes: set[int] | None = None

    @classmethod
    def of(cls, state: Position, weights: Weights | None = None) -> Self:
        """The board for a position with at least one marker."""
        grid = FlatGrid(state, weights or trained_weights())
        turn = state.turn
        tables = grid.tables
        own, other = _codes(grid, turn), _codes(grid, 1 - turn)
        sums = tables.empty_sums
        sums += sum(tables.worth[turn][code] for code in own)
        sums += sum(tables.worth[1 - turn][code] for code in other)
        own_threats = bytearray(tables.threat[code] for code in own)
        other_threats = bytearray(tables.threat[code] for code in other)
        return cls(grid, grid.cells, turn, own, other, own_threats, other_threats, sums)

    def after(self, move: int) -> "ShapeBoard":
        """The board with the mover's marker on `move`. Most of a search's time is spent here."""
        grid, cells, turn = self.grid, self.cells, self.turn
        threat, worth = grid.tables.threat, grid.tables.worth
        own_worth, other_worth = worth[turn], worth[1 - turn]
        own, own_threats = self.own_codes[:], self.own_threats.copy()
        other = self.other_codes[:]
        other_threats = self.other_threats.copy()
        sums = self.sums - own_worth[own[move]] - other_worth[other[move]]
        own[move] = other[move] = own_threats[move] = other_threats[move] = 0
        for step, digit, span in grid.axes:
            gains, losses = shape_changes(cells[move - span : move + span + 1 : step], turn)
            for distance, change in gains:
                cell = move + distance * step
                old = own[cell]
                own[cell] = new = old + change * digit
                own_threats[cell] = threat[new]
                sums += own_worth[new] - own_worth[old]
            for distance, change in losses:
                cell = move + distance * step
                old = other[cell]
                other[cell] = new = old + change * digit
                other_threats[cell] = threat[new]
                sums += other_worth[new] - other_worth[old]
        cells = cells[:move] + MARKERS[turn] + cells[move + 1 :]
        key = self.key ^ grid.keys[turn][move]
        return ShapeBoard(
            grid, cells, 1 - turn, other, own, other_threats, own_threats, sums, key, move, self
        )

    def markers(self) -> list[tuple[int, int]]:
        """Each marker as `(cell, player)`."""
        cells = enumerate(self.cells)
        return [(cell, _MARKERS.index(sign)) for cell, sign in cells if sign in _MARKERS]

    def is_node(self, cell: int) -> bool:
        """Whether an empty cell touches a marker."""
        cells = self.cells
        return any(cells[cell + step] in _MARKERS for step in self.grid.around)

    def nodes(self) -> set[int]:
        """The legal moves. Few boards are asked, so they are worked out only then."""
        if self._nodes is None:
            cells = self.cells
            if self.parent is None:
                nodes = set()
                markers = [cell for cell, _ in self.markers()]
            else:
                nodes = self.parent.nodes() - {self.last_move}
                markers = [self.last_move]
            for marker in markers:
                for step in self.grid.around:
                    if cells[marker + step] == _EMPTY:
                        nodes.add(marker + step)
            self._nodes = nodes
        return self._nodes

    def rated(self, moves: set[int]) -> list[tuple[int, int]]:
        """Each move as `(rating, move)`, the most promising first."""
        own_rating, other_rating = self.grid.tables.own_rating, self.grid.tables.other_rating
        own, other, near = self.own_codes, self.other_codes, self.grid.nearness
        last = self.last_move
        before = self.parent.last_move if self.parent else 0
        rated = [
            (own_rating[own[m]] + other_rating[other[m]] + near[m - last] + near[m - before], m)
            for m in moves
        ]
        rated.sort(reverse=True)
        return rated

    def fives_after(self, cell: int, player: int) -> list[int]:
        """The cells on which `player` could win next, after making a four on `cell`."""
        code = (self.own_codes if player == self.turn else self.other_codes)[cell]
        fives = []
        for step, digit, _ in self.grid.axes:
            if code // digit % 10 >= Shape.FOUR:
                span = self.grid.reach * step
                view = self.cells[cell - span : cell + span + 1 : step].translate(VIEWS[player])
                fives += [cell + distance * step for (distance,) in gaps(view)]
        return fives


def cells_with(threats: bytearray, threat: int) -> list[int]:
    """Every cell that holds exactly this threat, whether or not it is a node."""
    found, cell = [], threats.find(threat)
    while cell >= 0:
        found.append(cell)
        cell = threats.find(threat, cell + 1)
    return found


def _codes(grid: FlatGrid, player: int) -> "array[int]":
    view = grid.cells.translate(VIEWS[player])
    codes = array("H", [0]) * len(view)
    empty = [cell for cell, sign in enumerate(view) if sign == _EMPTY]
    for step, digit, _ in grid.axes:
        span = grid.reach * step
        for cell in empty:
            if shape := shape_of(view[cell - span : cell + span + 1 : step]):
                codes[cell] += shape * digit
    return codes
