"""Shortest paths."""

import math
from collections.abc import Container, Iterator
from itertools import repeat

from hexwidgets.grid.cell import DIRECTIONS, Cell, Hex, as_hex, hexes
from hexwidgets.grid.membership import Cells, Pair, Test, membership, searchable
from hexwidgets.grid.search import (
    Price,
    Search,
    ask,
    check_function,
    endless_map,
    flood,
    search_limit,
)

_STEPS = tuple((q, r) for q, r in DIRECTIONS)  # Python unpacks plain tuples faster.
_LOOK_BACK_EVERY = 32  # Cells settled from the start for each one flooded from the goal.


def find_path(start: Cell, goal: Cell, cells: Cells, cost: Price | None = None) -> list[Hex] | None:
    """A cheapest path over the open `cells`, with both ends, or None if there is none.

    `cost(cell)` is the price of entering a cell: 1 unless given, and `math.inf` to bar it.

    >>> find_path((0, 0), (2, 0), cells={(0, 0), (0, 1), (1, 1), (2, 0)})
    [Hex(0, 0), Hex(0, 1), Hex(1, 1), Hex(2, 0)]
    """
    start, goal = as_hex(start), as_hex(goal)
    check_function("cost", cost)
    cells = searchable("cells", cells)
    is_open = membership(cells)
    if not (is_open(start) and is_open(goal)):
        return None
    if cost is None:
        return _fewest_steps(start, goal, is_open, search_limit(cells))
    return _cheapest(start, goal, cells, cost)


def _cheapest(start: Hex, goal: Hex, cells: Container[Pair], cost: Price) -> list[Hex] | None:
    """Dijkstra's search. A step may cost next to nothing, so distance is no safe guess for A*."""

    def can_enter(pair: Pair) -> bool:
        cell = Hex(*pair)
        return cell == start or (cell in cells and ask("cost", cost, cell) < math.inf)

    if not can_enter(goal):
        return None
    search, cut_off = Search([start], cells, cost), _cut_off(start, goal, can_enter)
    for settled, cell in enumerate(search, 1):
        if cell == goal:
            return search.path_to(goal)
        if settled % _LOOK_BACK_EVERY == 0 and next(cut_off):
            break
    return None


def _fewest_steps(start: Hex, goal: Hex, is_open: Test, limit: float) -> list[Hex] | None:
    """A*, without a heap.

    A step goes nearer the goal, level or further off, so it adds 0, 1 or 2 to the estimated
    length of the whole path. Three stacks, one for each, keep the cells in order.
    """
    goal_q, goal_r = goal
    came_from: dict[Pair, Pair] = {}
    stacks: list[list[tuple[Pair, Pair]]] = [[(start, start)], [], []]
    cut_off = _cut_off(start, goal, is_open)
    while any(stacks):
        best = stacks[0]
        while best:
            cell, previous = best.pop()
            if cell in came_from:
                continue
            came_from[cell] = previous
            q, r = cell
            dq, dr = q - goal_q, r - goal_r
            twice_left = abs(dq) + abs(dr) + abs(dq + dr)
            if twice_left == 0:
                return _trace(came_from, goal)
            for step_q, step_r in _STEPS:
                neighbor = (q + step_q, r + step_r)
                if neighbor not in came_from and is_open(neighbor):
                    a, b = dq + step_q, dr + step_r
                    detour = (abs(a) + abs(b) + abs(a + b) - twice_left) // 2 + 1
                    stacks[detour].append((neighbor, cell))
            if len(came_from) % _LOOK_BACK_EVERY == 0:
                if next(cut_off):
                    return None
                if len(came_from) >= limit:
                    raise endless_map()
        stacks = [stacks[1], stacks[2], []]
    return None


def _cut_off(start: Hex, goal: Hex, is_open: Test) -> Iterator[bool]:
    """Flood from the goal, a cell for each answer: is it now certain that no path exists?

    Without this, a walled-in goal would have us search the whole map, which may be endless.
    """
    for cell in flood(goal, is_open):
        if cell == start:
            yield from repeat(False)
        yield False
    yield True


def _trace(came_from: dict[Pair, Pair], goal: Pair) -> list[Hex]:
    path = [goal]
    while came_from[path[-1]] != path[-1]:
        path.append(came_from[path[-1]])
    return list(hexes(reversed(path)))
