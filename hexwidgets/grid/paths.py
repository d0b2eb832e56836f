"""Shortest paths."""

from collections.abc import Container, Iterable, Iterator
from itertools import chain, product, repeat
from typing import TypeAlias

from hexwidgets._common.checks import flag
from hexwidgets.grid.cell import DIRECTIONS, Cell, Hex, as_hex, hexes
from hexwidgets.grid.guard import Guard
from hexwidgets.grid.membership import Cells, Pair, Test, membership, searchable
from hexwidgets.grid.prices import Price, StepPrice, step_price
from hexwidgets.grid.search import Search, flood, search_for
from hexwidgets.grid.straightest import same_cost, straightest

_LOOK_BACK_EVERY = 32  # Cells settled from the start for each one flooded from the goal.

_StepsByDetour: TypeAlias = tuple[list[Pair], list[Pair], list[Pair]]


def find_path(
    start: Cell,
    goal: Cell,
    cells: Cells,
    cost: Price | None = None,
    *,
    step_cost: StepPrice | None = None,
    straight: bool = False,
) -> list[Hex] | None:
    """A cheapest path over the open `cells`, with both ends, or None if there is none.

    `cost(cell)` is the price of entering a cell, and `step_cost(a, b)` of going from `a` to its
    neighbour `b`. They add up, and `math.inf` bars the way. With neither, a step costs 1.
    `straight=True` picks, among the cheapest, the path that keeps closest to the straight line.

    >>> find_path((0, 0), (2, 0), cells={(0, 0), (0, 1), (1, 1), (2, 0)})
    [Hex(0, 0), Hex(0, 1), Hex(1, 1), Hex(2, 0)]
    """
    start, goal = as_hex(start), as_hex(goal)
    price = step_price(cost, step_cost)
    flag("straight", straight)
    cells = searchable("cells", cells)
    is_open = membership(cells)
    if not (is_open(start) and is_open(goal)):
        return None
    if cost is None and step_cost is None:
        if not straight:
            guard = Guard(cells, price)
            guard.allow_for_journey(start, goal)
            return _fewest_steps(start, goal, is_open, guard)
        line = start.line_to(goal)
        if all(map(is_open, line)):
            return list(line)
        estimate: Price | None = goal.distance
    else:
        estimate = None  # A step may cost next to nothing, so distance is no safe guess.
    search = search_for(start, goal, cells, cost, step_cost, estimate)
    if not _reaches(search, goal, _cut_off(start, _search_back(start, goal, cells, price))):
        return None
    if not straight:
        return search.path_to(goal)
    _settle_ties(search, search.settled[goal], estimate)
    return straightest(start, goal, search.settled, price)


def _reaches(search: Search, goal: Hex, cut_off: Iterator[bool]) -> bool:
    for settled, cell in enumerate(search, 1):
        if cell == goal:
            return True
        if settled % _LOOK_BACK_EVERY == 0 and next(cut_off):
            break
    return False


def _settle_ties(search: Search, cheapest: float, estimate: Price | None) -> None:
    """Go on until every cell that could lie on another path of the same cost is settled."""
    for cell in search:
        at_least = search.settled[cell] + (0 if estimate is None else estimate(cell))
        if not same_cost(at_least, cheapest):
            break


def _search_back(start: Hex, goal: Hex, cells: Container[Pair], price: StepPrice) -> Search:
    def price_backwards(target: Hex, source: Hex) -> float:
        return 0 if target == start else price(source, target)  # No path enters its start.

    return Search([goal], cells, step_cost=price_backwards)


def _cut_off(start: Hex, from_goal: Iterable[Hex]) -> Iterator[bool]:
    """Take a cell that leads to the goal for each answer: is it now certain that no path exists?

    Without this, a walled-in goal would have us search the whole map, which may be endless.
    """
    for cell in from_goal:
        if cell == start:
            yield from repeat(False)
        yield False
    yield True


def _fewest_steps(start: Hex, goal: Hex, is_open: Test, guard: Guard) -> list[Hex] | None:
    """A*, without a heap.

    A step goes nearer the goal, level or further off, so it adds a detour of 0, 1 or 2 to the
    estimated length of the whole path. Each round settles the cells of one estimate. It enters
    them by detours from the two rounds before, and follows the steps that add nothing.
    """
    goal_q, goal_r = goal
    came_from: dict[Pair, Pair] = {}
    cut_off = _cut_off(start, flood(goal, is_open))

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
                    if len(came_from) >= guard.limit:
                        guard.reached_limit(Hex(q, r))
        if not (this_round or last_round):
            return None
        entries = chain(detours(this_round, 1), detours(last_round, 2))
        last_round = this_round


def _steps_by_side() -> dict[tuple[bool, ...], _StepsByDetour]:
    """A step's detour depends only on which side of the goal's three axes it starts from."""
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
    path = [goal]
    while came_from[path[-1]] != path[-1]:
        path.append(came_from[path[-1]])
    return list(hexes(reversed(path)))
