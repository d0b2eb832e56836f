"""Searching outwards from some cells, one step at a time, and what that finds."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import count
from types import MappingProxyType

from hexwidgets._common.checks import real_number
from hexwidgets.grid.cell import Cell, Hex, as_hex, as_hexes
from hexwidgets.grid.guard import Guard
from hexwidgets.grid.membership import Cells, Test, searchable
from hexwidgets.grid.prices import Price, StepPrice, ask, check_function, step_price


class Search:
    """A search from `starts` over the open `cells`, which settles one cell each time it is asked.

    Cells come cheapest first: breadth-first search, or Dijkstra's with the `cost` or `step_cost`
    of `find_path`. `estimate(cell)`, a guess at the cost still to pay, makes it A*; costs stay
    exact if no step lowers the guess by more than the step's price.

    >>> search = Search([(0, 0)], cells={(0, 0), (1, 0), (2, 0)})
    >>> next(search), search.frontier
    (Hex(0, 0), {Hex(1, 0): 1})
    >>> list(search)
    [Hex(1, 0), Hex(2, 0)]
    """

    def __init__(
        self,
        starts: Iterable[Cell],
        cells: Cells,
        cost: Price | None = None,
        *,
        estimate: Price | None = None,
        step_cost: StepPrice | None = None,
    ) -> None:
        self._price = step_price(cost, step_cost)
        check_function("estimate", estimate)
        self._cells = searchable("cells", cells)
        self._guard = Guard(self._cells, self._price)
        self._estimate = estimate
        self._settled: dict[Hex, float] = {}
        self._frontier: dict[Hex, float] = {}
        self._came_from: dict[Hex, Hex | None] = {}
        self._queue: list[tuple[float, float, int, Hex]] = []
        self._arrivals = count()
        for start in dict.fromkeys(as_hexes(starts, "starts")):
            if start in self._cells:
                self._offer(start, 0, self._guess(start), None)

    def __iter__(self) -> Search:
        return self

    def __next__(self) -> Hex:
        if not self._queue:
            raise StopIteration
        cell = self._queue[0][-1]
        if len(self._settled) >= self._guard.limit:
            self._guard.reached_limit(cell)
        # The caller's functions may raise, so they are all asked before anything changes.
        offers = []
        for neighbor in cell.neighbors():
            if neighbor not in self._settled and neighbor in self._cells:
                total = self._frontier[cell] + self._price(cell, neighbor)
                if total < self._frontier.get(neighbor, math.inf):
                    offers.append((neighbor, total, self._guess(neighbor)))
        heappop(self._queue)
        self._settled[cell] = self._frontier.pop(cell)
        for neighbor, total, guess in offers:
            self._offer(neighbor, total, guess, cell)
        while self._queue and self._queue[0][-1] in self._settled:
            heappop(self._queue)  # An offer that a better one overtook.
        return cell

    @property
    def settled(self) -> Mapping[Hex, float]:
        """`{cell: cost}` of the cells dealt with, in order. A live view: copy it to keep it.

        >>> search = Search([(0, 0)], {(0, 0), (1, 0)})
        >>> _ = list(search)
        >>> dict(search.settled)
        {Hex(0, 0): 0, Hex(1, 0): 1}
        """
        return MappingProxyType(self._settled)

    @property
    def frontier(self) -> dict[Hex, float]:
        """`{cell: best cost so far}` of the cells found but not yet settled.

        >>> Search([(0, 0)], {(0, 0), (1, 0)}).frontier
        {Hex(0, 0): 0}
        """
        return dict(self._frontier)

    def path_to(self, cell: Cell) -> list[Hex] | None:
        """The best path so far from a start to `cell`, or None if it has not been found.

        >>> search = Search([(0, 0)], {(0, 0), (1, 0), (2, 0)})
        >>> next(search), search.path_to((1, 0)), search.path_to((2, 0))
        (Hex(0, 0), [Hex(0, 0), Hex(1, 0)], None)
        """
        path = [as_hex(cell)]
        if path[0] not in self._came_from:
            return None
        while (previous := self._came_from[path[-1]]) is not None:
            path.append(previous)
        return path[::-1]

    def _guess(self, cell: Hex) -> float:
        return 0 if self._estimate is None else ask("estimate", self._estimate, cell)

    def _offer(self, cell: Hex, total: float, guess: float, previous: Hex | None) -> None:
        self._frontier[cell], self._came_from[cell] = total, previous
        # Among equals, the cell that seems nearest the goal goes first, then the first found.
        heappush(self._queue, (total + guess, guess, next(self._arrivals), cell))


def search_for(
    start: Hex,
    goal: Hex,
    cells: Cells,
    cost: Price | None,
    step_cost: StepPrice | None,
    estimate: Price | None,
) -> Search:
    """A search that may go as far as a way to `goal` could need, even on an endless map."""
    search = Search([start], cells, cost, step_cost=step_cost, estimate=estimate)
    search._guard.allow_for_journey(start, goal)
    return search


def distance_field(
    starts: Iterable[Cell],
    cells: Cells,
    cost: Price | None = None,
    *,
    budget: float | None = None,
    step_cost: StepPrice | None = None,
) -> dict[Hex, float]:
    """`{cell: cost from the nearest start}`, cheapest first, as far as `budget` if there is one.

    >>> distance_field([(0, 0), (3, 0)], cells=[(0, 0), (1, 0), (2, 0), (3, 0)])
    {Hex(0, 0): 0, Hex(3, 0): 0, Hex(1, 0): 1, Hex(2, 0): 1}
    """
    most = math.inf if budget in (None, math.inf) else real_number("budget", budget, 0)
    search = Search(starts, cells, cost, step_cost=step_cost)
    field: dict[Hex, float] = {}
    settled = search.settled
    search._guard.allow_for_budget(most, field)
    for cell in search:
        if settled[cell] > most:
            break
        field[cell] = settled[cell]
    return field


def reachable(
    start: Cell,
    budget: float,
    cells: Cells,
    cost: Price | None = None,
    *,
    step_cost: StepPrice | None = None,
) -> set[Hex]:
    """The cells that cost at most `budget` to reach from `start`.

    >>> sorted(reachable((0, 0), 2, cells=[(0, 0), (1, 0), (2, 0), (3, 0)]))
    [Hex(0, 0), Hex(1, 0), Hex(2, 0)]
    """
    return set(distance_field([start], cells, cost, budget=budget, step_cost=step_cost))


def regions(cells: Iterable[Cell]) -> tuple[tuple[Hex, ...], ...]:
    """The connected pieces of a shape, sorted.

    >>> regions([(0, 0), (5, 5), (1, 0)])
    ((Hex(0, 0), Hex(1, 0)), (Hex(5, 5),))
    """
    left, pieces = set(as_hexes(cells)), []
    for cell in sorted(left):
        if cell in left:
            pieces.append(tuple(sorted(flood(cell, left.__contains__))))
            left.difference_update(pieces[-1])
    return tuple(pieces)


def flood(start: Hex, is_open: Test) -> Iterator[Hex]:
    """`start` and every open cell joined to it, nearest first."""
    found, seen = [start], {start}
    for cell in found:  # The list grows as we go.
        yield cell
        for neighbor in cell.neighbors():
            if neighbor not in seen and is_open(neighbor):
                seen.add(neighbor)
                found.append(neighbor)
