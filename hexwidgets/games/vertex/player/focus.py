"""Which parts of an endless board the search looks at."""

from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from hexwidgets.games.vertex.rules import Position

MAX_AREA = 4096
MAX_URGENT_MARKERS = 300


class Patch(NamedTuple):
    """A block of cells."""

    columns: range
    rows: range

    def overlaps(self, other: "Patch") -> bool:
        return all(a.start < b.stop and b.start < a.stop for a, b in zip(self, other, strict=True))

    def joined(self, other: "Patch") -> "Patch":
        """The smallest patch that holds both."""
        pairs = zip(self, other, strict=True)
        return Patch(*(range(min(a.start, b.start), max(a.stop, b.stop)) for a, b in pairs))


def patches_of(state: Position) -> list[Patch]:
    """All the markers with room to grow or, if that is too much, the most urgent places."""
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
    """Patches that overlap are joined, so that no cell is on the board twice."""
    for patch in patches:
        if patch.overlaps(new):
            return _with_patch([other for other in patches if other != patch], patch.joined(new))
    return [*patches, new]


def _by_urgency(state: Position, cells: NDArray[np.int64]) -> NDArray[np.int64]:
    """The markers: first those in the fullest unblocked rows, open before closed, mover first."""
    row = state.options.row
    # One number for each cell, so that a step along an axis is an addition.
    keys = (cells[:, 0] << 32) + cells[:, 1]
    order = np.argsort(keys)
    keys = keys[order]
    owners = np.fromiter(state.markers.values(), np.int8)[order]

    def worth_at(offset: int) -> NDArray[np.int16]:
        """1 for a marker of the same player, 0 for none, and enough to spoil a row otherwise."""
        found = np.searchsorted(keys, keys + offset) % len(keys)
        is_taken, is_same_player = keys[found] == keys + offset, owners[found] == owners
        return np.where(is_taken, np.where(is_same_player, 1, -row), 0).astype(np.int16)

    lines = np.array(
        [
            [worth_at(distance * ((dq << 32) + dr)) for distance in range(1 - row, row)]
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
