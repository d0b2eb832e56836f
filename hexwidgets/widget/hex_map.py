"""`HexMap`: the cells of a map and how they look, for `HexBoard` and the explorers."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import ACCENT, RULE, Color
from hexwidgets.drawing.picture import Cell, PerCell
from hexwidgets.grid import Hex, Layout, as_hex
from hexwidgets.grid.cell import as_hexes
from hexwidgets.widget.view import Hotspot

MOST_CELLS = 500_000


class HexMap:
    """A fixed set of cells, each with a fill, a label and an `alt`, as in `Picture.cells`.

    A view of the map draws on `picture()`, and returns `hotspots`.
    """

    def __init__(
        self,
        cells: Iterable[Cell],
        fill: PerCell = "white",
        label: PerCell = None,
        layout: Layout | str = "flat",
        *,
        stroke: Color | None = RULE,
        alt: PerCell = None,
    ) -> None:
        self.cells = tuple(dict.fromkeys(as_hexes(list(islice(cells, MOST_CELLS + 1)))))
        if not 0 < len(self.cells) <= MOST_CELLS:
            raise ValueError(f"a board needs from 1 to {MOST_CELLS:,} cells")
        self._stroke = stroke
        self._base = Picture(layout).cells(self.cells, fill, stroke, label=label, alt=alt)
        self._base.window = self._base.bounds
        self.layout = self._base.layout
        self._members = set(self.cells)

    def __contains__(self, cell: Any) -> bool:
        return cell in self._members

    def checked(self, cell: Any) -> Hex:
        """Return the cell as a `Hex`. Raises `ValueError` if it is not on the map."""
        if (found := as_hex(cell)) not in self:
            raise ValueError(f"{short_repr(tuple(found))} is not on this board")
        return found

    def paint(
        self,
        cells: Iterable[Cell],
        fill: PerCell = None,
        label: PerCell = None,
        alt: PerCell = None,
    ) -> None:
        """Change some cells. What is None stays as it was, and "" removes a label or an `alt`."""
        places = list(map(self.checked, cells))
        self._base.cells(places, fill, self._stroke, label=label, alt=alt)

    def picture(self) -> Picture:
        """Return a new picture of the map. Its window is fixed, so nothing added can move it."""
        return self._base.copy()

    @cached_property
    def hotspots(self) -> Sequence[Hotspot]:
        """A hotspot for each cell, whose target is the cell."""
        size = self.layout.size
        ring = Picture(Layout(self.layout.orientation, size))
        ring.cells([(0, 0)], None, ACCENT, width=0.1 * min(size))
        place = self.layout.to_pixel
        return [Hotspot(c, place(c), max(size), ring, str(c), True) for c in self.cells]
