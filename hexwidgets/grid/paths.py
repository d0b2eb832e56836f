"""Shortest paths, and the choice of the straightest among those that cost the same."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import chain, product, repeat
from typing import TypeAlias

from hexwidgets._common.checks import flag
from hexwidgets.grid.cell import DIRECTIONS, Cell, Hex, as_hex, hexagon_size, hexes
from hexwidgets.grid.search import (
    CellCost,
    Cells,
    CellTest,
    Pair,
    Search,
    SearchLimit,
    StepCost,
    as_container,
    combined_cost,
    flood,
    membership_test,
)

_LOOK_BACK_EVERY = 32  # Cells settled from the start for each one flooded from the goal.

_StepsByDetour: TypeAlias = tuple[list[Pair], list[Pair], list[Pair]]


def find_path(
    start: Cell,
    goal: Cell,
    cells: Cells,
    cost: CellCost | None = None,
    *,
    step_cost: StepCost | None = None,
    straight: bool = False,
) -> list[Hex] | None:
    """A cheapest path over the open `cells`, with both ends, or None if there is none.

    `cost(cell)` is the cost of entering a cell, and `step_cost(a, b)` of going from `a` to its
    neighbour `b`. They add up, and `math.inf` bars the way. With neither, a step costs 1.
    `straight=True` picks, among the cheapest, the path that keeps closest to the straight line.

    >>> find_path((0, 0), (2, 0), cells={(0, 0), (0, 1), (1, 1), (2, 0)})
    [Hex(0, 0), Hex(0, 1), Hex(1, 1), Hex(2, 0)]
    """
    start, goal = as_hex(start), as_hex(goal)
    cost_of = combined_cost(cost, step_cost)
    flag("straight", straight)
    cells = as_container("cells", cells)
    is_open = membership_test(cells)
    if not (is_open(start) and is_open(goal)):
        return None
    if cost is None and step_cost is None:
        if not straight:
            return _unweighted_path(start, goal, is_open, SearchLimit(cells, cost_of))
        line = start.line_to(goal)
        if all(map(is_open, line)):
            return list(line)
        estimate: CellCost | None = goal.distance
    else:
        estimate = None  # A step may cost next to nothing, so distance is no safe guess.
    search = Search([start], cells, cost, step_cost=step_cost, estimate=estimate)
    search.limit.needed = _cells_for_path(start, goal)

    def cost_backwards(target: Hex, source: Hex) -> float:
        return 0 if target == start else cost_of(source, target)  # No path enters its start.

    cut_off = _goal_is_cut_off(start, Search([goal], cells, step_cost=cost_backwards))
    for settled, cell in enumerate(search, 1):
        if cell == goal or (settled % _LOOK_BACK_EVERY == 0 and next(cut_off)):
            break
    if goal not in search.settled:
        return None
    if not straight:
        return search.path_to(goal)
    _settle_ties(search, search.settled[goal], estimate)
    return _straightest(start, goal, search.settled, cost_of)


def _cells_for_path(start: Hex, goal: Hex) -> int:
    """How many cells a search needs, to find a way round twice as long as the straight one."""
    return hexagon_size(2 * start.distance(goal))


def _settle_ties(search: Search, cheapest: float, estimate: CellCost | None) -> None:
    """Continue the search until every cell that could lie on an equally cheap path is settled."""
    for cell in search:
        at_least = search.settled[cell] + (0 if estimate is None else estimate(cell))
        if not _same_cost(at_least, cheapest):
            break


def _goal_is_cut_off(start: Hex, from_goal: Iterable[Hex]) -> Iterator[bool]:
    """Yield, for each cell flooded from the goal, whether it is now certain that no path exists.

    Without this, a walled-in goal would have us search the whole map, which may be endless.
    """
    for cell in from_goal:
        if cell == start:
            yield from repeat(False)
        yield False
    yield True


def _unweighted_path(
    start: Hex, goal: Hex, is_open: CellTest, limit: SearchLimit
) -> list[Hex] | None:
    """Find a shortest path where every step costs 1, by A* without a heap.

    A step goes nearer the goal, level or further off, so it adds a detour of 0, 1 or 2 to the
    estimated length of the whole path. Each round settles the cells of one estimate. It enters
    them by detours from the two rounds before, and follows the steps that add nothing.
    """
    goal_q, goal_r = goal
    limit.needed = _cells_for_path(start, goal)
    came_from: dict[Pair, Pair] = {}
    cut_off = _goal_is_cut_off(start, flood(goal, is_open))

    def detours(
        settled: list[tuple[Pair, _StepsByDetour]], size: int
    ) -> Iterator[tuple[Pair, Pair]]:
        for cell, steps in reversed(settled):
            q, r = cell
            for step_q, step_r in reversed(steps[size]):
                neighbor = (q + step_q, r + step_r)
                if neighbor not in came_from and is_open(neighbor):
                    yield neighbor, cell

    entries: Iterable[tuple[Pair, Pair]] = [(start, start)]
    last_round: list[tuple[Pair, _StepsByDetour]] = []
    while True:
        this_round = []
        for entry in entries:
            stack = [entry]
            while stack:
                cell, previous = stack.pop()
                if cell in came_from:
                    continue
                came_from[cell] = previous
                if cell == goal:
                    return _trace(came_from, goal)
                q, r = cell
                dq, dr = q - goal_q, r - goal_r
                steps = _STEPS_BY_SIDE[dq > 0, dq < 0, dr > 0, dr < 0, dq > -dr, dq < -dr]
                this_round.append((cell, steps))
                for step_q, step_r in steps[0]:
                    neighbor = (q + step_q, r + step_r)
                    if neighbor not in came_from and is_open(neighbor):
                        stack.append((neighbor, cell))
                if len(came_from) % _LOOK_BACK_EVERY == 0:
                    if next(cut_off):
                        return None
                    if len(came_from) >= limit.most_cells:
                        limit.extend(Hex(q, r))
        if not (this_round or last_round):
            return None
        entries = chain(detours(this_round, 1), detours(last_round, 2))
        last_round = this_round


def _steps_by_side() -> dict[tuple[bool, ...], _StepsByDetour]:
    """Sort the six steps by their detour, for each way to lie about the goal's three axes."""
    table: dict[tuple[bool, ...], _StepsByDetour] = {}
    for dq, dr in product(range(-2, 3), repeat=2):
        cell = Hex(dq, dr)
        steps: _StepsByDetour = ([], [], [])
        for step in DIRECTIONS:
            steps[(cell + step).distance() - cell.distance() + 1].append((step.q, step.r))
        table[dq > 0, dq < 0, dr > 0, dr < 0, dq > -dr, dq < -dr] = steps
    return table


_STEPS_BY_SIDE = _steps_by_side()


def _trace(came_from: dict[Pair, Pair], goal: Pair) -> list[Hex]:
    """Return the path to `goal`, by following `came_from` back to the start."""
    path = [goal]
    while came_from[path[-1]] != path[-1]:
        path.append(came_from[path[-1]])
    return list(hexes(reversed(path)))


def _same_cost(a: float, b: float) -> bool:
    """Whether two sums differ only by rounding, as 0.1 + 0.2 and 0.3 do."""
    return a == b or (isinstance(a - b, float) and math.isclose(a, b, rel_tol=1e-12))


def _straightest(start: Hex, goal: Hex, costs: Mapping[Hex, float], cost_of: StepCost) -> list[Hex]:
    """The cheapest path that strays least from the line: at its worst, and then on the whole.

    `costs` has the cost from `start` of every cell that can lie on a cheapest path.
    """
    line = goal - start

    def stray(cell: Hex) -> int:
        """A measure of a cell's distance from the line, in proportion to its square."""
        offset = cell - start
        return (line.q * offset.r - line.r * offset.q) ** 2

    def predecessors(cell: Hex) -> Iterator[Hex]:
        for source in cell.neighbors():
            if source in costs and _same_cost(costs[source] + cost_of(source, cell), costs[cell]):
                yield source

    def best_path(combine: Callable[[int, int], int], widest: float) -> list[Hex]:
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
            for source in predecessors(cell):
                if source not in onward and stray(source) <= widest:
                    heappush(queue, (combine(total, stray(source)), steps + 1, source, cell))
        path = [start]
        while path[-1] != goal:
            path.append(onward[path[-1]])
        return path

    widest = max(map(stray, best_path(max, math.inf)))
    return best_path(operator.add, widest)
