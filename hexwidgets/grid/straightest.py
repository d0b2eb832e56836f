"""Choosing the straightest among paths that cost the same."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from heapq import heappop, heappush

from hexwidgets.grid.cell import Hex
from hexwidgets.grid.prices import StepPrice


def same_cost(a: float, b: float) -> bool:
    """Whether two sums differ only by rounding, as 0.1 + 0.2 and 0.3 do."""
    return a == b or (isinstance(a - b, float) and math.isclose(a, b, rel_tol=1e-12))


def straightest(start: Hex, goal: Hex, costs: Mapping[Hex, float], price: StepPrice) -> list[Hex]:
    """The cheapest path that strays least from the line: at its worst, and then on the whole.

    `costs` has the cost from `start` of every cell that can lie on a cheapest path.
    """
    line = goal - start

    def stray(cell: Hex) -> int:
        """In proportion to the square of the cell's distance from the line."""
        offset = cell - start
        return (line.q * offset.r - line.r * offset.q) ** 2

    def ways_in(cell: Hex) -> Iterator[Hex]:
        for source in cell.neighbors():
            if source in costs and same_cost(costs[source] + price(source, cell), costs[cell]):
                yield source

    def least(combine: Callable[[int, int], int], widest: float) -> list[Hex]:
        """Dijkstra's search back from the goal, for the path whose strays combine to least."""
        onward: dict[Hex, Hex] = {}
        queue = [(0, 0, goal, goal)]
        while True:
            total, steps, cell, following = heappop(queue)
            if cell in onward:
                continue
            onward[cell] = following
            if cell == start:
                break
            for source in ways_in(cell):
                if source not in onward and stray(source) <= widest:
                    heappush(queue, (combine(total, stray(source)), steps + 1, source, cell))
        path = [start]
        while path[-1] != goal:
            path.append(onward[path[-1]])
        return path

    widest = max(map(stray, least(max, math.inf)))
    return least(operator.add, widest)
