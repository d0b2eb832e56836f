import math
from collections import deque

import hexwidgets as hw
from scripts.audit import geometry
from scripts.audit.attempts.exercise import Exercise, anywhere, disc, same_cells, same_number


def _pairs(chance):
    starts = [anywhere(chance) for _ in range(600)]
    far = [(a, a + chance.choice(disc(chance.choice([5, 10, 20] * 10 + [60])))) for a in starts]
    return [*far, *((a, b) for a in disc(3) for b in disc(4))]


def _ranges(chance):
    centers = [*disc(3), *(anywhere(chance) for _ in range(40))]
    return [(c, n) for c in centers for n in range(7)] + [(c, 7 + c.q % 9) for c in centers]


def _ring(center, n):
    return [cell for cell, steps in geometry.spread(center, most=n).items() if steps == n]


distance = Exercise(geometry.steps_between, same_number, _pairs)
cells_within = Exercise(lambda center, n: geometry.disc(n, center), same_cells, _ranges)
ring = Exercise(_ring, same_cells, _ranges)


@distance.right
def half_the_sum(a, b):
    return (abs(a.q - b.q) + abs(a.r - b.r) + abs(a.s - b.s)) / 2


@distance.right
def by_signs(a, b):
    dq, dr = b - a
    if dq * dr > 0:
        return abs(dq) + abs(dr)
    return max(abs(dq), abs(dr))


@distance.right
def breadth_first(a, b):
    steps, queue = {a: 0}, deque([a])
    while b not in steps:
        cell = queue.popleft()
        for other in cell.neighbors():
            if other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps[b]


@distance.slip
def as_the_crow_flies(a, b):
    return math.ceil(abs(geometry.center(b - a)) / math.sqrt(3) - 1e-9)


@distance.slip
def sizes_first(a, b):
    return max(abs(abs(x) - abs(y)) for x, y in zip(a.to_cube(), b.to_cube(), strict=True))


@distance.slip
def gives_up_at_fifty(a, b):
    return next((n for n in range(50) if b in a.ring(n)), 50)


@distance.slip
def from_the_middle(a, b):
    return abs(a.distance() - b.distance())


@cells_within.right
def tight_bounds(center, n):
    cells = []
    for dq in range(-n, n + 1):
        for dr in range(max(-n, -dq - n), min(n, -dq + n) + 1):
            cells.append((center.q + dq, center.r + dr))
    return cells


@cells_within.right
def growing(center, n):
    cells = {center}
    for _ in range(n):
        cells |= {other for cell in cells for other in cell.neighbors()}
    return cells


@cells_within.slip
def growing_a_list(center, n):
    cells = [center]
    for _ in range(min(n, 2)):
        cells += [other for cell in cells for other in cell.neighbors()]
    return cells + [cell for cell in center.spiral(n) if cell.distance(center) > 2]


@cells_within.slip
def center_twice(center, n):
    return [center] + [cell for k in range(n + 1) for cell in center.ring(k)]


@cells_within.slip
def within_a_board(center, n):
    return [cell for cell in hw.hexagon(20) if cell.distance(center) <= n]


@cells_within.slip
def within_a_circle(center, n):
    reach = n * math.sqrt(3) + 1e-9
    return [c for c in center.spiral(n + 2) if abs(geometry.center(c - center)) <= reach]


@cells_within.slip
def fixed_loops(center, n):
    return [center + step for step in hw.hexagon(10) if step.distance() <= n]


@ring.right
def walking(center, n):
    if n == 0:
        return [center]
    cell, cells = center + n * hw.DIRECTIONS[4], []
    for step in hw.DIRECTIONS:
        for _ in range(n):
            cells.append(cell)
            cell = cell + step
    return cells


@ring.right
def difference(center, n):
    return set(tight_bounds(center, n)) - set(tight_bounds(center, n - 1))


@ring.right
def sides_in_a_set(center, n):
    ways = hw.DIRECTIONS
    return {center + n * ways[i] + k * ways[i - 4] for i in range(6) for k in range(n + 1)}


@ring.slip
def corners_twice(center, n):
    ways = hw.DIRECTIONS
    sides = [center + n * ways[i] + k * ways[i - 4] for i in range(6) for k in range(n + 1)]
    return sides if n else [center]


@ring.slip
def closes_the_loop(center, n):
    return [*center.ring(n), center.ring(n)[0]] if n else [center]


@ring.slip
def corners_only(center, n):
    return {center + n * step for step in hw.DIRECTIONS}


@ring.slip
def ring_in_fixed_loops(center, n):
    return [center + step for step in hw.hexagon(10) if step.distance() == n]


@ring.slip
def ring_on_a_board(center, n):
    return [cell for cell in hw.hexagon(20) if cell.distance(center) == n]
