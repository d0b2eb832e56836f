import hexwidgets as hw
from scripts.audit import geometry
from scripts.audit.attempts.exercise import Exercise, anywhere, disc, same_truth


def _ends(chance):
    starts = [anywhere(chance) for _ in range(600)]
    far = [(a, a + chance.choice(disc(30))) for a in starts]
    return [*far, *((a, b) for a in disc(2) for b in disc(5))]


def _same_line(value, dots):
    in_order = isinstance(value, list | tuple)
    return in_order and all(tuple(cell) in dot for cell, dot in zip(value, dots, strict=True))


def _scenes(chance):
    for a, b in _ends(chance) * 2:
        dots = geometry.dots(a, b)
        near = sorted({other for dot in dots for cell in dot for other in geometry.disc(1, cell)})
        walls = set(chance.sample(near, chance.randrange(7)))
        # A dot on an edge has walls on both sides or neither, so that every right line agrees.
        yield a, b, {hw.Hex(*w) for w in walls.union(*(dot for dot in dots if dot & walls))}


def _is_clear(a, b, walls):
    between = geometry.dots(a, b)[1:-1]
    [verdict] = {walls.isdisjoint(map(side, between)) for side in (min, max)}
    return verdict


line = Exercise(geometry.dots, _same_line, _ends)
is_clear = Exercise(_is_clear, same_truth, _scenes)


@line.right
def nudged(a, b):
    n, cells = a.distance(b), []
    for i in range(n + 1):
        t = i / max(n, 1)
        q, r = a.q * (1 - t) + b.q * t, a.r * (1 - t) + b.r * t
        cells.append(hw.FractionalHex(q - 1e-6, r - 2e-6).round())
    return cells


@line.right
def ends_apart(a, b):
    if a == b:
        return [a]
    n = a.distance(b)
    return [a, *(tuple(hw.FractionalHex.between(a, b, i / n).round()) for i in range(1, n)), b]


@line.slip
def ends_twice(a, b):
    return [a, *a.line_to(b)[1:-1], b]


@line.slip
def rounded_apart(a, b):
    n = max(a.distance(b), 1)
    dots = [hw.FractionalHex.between(a, b, i / n) for i in range(a.distance(b) + 1)]
    return [(round(dot.q), round(dot.r)) for dot in dots]


@line.slip
def adds_up_t(a, b):
    cells, t = [], 0
    while t <= 1:
        cells.append(hw.FractionalHex.between(a, b, t).round())
        t += 1 / a.distance(b) if a != b else 2
    return cells


@line.slip
def rough_t(a, b):
    n = a.distance(b)
    return [hw.FractionalHex.between(a, b, round(i / (n or 1), 2)).round() for i in range(n + 1)]


@line.slip
def any_shortest_way(a, b):
    cells = [a]
    while cells[-1] != b:
        cells.append(min(cells[-1].neighbors(), key=lambda c: abs(geometry.center(b - c))))
    return cells


@is_clear.right
def over_the_walls(a, b, walls):
    cells = nudged(a, b)
    for wall in walls:
        if wall in (a, b):
            continue
        if wall in cells:
            return False
    return True


@is_clear.right
def by_index(a, b, walls):
    cells, hits = ends_apart(b, a), 0
    for i in range(1, len(cells) - 1):
        if cells[i] in walls:
            hits += 1
    return hits == 0


@is_clear.right
def by_sets(a, b, walls):
    return not (set(a.line_to(b)) - {a, b}) & walls


@is_clear.slip
def returns_inside_the_loop(a, b, walls):
    for wall in walls:
        return wall not in a.line_to(b)[1:-1]
    return True


@is_clear.slip
def last_wall_decides(a, b, walls):
    clear = True
    for wall in sorted(walls):
        clear = wall not in a.line_to(b)[1:-1]
    return clear


@is_clear.slip
def any_wall_off_the_line(a, b, walls):
    return not walls or any(wall not in a.line_to(b)[1:-1] for wall in walls)


@is_clear.slip
def a_wall_at_an_end_clears_it(a, b, walls):
    return a in walls or b in walls or walls.isdisjoint(a.line_to(b))


@is_clear.slip
def exactly_one_hit(a, b, walls):
    return len(walls.intersection(a.line_to(b)[1:-1])) != 1


@is_clear.slip
def removes_both_ends(a, b, walls):
    cells = list(a.line_to(b))
    cells.remove(a)
    cells.remove(b)
    return walls.isdisjoint(cells)


@is_clear.slip
def any_wall_in_between(a, b, walls):
    return all(a.distance(w) + w.distance(b) > a.distance(b) for w in walls - {a, b})


@is_clear.slip
def every_cell_touched(a, b, walls):
    return (walls - {a, b}).isdisjoint(hw.cells_touched(a, b))


@is_clear.slip
def needs_a_wall(a, b, walls):
    return min(wall not in a.line_to(b)[1:-1] for wall in walls)


@line.slip
def nudged_too_far(a, b):
    n = a.distance(b)
    dots = [hw.FractionalHex.between(a, b, i / (n or 1)) for i in range(n + 1)]
    return [(dot + hw.FractionalHex(0.01, 0.01)).round() for dot in dots]


@is_clear.slip
def next_to_the_ends(a, b, walls):
    between = a.line_to(b)[1:-1]
    return walls.isdisjoint(between[:1] + between[-1:])


@is_clear.slip
def looks_beyond_the_end(a, b, walls):
    return (walls - {a, b}).isdisjoint(a.line_to(b + b - a))
