"""Field of view, by casting shadows outwards one ring at a time."""

from collections.abc import Iterator

from hexwidgets._common.checks import whole_number
from hexwidgets.grid.cell import DIRECTIONS, Cell, Hex, as_hex, check_size, hexagon_size, hexes
from hexwidgets.grid.search import Cells, CellTest, Pair, as_container, membership_test


def field_of_view(origin: Cell, radius: int, walls: Cells) -> set[Hex]:
    """The cells within `radius` steps that can be seen from `origin`, walls included.

    Two cells see each other when the segment between their centres, nudged a hair to one side
    or the other, meets no wall but themselves. So sight always goes both ways.

    >>> seen = field_of_view((0, 0), 3, walls={(1, 0)})
    >>> (1, 0) in seen, (2, 0) in seen, (1, 1) in seen
    (True, False, True)
    """
    origin, radius = as_hex(origin), whole_number("radius", radius, 0)
    check_size("field of view", hexagon_size(radius))
    is_wall = membership_test(as_container("walls", walls))
    seen = {origin}
    for side in range(6):
        seen.update(hexes(_seen_in_wedge(origin, side, radius, is_wall)))
    return seen


def _seen_in_wedge(origin: Hex, side: int, radius: int, is_wall: CellTest) -> Iterator[Pair]:
    """The cells seen between directions `side` and `side + 1`.

    A ray is named by how far along a ring's side it crosses, from 0 to 1, so the centre of cell
    `k` of ring `n` is on ray `k / n`. Every ray compared here is one division of small integers,
    which makes floats equal exactly when the fractions are.
    """
    (out_q, out_r), (along_q, along_r) = DIRECTIONS[side], DIRECTIONS[(side + 2) % 6]
    beams = [(0.0, 1.0)]
    for n in range(1, radius + 1):
        q, r = origin.q + n * out_q, origin.r + n * out_r
        near, far = 3 * n - 1, 3 * n + 1
        onward = []
        for low, high in beams:
            lit_from = low
            # A cell reaches less than 0.7 of a step to either side of its centre.
            for k in range(int(low * n + 0.3), int(high * n + 0.7) + 1):
                cell = (q + k * along_q, r + k * along_r)
                if low <= k / n <= high:
                    yield cell
                if is_wall(cell):
                    # Its outermost corners lie a third of a ring nearer or further than its centre.
                    shade_from = min((3 * k - 2) / near, (3 * k - 1) / far, high)
                    if lit_from < shade_from:
                        onward.append((lit_from, shade_from))
                    lit_from = max((3 * k + 1) / near, (3 * k + 2) / far, lit_from)
            if lit_from < high:
                onward.append((lit_from, high))
        if not onward:
            return
        beams = onward
