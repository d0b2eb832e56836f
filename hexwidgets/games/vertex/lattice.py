"""The two boards of Vertex, square and hex. The rest of the game knows them only by their axes."""

import math
from dataclasses import dataclass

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

    def neighbors(self, cell: tuple[int, int]) -> tuple[Hex, ...]:
        """The cells that touch `cell`.

        >>> [len(lattice.neighbors((0, 0))) for lattice in LATTICES.values()]
        [8, 6]
        """
        q, r = cell
        return tuple(Hex(q + way * dq, r + way * dr) for way in (1, -1) for dq, dr in self.axes)

    def to_point(self, cell: tuple[int, int]) -> tuple[float, float]:
        """Where `cell` is drawn. The nearest cells are 1 apart, and y points down."""
        q, r = cell
        return _FLAT_TOP.to_pixel(cell) if self.name == "hex" else (float(q), float(r))

    def cell_at(self, x: float, y: float) -> Hex:
        """The cell drawn nearest to a point."""
        if self.name == "hex":
            return _FLAT_TOP.to_hex(x, y)
        return Hex(math.floor(x + 0.5), math.floor(y + 0.5))


LATTICES = {
    "square": Lattice("square", ((1, 0), (1, 1), (0, 1), (-1, 1))),
    "hex": Lattice("hex", ((1, 0), (0, 1), (-1, 1))),
}
