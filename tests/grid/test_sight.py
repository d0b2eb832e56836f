"""Field of view, checked against brute force."""

import pytest

from hexwidgets.grid import (
    Hex,
    Symmetry,
    field_of_view,
    hexagon,
)
from tests.grid.strategies import Where, scattered

ORIGIN = Hex(0, 0)


def in_sight(target, walls):
    """From the origin. A wall stops a nudged segment if it has corners on both sides of it."""

    def lengthwise(c):
        return c.q * (2 * target.q + target.r) + c.r * (target.q + 2 * target.r)

    spans = []
    for wall in walls:
        if 0 < lengthwise(wall) < lengthwise(target):
            thirds = [(3 * wall.q + q, 3 * wall.r + r) for q, r in ORIGIN.diagonals()]
            sideways = [q * target.r - r * target.q for q, r in thirds]
            spans.append((min(sideways), max(sideways)))
    return any(not any(low < nudge < high for low, high in spans) for nudge in (-0.5, 0.5))


@pytest.mark.parametrize("seed", range(24))
def test_sight_agrees_with_testing_each_segment(seed):
    board, eye = hexagon(9), Hex(seed, -3 * seed)
    walls = scattered(board, 0.02 + seed / 100, seed)
    seen = field_of_view(eye, 9, {eye + wall for wall in walls})
    assert seen == {eye + cell for cell in board if in_sight(cell, walls)}


@pytest.mark.parametrize("walls", [{(-1, 0)}, *(scattered(hexagon(5), 0.2, n) for n in range(4))])
def test_sight_goes_both_ways(walls):
    board = set(hexagon(5))
    pairs = {(a, b) for a in board for b in field_of_view(a, 8, walls) & board}
    assert pairs == {(b, a) for a, b in pairs}


def test_sight_favors_no_direction():
    walls = scattered(hexagon(20), 0.06, 0)
    seen = field_of_view(ORIGIN, 20, walls)
    for motion in Symmetry.all():
        assert field_of_view(ORIGIN, 20, set(map(motion, walls))) == set(map(motion, seen))


def test_sight_slides_along_one_wall_but_not_between_two():
    assert (2, 2) in field_of_view(ORIGIN, 4, {(1, 0), (2, 1)})
    assert (1, 1) not in field_of_view(ORIGIN, 4, {(1, 0), (0, 1)})
    assert (2, 2) not in field_of_view(ORIGIN, 4, {(1, 0), (1, 2)})


def test_sight_with_no_walls_no_radius_and_nothing_but_walls():
    assert field_of_view(ORIGIN, 30, ()) == set(hexagon(30))
    assert field_of_view((3, 4), 0, ()) == {(3, 4)}
    assert field_of_view(ORIGIN, 5, Where(lambda cell: True)) == set(hexagon(1))
