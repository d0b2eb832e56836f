"""The search for tens: connected sets of tiles whose values add up to exactly 10.

A set of cells is a bit mask over board order.
"""

from collections.abc import Sequence

from hexwidgets.games.stack.board import NEIGHBORS

TEN = 10

_TOUCHING = tuple(sum(1 << n for n in neighbors) for neighbors in NEIGHBORS)


def in_tens(values: Sequence[int]) -> list[int]:
    """Every cell that belongs to at least one ten, in board order."""
    usable, found = _occupied(values), 0
    # One ten for each tile is proof enough. Listing them all would take far too long.
    for cell, value in enumerate(values):
        if value and not found >> cell & 1:
            ten = _ten_through(values, cell, value, usable)
            found |= ten
            if not ten:
                usable ^= 1 << cell
    return [cell for cell in range(len(values)) if found >> cell & 1]


def quiet_cells(values: Sequence[int], number: int) -> list[int]:
    """The empty cells on which `number` would make no ten, in board order."""
    usable = _occupied(values)
    return [
        cell
        for cell, value in enumerate(values)
        if not value and not _ten_through(values, cell, number, usable)
    ]


def _occupied(values: Sequence[int]) -> int:
    return sum(1 << cell for cell, value in enumerate(values) if value)


def _ten_through(values: Sequence[int], cell: int, value: int, usable: int) -> int:
    """One ten made of `value` on `cell` and some `usable` tiles; 0 if there is none."""
    start = 1 << cell
    if value == TEN:
        return start
    edge = _TOUCHING[cell] & usable
    rest = _grow(values, TEN - value, edge, usable & ~edge & ~start)
    return rest | start if rest else 0


def _grow(values: Sequence[int], missing: int, edge: int, beyond: int) -> int:
    """Tiles worth `missing` that join on to a set, taken from its `edge` and from `beyond` it.

    A tile that has been tried leaves the edge for good, so no set is visited twice.
    """
    while edge:
        cell = edge.bit_length() - 1
        tile = 1 << cell
        edge ^= tile
        left = missing - values[cell]
        if left == 0:
            return tile
        if left > 0:
            reached = _TOUCHING[cell] & beyond
            if rest := _grow(values, left, edge | reached, beyond ^ reached):
                return rest | tile
    return 0
