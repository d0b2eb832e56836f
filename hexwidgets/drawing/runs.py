"""Runs: many cells or labels kept as one value, so that a large picture needs no shape for each."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, Self

from hexwidgets.drawing.camera import Point, Rect
from hexwidgets.drawing.shapes import Path, Shape, bounds_of, checked_point, text_lines
from hexwidgets.grid import Hex, Layout

# A tile is this many cells along q and along r. It is the unit in which a large board changes.
TILE = 16


@dataclass(frozen=True)
class Run:
    """Some cells of a layout, with a value for each and a `style` that they share."""

    layout: Layout
    cells: tuple[Hex, ...]
    values: tuple[Any, ...]
    style: tuple[Hashable, ...] = ()

    @property
    def shapes(self) -> Iterable[Shape]:
        """What the run draws, a shape at a time."""
        return ()

    def texts_near(self, point: Point) -> Iterable[Shape]:
        """The text that the run draws on the cell at `point`, or next to it."""
        return ()

    @cached_property
    def tiles(self) -> list[Self]:
        """The run, split into one for each tile that it touches."""
        groups = group_by_tile(self.cells)
        if len(groups) == 1:
            return [self]
        return [
            type(self)(self.layout, _at(self.cells, numbers), _at(self.values, numbers), self.style)
            for _, numbers in sorted(groups.items())
        ]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.cells, self.values, self.style))


class CellRun(Run):
    """Hexagons. Each value is a fill, and the style is their stroke and its width."""

    style: tuple[str | None, float]

    @property
    def shapes(self) -> Iterator[Path]:
        for points, fill in zip(map(outlines(self.layout), self.cells), self.values, strict=True):
            yield Path(points, True, fill, *self.style)


class LabelRun(Run):
    """Labels. Each value is the text, its size, its colour and its halo."""

    @property
    def shapes(self) -> Iterator[Shape]:
        return self._texts(zip(self.cells, self.values, strict=True))

    def texts_near(self, point: Point) -> Iterator[Shape]:
        near = {middle := self.layout.to_hex(*point), *middle.ring(1)}
        return self._texts(e for e in zip(self.cells, self.values, strict=True) if e[0] in near)

    def _texts(self, entries: Iterable[tuple[Hex, Any]]) -> Iterator[Shape]:
        for cell, (text, size, color, halo) in entries:
            yield from text_lines(self.layout.to_pixel(cell), text, size, color, False, halo)


Layer = Shape | Run


def expanded(layers: Iterable[Layer]) -> list[Shape]:
    """The layers, with each run replaced by its shapes."""
    return [s for each in layers for s in (each.shapes if isinstance(each, Run) else [each])]


def tiled(layers: Iterable[Layer]) -> list[Layer]:
    """The layers, with each run split into tiles."""
    return [t for each in layers for t in (each.tiles if isinstance(each, Run) else [each])]


def cell_count(layers: Iterable[Layer]) -> int:
    return sum(len(layer.cells) for layer in layers if isinstance(layer, CellRun))


def bounds_of_layers(layers: Iterable[Layer]) -> Rect:
    """The smallest rectangle that holds the layers. A label always lies within its cell."""
    shapes: list[Shape] = []
    alike: dict[tuple[Layout, float], list[Hex]] = defaultdict(list)
    for layer in layers:
        if isinstance(layer, CellRun):
            alike[layer.layout, layer.style[1]] += layer.cells
        elif not isinstance(layer, Run):
            shapes.append(layer)
    for (layout, width), cells in alike.items():
        axis = 0 if layout.orientation == "flat" else 1
        keys = itemgetter(axis), lambda cell, axis=axis: cell[axis] + 2 * cell[1 - axis]
        outermost = [pick(cells, key=key) for key in keys for pick in (min, max)]
        shapes += [Path(outlines(layout)(cell), True, None, None, width) for cell in outermost]
    return bounds_of(shapes)


def tile_of(cell: Hex) -> tuple[int, int]:
    return cell[0] // TILE, cell[1] // TILE


def group_by_tile(cells: Iterable[Hex]) -> dict[tuple[int, int], list[int]]:
    """For each tile, the positions in `cells` of those that lie in it."""
    groups = defaultdict(list)
    for number, (q, r) in enumerate(cells):
        groups[q // TILE, r // TILE].append(number)
    return groups


@lru_cache(maxsize=8)
def outlines(layout: Layout) -> Callable[[Hex], tuple[Point, ...]]:
    """Return a cached function that gives the checked corners of a layout's cells."""
    return lru_cache(maxsize=2048)(lambda cell: tuple(map(checked_point, layout.polygon(cell))))


def _at(items: tuple[Any, ...], numbers: list[int]) -> tuple[Any, ...]:
    return tuple(map(items.__getitem__, numbers))
