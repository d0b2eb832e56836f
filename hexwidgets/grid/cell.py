"""`Hex`, a cell in axial coordinates, and its conversions to other coordinates."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, repeat
from numbers import Integral, Real
from typing import Any, NamedTuple, NoReturn, TypeAlias

from hexwidgets._common.checks import one_of, short_repr, whole_number

Cell: TypeAlias = Sequence[int]
"""What a caller may give as a cell: a `Hex`, or any pair of whole numbers."""

MAX_CELLS = 30_000_000  # About 2 GB of Hex values; a hexagon of radius 3,000 just fits.

# Builds a Hex from a pair known to hold ints. It skips the checks and a Python-level call.
_new = tuple.__new__

OFFSET_FORMS = ("odd-q", "even-q", "odd-r", "even-r")
DOUBLED_FORMS = ("double-height", "double-width")

_BETWEEN = (
    "A point between cells is a FractionalHex: for a + (b - a) * t, write "
    "hw.FractionalHex.between(a, b, t), and add .round() to get its cell"
)


class NotACell(TypeError, ValueError):
    """The error for a bad cell such as `(1.5, 0)`. It is both a TypeError and a ValueError."""


class Offset(NamedTuple):
    """A column and a row in an offset form. Refused as a cell, since its arithmetic differs.

    >>> Hex(2, -1).to_offset("odd-r")
    Offset(col=1, row=-1)
    """

    col: int
    row: int


class Doubled(NamedTuple):
    """A column and a row, one of them counted in half cells. Refused as a cell.

    >>> Hex(2, -1).to_doubled("double-width")
    Doubled(col=3, row=-1)
    """

    col: int
    row: int


class _Axial(NamedTuple):
    """The fields of `Hex`. A named tuple cannot define `__new__` itself, but a subclass can."""

    q: int
    r: int


class Hex(_Axial):
    """A cell, equal to the plain pair `(q, r)` but with the arithmetic of a vector.

    >>> Hex(1, -3) + (1, 0), 2 * Hex(1, -3), -Hex(1, -3)
    (Hex(2, -3), Hex(2, -6), Hex(-1, 3))
    >>> print(Hex(3, 4))
    3,4
    """

    __slots__ = ()
    # Above numpy's scalars and below its arrays: `np.int64(2) * h` is a Hex, `array + h` an array.
    __array_priority__ = -1.0

    def __new__(cls, q: int, r: int) -> Hex:
        if type(q) is int and type(r) is int:
            return _new(cls, (q, r))
        if not (_is_whole(q) and _is_whole(r)):
            problem = f"a cell's coordinates must be whole numbers, not {short_repr((q, r))}"
            if isinstance(q, float) or isinstance(r, float):
                problem += "; for the cell that holds a point, write hw.FractionalHex(q, r).round()"
            raise NotACell(problem)
        return _new(cls, (int(q), int(r)))

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> Hex:  # type: ignore[override]
        return cls(*iterable)  # So that `_replace` is checked too.

    def __repr__(self) -> str:
        return f"Hex({self.q}, {self.r})"

    def __str__(self) -> str:
        return f"{self.q},{self.r}"

    def __add__(self, other: Cell) -> Hex:  # type: ignore[override]
        if type(other) is not Hex:
            other = as_hex(other)
        return _new(Hex, (self.q + other.q, self.r + other.r))

    __radd__ = __add__

    def __sub__(self, other: Cell) -> Hex:
        if type(other) is not Hex:
            other = as_hex(other)
        return _new(Hex, (self.q - other.q, self.r - other.r))

    def __rsub__(self, other: Cell) -> Hex:
        return as_hex(other) - self

    def __neg__(self) -> Hex:
        return _new(Hex, (-self.q, -self.r))

    def __mul__(self, factor: int) -> Hex:  # type: ignore[override]
        if isinstance(factor, float | Fraction):
            raise TypeError(f"a cell's multiplier must be a whole number, not {factor}. {_BETWEEN}")
        factor = whole_number("a cell's multiplier", factor)
        return _new(Hex, (self.q * factor, self.r * factor))

    __rmul__ = __mul__  # type: ignore[assignment]

    def __truediv__(self, divisor: object) -> NoReturn:
        raise TypeError(f"a cell cannot be divided. {_BETWEEN}")

    __floordiv__ = __truediv__

    @property
    def s(self) -> int:
        """The third cube coordinate, which makes `q + r + s` zero.

        >>> Hex(1, -3).s
        2
        """
        return -self.q - self.r

    def distance(self, other: Cell = (0, 0)) -> int:
        """The fewest steps to `other`.

        >>> Hex(1, -3).distance((2, 0))
        4
        """
        if type(other) is not Hex:
            other = as_hex(other)
        dq = self.q - other.q
        dr = self.r - other.r
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def neighbor(self, direction: int) -> Hex:
        """The next cell in a direction, which counts round modulo 6.

        >>> Hex(5, 5).neighbor(1), Hex(5, 5).neighbor(-1)
        (Hex(5, 6), Hex(6, 4))
        """
        return self + DIRECTIONS[whole_number("direction", direction) % 6]

    def neighbors(self) -> tuple[Hex, ...]:
        """The six cells that share an edge with this one, in the order of `DIRECTIONS`.

        >>> Hex(5, 5).neighbors()
        (Hex(6, 5), Hex(5, 6), Hex(4, 6), Hex(4, 5), Hex(5, 4), Hex(6, 4))
        """
        q, r = self.q, self.r
        return (
            _new(Hex, (q + 1, r)),
            _new(Hex, (q, r + 1)),
            _new(Hex, (q - 1, r + 1)),
            _new(Hex, (q - 1, r)),
            _new(Hex, (q, r - 1)),
            _new(Hex, (q + 1, r - 1)),
        )

    def diagonals(self) -> tuple[Hex, ...]:
        """The six nearest cells that the corners point at, clockwise from corner 0.

        >>> Hex(0, 0).diagonals()
        (Hex(2, -1), Hex(1, 1), Hex(-1, 2), Hex(-2, 1), Hex(-1, -1), Hex(1, -2))
        """
        return tuple(self + DIRECTIONS[i - 1] + DIRECTIONS[i] for i in range(6))

    def rotate(self, steps: int = 1, about: Cell = (0, 0)) -> Hex:
        """This cell, turned clockwise round `about` by `steps` sixths of a turn.

        >>> Hex(2, 0).rotate(2, about=(1, 0))
        Hex(0, 1)
        """
        center = as_hex(about)
        q, r = self.q - center.q, self.r - center.r
        for _ in range(whole_number("steps", steps) % 6):
            q, r = -r, q + r
        return _new(Hex, (center.q + q, center.r + r))

    def reflect(self, axis: str, about: Cell = (0, 0)) -> Hex:
        """The mirror image that keeps coordinate "q", "r" or "s" and swaps the other two.

        The mirror passes through two corners of `about`. `Symmetry` has all six mirrors.

        >>> Hex(1, -3).reflect("q")
        Hex(1, 2)
        """
        q, r, s = (self - about).to_cube()
        images = {"q": (q, s), "r": (s, r), "s": (r, q)}
        return as_hex(about) + images[one_of("axis", axis, images)]

    def ring(self, radius: int) -> tuple[Hex, ...]:
        """The cells exactly `radius` steps away, clockwise from direction 0.

        >>> Hex(0, 0).ring(2)[:4]
        (Hex(2, 0), Hex(1, 1), Hex(0, 2), Hex(-1, 2))
        >>> Hex(3, 4).ring(0)
        (Hex(3, 4),)
        """
        radius = whole_number("radius", radius, 0)
        check_size("ring", 6 * radius)
        if radius == 0:
            return (self,)
        cells = []
        q, r = self.q + radius, self.r
        for dq, dr in DIRECTIONS[2:] + DIRECTIONS[:2]:
            for _ in range(radius):
                cells.append(_new(Hex, (q, r)))
                q += dq
                r += dr
        return tuple(cells)

    def spiral(self, radius: int) -> tuple[Hex, ...]:
        """The cells within `radius` steps: this one, then ring after ring.

        >>> Hex(0, 0).spiral(2)[:3]
        (Hex(0, 0), Hex(1, 0), Hex(0, 1))
        """
        radius = whole_number("radius", radius, 0)
        check_size("spiral", hexagon_size(radius))
        return tuple(chain.from_iterable(map(self.ring, range(radius + 1))))

    def line_to(self, other: Cell) -> tuple[Hex, ...]:
        """The straightest chain of neighbours from here to `other`, with both ends.

        Where two cells are equally near the true line, the greater `(q, r)` wins. So a line
        has the same shape wherever it lies, and whichever end it starts from.

        >>> Hex(0, 0).line_to((1, 1))
        (Hex(0, 0), Hex(1, 0), Hex(1, 1))
        """
        q, r = self
        dq, dr = as_hex(other) - self
        steps = max(abs(dq), abs(dr), abs(dq + dr))
        check_size("line", steps + 1)
        if steps == 0:
            return (self,)
        # One cube coordinate changes by 1 at every step, so rounding each of q and r alone
        # is enough, provided that their halves go opposite ways when that coordinate is s.
        qs = _rounded_steps(q, dq, steps, halves_up=True)
        rs = _rounded_steps(r, dr, steps, halves_up=abs(dq) == steps)
        return tuple(hexes(zip(qs, rs, strict=True)))

    def to_cube(self) -> tuple[int, int, int]:
        """The cube coordinates `(q, r, s)`.

        >>> Hex(1, -3).to_cube()
        (1, -3, 2)
        """
        return self.q, self.r, self.s

    @staticmethod
    def from_cube(q: int, r: int, s: int) -> Hex:
        """The cell with these cube coordinates, which must add up to zero.

        >>> Hex.from_cube(1, -3, 2)
        Hex(1, -3)
        """
        cell = Hex(q, r)
        if not _is_whole(s):
            raise NotACell(
                f"a cell's coordinates must be whole numbers, not {short_repr((q, r, s))}"
            )
        if cell.s != s:
            raise ValueError(f"cube coordinates must add up to 0, unlike {short_repr((q, r, s))}")
        return cell

    def to_offset(self, form: str) -> Offset:
        """The column and row in "odd-q", "even-q" (flat-top), "odd-r" or "even-r" (pointy-top).

        >>> Hex(3, 0).to_offset("odd-q")
        Offset(col=3, row=1)
        """
        return Offset(*self + offset_shift(form, *self))

    @staticmethod
    def from_offset(col: int, row: int, form: str) -> Hex:
        """The cell at a column and row of an offset form.

        >>> Hex.from_offset(3, 1, "odd-q")
        Hex(3, 0)
        """
        place = Hex(col, row)
        return place - offset_shift(form, *place)

    def to_doubled(self, form: str) -> Doubled:
        """The column and row in "double-height" (flat-top) or "double-width" (pointy-top).

        >>> Hex(3, 1).to_doubled("double-height")
        Doubled(col=3, row=5)
        """
        if one_of("form", form, DOUBLED_FORMS) == "double-height":
            return Doubled(self.q, 2 * self.r + self.q)
        return Doubled(2 * self.q + self.r, self.r)

    @staticmethod
    def from_doubled(col: int, row: int, form: str) -> Hex:
        """The cell at a column and row of a doubled form. Their sum must be even.

        >>> Hex.from_doubled(3, 5, "double-height")
        Hex(3, 1)
        """
        col, row = Hex(col, row)
        if (col + row) % 2:
            raise ValueError(
                f"doubled coordinates have an even sum, unlike {short_repr((col, row))}"
            )
        if one_of("form", form, DOUBLED_FORMS) == "double-height":
            return Hex(col, (row - col) // 2)
        return Hex((col - row) // 2, row)

    def to_spiral(self) -> int:
        """This cell's index in the endless spiral round `(0, 0)`.

        >>> Hex(2, 0).to_spiral()
        7
        """
        radius = self.distance()
        if radius == 0:
            return 0
        # Turn back until the cell is on the ring's first side, along which r counts from 0.
        side, cell = 0, self
        while not (cell.q > 0 and cell.r >= 0):
            side, cell = side + 1, cell.rotate(-1)
        return hexagon_size(radius - 1) + side * radius + cell.r

    @staticmethod
    def from_spiral(index: int) -> Hex:
        """The cell at an index of the endless spiral round `(0, 0)`.

        >>> Hex.from_spiral(7)
        Hex(2, 0)
        """
        index = whole_number("index", index, 0)
        if index == 0:
            return Hex(0, 0)
        radius = (3 + math.isqrt(12 * index - 3)) // 6  # Solves hexagon_size(radius - 1) <= index.
        side, along = divmod(index - hexagon_size(radius - 1), radius)
        return Hex(radius - along, along).rotate(side)


DIRECTIONS = (Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0), Hex(0, -1), Hex(1, -1))
"""The six steps to a neighbour, clockwise on screen."""


def as_hex(cell: object) -> Hex:
    """`cell` as a `Hex`: it may be any tuple, list or numpy array of two whole numbers.

    >>> as_hex([3, 4])
    Hex(3, 4)
    >>> as_hex(("1", 0))
    Traceback (most recent call last):
    hexwidgets.grid.cell.NotACell: a cell's coordinates must be whole numbers, not ('1', 0)
    """
    if type(cell) is Hex:
        return cell
    if type(cell) is tuple and len(cell) == 2:
        return Hex(*cell)
    if isinstance(cell, Offset | Doubled):
        way_back = f"Hex.from_{type(cell).__name__.lower()}(col, row, form)"
        raise NotACell(f"{cell} is not an axial cell; convert it with {way_back}")
    if isinstance(getattr(cell, "q", None), float):  # FractionalHex, which imports this module.
        advice = "call its .round(), or in a sum put it before the cell"
        raise NotACell(f"{short_repr(cell)} is a point, not a pair of whole numbers; {advice}")
    pair = cell.tolist() if hasattr(cell, "tolist") else cell
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise NotACell(f"a cell must be a pair (q, r) of whole numbers, not {short_repr(cell)}")
    return Hex(*pair)


def as_hexes(cells: Iterable[Cell], name: str = "cells") -> list[Hex]:
    """Each of a caller's cells as a `Hex`."""
    if not isinstance(cells, Iterable) or isinstance(cells, Hex | str):
        raise TypeError(f"{name} must be a collection of cells, not {short_repr(cells)}")
    return list(map(as_hex, cells))


def hexes(pairs: Iterable[tuple[int, int]]) -> Iterable[Hex]:
    """Convert pairs that are known to hold ints to `Hex` values, quickly and without checks."""
    return map(_new, repeat(Hex), pairs)


def hexagon_size(radius: int) -> int:
    """How many cells lie within `radius` steps of one."""
    return 3 * radius * (radius + 1) + 1


def check_size(what: str, cells: int) -> None:
    """Raise `ValueError` for more than `MAX_CELLS` cells, before they exhaust memory."""
    if cells > MAX_CELLS:
        raise ValueError(
            f"that {what} is too large: {short_repr(cells)} cells, and the limit is {MAX_CELLS:,}"
        )


def _is_whole(number: object) -> bool:
    if isinstance(number, bool) or not isinstance(number, Real):
        return False
    return isinstance(number, Integral) or (math.isfinite(number) and number % 1 == 0)


def _rounded_steps(start: int, change: int, steps: int, halves_up: bool) -> Iterable[int]:
    """`start + change * i / steps` for each `i` from 0 to `steps`, rounded without floats."""
    if change == 0:
        return repeat(start, steps + 1)
    if abs(change) == steps:
        return range(start, start + change + change // steps, change // steps)
    first = start * steps + (steps if halves_up else steps - 1) // 2
    return [scaled // steps for scaled in range(first, first + change * (steps + 1), change)]


def offset_shift(form: str, q: int, r: int) -> tuple[int, int]:
    """Return what an offset form adds to `(q, r)` to get `(col, row)`.

    It depends only on the coordinate that the form leaves alone, so subtracting
    `offset_shift(form, col, row)` goes back. Floor division keeps it right below zero.
    """
    form = one_of("form", form, OFFSET_FORMS)
    even = form.startswith("even")
    return (0, (q + even) // 2) if form.endswith("q") else ((r + even) // 2, 0)
