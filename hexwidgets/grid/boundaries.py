r"""Corners and edges, each named by the cells that meet there, and the outline of a region.

On a flat-top cell (a pointy-top one is the same, turned 30 degrees anticlockwise):

      4 ___ 5         Corner i lies between directions i - 1 and i.
       /   \          Edge i faces direction i,
    3 (     ) 0       and runs from corner i to corner i + 1.
       \___/ edge 0
      2     1
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from hexwidgets._common.checks import whole_number
from hexwidgets.grid.cell import Cell, Hex, as_hex, as_hexes


@dataclass(frozen=True, order=True, init=False, slots=True)
class Corner:
    """The point where three cells meet. Their order does not matter.

    >>> Corner((1, 0), (0, 1), (0, 0)).cells
    (Hex(0, 0), Hex(0, 1), Hex(1, 0))
    """

    cells: tuple[Hex, Hex, Hex]

    def __init__(self, a: Cell, b: Cell, c: Cell) -> None:
        object.__setattr__(self, "cells", _sorted_neighbors("a corner", a, b, c))

    def __repr__(self) -> str:
        return f"Corner{tuple(map(tuple, self.cells))}"

    @staticmethod
    def of(cell: Cell, index: int) -> Corner:
        """One of a cell's corners, numbered clockwise as in `Layout.polygon`.

        >>> Corner.of((0, 0), 1) == Corner.of((1, 0), 3)
        True
        """
        cell, index = as_hex(cell), whole_number("index", index)
        return Corner(cell, cell.neighbor(index - 1), cell.neighbor(index))

    @property
    def edges(self) -> tuple[Edge, ...]:
        """The three edges that end here.

        >>> Corner.of((0, 0), 1).edges
        (Edge((0, 0), (0, 1)), Edge((0, 0), (1, 0)), Edge((0, 1), (1, 0)))
        """
        return tuple(Edge(a, b) for a, b in combinations(self.cells, 2))

    def neighbors(self) -> tuple[Corner, ...]:
        """The corners at the far ends of `edges`, in the same order.

        >>> Corner.of((0, 0), 2) in Corner.of((0, 0), 1).neighbors()
        True
        """
        return tuple(end for edge in self.edges for end in edge.corners if end != self)


@dataclass(frozen=True, order=True, init=False, slots=True)
class Edge:
    """The side that two cells share. Their order does not matter.

    >>> Edge((1, 0), (0, 0)).cells
    (Hex(0, 0), Hex(1, 0))
    """

    cells: tuple[Hex, Hex]

    def __init__(self, a: Cell, b: Cell) -> None:
        object.__setattr__(self, "cells", _sorted_neighbors("an edge", a, b))

    def __repr__(self) -> str:
        return f"Edge{tuple(map(tuple, self.cells))}"

    @staticmethod
    def of(cell: Cell, direction: int) -> Edge:
        """The edge of a cell that faces a direction.

        >>> Edge.of((0, 0), 0) == Edge.of((1, 0), 3)
        True
        """
        return Edge(cell, as_hex(cell).neighbor(direction))

    @property
    def corners(self) -> tuple[Corner, Corner]:
        """The two ends, clockwise round the first of `cells`.

        >>> Edge.of((0, 0), 0).corners
        (Corner((0, 0), (1, -1), (1, 0)), Corner((0, 0), (0, 1), (1, 0)))
        """
        a, b = self.cells
        return Corner(a, b, b.rotate(-1, about=a)), Corner(a, b, b.rotate(1, about=a))

    def neighbors(self) -> tuple[Edge, ...]:
        """The four edges that share a corner with this one.

        >>> Edge.of((0, 0), 1) in Edge.of((0, 0), 0).neighbors()
        True
        """
        return tuple(edge for end in self.corners for edge in end.edges if edge != self)


def corners_of(cells: Iterable[Cell]) -> tuple[Corner, ...]:
    """Each corner of some cells once: cell by cell, clockwise from corner 0.

    >>> len(corners_of([(0, 0), (1, 0)]))
    10
    """
    return tuple(dict.fromkeys(Corner.of(cell, i) for cell in as_hexes(cells) for i in range(6)))


def edges_of(cells: Iterable[Cell]) -> tuple[Edge, ...]:
    """Each edge of some cells once: cell by cell, clockwise from edge 0.

    >>> len(edges_of([(0, 0), (1, 0)]))
    11
    """
    return tuple(dict.fromkeys(Edge.of(cell, i) for cell in as_hexes(cells) for i in range(6)))


def outline(cells: Iterable[Cell]) -> tuple[tuple[Corner, ...], ...]:
    """The loops of corners that bound a region: clockwise round land, anticlockwise round holes.

    >>> [len(loop) for loop in outline(Hex(0, 0).ring(1))]
    [18, 6]
    """
    region = set(as_hexes(cells))
    # Only three edges meet at a corner, so the boundary never has a choice of ways on.
    onward = {
        Corner.of(cell, i): Corner.of(cell, i + 1)
        for cell in region
        for i, neighbor in enumerate(cell.neighbors())
        if neighbor not in region
    }
    loops = []
    for corner in sorted(onward):
        loop = []
        while corner in onward:
            loop.append(corner)
            corner = onward.pop(corner)
        if loop:
            loops.append(tuple(loop))
    return tuple(loops)


def _sorted_neighbors(what: str, *given: Cell) -> tuple[Hex, ...]:
    cells = tuple(sorted(map(as_hex, given)))
    for a, b in combinations(cells, 2):
        if a.distance(b) != 1:
            raise ValueError(f"the cells of {what} must be neighbours, unlike {a!r} and {b!r}")
    return cells
