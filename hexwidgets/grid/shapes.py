"""Boards of the usual shapes, and wrapping round them. A shape is a sorted tuple of cells."""

from collections.abc import Iterable
from itertools import chain, product, repeat

from hexwidgets._common.checks import one_of, whole_number
from hexwidgets.grid.cell import (
    OFFSET_FORMS,
    Cell,
    Hex,
    as_hex,
    check_size,
    hexagon_size,
    hexes,
    offset_shift,
)


def hexagon(radius: int, center: Cell = (0, 0)) -> tuple[Hex, ...]:
    """The cells within `radius` steps of `center`.

    >>> hexagon(1)
    (Hex(-1, 0), Hex(-1, 1), Hex(0, -1), Hex(0, 0), Hex(0, 1), Hex(1, -1), Hex(1, 0))
    """
    return within((center, radius))


def within(*ranges: tuple[Cell, int]) -> tuple[Hex, ...]:
    """The cells that lie in every one of some ranges, each given as `(center, radius)`.

    >>> within(((0, 0), 2), ((3, 0), 1))
    (Hex(2, 0),)
    """
    if not ranges or not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in ranges):
        raise TypeError("within needs one or more ranges, each a pair (center, radius)")
    cubes = [(as_hex(c).to_cube(), whole_number("radius", radius, 0)) for c, radius in ranges]
    # A range bounds each cube coordinate above and below, so the tightest bounds are the overlap.
    q_low, r_low, s_low = (max(cube[i] - radius for cube, radius in cubes) for i in range(3))
    q_high, r_high, s_high = (min(cube[i] + radius for cube, radius in cubes) for i in range(3))
    if r_low > r_high or s_low > s_high:
        return ()
    q_low = max(q_low, -r_high - s_high)
    q_high = min(q_high, -r_low - s_low)
    r_low = max(r_low, -q_high - s_high)
    r_high = min(r_high, -q_low - s_low)
    if q_low > q_high:
        return ()
    # The overlap is a parallelogram with a triangle cut from two opposite corners.
    cuts = max(0, -s_high - q_low - r_low), max(0, q_high + r_high + s_low)
    box = (q_high - q_low + 1) * (r_high - r_low + 1)
    check_size("range", box - sum(map(_triangle_size, cuts)))
    rows = list(range(r_low, r_high + 1))  # Slices share these ints, which halves the memory.
    return _from_columns(
        (q, rows[max(0, -q - s_high - r_low) : -q - s_low - r_low + 1])
        for q in range(q_low, q_high + 1)
    )


def parallelogram(width: int, height: int) -> tuple[Hex, ...]:
    """The cells with `0 <= q < width` and `0 <= r < height`.

    >>> parallelogram(2, 2)
    (Hex(0, 0), Hex(0, 1), Hex(1, 0), Hex(1, 1))
    """
    width, height = _sides("parallelogram", width, height)
    return tuple(hexes(product(range(width), range(height))))


def rectangle(width: int, height: int, form: str = "odd-q") -> tuple[Hex, ...]:
    """The cells of `width` columns and `height` rows in an offset form.

    It looks like a rectangle in a flat layout for the q forms, and a pointy one for the r forms.

    >>> rectangle(3, 1)
    (Hex(0, 0), Hex(1, 0), Hex(2, -1))
    """
    width, height = _sides("rectangle", width, height)
    if one_of("form", form, OFFSET_FORMS).endswith("q"):
        tops = (-offset_shift(form, q, 0)[1] for q in range(width))
        return _from_columns(enumerate(range(top, top + height) for top in tops))
    lefts = (-offset_shift(form, 0, r)[0] for r in range(height))
    return tuple(hexes(sorted((left + i, r) for r, left in enumerate(lefts) for i in range(width))))


def triangle(side: int) -> tuple[Hex, ...]:
    """The triangle with `side` cells along each side: `q >= 0`, `r >= 0` and `q + r < side`.

    >>> triangle(2)
    (Hex(0, 0), Hex(0, 1), Hex(1, 0))
    """
    side = whole_number("side", side, 0)
    check_size("triangle", _triangle_size(side))
    return _from_columns((q, range(side - q)) for q in range(side))


def wrap_hexagon(cell: Cell, radius: int, center: Cell = (0, 0)) -> Hex:
    """Where `cell` lands in `hexagon(radius, center)`, when copies of that tile the plane.

    >>> wrap_hexagon((3, 0), 2)
    Hex(-2, 2)
    """
    cell, radius = as_hex(cell), whole_number("radius", radius, 0)
    # The copies' centres are the whole combinations of these two steps.
    across = Hex(2 * radius + 1, -radius)
    down = across.rotate(1)
    q, r = cell - center
    i = (q * down.r - r * down.q) // hexagon_size(radius)
    j = (r * across.q - q * across.r) // hexagon_size(radius)
    images = (cell - across * (i + di) - down * (j + dj) for di in (0, 1) for dj in (0, 1))
    return min(images, key=as_hex(center).distance)


def wrap_parallelogram(cell: Cell, width: int, height: int) -> Hex:
    """Where `cell` lands in `parallelogram(width, height)`, when its opposite sides are joined.

    >>> wrap_parallelogram((10, -1), 10, 4)
    Hex(0, 3)
    """
    q, r = as_hex(cell)
    return Hex(q % whole_number("width", width, 1), r % whole_number("height", height, 1))


def _triangle_size(side: int) -> int:
    return side * (side + 1) // 2


def _sides(shape: str, width: int, height: int) -> tuple[int, int]:
    width, height = whole_number("width", width, 0), whole_number("height", height, 0)
    check_size(shape, width * height)
    return (width, height) if width and height else (0, 0)


def _from_columns(columns: Iterable[tuple[int, Iterable[int]]]) -> tuple[Hex, ...]:
    return tuple(hexes(chain.from_iterable(zip(repeat(q), rows) for q, rows in columns)))
