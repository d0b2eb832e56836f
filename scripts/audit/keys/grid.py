"""The questions of lessons 1 to 4, answered from the page by counting and geometry."""

import cmath
import math
import re
from itertools import product

from hexwidgets.games import stack, unscramble, vertex
from scripts.audit import geometry
from scripts.audit.geometry import center, steps_between


def predict_a_name(page):
    named = {cell: text for cell, text in page.labels.items() if text != "A"}
    assert all(text == "{},{}".format(*cell) for cell, text in named.items())
    return page.cell("A")


def name_the_winning_node(page):
    players = {"Amber": 0, "Azure": 1}
    said = {cell: text.split(",")[0] for cell, text in page.spoken.items()}
    markers = {cell: players[name] for cell, name in said.items() if name in players}
    assert geometry.spread((0, 0), markers.__contains__).keys() == markers.keys()
    state = vertex.new("hex", markers=markers).state
    [move] = [move for move in state.legal_moves() if state.after(move).winner == 0]
    assert page.cell("0,0") == (0, 0)
    return tuple(move)


def count_a_triangle(page):
    most = page.read("q ≤ #, r ≤ # and s ≤ #")
    return sum(q <= most[0] and r <= most[1] and -q - r <= most[2] for q, r in geometry.disc(12))


def find_cells(page):
    numbers = page.read("the cells (#, #), (#, #) and (#, #)")
    return {page.at(numbers[i : i + 2]) for i in (0, 2, 4)}


def name_the_cell(page):
    return page.coordinates[page.cell("A")]


def same_s(page):
    s = page.read("s, is #")
    return {cell for cell in page.board if sum(page.coordinates[cell]) + s == 0}


def missing_coordinate(page):
    q, s = page.read("q = # and s = #")
    [r] = [r for r in range(-99, 100) if q + r + s == 0]
    return r


def take_a_walk(page):
    place = center(page.read("Start at (#, #)"))
    for count, way in page.read("Take # steps in direction #"), page.read("then # in direction #"):
        place += count * center(page.cell(str(way)))
    return geometry.cell_at(place)


def column_and_row(page):
    place = center(page.read("axial cell (#, #) in odd-q"))
    # Odd columns sit half a cell lower.
    [found] = [
        (col, row)
        for col, row in product(range(-12, 13), repeat=2)
        if abs(complex(1.5 * col, geometry.ROOT3 * (row + col % 2 / 2)) - place) < 1e-6
    ]
    return found


def cell_height(page):
    size = page.read("has size #")
    assert str(size) in [text for _, text in page.texts]
    corners = [complex(*point) for point in page.hexagons[0].points]
    height = max(c.imag for c in corners) - min(c.imag for c in corners)
    return round(size * height / abs(corners[0] - sum(corners) / 6), 1)


def board_width(page):
    across = [x for hexagon in page.hexagons for x, _ in hexagon.points]
    side = math.dist(*page.hexagons[0].points[:2])
    return round((max(across) - min(across)) / side * page.read("have size #"), 6)


def center_pixel(page):
    cell = page.at(page.read("centre of (#, #)"))
    assert page.shaded == {cell}
    place = _pixel(page, cell)
    return round(place.real, 1), round(place.imag, 1)


def same_height(page):
    y = page.read("y = #")
    return {cell for cell in page.board if round(_pixel(page, cell).imag, 1) == y}


def predict_a_cell(page):
    return {page.at(round_a_point(page))}


def turn_the_clicked_ring(page):
    clicked = geometry.cell_at(complex(*page.read("click the pixel (#, #)")) / page.read("size #"))
    assert page.at(clicked) == clicked
    before = unscramble.new(seed=0, shape="rectangle", width=6, height=5, operators=["ring"]).state
    assert set(before.tiles) == page.board
    after = before.after(unscramble.Move("ring", clicked))
    return {cell for cell in page.board if before.tiles[cell] != after.tiles[cell]}


def as_the_crow_flies(page):
    return round(abs(center(page.read("to the centre of (#, #)"))) * page.read("size #"), 1)


def round_a_point(page):
    return geometry.cell_at(center(page.read("q = # and r = #")))


def pick_a_pixel(page):
    pixel = complex(*page.read("the pixel (#, #)"))
    first, second = sorted(page.board, key=lambda cell: abs(_pixel(page, cell) - pixel))[:2]
    assert abs(_pixel(page, second) - pixel) > abs(_pixel(page, first) - pixel) + 0.1
    return {first}


def count_steps(page):
    return geometry.spread(page.cell("A"), page.board.__contains__)[page.cell("B")]


def predict_a_distance(page):
    for q, r, s, steps in re.findall(r"\((\S+), (\S+), (\S+)\) takes (\d+)", page.prompt):
        assert (steps_between((0, 0), (int(q), int(r))), int(s)) == (int(steps), -int(q) - int(r))
    return steps_between((0, 0), page.read("a change of (#, #, #)")[:2])


def predict_a_ring(page):
    n = page.read("cells ring # has")
    return len(geometry.disc(n)) - len(geometry.disc(n - 1))


def place_the_bomb(page):
    tiles = {cell: int(text) for cell, text in page.spoken.items() if text}
    assert list(tiles.values()).count(9) == 2
    state = stack.new(seed=0, board=tiles, queue=["bomb"], meter_size=None).state
    assert state.board == tiles
    return {cell for cell in page.spoken if 9 not in state.after(cell).board.values()}


def count_shortest_walks(page):
    ends = [page.cell("A")]
    for _ in range(page.read("B is # steps")):
        assert page.cell("B") not in ends
        ends = [near for cell in ends for near in geometry.disc(1, cell) if near != cell]
    return ends.count(page.cell("B"))


def far_apart(page):
    return steps_between(page.read("from (#, #)"), page.read("to (#, #)"))


def mark_a_ring(page):
    n = page.read("exactly # steps from A")
    return {cell for cell in page.board if steps_between(page.cell("A"), cell) == n}


def size_of_a_range(page):
    return len(geometry.disc(page.read("at most # steps from a cell, itself included")))


def mark_an_overlap(page):
    near_a = geometry.disc(page.read("within # steps of A"), page.cell("A"))
    near_b = geometry.disc(page.read("within # steps of B"), page.cell("B"))
    return page.board.intersection(near_a, near_b)


def wrap_around(page):
    cell, step = page.read("From (#, #)"), page.read("steps of (#, #)")
    assert page.shaded == {page.at(cell)}
    sides = [sorted(set(numbers)) for numbers in zip(*page.coordinates.values(), strict=True)]
    for _ in range(page.read("take # steps")):
        cell = tuple(map(_come_back, (cell[0] + step[0], cell[1] + step[1]), sides))
    return cell


def predict_a_midpoint(page):
    ends = page.read("from A (#, #)"), page.read("to B (#, #)")
    return geometry.cell_at(sum(map(center, ends)) / 2)


def cells_in_a_line(page):
    dots = geometry.dots(page.read("from (#, #)"), page.read("to (#, #), counting both ends"))
    return len(set(map(min, dots)))


def find_a_dot(page):
    a, b, (top, bottom) = page.read("A is (#, #)"), page.read("B is (#, #)"), page.read("#/# of")
    assert (a, b) == _segment(page)
    return tuple((x * (bottom - top) + y * top) / bottom for x, y in zip(a, b, strict=True))


def mark_a_line(page):
    # The unpacking fails if a dot is on an edge, where either cell would do.
    return {cell for [cell] in geometry.dots(*_segment(page))[1:-1]}


def mark_all_touched(page):
    a, b = _segment(page)
    return {cell for cell in page.board - {a, b} if _depth(a, b, cell) > -1e-6}


def cross_two_lines(page):
    state = page.vertex_position()
    assert state.turn == 0

    def ways_to_win(after):
        return sum(after.completes_row(node, 0) for node in after.nodes)

    assert not any(state.completes_row(node, who) for node in state.nodes for who in (0, 1))
    return {move for move in state.legal_moves() if ways_to_win(state.after(move)) > 1}


def predict_a_shadow(page):
    [wall] = page.dark
    towards = center(wall) - center(page.cell("A"))
    angles = [cmath.phase(1 + geometry.turning(60 * i) / towards) for i in range(6)]
    return math.degrees(max(angles) - min(angles))


def centers_on_a_segment(page):
    q, r = page.read("to (#, #) passes")
    box = product(range(min(q, 0), max(q, 0) + 1), range(min(r, 0), max(r, 0) + 1))
    return sum(x * r == y * q for x, y in box)


def mark_a_shadow(page):
    eye, [wall] = page.cell("A"), page.dark
    # The wall's own centre is inside it, so the page has to say whether that counts as hidden.
    assert "every open cell" in page.prompt
    return {cell for cell in page.board - {eye, wall} if _depth(eye, cell, wall) > 1e-6}


def shadow_on_a_ring(page):
    n, wedge = page.read("of ring #"), math.radians(page.read("a wedge of #°, but not"))
    ring = [cell for cell, steps in geometry.spread((0, 0), most=n).items() if steps == n]
    angles = [cmath.phase(center(cell) / center((0, 1))) for cell in ring]
    return sum(abs(angle) < wedge / 2 - 1e-9 for angle in angles)


def _pixel(page, cell):
    return (center(cell) - center(page.at((0, 0)))) * page.read("have size #")


def _come_back(number, side):
    return side[0] if number > side[-1] else side[-1] if number < side[0] else number


def _segment(page):
    [ends] = page.lines
    assert set(map(geometry.cell_at, ends)) == {page.cell("A"), page.cell("B")}
    return page.cell("A"), page.cell("B")


def _depth(a, b, cell):
    """How far inside a cell the segment from a to b gets: 0 if it just touches."""
    start, end = center(a) - center(cell), center(b) - center(cell)
    normals = [geometry.turning(30 + 60 * i) for i in range(6)]
    sides = [((start / normal).real, ((end - start) / normal).real) for normal in normals]
    # The deepest point is an end, or is equally far from two sides.
    crossings = [(y - x) / (dx - dy) for (x, dx), (y, dy) in product(sides, sides) if dx > dy]
    places = [t for t in (0, 1, *crossings) if 0 <= t <= 1]
    return geometry.ROOT3 / 2 - min(max(x + dx * t for x, dx in sides) for t in places)
