"""The questions of lessons 5 to 8, answered from the page by trying everything."""

import cmath
import math
import random
import re
from functools import cache
from itertools import combinations, count, product

from hexwidgets.games import stack, unscramble
from scripts.audit import geometry
from scripts.audit.geometry import center, touching


def mark_the_reach(page):
    allowed = page.read("is # or # steps from A")
    return {cell for cell, steps in _steps_from_a(page).items() if steps in allowed}


def predict_a_number(page):
    around = [int(page.labels[cell]) for cell in touching(page.cell("B")) if cell not in page.dark]
    # Neighbours differ by at most 1, and one of them is the step before.
    [steps] = [n for n in range(99) if n - 1 in around and all(abs(n - m) <= 1 for m in around)]
    return steps


def steps_round_walls(page):
    return _steps_from_a(page)[page.cell("B")]


def mark_the_frontier(page):
    most = page.read("settled every cell up to # steps")
    settled = {cell for cell, steps in _steps_from_a(page).items() if steps <= most}
    return {
        other for cell in settled for other in touching(cell)
    } & page.board - page.dark - settled


def follow_the_chain(page):
    tiles = {cell: int(text) for cell, text in page.spoken.items() if text.isdigit()}
    queue = [page.read("put the # on A")]
    state = stack.new(seed=0, board=tiles, queue=queue, meter_size=None).state
    assert state.board == tiles
    return set(state.outcome(page.cell("A")).waves[0].removed) - {page.cell("A")}


def cheapest_through_mud(page):
    price, usual = page.read("numbered cell costs #, and any other cell #")
    numbered = {cell for cell, text in page.labels.items() if text.isdigit()}
    assert numbered == page.labeled(str(price))
    costs, before = dict.fromkeys(page.board, math.inf) | {page.cell("A"): 0}, None
    while costs != before:
        before = dict(costs)
        for cell in page.board:
            cheapest = min(costs.get(other, math.inf) for other in touching(cell))
            costs[cell] = min(costs[cell], cheapest + (price if cell in numbered else usual))
    return costs[page.cell("B")]


def rank_in_a_star(page):
    c = page.cell("C")
    return _steps_from_a(page)[c] + geometry.steps_between(c, page.cell("B"))


def count_the_paths(page):
    walks, open_cells = {page.cell("A"): 1}, page.board - page.dark
    while not walks.get(page.cell("B")):
        walks = {c: sum(walks.get(other, 0) for other in touching(c)) for c in open_cells}
    return walks[page.cell("B")]


paths_past_a_wall = count_the_paths


def predict_a_rotation(page):
    for numbers in re.findall(r"\((\S+), (\S+), \S+\) goes to \((\S+), (\S+),", page.prompt):
        q, r, *image = map(int, numbers)
        assert geometry.turned((q, r), 60) == tuple(image)
    q, r = geometry.turned(page.read("where (#, #, #)")[:2], 60)
    return q, r, -q - r


def turn_by_numbers(page):
    return geometry.turned(page.read("the cell (#, #)"), page.read("by #° clockwise about (0, 0)"))


def turn_a_shape(page):
    angle = page.read("rotation of #° clockwise about A")
    return {geometry.turned(cell, angle, page.cell("A")) for cell in page.shaded}


def mirror_a_shape(page):
    [(start, end)] = page.lines
    images = {((center(cell) - start) / (end - start)).conjugate() for cell in page.shaded}
    return {_exactly_at(start + image * (end - start)) for image in images}


def turn_off_center(page):
    cell, about = (
        page.at(page.read("Rotate the cell (#, #)")),
        page.at(page.read("the cell (#, #).")),
    )
    assert page.shaded == {cell, about}
    return page.coordinates[geometry.turned(cell, page.read("by #° clockwise"), about)]


def predict_two_mirrors(page):
    shape = list(map(center, page.shaded))
    images = shape
    for start, end in page.lines:
        images = [start + ((p - start) / (end - start)).conjugate() * (end - start) for p in images]
    [angle] = {round(math.degrees(cmath.phase(b / a))) for a, b in zip(shape, images, strict=True)}
    return f"a rotation of {angle}°"


def mark_an_orbit(page):
    # Some turn, by whatever angle, takes B to any point that is as far from A.
    a, b = center(page.cell("A")), page.cell("B")
    return {c for c in page.board - {b} if math.isclose(abs(center(c) - a), abs(center(b) - a))}


def count_symmetries(page):
    images = zip(*map(geometry.images, page.shaded), strict=True)
    return sum(set(image) == page.shaded for image in images)


def mark_equal_moves(page):
    state, move = page.vertex_position(), page.cell("A")
    assert move in state.legal_moves()

    def looks(position):
        cells, players = zip(*position.markers.items(), strict=True)
        images = zip(*map(geometry.images, cells), strict=True)
        return {frozenset(zip(image, players, strict=True)) for image in images}

    wanted = looks(state.after(move))
    return {other for other in state.nodes - {move} if looks(state.after(other)) == wanted}


def find_the_center(page):
    a, b, angle = page.cell("A"), page.cell("B"), page.read("of #° clockwise")
    return {cell for cell in page.board if geometry.turned(a, angle, cell) == b}


def follow_a_tile(page):
    cell = page.cell("T")
    for name in "AB":
        ring = touching(page.cell(name))
        assert page.board.issuperset(ring)
        cell = _clockwise(ring).get(cell, cell)
    return {cell}


def mark_a_cycle(page):
    said = r"(?:rotated (\d+)°, )?home of (\d+), holding tile, (\d+)"
    read = {cell: re.fullmatch(said, text).groups(0) for cell, text in page.spoken.items()}
    homes = {int(home): cell for cell, (_, home, _) in read.items()}
    tiles = {cell: (homes[int(n)], int(angle) // 60) for cell, (angle, _, n) in read.items()}
    assert unscramble.solvable(unscramble.new(width=4, height=3, tiles=tiles).state)
    loop = {homes[page.read("mark tile #")]}
    for _ in tiles:
        loop |= {cell for cell, (home, _) in tiles.items() if home in loop}
    return loop


def order_from_lengths(page):
    lengths = page.read("lengths #, # and #")
    return next(n for n in count(1) if not any(n % length for length in lengths))


def order_from_arrows(page):
    tips = [
        complex(*path.points[0]) for path in page.paths if path.closed and len(path.points) == 3
    ]
    arrows = [(line[0], tip) for line, tip in zip(page.lines, tips, strict=True)]
    onward = {geometry.cell_at(tail): geometry.cell_at(tip) for tail, tip in arrows}
    assert len(onward) == len(arrows)
    assert set(onward) == set(onward.values())
    return geometry.repeats_until_home(onward)


predict_an_order = order_from_arrows


def mark_a_commutator(page):
    x, y = (_clockwise(page.labeled(name) | page.labeled("XY")) for name in "XY")
    assert len(x) == len(y) == 3
    places = {cell: cell for cell in page.board}
    for move in x, y, {b: a for a, b in x.items()}, {b: a for a, b in y.items()}:
        places = {tile: move.get(place, place) for tile, place in places.items()}
    return {tile for tile in places if places[tile] != tile}


def the_missing_turn(page):
    low, high = page.read("from # to #")
    guesses = range(low, high + 1)
    [turn] = [n for n in guesses if _can_be_reached(page, page.labels | {page.cell("?"): n})]
    return turn


def is_it_solvable(page):
    return "yes" if _can_be_reached(page, page.labels) else "no"


def largest_order(page):
    orders = [{1}]
    for tiles in range(1, page.read("split # tiles") + 1):
        orders.append({math.lcm(n, o) for n in range(1, tiles + 1) for o in orders[tiles - n]})
    return max(orders[-1])


def two_clicks(page):
    return _lit(page, [page.cell("A"), page.cell("B")])


def lights_out(page):
    [clicks] = [two for two in combinations(page.board, 2) if _lit(page, two) == page.shaded]
    return set(clicks)


def winning_cells(page):
    mine, across = page.labeled("G"), {cell: round(center(cell).real, 6) for cell in page.board}
    left, right = min(across.values()), max(across.values())

    def joins(stones):
        starts = [cell for cell in stones if across[cell] == left]
        return any(
            across[c] == right for s in starts for c in geometry.spread(s, stones.__contains__)
        )

    assert not joins(mine)
    return {cell for cell in page.board - page.shaded if joins(mine | {cell})}


def count_the_openings(page):
    cells = range(math.prod(page.read("a # by # board")))
    assert "first three moves" in page.prompt
    empty = set(cells)
    return sum(len(empty) - len({a, b}) for a, b in product(cells, cells) if a != b)


def _steps_from_a(page):
    return geometry.spread(page.cell("A"), (page.board - page.dark).__contains__)


def _exactly_at(point):
    cell = geometry.cell_at(point)
    assert abs(center(cell) - point) < 1e-6
    return cell


def _clockwise(cells):
    """Where each cell's tile goes, when they all move one place round their middle."""
    middle = sum(map(center, cells)) / len(cells)
    loop = sorted(cells, key=lambda cell: cmath.phase(center(cell) - middle))
    return dict(zip(loop, loop[1:] + loop[:1], strict=True))


def _lit(page, clicks):
    switched = [cell for click in clicks for cell in (click, *touching(click))]
    return {cell for cell in page.board if switched.count(cell) % 2}


# A position of Unscramble is a permutation of the tiles' corners: corner k of cell i is 6i + k.


def _can_be_reached(page, turns):
    board = tuple(sorted(page.board))
    position = _position(board, {}, {cell: int(turn) for cell, turn in turns.items()})
    return _sift(_ways_home(board), position) is None


def _position(board, onward, turns):
    return tuple(
        6 * board.index(onward.get(cell, cell)) + (corner + turns.get(cell, 0)) % 6
        for cell in board
        for corner in range(6)
    )


@cache
def _ways_home(board):
    """Sims's table, from a random game: for each tile and place, a real way to bring it home."""
    rings = [touching(cell) for cell in board]
    groups = [group for ring in rings for group in (ring, ring[::2], ring[1::2])]
    groups += [
        [cell, *ring[i : i + 2]] for cell, ring in zip(board, rings, strict=True) for i in (0, 1)
    ]
    moves = [
        _position(board, _clockwise(group), dict.fromkeys(group, 6 // len(group)))
        for group in groups
        if set(group) <= set(board)
    ]
    table, chance, position = {}, random.Random(0), _position(board, {}, {})
    for _ in range(3000):
        for move in chance.choices(moves, k=9):
            position = tuple(map(move.__getitem__, position))
        if stuck := _sift(table, position):
            key, left = stuck
            table[key] = tuple(sorted(range(len(left)), key=left.__getitem__))
    return table


def _sift(table, position):
    """None if the table solves the position, tile by tile; otherwise where it sticks."""
    for corner in range(0, len(position), 6):
        if (key := (corner, position[corner])) != (corner, corner):
            if key not in table:
                return key, position
            position = tuple(map(table[key].__getitem__, position))
    return None
