"""`Layout`: the only place where cells meet pixels."""

import math
from dataclasses import dataclass
from typing import Any

from hexwidgets._checks import one_of
from hexwidgets.grid.cell import Cell, Hex, as_hex

_ROOT3 = math.sqrt(3)


@dataclass(frozen=True, init=False)
class Layout:
    """Where cells lie on screen."""

    orientation: str
    size: tuple[float, float]
    origin: tuple[float, float]

    def __init__(self, orientation: str = "flat", size: Any = 1, origin: Any = (0, 0)) -> None:
        x, y = size if isinstance(size, tuple | list) else (size, size)
        object.__setattr__(
            self, "orientation", one_of("orientation", orientation, ("flat", "pointy"))
        )
        object.__setattr__(self, "size", (float(x), float(y)))
        object.__setattr__(self, "origin", (float(origin[0]), float(origin[1])))

    def to_pixel(self, cell: Cell) -> tuple[float, float]:
        return self._project(*as_hex(cell))

    def to_hex(self, x: float, y: float) -> Hex:
        x, y = (x - self.origin[0]) / self.size[0], (y - self.origin[1]) / self.size[1]
        if self.orientation == "flat":
            q, r = x / 1.5, y / _ROOT3 - x / 3
        else:
            q, r = x / _ROOT3 - y / 3, y / 1.5
        a, b, c = math.floor(q - r), math.floor(2 * q + r), math.floor(q + 2 * r)
        return Hex((a + b + 2) // 3, (c - a + 1) // 3)

    def polygon(self, cell: Cell) -> tuple[tuple[float, float], ...]:
        q, r = as_hex(cell)
        return tuple(self._project(q + a / 3, r + b / 3) for a, b in Hex(0, 0).diagonals())

    def _project(self, q: float, r: float) -> tuple[float, float]:
        if self.orientation == "flat":
            x, y = 1.5 * q, _ROOT3 * (r + q / 2)
        else:
            x, y = _ROOT3 * (q + r / 2), 1.5 * r
        return self.origin[0] + x * self.size[0], self.origin[1] + y * self.size[1]
