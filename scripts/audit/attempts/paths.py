import heapq
from collections import deque
from itertools import pairwise

import hexwidgets as hw
from scripts.audit import geometry
from scripts.audit.attempts.exercise import Exercise, disc


def _mazes(chance):
    for radius in [1, 2, 2, 3, 3, 4, 5, 7] * 120:
        board = disc(radius)
        cells = chance.sample(board, round(len(board) * chance.uniform(0.4, 0.85)))
        yield chance.choice(cells), chance.choice(cells), set(cells)


def _same_path(path, truth):
    start, goal, cells, fewest = truth
    if fewest is None or not isinstance(path, list | tuple | deque):
        return path is None and fewest is None
    path = list(map(tuple, path))
    joined = all(b in cells and b in geometry.touching(a) for a, b in pairwise(path))
    return joined and (path[0], path[-1], len(path)) == (start, goal, fewest + 1)


flood = Exercise(
    lambda start, cells: geometry.spread(start, cells.__contains__),
    lambda value, truth: value == truth and bool not in map(type, value.values()),
    lambda chance: [(start, cells) for start, _, cells in _mazes(chance)],
)
shortest_path = Exercise(
    lambda a, b, cells: (a, b, cells, geometry.spread(a, cells.__contains__).get(b)),
    _same_path,
    _mazes,
)


@flood.right
def in_waves(start, cells):
    steps, wave, count = {}, {start}, 0
    while wave:
        for cell in wave:
            steps[cell] = count
        wave = {n for cell in wave for n in cell.neighbors() if n in cells and n not in steps}
        count += 1
    return steps


@flood.right
def numbered_on_leaving(start, cells):
    steps, queue = {}, deque([(start, 0)])
    while queue:
        cell, count = queue.popleft()
        if cell in steps or cell not in cells:
            continue
        steps[cell] = count
        queue.extend((other, count + 1) for other in cell.neighbors())
    return steps


@flood.right
def improving(start, cells):
    steps = {}

    def visit(cell, count):
        if cell in cells and count < steps.get(cell, len(cells)):
            steps[cell] = count
            for other in cell.neighbors():
                visit(other, count + 1)

    visit(start, 0)
    return steps


@flood.slip
def fifty_rounds(start, cells):
    return {cell: count for cell, count in in_waves(start, cells).items() if count <= 50}


@flood.slip
def stops_after_twenty(start, cells):
    return {cell: count for cell, count in in_waves(start, cells).items() if count <= 20}


@flood.slip
def straight_distances(start, cells):
    return {cell: start.distance(cell) for cell in in_waves(start, cells)}


@flood.slip
def lists_the_unreached(start, cells):
    return dict.fromkeys(cells, -1) | in_waves(start, cells)


@flood.slip
def only_outwards(start, cells):
    steps, queue = {start: 0}, [start]
    for cell in queue:
        for other in cells.intersection(cell.neighbors()) - set(steps):
            if start.distance(other) >= start.distance(cell):
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


@flood.slip
def sorted_queue(start, cells):
    steps, queue = {start: 0}, [start]
    while queue:
        cell = min(queue, key=start.distance)
        queue.remove(cell)
        for other in cell.neighbors():
            if other in cells and other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


@shortest_path.right
def by_parents(start, goal, cells):
    parent, queue = {start: None}, deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            path = []
            while cell is not None:
                path.append(cell)
                cell = parent[cell]
            return path[::-1]
        for other in cell.neighbors():
            if other in cells and other not in parent:
                parent[other] = cell
                queue.append(other)
    return None


@shortest_path.right
def a_star(start, goal, cells):
    heap, settled = [(0, [start])], set()
    while heap:
        _, path = heapq.heappop(heap)
        if path[-1] == goal:
            return path
        if path[-1] not in settled:
            settled.add(path[-1])
            for other in cells.intersection(path[-1].neighbors()):
                heapq.heappush(heap, (len(path) + other.distance(goal), [*path, other]))
    return None


@shortest_path.slip
def greedy(start, goal, cells):
    path = [start]
    while path[-1] != goal:
        onward = [c for c in path[-1].neighbors() if c in cells and c not in path]
        if not onward:
            return None
        path.append(min(onward, key=goal.distance))
    return path


@shortest_path.slip
def best_first(start, goal, cells):
    paths, seen = [[start]], {start}
    while paths:
        paths.sort(key=lambda path: path[-1].distance(goal))
        if (path := paths.pop(0))[-1] == goal:
            return path
        fresh = [c for c in path[-1].neighbors() if c in cells - seen]
        seen.update(fresh)
        paths += [[*path, cell] for cell in fresh]
    return None


@shortest_path.slip
def a_star_that_never_improves(start, goal, cells):
    paths, seen = [[start]], {start}
    while paths:
        paths.sort(key=lambda path: len(path) + path[-1].distance(goal))
        if (path := paths.pop(0))[-1] == goal:
            return path
        fresh = [c for c in path[-1].neighbors() if c in cells - seen]
        seen.update(fresh)
        paths += [[*path, cell] for cell in fresh]
    return None


@shortest_path.slip
def zero_steps_is_no_way(start, goal, cells):
    return by_parents(start, goal, cells) if in_waves(goal, cells).get(start) else None


@shortest_path.slip
def gives_up_after_twenty(start, goal, cells):
    return by_parents(start, goal, cells) if goal in stops_after_twenty(start, cells) else None


@shortest_path.slip
def straight_when_cut_off(start, goal, cells):
    return by_parents(start, goal, cells) or by_parents(start, goal, set(hw.hexagon(7)))


@flood.slip
def on_a_board(start, cells):
    return in_waves(start, cells & set(hw.hexagon(6)))


@shortest_path.slip
def stays_near_the_line(start, goal, cells):
    most = start.distance(goal) + 8
    return by_parents(
        start, goal, {c for c in cells if c.distance(start) + c.distance(goal) <= most}
    )
