"""Points between the cells' centres, rounding, and the cells that a segment touches."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from hexwidgets._common.checks import real_number
from hexwidgets.grid.cell import Cell, Hex, as_hex, check_size

FARTHEST = 2**48  # A few doublings further, floats cannot tell one cell from the next.


@dataclass(frozen=True, slots=True)
class FractionalHex:
    """Any point of the plane, in axial coordinates. It adds and scales as a vector.

    >>> FractionalHex(0.25, 0.5) * 2 + (1, 0)
    FractionalHex(1.5, 1.0)
    """

    q: float
    r: float

    def __post_init__(self) -> None:
        for name in "qr":
            number = real_number(name, getattr(self, name), -FARTHEST, FARTHEST)
            object.__setattr__(self, name, number)

    def __repr__(self) -> str:
        return f"FractionalHex({self.q}, {self.r})"

    def __iter__(self) -> Iterator[float]:
        return iter((self.q, self.r))

    def __add__(self, other: FractionalHex | Cell) -> FractionalHex:
        q, r = _coordinates(other)
        return FractionalHex(self.q + q, self.r + r)

    def __sub__(self, other: FractionalHex | Cell) -> FractionalHex:
        q, r = _coordinates(other)
        return FractionalHex(self.q - q, self.r - r)

    def __mul__(self, factor: float) -> FractionalHex:
        factor = real_number("a point's multiplier", factor)
        return FractionalHex(self.q * factor, self.r * factor)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> FractionalHex:
        divisor = real_number("a point's divisor", divisor)
        return FractionalHex(self.q / divisor, self.r / divisor)

    @property
    def s(self) -> float:
        """The third cube coordinate.

        >>> FractionalHex(0.5, 1).s
        -1.5
        """
        return -self.q - self.r

    @staticmethod
    def between(start: FractionalHex | Cell, end: FractionalHex | Cell, t: float) -> FractionalHex:
        """The point a fraction `t` of the way from `start` to `end`.

        >>> FractionalHex.between((0, 0), (2, 1), 0.25)
        FractionalHex(0.5, 0.25)
        """
        first, last = FractionalHex(*_coordinates(start)), FractionalHex(*_coordinates(end))
        return first + (last - first) * real_number("t", t)

    def round(self) -> Hex:
        """The cell that holds this point; on a boundary, the one with the greater `(q, r)`.

        >>> FractionalHex(0.45, 0.4).round()  # Rounding q and r apart would give (0, 0).
        Hex(1, 0)
        """
        return round_to_hex(self.q, self.r)


def round_to_hex(q: float, r: float) -> Hex:
    """The cell that holds a point.

    The lines on which `q - r`, `q - s` or `r - s` is whole cut each cell into six triangles.
    Three floors name the triangle, and since `3q = (q - r) + (q - s)` and
    `3r = (r - s) - (q - r)`, they name its cell as well.
    """
    minus_s = q + r
    qr, qs, rs = math.floor(q - r), math.floor(q + minus_s), math.floor(r + minus_s)
    return Hex((qr + qs + 2) // 3, (rs - qr + 1) // 3)


def cells_touched(start: FractionalHex | Cell, end: FractionalHex | Cell) -> tuple[Hex, ...]:
    """Every cell that a segment meets, if only at a corner, in order from `start` to `end`.

    >>> cells_touched((0, 0), (1, 1))
    (Hex(0, 0), Hex(0, 1), Hex(1, 0), Hex(1, 1))
    """
    # Touching is a matter of exact equality, so count in units that make every number whole.
    ends = [Fraction(number) for point in (start, end) for number in _coordinates(point)]
    unit = math.lcm(*(number.denominator for number in ends))
    q0, r0, q1, r1 = (int(number * unit) for number in ends)
    dq, dr = q1 - q0, r1 - r0
    length = max(map(abs, _across_edges(dq, dr)))
    check_size("segment", length // unit + 1)
    spans = [
        sorted(pair) for pair in zip(_across_edges(q0, r0), _across_edges(q1, r1), strict=True)
    ]

    def touched(cell: Hex) -> bool:
        # Two convex shapes meet unless a line along one of their sides separates them.
        q, r = cell.q * unit, cell.r * unit
        return 3 * abs(dq * (r - r0) - dr * (q - q0)) <= unit * length and all(
            low - unit <= center <= high + unit
            for center, (low, high) in zip(_across_edges(q, r), spans, strict=True)
        )

    cells = list(filter(touched, Hex(q0 // unit, r0 // unit).spiral(2)))
    tried = set(cells)
    for cell in cells:  # The list grows as we go.
        fresh = [neighbor for neighbor in cell.neighbors() if neighbor not in tried]
        tried.update(fresh)
        cells += filter(touched, fresh)
    return tuple(sorted(cells, key=lambda c: (c.q * (2 * dq + dr) + c.r * (dq + 2 * dr), c)))


def _across_edges(q: int, r: int) -> tuple[int, int, int]:
    """Return `q - r`, `q - s` and `r - s`, which each run from -1 to 1 across cell `(0, 0)`."""
    return q - r, 2 * q + r, q + 2 * r


def _coordinates(point: FractionalHex | Cell) -> tuple[float, float]:
    return (point.q, point.r) if isinstance(point, FractionalHex) else as_hex(point)
