"""Breadth-first, Dijkstra's and A* search over a map, and the functions built on them."""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sized
from heapq import heappop, heappush
from itertools import count, islice
from types import MappingProxyType
from typing import Any, TypeAlias

from hexwidgets._common.checks import real_number, short_repr
from hexwidgets.grid.cell import Cell, Hex, as_hex, as_hexes

MAX_SEARCHED = 5_000_000  # About 1 GB.
FIRST_CHECK = 150_000  # About a second.
ENDLESS_DISTANCE = 10_000  # Steps. A map that runs on for so long is taken to be endless.
_WALK_CELLS = 4 * ENDLESS_DISTANCE  # Enough to go round scattered walls.

CellCost: TypeAlias = Callable[[Hex], float]
StepCost: TypeAlias = Callable[[Hex, Hex], float]

Cells: TypeAlias = Container[Any] | Iterable[Cell]
Pair: TypeAlias = tuple[int, int]
CellTest: TypeAlias = Callable[[Pair], bool]

_HASHED_TYPES: tuple[type, ...] = (set, frozenset, dict)
_LIST_TYPES: tuple[type, ...] = (list, tuple)


class Search:
    """A search from `starts` over the open `cells`. Each `next` settles one cell and returns it.

    Cells come cheapest first: breadth-first search, or Dijkstra's with the `cost` or `step_cost`
    of `find_path`. `estimate(cell)`, a guess at the cost still to pay, makes it A*; costs stay
    exact if no step lowers the guess by more than the step's cost.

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
        cost: CellCost | None = None,
        *,
        estimate: CellCost | None = None,
        step_cost: StepCost | None = None,
    ) -> None:
        self._step_cost = combined_cost(cost, step_cost)
        _check_function("estimate", estimate)
        self._cells = as_container("cells", cells)
        self.limit = SearchLimit(self._cells, self._step_cost)
        self._estimate = estimate
        self._settled: dict[Hex, float] = {}
        self._frontier: dict[Hex, float] = {}
        self._came_from: dict[Hex, Hex | None] = {}
        self._queue: list[tuple[float, float, int, Hex]] = []
        self._arrivals = count()
        for start in dict.fromkeys(as_hexes(starts, "starts")):
            if start in self._cells:
                self._push(start, 0, self._estimate_for(start), None)

    def __iter__(self) -> Search:
        return self

    def __next__(self) -> Hex:
        if not self._queue:
            raise StopIteration
        cell = self._queue[0][-1]
        if len(self._settled) >= self.limit.most_cells:
            self.limit.extend(cell)
        # The caller's functions may raise, so they are all asked before anything changes.
        offers = []
        for neighbor in cell.neighbors():
            if neighbor not in self._settled and neighbor in self._cells:
                total = self._frontier[cell] + self._step_cost(cell, neighbor)
                if total < self._frontier.get(neighbor, math.inf):
                    offers.append((neighbor, total, self._estimate_for(neighbor)))
        heappop(self._queue)
        self._settled[cell] = self._frontier.pop(cell)
        for neighbor, total, guess in offers:
            self._push(neighbor, total, guess, cell)
        while self._queue and self._queue[0][-1] in self._settled:
            heappop(self._queue)  # A stale entry: the cell was later reached more cheaply.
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

    def _estimate_for(self, cell: Hex) -> float:
        return 0 if self._estimate is None else _checked_cost("estimate", self._estimate, cell)

    def _push(self, cell: Hex, total: float, guess: float, previous: Hex | None) -> None:
        self._frontier[cell], self._came_from[cell] = total, previous
        # Among equals, the cell that seems nearest the goal goes first, then the first found.
        heappush(self._queue, (total + guess, guess, next(self._arrivals), cell))


def distance_field(
    starts: Iterable[Cell],
    cells: Cells,
    cost: CellCost | None = None,
    *,
    budget: float | None = None,
    step_cost: StepCost | None = None,
) -> dict[Hex, float]:
    """`{cell: cost from the nearest start}`, cheapest first, as far as `budget` if there is one.

    >>> distance_field([(0, 0), (3, 0)], cells=[(0, 0), (1, 0), (2, 0), (3, 0)])
    {Hex(0, 0): 0, Hex(3, 0): 0, Hex(1, 0): 1, Hex(2, 0): 1}
    """
    most = math.inf if budget in (None, math.inf) else real_number("budget", budget, 0)
    search = Search(starts, cells, cost, step_cost=step_cost)
    # The cells within reach grow as the square of what is spent. So a search that has spent this
    # much by the first check will be stopped in time by its budget, even on an endless map.
    well_on_its_way = most * math.sqrt(FIRST_CHECK / MAX_SEARCHED)
    field: dict[Hex, float] = {}
    settled = search.settled
    for cell in search:
        if settled[cell] > most:
            break
        if settled[cell] >= well_on_its_way:
            search.limit.needed = MAX_SEARCHED
        field[cell] = settled[cell]
    return field


def reachable(
    start: Cell,
    budget: float,
    cells: Cells,
    cost: CellCost | None = None,
    *,
    step_cost: StepCost | None = None,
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


def flood(start: Hex, is_open: CellTest) -> Iterator[Hex]:
    """Flood fill: yield `start` and every open cell joined to it, nearest first."""
    found, seen = [start], {start}
    for cell in found:  # The list grows as we go.
        yield cell
        for neighbor in cell.neighbors():
            if neighbor not in seen and is_open(neighbor):
                seen.add(neighbor)
                found.append(neighbor)


class SearchLimit:
    """Stops a search that would never end. Only a map with no `len` can be endless.

    A map that seems endless is refused at `FIRST_CHECK` cells, and any other at `MAX_SEARCHED`.
    """

    def __init__(self, cells: Container[Any], step_cost: StepCost) -> None:
        self.most_cells = math.inf if isinstance(cells, Sized) else FIRST_CHECK
        # How many cells the search may settle even on an endless map.
        self.needed = 0
        self._cells, self._step_cost = cells, step_cost

    def extend(self, cell: Hex) -> None:
        """Allow more cells, or raise `ValueError`. Call it at the `cell` beyond `most_cells`."""
        searched = self.most_cells
        if searched == FIRST_CHECK:
            if self.needed < MAX_SEARCHED and self._seems_endless(cell):
                self.most_cells = max(searched, self.needed)
            else:
                self.most_cells = MAX_SEARCHED
        if self.most_cells <= searched:
            raise ValueError(
                f"searched {searched:,} cells and the map seems endless; "
                "give it an edge, or a __len__ if it has one"
            )

    def _seems_endless(self, start: Hex) -> bool:
        """Whether a walk that always heads away from `start` gets `ENDLESS_DISTANCE` steps."""
        seen, furthest_first = {start}, [(0, start)]
        for _ in range(_WALK_CELLS):
            if not furthest_first:
                break
            _, cell = heappop(furthest_first)
            if cell.distance(start) >= ENDLESS_DISTANCE:
                return True
            for neighbor in cell.neighbors():
                if neighbor not in seen and self._can_step(cell, neighbor):
                    seen.add(neighbor)
                    heappush(furthest_first, (-neighbor.distance(start), neighbor))
        return False

    def _can_step(self, source: Hex, target: Hex) -> bool:
        return target in self._cells and self._step_cost(source, target) < math.inf


def combined_cost(cost: CellCost | None, step_cost: StepCost | None) -> StepCost:
    """Return a function for the whole cost of a step: the sum of those given, or else 1."""
    _check_function("cost", cost)
    _check_function("step_cost", step_cost, "two cells")
    if cost is None and step_cost is None:
        return lambda _source, _target: 1

    def combined(source: Hex, target: Hex) -> float:
        total = 0 if cost is None else _checked_cost("cost", cost, target)
        if step_cost is not None:
            total += _checked_cost("step_cost", step_cost, source, target)
        return total

    return combined


def _check_function(name: str, function: object, takes: str = "a cell") -> None:
    """Refuse anything but a function or None, such as a dict of costs, before the search starts."""
    if function is not None and not callable(function):
        raise TypeError(f"{name} must be a function of {takes}, not {short_repr(function)}")


def _checked_cost(name: str, function: Callable[..., float], *cells: Hex) -> float:
    """Call a caller's cost function, and check that it gives a number from 0 to infinity."""
    cost = function(*cells)
    if type(cost) in (int, float) and cost >= 0:
        return cost
    if isinstance(cost, float) and cost == math.inf:
        return math.inf
    return real_number(f"the {name} of {' to '.join(map(repr, cells))}", cost, 0)


def as_container(name: str, cells: Cells) -> Container[Any]:
    """Return a caller's cells in a form for which `in` is fast and correct."""
    if isinstance(cells, str | bytes | Hex) or not isinstance(cells, Container | Iterable):
        raise TypeError(f"{name} must be a collection of cells, not {short_repr(cells)}")
    if not isinstance(cells, Container):
        return set(as_hexes(cells, name))  # `in` would use up a generator.
    if isinstance(cells, Iterable):
        # `in` is slow on a list, and on an array it matches q or r alone.
        if type(cells) in _LIST_TYPES or hasattr(cells, "dtype"):
            return set(as_hexes(cells, name))
        if type(cells) in _HASHED_TYPES:
            # Checking all could cost more than the search; one shows up a set of the wrong thing.
            as_hexes(islice(cells, 1), name)
    return cells


def membership_test(cells: Container[Any]) -> CellTest:
    """Return a test of whether a plain pair is in `cells`.

    Pairs are quicker to make than `Hex` values, but a caller's own class is still given a `Hex`.
    """
    return cells.__contains__ if type(cells) in _HASHED_TYPES else lambda pair: Hex(*pair) in cells
