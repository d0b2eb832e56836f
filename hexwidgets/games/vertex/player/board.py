"""A Vertex position in the form that the search uses.

The board has no edge, so some rectangular patches of it are chosen, and laid out as one flat array.
`ShapeBoard` then keeps, for every empty cell, the shapes that each player would make there.
"""

import random
from array import array
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from hexwidgets.games.vertex.player.evaluation import (
    Weights,
    shapes_in,
    tables_for,
    trained_weights,
)
from hexwidgets.games.vertex.player.shapes import (
    DOUBLE_FOUR,
    DOUBLE_THREE,
    EMPTY,
    FOUR,
    FOUR_THREE,
    LINKED_FOUR,
    MARKERS,
    VIEWS,
    WALL,
    Shape,
    gaps,
    shape_changes,
    shape_of,
)
from hexwidgets.games.vertex.rules import Position
from hexwidgets.grid import Hex

# The most cells that are searched, and the most markers that are tried as a patch's centre.
MAX_AREA = 4096
MAX_URGENT_MARKERS = 300

_EMPTY = EMPTY[0]
_MARKERS = b"".join(MARKERS)
_FOURS = (DOUBLE_FOUR, FOUR_THREE, LINKED_FOUR, FOUR)


class Patch(NamedTuple):
    """A rectangular part of the board."""

    columns: range
    rows: range

    def overlaps(self, other: "Patch") -> bool:
        return all(a.start < b.stop and b.start < a.stop for a, b in zip(self, other, strict=True))

    def joined(self, other: "Patch") -> "Patch":
        """The smallest patch that holds both."""
        pairs = zip(self, other, strict=True)
        return Patch(*(range(min(a.start, b.start), max(a.stop, b.stop)) for a, b in pairs))


def _patches_of(state: Position) -> list[Patch]:
    """Choose the patches to search: one round all the markers, or else the most urgent places."""
    margin = state.options.row + 2

    def around(q: int, r: int) -> Patch:
        return Patch(range(q - margin, q + margin + 1), range(r - margin, r + margin + 1))

    cells = np.fromiter(chain.from_iterable(state.markers), np.int64).reshape(-1, 2)
    whole = around(*cells.min(axis=0).tolist()).joined(around(*cells.max(axis=0).tolist()))
    if _stacked_area([whole]) <= MAX_AREA:
        return [whole]
    patches: list[Patch] = []
    for q, r in _by_urgency(state, cells)[:MAX_URGENT_MARKERS].tolist():
        grown = _with_patch(patches, around(q, r))
        if _stacked_area(grown) <= MAX_AREA:
            patches = grown
    return patches


def _stacked_area(patches: list[Patch]) -> int:
    return max(len(patch.columns) for patch in patches) * sum(len(patch.rows) for patch in patches)


def _with_patch(patches: list[Patch], new: Patch) -> list[Patch]:
    """Add a patch, joining it with any that it overlaps, so that no cell is on the board twice."""
    for patch in patches:
        if patch.overlaps(new):
            return _with_patch([other for other in patches if other != patch], patch.joined(new))
    return [*patches, new]


def _by_urgency(state: Position, cells: NDArray[np.int64]) -> NDArray[np.int64]:
    """Sort the markers by urgency.

    Those in the fullest unblocked rows come first, then open rows before closed, and the mover's.
    """
    row = state.options.row
    # One number for each cell, so that a step along an axis is an addition.
    keys = (cells[:, 0] << 32) + cells[:, 1]
    order = np.argsort(keys)
    keys = keys[order]
    owners = np.fromiter(state.markers.values(), np.int8)[order]

    def count_at(offset: int) -> NDArray[np.int16]:
        """1 for a marker of the same player, 0 for none, and enough to spoil a row otherwise."""
        found = np.searchsorted(keys, keys + offset) % len(keys)
        is_taken, is_same_player = keys[found] == keys + offset, owners[found] == owners
        return np.where(is_taken, np.where(is_same_player, 1, -row), 0).astype(np.int16)

    lines = np.array(
        [
            [count_at(distance * ((dq << 32) + dr)) for distance in range(1 - row, row)]
            for dq, dr in state.lattice.axes
        ]
    )
    filled = sliding_window_view(lines, row, axis=1).sum(axis=-1, dtype=np.int16)
    fullest = filled.max(axis=(0, 1))
    ways = (filled == fullest).sum(axis=1)
    # A row that wins next move needs no second way, so there the mover always comes first.
    is_open = (ways.max(axis=0) > 1) | (fullest == row - 1)
    urgency = np.lexsort((ways.sum(axis=0), owners == state.turn, is_open, fullest))
    return cells[order[urgency[::-1]]]


class FlatGrid:
    """The patches of a position as one flat array, with walls between them.

    It stays fixed during a search. A cell is an index, and an axis a step between indexes. Index 0
    is a wall.
    """

    def __init__(self, state: Position, weights: Weights) -> None:
        patches = _patches_of(state)
        self.tables = tables_for(weights)
        self.reach = state.options.row - 1
        self.width = max(len(patch.columns) for patch in patches) + 1
        self.steps = tuple(dq + dr * self.width for dq, dr in state.lattice.axes)
        # Each axis with its digit in a code, and the span of cells that a new marker depends on.
        self.axes = tuple((s, 10**i, 2 * self.reach * s) for i, s in enumerate(self.steps))
        self.around = tuple(way * step for step in self.steps for way in (1, -1))
        self.along = frozenset(i * s for s in self.around for i in range(1, self.reach + 1))

        # Walls above and below, deep enough that no line runs off the array.
        wall_row = range(0), 0
        border = [wall_row] * (2 * self.reach + 1)
        self._rows = border.copy()
        for patch in patches:
            self._rows += [(patch.columns, r) for r in patch.rows] + [wall_row]
        self._rows += border
        signs = {None: EMPTY, 0: MARKERS[0], 1: MARKERS[1]}
        owner = state.markers.get
        self.cells = b"".join(
            b"".join(signs[owner(Hex(q, r))] for q in columns).ljust(self.width, WALL)
            for columns, r in self._rows
        )

        self.zobrist_keys = _zobrist_keys(len(self.cells).bit_length())
        self.near_steps = {first + second for first in self.around for second in self.around}
        # Indexed by the difference of two cells, which may be negative.
        self.nearness = [0] * (2 * len(self.cells))
        for step in self.near_steps:
            self.nearness[step] = self.tables.near_rating

    def cell(self, index: int) -> Hex:
        """The cell of the game at an index."""
        columns, r = self._rows[index // self.width]
        return Hex(columns[index % self.width], r)


@cache
def _zobrist_keys(bits: int) -> list[list[int]]:
    """A random number for each player on each cell. Their exclusive or identifies a position."""
    rng = random.Random(0)
    return [[rng.getrandbits(60) for _ in range(1 << bits)] for _ in MARKERS]


@dataclass(slots=True, eq=False)
class ShapeBoard:
    """A position, with each player's shapes and threat on every empty cell.

    `own` is the player to move and `other` the one who waits. A cell has a code (see `evaluation`)
    and a threat (see `shapes`) for each. They are flat arrays, so a move copies them in a moment
    and nothing ever has to be taken back.
    """

    grid: FlatGrid
    cells: bytes
    turn: int
    own_codes: "array[int]"
    other_codes: "array[int]"
    own_threats: bytearray
    other_threats: bytearray
    sums: int
    key: int = 0  # A Zobrist hash of the moves made since `of`.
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
        sums += sum(tables.value[turn][code] for code in own)
        sums += sum(tables.value[1 - turn][code] for code in other)
        own_threats = bytearray(tables.threat[code] for code in own)
        other_threats = bytearray(tables.threat[code] for code in other)
        return cls(grid, grid.cells, turn, own, other, own_threats, other_threats, sums)

    def after(self, move: int) -> "ShapeBoard":
        """The board with the mover's marker on `move`. Most of a search's time is spent here."""
        grid, cells, turn = self.grid, self.cells, self.turn
        threat, value = grid.tables.threat, grid.tables.value
        own_value, other_value = value[turn], value[1 - turn]
        own, own_threats = self.own_codes[:], self.own_threats.copy()
        other = self.other_codes[:]
        other_threats = self.other_threats.copy()
        sums = self.sums - own_value[own[move]] - other_value[other[move]]
        own[move] = other[move] = own_threats[move] = other_threats[move] = 0
        for step, digit, span in grid.axes:
            gains, losses = shape_changes(cells[move - span : move + span + 1 : step], turn)
            for distance, change in gains:
                cell = move + distance * step
                old = own[cell]
                own[cell] = new = old + change * digit
                own_threats[cell] = threat[new]
                sums += own_value[new] - own_value[old]
            for distance, change in losses:
                cell = move + distance * step
                old = other[cell]
                other[cell] = new = old + change * digit
                other_threats[cell] = threat[new]
                sums += other_value[new] - other_value[old]
        cells = cells[:move] + MARKERS[turn] + cells[move + 1 :]
        key = self.key ^ grid.zobrist_keys[turn][move]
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
        """The legal moves, which are worked out only when first asked for."""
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

    def playable(self, threat: int) -> list[int]:
        """The nodes on which the mover makes this threat."""
        return [cell for cell in cells_with(self.own_threats, threat) if self.is_node(cell)]

    def has_double_four(self, threats: bytearray) -> bool:
        """Whether the player with these threats has a node that makes a double or open four."""
        return DOUBLE_FOUR in threats and any(map(self.is_node, cells_with(threats, DOUBLE_FOUR)))

    def winning_double_three(self) -> int | None:
        """A node that makes two open threes, if the other player has no four to reply with."""
        if DOUBLE_THREE not in self.own_threats or any(t in self.other_threats for t in _FOURS):
            return None
        return next(iter(self.playable(DOUBLE_THREE)), None)

    def answers_to_three(self) -> set[int]:
        """The moves worth trying when the other player is about to make a double or open four.

        Those are the blocks, and the mover's fours that do more than put off the question.
        """
        stops = []
        for cell in self.nodes().intersection(cells_with(self.other_threats, DOUBLE_FOUR)):
            fives = self.fives_after(cell, 1 - self.turn)
            stops.append({cell, *fives} if len(fives) == 2 else {cell})
        moves = set.intersection(*stops)
        moves.update(cells_with(self.own_threats, FOUR_THREE))
        moves.update(cells_with(self.own_threats, LINKED_FOUR))
        for cell in cells_with(self.own_threats, FOUR):
            if shapes_in(self.other_codes[cell])[0] >= Shape.THREE:
                moves.add(cell)
        return moves & self.nodes()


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
