import math

import hexwidgets as hw
from scripts.audit import geometry
from scripts.audit.attempts.exercise import Exercise, anywhere, disc, same_cell

SIZES = 1, 2, 7, 10, 33, 100, 0.5, 12.5


def _same_point(value, truth):
    x, y = value
    return abs(complex(x, y) - truth) <= 2e-6 * max(1, abs(truth))


def _points(chance):
    twentieths = [(q / 20, r / 20) for q in range(-22, 23) for r in range(-22, 23)]
    scattered = [
        (chance.uniform(-reach, reach), chance.uniform(-reach, reach)) for reach in (3, 300) * 1000
    ]
    return [p for p in twentieths + scattered if len(geometry.nearest(geometry.center(p))) == 1]


def _pixels(chance):
    for point in _points(chance):
        size = chance.choice(SIZES)
        yield geometry.center(point, size).real, geometry.center(point, size).imag, size


to_pixel = Exercise(
    geometry.center,
    _same_point,
    lambda c: [(x, s) for x in [*disc(8), *(anywhere(c) for _ in range(100))] for s in SIZES],
)
round_to_cell = Exercise(lambda *p: geometry.cell_at(geometry.center(p)), same_cell, _points)
pixel_to_cell = Exercise(lambda x, y, s: geometry.cell_at(complex(x, y), s), same_cell, _pixels)


@to_pixel.right
def by_matrix(cell, size):
    x = size * (3 / 2 * cell.q)
    y = size * (math.sqrt(3) / 2 * cell.q + math.sqrt(3) * cell.r)
    return x, y


@to_pixel.right
def by_width_and_height(cell, size):
    width, height = 2 * size, 3**0.5 * size
    return [cell.q * width * 0.75, height * (2 * cell.r + cell.q) / 2]


@to_pixel.slip
def rough_root(cell, size):
    return 1.5 * cell.q * size, 1.73205 * (cell.r + cell.q / 2) * size * 1.00001


@to_pixel.slip
def rounded_pixels(cell, size):
    return 1.5 * cell.q * size, round(math.sqrt(3) * (cell.r + cell.q / 2) * size, 2)


@to_pixel.slip
def whole_columns(cell, size):
    return 3 * size // 2 * cell.q, math.sqrt(3) * (cell.r + cell.q / 2) * size


@to_pixel.slip
def always_ten(cell, size):
    return 15 * cell.q, math.sqrt(300) * (cell.r + cell.q / 2)


@round_to_cell.right
def mending(q, r):
    s = -q - r
    a, b, c = round(q), round(r), round(s)
    if a + b + c == 0:
        return a, b
    most = max(abs(a - q), abs(b - r), abs(c - s))
    if most == abs(a - q):
        a = -b - c
    elif most == abs(b - r):
        b = -a - c
    return hw.Hex(a, b)


@round_to_cell.right
def nearest_of_four(q, r):
    def gap(cell):
        dq, dr = cell[0] - q, cell[1] - r
        return dq * dq + dr * dr + dq * dr

    return min([(math.floor(q) + i, math.floor(r) + j) for i in (0, 1) for j in (0, 1)], key=gap)


@round_to_cell.right
def with_lists(q, r):
    exact = [q, r, -q - r]
    whole = [math.floor(number + 0.5) for number in exact]
    moved = [abs(a - b) for a, b in zip(exact, whole, strict=True)]
    whole[moved.index(max(moved))] -= sum(whole)
    return whole[:2]


@round_to_cell.slip
def no_branch_for_equals(q, r):
    a, b, c = round(q), round(r), round(-q - r)
    da, db, dc = abs(a - q), abs(b - r), abs(c + q + r)
    if da > db and da > dc:
        return -b - c, b
    if db > da and db > dc:
        return a, -a - c
    return (a, b) if dc > da and dc > db else None


@round_to_cell.slip
def chained_comparison(q, r):
    a, b, c = round(q), round(r), round(-q - r)
    da, db, dc = abs(a - q), abs(b - r), abs(c + q + r)
    return (-b - c, b) if da > db > dc else (a, -a - c) if db > dc else (a, b)


@round_to_cell.slip
def rough_distances(q, r):
    a, b, c = round(q), round(r), round(-q - r)
    da, db, dc = (round(abs(moved), 2) for moved in (a - q, b - r, c + q + r))
    return (-b - c, b) if da > db and da > dc else (a, -a - c) if db > dc else (a, b)


@round_to_cell.slip
def nearest_on_squares(q, r):
    return min(hw.Hex(round(q), round(r)).spiral(1), key=lambda c: math.dist(c, (q, r)))


@round_to_cell.slip
def nearest_on_a_board(q, r):
    return min(hw.hexagon(9), key=lambda c: abs(geometry.center(c) - geometry.center((q, r))))


@pixel_to_cell.right
def by_substitution(x, y, size):
    q = x / (1.5 * size)
    r = y / (math.sqrt(3) * size) - q / 2
    return hw.FractionalHex(q, r).round()


@pixel_to_cell.right
def nearest_center(x, y, size):
    column = math.floor(x / size / 1.5)
    best, least = None, math.inf
    for q in column, column + 1:
        r = round(y / size / 3**0.5 - q / 2)
        gap = math.dist((x, y), by_matrix(hw.Hex(q, r), size))
        if gap < least:
            best, least = (q, r), gap
    return best


@pixel_to_cell.slip
def rough_constants(x, y, size):
    return mending(0.667 * x / size, (-0.333 * x + 0.577 * y) / size)


@pixel_to_cell.slip
def rough_root_again(x, y, size):
    return mending(x / 1.5 / size, (-x / 3 + y / 1.732) / size)


@pixel_to_cell.slip
def whole_pixels(x, y, size):
    return by_substitution(round(x), round(y), size)


@pixel_to_cell.slip
def rounds_q_too_soon(x, y, size):
    q = round(x / 1.5 / size)
    return q, round(y / math.sqrt(3) / size - q / 2)
