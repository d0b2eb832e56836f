"""`Layout`, which converts between cells and pixels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexwidgets._common.checks import one_of, real_number, short_repr
from hexwidgets.grid.boundaries import Corner, Edge
from hexwidgets.grid.cell import Cell, Hex, NotACell, as_hex, as_hexes
from hexwidgets.grid.fractional import FARTHEST, FractionalHex, round_to_hex

Pixel: TypeAlias = tuple[float, float]

_ROOT3 = math.sqrt(3)
_CORNERS = ((2, -1), (1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2))  # In thirds of a step.
_BLOCK = 8192  # Rows worked on at a time: few enough for the workings to stay in the CPU's cache.


@dataclass(frozen=True, init=False)
class Layout:
    """Where cells lie on a screen whose y points down.

    `orientation` is "flat" or "pointy", after the top of a cell. `size` is from centre to corner;
    give `(x, y)` to stretch the cells. `origin` is the pixel at the centre of cell `(0, 0)`.

    >>> Layout("pointy", size=10)
    Layout(orientation='pointy', size=(10.0, 10.0), origin=(0.0, 0.0))
    """

    orientation: str
    size: Pixel
    origin: Pixel

    def __init__(
        self,
        orientation: str = "flat",
        size: float | Sequence[float] = 1,
        origin: Sequence[float] = (0, 0),
    ) -> None:
        orientation = one_of("orientation", orientation, ("flat", "pointy"))
        sizes = _pair("size", (size, size) if isinstance(size, Real) else size)
        if min(sizes) <= 0:
            raise ValueError(f"size must be above 0, not {short_repr(size)}")
        if not 1 / FARTHEST <= min(sizes) <= max(sizes) <= FARTHEST:
            raise ValueError(f"size {short_repr(size)} is too extreme to work with in floats")
        pixel = _pair("origin", origin)
        if max(map(abs, pixel)) > FARTHEST * min(sizes):
            raise ValueError(f"origin {short_repr(origin)} is too far out to tell cells apart")
        object.__setattr__(self, "orientation", orientation)
        object.__setattr__(self, "size", sizes)
        object.__setattr__(self, "origin", pixel)

    def to_pixel(self, place: Cell | Corner | Edge | FractionalHex) -> Pixel:
        """The pixel at a cell's centre, a corner, the middle of an edge, or a fractional point.

        >>> Layout("flat", size=10).to_pixel((2, -1))
        (30.0, 0.0)
        >>> Layout("flat", size=10).to_pixel(Corner.of((2, -1), 0))
        (40.0, 0.0)
        """
        if isinstance(place, (Corner, Edge)):
            qs, rs = zip(*place.cells, strict=True)
            return self._project(sum(qs), sum(rs), len(qs))
        if isinstance(place, FractionalHex):
            return self._project(place.q, place.r)
        return self._project(*_within_reach(place))

    def polygon(self, cell: Cell) -> tuple[Pixel, ...]:
        """A cell's six corners, clockwise. Neighbours get exactly the same numbers for a corner.

        >>> [(round(x), round(y)) for x, y in Layout("flat", size=10).polygon((0, 0))]
        [(10, 0), (5, 9), (-5, 9), (-10, 0), (-5, -9), (5, -9)]
        """
        q, r = _within_reach(cell)
        return tuple([self._project(3 * q + dq, 3 * r + dr, 3) for dq, dr in _CORNERS])

    def to_fractional(self, x: float, y: float) -> FractionalHex:
        """A pixel in axial coordinates, before rounding.

        >>> Layout("pointy", size=10).to_fractional(0, 7.5)
        FractionalHex(-0.25, 0.5)
        """
        return FractionalHex(*self._locate(x, y))

    def to_hex(self, x: float, y: float) -> Hex:
        """The cell that holds a pixel.

        >>> Layout("pointy", size=10).to_hex(-1, -15)
        Hex(0, -1)
        """
        return round_to_hex(*self._locate(x, y))

    def to_corner(self, x: float, y: float) -> Corner:
        """The corner nearest to a pixel.

        >>> Layout("flat", size=10).to_corner(8, 1)
        Corner((0, 0), (1, -1), (1, 0))
        """
        cell = self.to_hex(x, y)
        gaps = [math.dist((x, y), corner) for corner in self.polygon(cell)]
        return Corner.of(cell, gaps.index(min(gaps)))

    def to_edge(self, x: float, y: float) -> Edge:
        """The edge nearest to a pixel.

        >>> Layout("flat", size=10).to_edge(1, 7)
        Edge((0, 0), (0, 1))
        """
        cell = self.to_hex(x, y)
        corners = self.polygon(cell)
        # From inside a convex shape, the nearest side is the one whose whole line is nearest.
        gaps = [_gap_to_line((x, y), corners[i], corners[(i + 1) % 6]) for i in range(6)]
        return Edge.of(cell, gaps.index(min(gaps)))

    def to_pixels(self, cells: ArrayLike) -> NDArray[np.float64]:
        """Convert many cells to pixels at once. Both arrays have shape `(n, 2)`.

        >>> Layout("flat", size=10).to_pixels([(0, 0), (2, -1)]).tolist()
        [[0.0, 0.0], [30.0, 0.0]]
        """
        axial = _rows_of_two("cells", cells)
        if isinstance(cells, list | tuple):
            as_hexes(cells)  # In an array, an Offset would pass for a cell.
        if axial.dtype.kind == "f" and (broken := (axial != np.floor(axial)).any(axis=1)).any():
            row = tuple(axial[broken][0].tolist())
            raise NotACell(f"a cell's coordinates must be whole numbers, not {row}")
        axial = axial.astype(np.float64)
        if not (np.abs(axial) <= FARTHEST).all():
            raise ValueError(f"cells must lie within {FARTHEST:,} steps of (0, 0) to have pixels")
        return np.column_stack(self._project(axial[:, 0], axial[:, 1]))

    def to_hexes(self, pixels: ArrayLike) -> NDArray[np.int64]:
        """Convert many pixels to cells at once. Both arrays have shape `(n, 2)`.

        >>> Layout("pointy", size=10).to_hexes([(0, 0), (-1, -15)]).tolist()
        [[0, 0], [0, -1]]
        """
        points = _rows_of_two("pixels", pixels)
        cells = np.empty(points.shape, np.int64)
        with np.errstate(all="ignore"):  # Overflow and NaN are reported below, as errors.
            for start in range(0, len(points), _BLOCK):
                block = points[start : start + _BLOCK].astype(np.float64, copy=False)
                q, r = self._unproject(block[:, 0], block[:, 1])
                if not all(abs(end) <= FARTHEST for end in (q.min(), q.max(), r.min(), r.max())):
                    for x, y in block.tolist():
                        self._locate(x, y)  # Raises the error for the first bad pixel.
                _round_into(cells[start : start + _BLOCK], q, r)
        return cells

    # The next two serve numbers and arrays alike, so both get the same answer to the last bit.

    def _project(self, q: Any, r: Any, parts: int = 1) -> tuple[Any, Any]:
        """The pixel at `(q / parts, r / parts)`."""
        if self.orientation == "flat":
            x, y = 1.5 * q, _ROOT3 * (r + q / 2)
        else:
            x, y = _ROOT3 * (q + r / 2), 1.5 * r
        return self.origin[0] + x / parts * self.size[0], self.origin[1] + y / parts * self.size[1]

    def _unproject(self, x: Any, y: Any) -> tuple[Any, Any]:
        x, y = x - self.origin[0], y - self.origin[1]
        if self.orientation == "flat":
            x /= 1.5 * self.size[0]
            y /= _ROOT3 * self.size[1]
            y -= 0.5 * x
        else:
            x /= _ROOT3 * self.size[0]
            y /= 1.5 * self.size[1]
            x -= 0.5 * y
        return x, y

    def _locate(self, x: float, y: float) -> tuple[float, float]:
        q, r = self._unproject(real_number("a pixel's x", x), real_number("a pixel's y", y))
        if not (abs(q) <= FARTHEST and abs(r) <= FARTHEST):
            raise ValueError(
                f"pixel {short_repr((x, y))} is too far out to tell which cell holds it"
            )
        return q, r


def _round_into(cells: NDArray[np.int64], q: NDArray[np.float64], r: NDArray[np.float64]) -> None:
    """Round arrays of points as `round_to_hex` does, and write the results into `cells`."""
    minus_s = q + r
    qr, qs, rs = np.floor(q - r), np.floor(q + minus_s), np.floor(r + minus_s)
    # Multiplying is far quicker than //. The extra half allows for the third not being exact.
    cells[:, 0] = np.floor((qr + qs + 2.5) * (1 / 3))
    cells[:, 1] = np.floor((rs - qr + 1.5) * (1 / 3))


def _rows_of_two(name: str, values: ArrayLike) -> NDArray[Any]:
    array = np.asarray(values)
    if array.dtype.kind not in "iuf":
        raise TypeError(
            f"{name} must be an array or list of pairs of numbers, not {short_repr(values)}"
        )
    if array.shape == (0,):
        return array.reshape(0, 2)
    if array.ndim != 2 or array.shape[1] != 2:
        raise ValueError(f"{name} must have shape (n, 2), not {array.shape}")
    return array


def _within_reach(cell: Cell) -> Hex:
    cell = as_hex(cell)
    if abs(cell.q) > FARTHEST or abs(cell.r) > FARTHEST:
        raise ValueError(f"cells must lie within {FARTHEST:,} steps of (0, 0) to have pixels")
    return cell


def _pair(name: str, value: object) -> Pixel:
    pair = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        either = "a number or " if name == "size" else ""
        raise TypeError(f"{name} must be {either}a pair (x, y), not {short_repr(value)}")
    return real_number(name, pair[0]), real_number(name, pair[1])


def _gap_to_line(point: Pixel, a: Pixel, b: Pixel) -> float:
    area = (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
    return abs(area) / math.dist(a, b)
