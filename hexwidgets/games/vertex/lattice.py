"""The two boards of Vertex, square and hex. The rest of the game knows them only by their axes."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from hexwidgets.grid import Hex, Layout

_FLAT_TOP = Layout("flat", size=1 / math.sqrt(3))


@dataclass(frozen=True)
class Lattice:
    """Which cells touch, and where they are drawn.

    A row runs along one of the `axes`, and a cell's neighbours lie one step either way along
    each. Cells are `Hex` pairs on both boards: `(x, y)` on the square one, axial on the other.
    """

    name: str
    axes: tuple[tuple[int, int], ...]
    _to_point: Callable[[Hex], tuple[float, float]] = field(repr=False, compare=False)
    _cell_at: Callable[[float, float], Hex] = field(repr=False, compare=False)

    def neighbors(self, cell: tuple[int, int]) -> tuple[Hex, ...]:
        """The cells that touch `cell`.

        >>> [len(lattice.neighbors((0, 0))) for lattice in LATTICES.values()]
        [8, 6]
        """
        q, r = cell
        return tuple(Hex(q + way * dq, r + way * dr) for way in (1, -1) for dq, dr in self.axes)

    def to_point(self, cell: tuple[int, int]) -> tuple[float, float]:
        """Where `cell` is drawn. The nearest cells are 1 apart, and y points down."""
        x, y = self._to_point(Hex(*cell))
        return x, y

    def cell_at(self, x: float, y: float) -> Hex:
        """The cell drawn nearest to a point."""
        return self._cell_at(x, y)


def _square_center(cell: Hex) -> tuple[float, float]:
    return float(cell.q), float(cell.r)


def _square_at(x: float, y: float) -> Hex:
    return Hex(math.floor(x + 0.5), math.floor(y + 0.5))


LATTICES: Mapping[str, Lattice] = MappingProxyType(
    {
        "square": Lattice("square", ((1, 0), (1, 1), (0, 1), (-1, 1)), _square_center, _square_at),
        "hex": Lattice("hex", ((1, 0), (0, 1), (-1, 1)), _FLAT_TOP.to_pixel, _FLAT_TOP.to_hex),
    }
)
