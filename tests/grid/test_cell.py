import copy
import pickle
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import strategies as st

from hexwidgets.grid import DIRECTIONS, Hex, Layout, as_hex, hexagon
from tests.grid.strategies import anywhere, for_all, near

OFFSET_FORMS = ["odd-q", "even-q", "odd-r", "even-r"]


@pytest.mark.parametrize(
    "cell", [(3, -4), [3, -4], np.array([3, -4]), (np.int8(3), np.int64(-4)), (3.0, -4.0)]
)
def test_any_pair_of_whole_numbers_becomes_plain_ints(cell):
    assert as_hex(cell) == Hex(*cell) == (3, -4)
    assert [type(as_hex(cell)), *map(type, as_hex(cell))] == [Hex, int, int]


def test_tuple_arithmetic_never_leaks_through():
    h, two = Hex(1, 0), np.int64(2)
    doubles = [2 * h, h * 2, h * two, two * h, h + h, (1, 0) + h, h + [1, 0], (3, 0) - h]
    assert [repr(double) for double in doubles] == ["Hex(2, 0)"] * 8


def test_arrays_treat_a_cell_as_a_row():
    array = np.array([[1, 0], [5, 5]])
    assert (array + Hex(1, 2)).tolist() == [[2, 2], [6, 7]]
    assert (array == Hex(1, 0)).all(axis=1).tolist() == [True, False]


def test_a_cell_survives_copying_and_is_its_pair_in_a_dict():
    h = Hex(3, -4)
    assert repr(pickle.loads(pickle.dumps(h))) == repr(copy.deepcopy(h)) == "Hex(3, -4)"
    assert {(3, -4): "found"}[h] == "found"
    assert f"{h}" == "3,-4"


@for_all(anywhere, anywhere, anywhere)
def test_distance_is_a_metric_that_shifting_keeps(a, b, c):
    assert a.distance(b) == b.distance(a) == (a + c).distance(b + c)
    assert a.distance(b) == max(map(abs, (a - b).to_cube()))
    assert a.distance(c) <= a.distance(b) + b.distance(c)


@for_all(anywhere)
def test_neighbors_and_diagonals_go_clockwise(h):
    assert h.neighbors() == tuple(h + step for step in DIRECTIONS) == h.ring(1)
    assert h.neighbors() == tuple(h.neighbor(i - 6) for i in range(6))
    for circle in h.neighbors(), h.diagonals():
        assert circle == tuple(circle[0].rotate(i, about=h) for i in range(6))


@for_all(near, near, st.integers(-20, 20))
def test_a_positive_turn_is_clockwise_on_screen(h, center, steps):
    def point(cell):
        return complex(*Layout().to_pixel(cell - center))

    turned = point(h) * np.exp(1j * np.pi / 3 * steps)
    assert point(h.rotate(steps, about=center)) == pytest.approx(turned)


@for_all(anywhere, anywhere, st.sampled_from("qrs"))
def test_reflection_keeps_one_coordinate_and_swaps_the_others(h, center, axis):
    before, after = h - center, h.reflect(axis, about=center) - center
    one, other = "qrs".replace(axis, "")
    assert getattr(after, axis) == getattr(before, axis)
    assert getattr(after, one) == getattr(before, other)


@for_all(anywhere, st.integers(0, 6))
def test_rings_and_spirals_hold_the_cells_at_their_distance(h, radius):
    ring, disc = h.ring(radius), hexagon(radius, h)
    assert sorted(ring) == [cell for cell in disc if cell.distance(h) == radius]
    assert all(a.distance(b) == 1 for a, b in pairwise(ring))
    assert tuple(sorted(h.spiral(radius))) == disc


def test_spiral_indices_count_along_the_spiral():
    for index, cell in enumerate(Hex(0, 0).spiral(12)):
        assert (Hex.from_spiral(index), cell.to_spiral()) == (cell, index)


@for_all(anywhere)
def test_every_kind_of_coordinate_goes_there_and_back(h):
    assert Hex.from_cube(*h.to_cube()) == Hex.from_spiral(h.to_spiral()) == h
    for form in OFFSET_FORMS:
        assert Hex.from_offset(*h.to_offset(form), form) == h
    for form in "double-height", "double-width":
        assert Hex.from_doubled(*h.to_doubled(form), form) == h


@pytest.mark.parametrize("form", OFFSET_FORMS)
def test_the_lines_that_a_form_names_sit_half_a_cell_further_on(form):
    flat, sign = form.endswith("q"), 1 if form.startswith("odd") else -1
    layout = Layout("flat" if flat else "pointy")
    for cell in hexagon(4):
        (x, y), (col, row) = layout.to_pixel(cell), cell.to_offset(form)
        across, along, line, place = (x, y, col, row) if flat else (y, x, row, col)
        assert (across / 1.5, along / 3**0.5) == pytest.approx(
            (line, place + sign * (line % 2) / 2)
        )


def test_offsets_below_zero_and_as_people_type_them():
    assert Hex(2, -1).to_offset("odd-r") == Hex(2, -1).to_offset(" Odd-R ") == (1, -1)
    assert Hex.from_offset(3, 1, "odd-r").distance(Hex.from_offset(4, 2, "odd-r")) == 1


def test_a_line_takes_the_nearest_cell_to_each_sample_and_the_greater_of_two():
    for end in hexagon(6):
        steps = end.distance()
        line = Hex(0, 0).line_to(end)
        assert len(line) == steps + 1
        for i, cell in enumerate(line):
            t = Fraction(i, steps or 1)

            def closeness(c, t=t, end=end):
                dq, dr = c.q - end.q * t, c.r - end.r * t
                return -(dq * dq + dq * dr + dr * dr), c

            assert cell == max(cell.spiral(1), key=closeness)


@for_all(anywhere, near)
def test_a_line_is_the_same_anywhere_and_from_either_end(start, step):
    line = start.line_to(start + step)
    assert line == tuple(start + cell for cell in Hex(0, 0).line_to(step))
    assert line[::-1] == (start + step).line_to(start)
    assert all(a.distance(b) == 1 for a, b in pairwise(line))
