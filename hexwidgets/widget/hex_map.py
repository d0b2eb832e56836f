"""`HexMap`: the cells of a map and how they look, for `HexBoard` and the explorers."""

from collections.abc import Iterable, Sequence, Sized
from itertools import chain, islice
from typing import Any

from hexwidgets._common.checks import check_kind, short_repr
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import ACCENT, RULE, Color, css
from hexwidgets.drawing.picture import Cell, PerCell, checked_list, label_size_for, values_for
from hexwidgets.drawing.runs import Layer, group_by_tile, tile_of
from hexwidgets.grid import Hex, Layout, as_hex
from hexwidgets.widget.view import CellHotspots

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
        self.cells = _distinct_cells(cells)
        self.layout = Picture(layout).layout
        self._stroke = stroke
        self._fills: dict[Hex, str | None] = dict.fromkeys(self.cells)
        self._labels: dict[Hex, str | None] = {}
        self._label_sizes: dict[Hex, float] = {}
        self._alts: dict[Hex, str | None] = {}
        self._tiles = {
            tile: [self.cells[number] for number in numbers]
            for tile, numbers in group_by_tile(self.cells).items()
        }
        self._layers: dict[tuple[int, int], list[Layer]] = {tile: [] for tile in self._tiles}
        self._stale = set(self._tiles)
        self._whole: Picture | None = None
        self._window = Picture(self.layout).cells(self.cells, None, stroke).bounds
        self._set(self.cells, fill, label, alt)

        ring = Picture(Layout(self.layout.orientation, self.layout.size))
        ring.cells([(0, 0)], None, ACCENT, width=0.1 * min(self.layout.size))
        captions = dict.fromkeys(self.cells, ("", ""))
        self.hotspots = CellHotspots(self.layout, captions, max(self.layout.size), ring)

    def __contains__(self, cell: Any) -> bool:
        return cell in self._fills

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
        self._set(places, fill, label, alt)
        self._stale.update(map(tile_of, places))

    def picture(self, cells: Sequence[Hex] | None = None) -> Picture:
        """Return a new picture of the map, or of some cells. Nothing added can move its window."""
        if cells is not None:
            return Picture(self.layout, window=self._window).cells(
                cells,
                self._fills,
                self._stroke,
                label=self._labels or None,
                label_size=self._label_sizes,
                alt=self._alts or None,
            )
        self._whole = self._whole or self.picture(self.cells)
        return self._whole.copy()

    def quick_picture(self) -> Picture:
        """Return the map's shapes alone, in a time that does not grow with its cells."""
        while self._stale:
            tile = self._stale.pop()
            self._layers[tile] = self.picture(self._tiles[tile]).layers
        layers = chain.from_iterable(self._layers.values())
        return Picture(self.layout, window=self._window).add_layers(layers)

    def _set(self, cells: Sequence[Hex], fill: PerCell, label: PerCell, alt: PerCell) -> None:
        # All that can fail comes first, so that a refused call changes nothing.
        fills = {cell: css(color) for cell, color in values_for(cells, fill).items()}
        labels = {cell: str(text) or None for cell, text in values_for(cells, label).items()}
        alts = {cell: str(text) or None for cell, text in values_for(cells, alt).items()}
        self._fills |= fills
        self._labels |= labels
        self._label_sizes |= dict.fromkeys(labels, label_size_for(filter(None, labels.values())))
        self._alts |= alts
        self._whole = None


def _distinct_cells(cells: Iterable[Cell]) -> tuple[Hex, ...]:
    """Check a map's cells. Too many are refused before they are looked at."""
    check_kind("cells", cells, Iterable, "a collection of cells")
    given = cells if isinstance(cells, Sized) else list(islice(cells, MOST_CELLS + 1))
    if not 0 < len(given) <= MOST_CELLS:
        problem = "more" if len(given) else "none"
        raise ValueError(f"a board can have from 1 to {MOST_CELLS:,} cells, and this has {problem}")
    return tuple(dict.fromkeys(checked_list(given, as_hex)))
