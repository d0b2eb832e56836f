"""The 24 cells, and the two kinds of gravity.

Inside the rules a board is 24 values in board order, with 0 for an empty cell, and a cell is
its index in that order.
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


def by_cell(values: Sequence[int], indices: Iterable[int] = range(len(CELLS))) -> dict[Hex, int]:
    """`{cell: value}` for the tiles at `indices`."""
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
