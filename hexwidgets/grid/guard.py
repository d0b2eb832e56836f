"""Stopping a search that would never end. Only a map with no `len` can have no end."""

import math
from collections.abc import Callable, Container, Mapping, Sized
from heapq import heappop, heappush
from typing import Any

from hexwidgets.grid.cell import Hex, hexagon_size
from hexwidgets.grid.prices import StepPrice

MAX_SEARCHED = 5_000_000  # About 1 GB.
FIRST_CHECK = 150_000  # About a second.
FAR = 10_000  # Steps. A map that runs on for so long is taken to be endless.
_WALK_CELLS = 4 * FAR  # Enough to go round scattered walls.


class Guard:
    """Refuses early on a map that seems endless, and only at `MAX_SEARCHED` on any other."""

    def __init__(self, cells: Container[Any], price: StepPrice) -> None:
        self.limit = math.inf if isinstance(cells, Sized) else FIRST_CHECK
        self._cells, self._price = cells, price
        self._needed: Callable[[], float] = lambda: 0

    def allow_for_journey(self, start: Hex, goal: Hex) -> None:
        """Even on an endless map, leave room for a way round twice as long as the straight one."""
        self._needed = lambda: hexagon_size(2 * start.distance(goal))

    def allow_for_budget(self, budget: float, costs: Mapping[Hex, float]) -> None:
        """Even on an endless map, go on if the `costs` so far suggest that the budget will do."""

        def needed() -> float:
            spent = max(costs.values())
            # The cells within reach grow as the square of what is spent.
            will_do = budget * math.sqrt(len(costs) / MAX_SEARCHED) <= spent
            return MAX_SEARCHED if will_do else 0

        self._needed = needed

    def reached_limit(self, cell: Hex) -> None:
        """The search has settled `limit` cells and is at `cell`. Raise the limit, or an error."""
        searched = self.limit
        if searched == FIRST_CHECK:
            needed = self._needed()
            if needed < MAX_SEARCHED and self._leads_far(cell):
                self.limit = max(searched, needed)
            else:
                self.limit = MAX_SEARCHED
        if self.limit <= searched:
            raise ValueError(
                f"searched {searched:,} cells and the map seems endless; "
                "give it an edge, or a __len__ if it has one"
            )

    def _leads_far(self, start: Hex) -> bool:
        """Walk away from `start`, always from the furthest cell yet."""
        seen, furthest_first = {start}, [(0, start)]
        for _ in range(_WALK_CELLS):
            if not furthest_first:
                break
            _, cell = heappop(furthest_first)
            if cell.distance(start) >= FAR:
                return True
            for neighbor in cell.neighbors():
                if neighbor not in seen and self._can_step(cell, neighbor):
                    seen.add(neighbor)
                    heappush(furthest_first, (-neighbor.distance(start), neighbor))
        return False

    def _can_step(self, source: Hex, target: Hex) -> bool:
        return target in self._cells and self._price(source, target) < math.inf
