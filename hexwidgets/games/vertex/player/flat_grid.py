"""The patches of a position, laid out as one flat array with walls between them."""

import random
from functools import cache

from hexwidgets.games.vertex.player.focus import patches_of
from hexwidgets.games.vertex.player.shapes import EMPTY, MARKERS, WALL
from hexwidgets.games.vertex.player.tables import tables_for
from hexwidgets.games.vertex.player.weights import Weights
from hexwidgets.games.vertex.rules import Position
from hexwidgets.grid import Hex


class FlatGrid:
    """What stays fixed during one search.

    A cell is an index, and an axis a step between indexes. Index 0 is a wall.
    """

    def __init__(self, state: Position, weights: Weights) -> None:
        patches = patches_of(state)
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

        self.keys = _random_keys(len(self.cells).bit_length())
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
def _random_keys(bits: int) -> list[list[int]]:
    """A number for each player on each cell. Their exclusive or identifies a position."""
    rng = random.Random(0)
    return [[rng.getrandbits(60) for _ in range(1 << bits)] for _ in MARKERS]
