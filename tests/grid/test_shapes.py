"""Shapes, wraparound and arrays."""

from itertools import product

import numpy as np
import pytest
from hypothesis import strategies as st

from hexwidgets.grid import (
    Hex,
    cell,
    hexagon,
    map_from_array,
    map_to_array,
    parallelogram,
    rectangle,
    triangle,
    within,
    wrap_hexagon,
    wrap_parallelogram,
)
from tests.grid.strategies import anywhere, cells_within, for_all, near, shapes

FORMS = ["odd-q", "even-q", "odd-r", "even-r"]
PLANE = [Hex(q, r) for q, r in product(range(-9, 10), repeat=2)]
ranges = st.lists(st.tuples(cells_within(3), st.integers(0, 5)), min_size=1, max_size=3)


def where(test):
    return tuple(filter(test, PLANE))


@pytest.mark.parametrize("n", range(6))
def test_shapes_are_the_cells_that_meet_their_definitions(n):
    assert hexagon(n) == where(lambda c: c.distance() <= n)
    assert triangle(n) == where(lambda c: c.q >= 0 and c.r >= 0 and c.q + c.r < n)
    assert parallelogram(n, 3) == where(lambda c: 0 <= c.q < n and 0 <= c.r < 3)
    assert rectangle(n, 3) == where(lambda c: 0 <= c.q < n and 0 <= c.r + c.q // 2 < 3)
    for form in FORMS:
        places = set(product(range(n), range(4)))
        assert rectangle(n, 4, form) == tuple(c for c in PLANE if c.to_offset(form) in places)
    shapes = hexagon(n), triangle(n), parallelogram(n, 1), rectangle(n, 2, "odd-r")
    assert {type(c) for shape in shapes for c in shape} == {Hex}


@for_all(ranges)
def test_ranges_overlap_where_every_distance_allows(ranges):
    assert within(*ranges) == where(lambda c: all(c.distance(at) <= n for at, n in ranges))


def test_two_ranges_overlap_rightly_however_they_lie():
    for center, radius in product(hexagon(7), range(4)):
        overlap = tuple(c for c in hexagon(2) if c.distance(center) <= radius)
        assert within(((0, 0), 2), (center, radius)) == overlap


def test_huge_ranges_may_have_a_small_overlap_or_none():
    for diagonal in Hex(0, 0).diagonals():
        assert within(((0, 0), 10**12), (diagonal * (10**12 + 1), 10**12)) == ()
    assert within(((0, 0), 10**12), ((2 * 10**12, 0), 10**12)) == ((10**12, 0),)


def test_the_size_limit_counts_cells_exactly(monkeypatch):
    monkeypatch.setattr(cell, "MAX_CELLS", 37)
    assert len(hexagon(3, (5, -9))) == 37
    monkeypatch.setattr(cell, "MAX_CELLS", 36)
    with pytest.raises(ValueError, match="37 cells"):
        hexagon(3, (5, -9))


@for_all(near, anywhere, st.integers(0, 4), st.integers(0, 5))
def test_a_wrapped_hexagon_repeats_and_any_shift_permutes_it(center, far, radius, side):
    board = hexagon(radius, center)
    period = Hex(2 * radius + 1, -radius).rotate(side) * far.q
    assert tuple(wrap_hexagon(c + period, radius, center) for c in board) == board
    assert tuple(sorted(wrap_hexagon(c + far, radius, center) for c in board)) == board


@for_all(anywhere)
def test_a_wrapped_parallelogram_repeats(far):
    board = parallelogram(4, 3)
    assert tuple(wrap_parallelogram(c + Hex(4 * far.q, 3 * far.r), 4, 3) for c in board) == board


@for_all(shapes, anywhere, st.sampled_from([None, *FORMS]))
def test_a_map_goes_into_an_array_and_back(shape, shift, form):
    values = {c + shift: i for i, c in enumerate(shape)}
    array, first = map_to_array(values, fill=-1, form=form)
    assert map_from_array(array, first, cells=values, form=form) == values
    everything = map_from_array(array, first, form=form)
    assert {c: value for c, value in everything.items() if value != -1} == values


@pytest.mark.parametrize("form", FORMS)
def test_a_rectangle_fills_an_array_of_its_own_form(form):
    array, first = map_to_array(dict.fromkeys(rectangle(5, 3, form), True), fill=False, form=form)
    assert (array.shape, array.dtype, array.all(), first) == ((3, 5), np.bool_, True, (0, 0))


def test_mixed_values_and_empty_maps_come_back_unchanged():
    values = {(0, 0): 1, (1, 0): "wild", (2, 0): (255, 0, 0)}
    assert map_from_array(*map_to_array(values)) == values
    assert map_from_array([[1, "wild"]]) == {(0, 0): 1, (1, 0): "wild"}
    assert map_from_array(*map_to_array({})) == {}
