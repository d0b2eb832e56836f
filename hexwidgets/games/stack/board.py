"""The board of Stack: its 24 cells, the two kinds of gravity, and the search for tens.

Inside the rules a board is 24 values in board order, with 0 for an empty cell, and a cell is its
index in that order. A ten is a connected set of tiles whose values add up to exactly 10.
"""

from collections.abc import Callable, Iterable, Sequence

from hexwidgets.grid import Hex

CELLS = tuple(Hex(q, r) for q in range(-2, 3) for r in range(-2, 4) if -2 <= q + r <= 3)
INDEX = {cell: i for i, cell in enumerate(CELLS)}
NEIGHBORS = tuple(tuple(INDEX[n] for n in cell.neighbors() if n in INDEX) for cell in CELLS)
COLUMNS = tuple(tuple(i for i, cell in enumerate(CELLS) if cell.q == q) for q in range(-2, 3))

# Four thirds of the squared distance from the middle of the edge between 0,0 and 0,1.
_DISTANCE = tuple(3 * q**2 + (2 * r + q - 1) ** 2 for q, r in CELLS)
# Each cell, from the centre outwards, with its neighbours nearer the centre, nearest first.
_CENTER_FIRST = sorted(range(len(CELLS)), key=lambda i: _DISTANCE[i])
INWARD_STEPS = tuple(
    (i, tuple(n for n in _CENTER_FIRST if n in NEIGHBORS[i] and _DISTANCE[n] < _DISTANCE[i]))
    for i in _CENTER_FIRST
)

TEN = 10

# Each cell's neighbours, as a bit mask over board order.
_TOUCHING = tuple(sum(1 << n for n in neighbors) for neighbors in NEIGHBORS)


def by_cell(values: Sequence[int], indices: Iterable[int] = range(len(CELLS))) -> dict[Hex, int]:
    """The tiles at `indices`, as `{cell: value}`."""
    return {CELLS[i]: values[i] for i in indices if values[i]}


def fall_down(values: Sequence[int]) -> dict[int, int]:
    """Where each tile comes to rest when the columns close up."""
    rest: dict[int, int] = {}
    for column in COLUMNS:
        tiles = [i for i in reversed(column) if values[i]]
        rest.update(zip(tiles, reversed(column), strict=False))
    return rest


def fall_inward(values: Sequence[int]) -> dict[int, int]:
    """Where each tile comes to rest when all step towards the centre for as long as they can."""
    came_from = {i: i for i, value in enumerate(values) if value}
    moving = True
    while moving:
        moving = False
        for cell, nearer in INWARD_STEPS:
            if cell in came_from and (free := [n for n in nearer if n not in came_from]):
                came_from[free[0]] = came_from.pop(cell)
                moving = True
    return {source: target for target, source in came_from.items()}


GRAVITIES: dict[str, Callable[[Sequence[int]], dict[int, int]]] = {
    "down": fall_down,
    "inward": fall_inward,
}


def cells_in_tens(values: Sequence[int]) -> list[int]:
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


def cells_making_no_ten(values: Sequence[int], number: int) -> list[int]:
    """The empty cells on which `number` would make no ten, in board order."""
    usable = _occupied(values)
    return [
        cell
        for cell, value in enumerate(values)
        if not value and not _ten_through(values, cell, number, usable)
    ]


def _occupied(values: Sequence[int]) -> int:
    """The cells that hold a tile, as a bit mask."""
    return sum(1 << cell for cell, value in enumerate(values) if value)


def _ten_through(values: Sequence[int], cell: int, value: int, usable: int) -> int:
    """Find one ten made of `value` on `cell` and some `usable` tiles, as a bit mask; 0 if none."""
    start = 1 << cell
    if value == TEN:
        return start
    edge = _TOUCHING[cell] & usable
    rest = _grow(values, TEN - value, edge, usable & ~edge & ~start)
    return rest | start if rest else 0


def _grow(values: Sequence[int], missing: int, edge: int, beyond: int) -> int:
    """Find tiles worth `missing` that join on to a set, from its `edge` and from `beyond` it.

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
