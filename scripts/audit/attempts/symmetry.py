from itertools import permutations

import hexwidgets as hw
from scripts.audit import geometry
from scripts.audit.attempts.exercise import Exercise, anywhere, disc, same_cell, single_cells


def _turns(chance):
    near = [(a, b, chance.randint(-14, 14)) for a in disc(3) for b in disc(3)]
    far = [(anywhere(chance), anywhere(chance), chance.randint(-99, 99)) for _ in range(1000)]
    return near + far


turn = Exercise(lambda cell: geometry.turned(cell, 60), same_cell, single_cells)
turn_about = Exercise(lambda cell, c, n: geometry.turned(cell, 60 * n, c), same_cell, _turns)
orbit = Exercise(
    lambda cell: set(geometry.images(cell)),
    lambda value, truth: not isinstance(value, dict) and set(map(tuple, value)) == truth,
    single_cells,
)


@turn.right
def by_cube(cell):
    q, r = cell
    s = -q - r
    return -r, -s


@turn.right
def by_steps(cell):
    return cell.q * hw.DIRECTIONS[1] + cell.r * hw.DIRECTIONS[2]


@turn.slip
def overwrites_q(cell):
    q, r = cell
    q = -r
    return q, q + r


@turn.slip
def one_place_along(cell):
    ring = hw.Hex(0, 0).ring(cell.distance())
    return ring[(ring.index(cell) + 1) % len(ring)]


@turn.slip
def forgets_the_signs(cell):
    return cell.r, cell.s


@turn_about.right
def both_ways(cell, center, steps):
    q, r = cell - center
    while steps > 0:
        q, r, steps = -r, q + r, steps - 1
    while steps < 0:
        q, r, steps = q + r, -q, steps + 1
    return center.q + q, center.r + r


@turn_about.right
def by_table(cell, center, steps):
    q, r, s = (cell - center).to_cube()
    return center + [(q, r), (-r, -s), (s, q), (-q, -r), (r, s), (-s, -q)][steps % 6]


@turn_about.right
def recursively(cell, center, steps):
    if steps % 6 == 0:
        return cell
    return recursively(center + by_steps(cell - center), center, steps - 1)


@turn_about.slip
def adds_six_once(cell, center, steps):
    return cell.rotate(max(steps + 6 if steps < 0 else steps, 0), center)


@turn_about.slip
def takes_six_once(cell, center, steps):
    table = [cell.rotate(i, center) for i in range(6)]
    return table[steps - 6 if steps > 5 else steps % 6]


@turn_about.slip
def ignores_the_sign(cell, center, steps):
    return cell.rotate(abs(steps), center)


@turn_about.slip
def turns_the_arm_by_directions(cell, center, steps):
    if cell == center:
        return cell
    ring = center.ring(cell.distance(center))
    return ring[(ring.index(cell) + steps) % len(ring)]


@orbit.right
def by_permuting(cell):
    return {(sign * q, sign * r) for q, r, _ in permutations(cell.to_cube()) for sign in (1, -1)}


@orbit.right
def twelve_in_a_list(cell):
    images = []
    for _ in range(6):
        cell = by_steps(cell)
        images.append(cell)
        images.append((cell.q, cell.s))
    return images


@orbit.slip
def the_whole_ring(cell):
    return hw.Hex(0, 0).ring(cell.distance())


@orbit.slip
def equally_far(cell):
    def far(other):
        return sum(number**2 for number in other.to_cube())

    return [other for other in hw.hexagon(min(2 * cell.distance(), 60)) if far(other) == far(cell)]


@orbit.slip
def half_turn_for_a_mirror(cell):
    return {each.rotate(i) for each in (cell, -cell) for i in range(6)}


@orbit.slip
def three_mirrors(cell):
    return {cell.rotate(i) for i in range(6)} | {cell.reflect(axis) for axis in "qrs"}


@turn_about.slip
def adds_eighteen(cell, center, steps):
    return cell.rotate(max(steps + 18, 0), center)
