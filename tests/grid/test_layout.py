"""Layouts, fractional points, corners and edges."""

import math
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import strategies as st

from hexwidgets.grid import (
    Corner,
    Edge,
    FractionalHex,
    Hex,
    Layout,
    cells_touched,
    corners_of,
    edges_of,
    hexagon,
    outline,
    regions,
)
from tests.grid.strategies import anywhere, coordinates, for_all, layouts, near, shapes

quarters = st.integers(-14, 14).map(lambda n: n / 4)
points = st.builds(FractionalHex, quarters, quarters)


def sides(loop):
    return pairwise([*loop, loop[0]])


def clockwise_area(polygon):
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides(polygon)) / 2


def test_worked_pixels():
    assert Layout("flat", 10).to_pixel((1, 1)) == pytest.approx((15, 25.980762))
    assert Layout("pointy", (10, 20), (100, 5)).to_pixel((1, 1)) == pytest.approx((125.980762, 35))
    assert Layout("pointy", 10).to_hex(-1, -15) == (0, -1)


def test_equal_layouts_are_one_key():
    assert len({Layout(" Flat", 2), Layout("flat", [2.0, 2], np.zeros(2))}) == 1


@for_all(layouts, near)
def test_a_cell_holds_its_polygon_and_no_more(layout, cell):
    center, polygon = np.array(layout.to_pixel(cell)), layout.polygon(cell)
    assert layout.to_hex(*center) == cell
    for corner in polygon:
        assert layout.to_hex(*center + (corner - center) * 0.999) == cell
        assert layout.to_hex(*center + (corner - center) * 1.001) != cell
    assert clockwise_area(polygon) == pytest.approx(1.5 * 3**0.5 * math.prod(layout.size))


@for_all(layouts, near)
def test_corners_and_edges_are_numbered_as_the_polygon(layout, cell):
    for i, (start, end) in enumerate(sides(layout.polygon(cell))):
        assert layout.to_pixel(Corner.of(cell, i)) == start
        assert layout.to_pixel(Edge.of(cell, i)) == pytest.approx(np.add(start, end) / 2)
        assert set(Edge.of(cell, i).corners) == {Corner.of(cell, i), Corner.of(cell, i + 1)}


@for_all(layouts, coordinates, coordinates)
def test_a_fractional_point_is_the_pixel_before_rounding(layout, x, y):
    point = layout.to_fractional(x, y)
    assert layout.to_pixel(point) == pytest.approx((x, y), abs=1e-9)
    assert point.round() == layout.to_hex(x, y)


def test_rounding_agrees_with_the_plain_cube_formula():
    for q, r in np.random.default_rng(0).uniform(-9, 9, (2000, 2)).tolist():
        cube = q, r, -q - r
        rounded = [round(part) for part in cube]
        worst = max(range(3), key=lambda i: abs(rounded[i] - cube[i]))
        rounded[worst] -= sum(rounded)
        assert FractionalHex(q, r).round().to_cube() == tuple(rounded)


@for_all(near)
def test_a_point_on_an_edge_goes_to_the_greater_cell(cell):
    for neighbor in cell.neighbors():
        assert FractionalHex.between(cell, neighbor, 0.5).round() == max(cell, neighbor)


@pytest.mark.parametrize("layout", [Layout(), Layout("pointy", (7, 3), (40, -2.5))])
def test_arrays_give_exactly_what_single_calls_give(layout):
    board = hexagon(4)
    ties = [layout.to_pixel(place) for place in (*corners_of(board), *edges_of(board))]
    pixels = np.vstack([np.random.default_rng(0).uniform(-300, 300, (9000, 2)), ties])
    given_pixels = pixels.copy()
    cells = layout.to_hexes(pixels)
    assert cells.tolist() == [list(layout.to_hex(x, y)) for x, y in pixels.tolist()]
    assert (pixels == given_pixels).all()
    assert layout.to_pixels(board).tolist() == [list(layout.to_pixel(cell)) for cell in board]


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.float32])
def test_narrow_arrays_do_not_overflow(dtype):
    layout, array = Layout("flat", 3, (250, 0)), np.array([[200, 255]], dtype)
    assert layout.to_hexes(array).tolist() == [list(layout.to_hex(200, 255))]
    assert layout.to_pixels(array).tolist() == [list(layout.to_pixel((200, 255)))]


def test_no_rows_in_gives_no_rows_out():
    assert Layout().to_hexes([]).shape == Layout().to_pixels([]).shape == (0, 2)


@for_all(layouts, coordinates, coordinates)
def test_the_nearest_corner_and_edge_beat_all_others(layout, x, y):
    def to_corner(corner):
        return math.dist((x, y), layout.to_pixel(corner))

    def to_edge(edge):
        a, b = (complex(*layout.to_pixel(corner)) for corner in edge.corners)
        t = min(1, max(0, ((complex(x, y) - a) / (b - a)).real))
        return abs(complex(x, y) - a - t * (b - a))

    around = layout.to_hex(x, y).spiral(1)
    assert to_corner(layout.to_corner(x, y)) <= min(map(to_corner, corners_of(around))) + 1e-9
    assert to_edge(layout.to_edge(x, y)) <= min(map(to_edge, edges_of(around))) + 1e-9


@for_all(anywhere, st.integers(0, 5))
def test_corners_and_edges_know_each_other(cell, i):
    corner, edge = Corner.of(cell, i), Edge.of(cell, i)
    assert {corner} == {Corner(*reversed(corner.cells)), eval(repr(corner))}
    assert {edge} == {Edge.of(cell.neighbor(i), i + 3), eval(repr(edge))}
    assert [set(e.corners) for e in corner.edges] == [{corner, n} for n in corner.neighbors()]
    assert [edge in other.neighbors() for other in set(edge.neighbors())] == [True] * 4


@for_all(shapes)
def test_an_outline_encloses_the_region_and_obeys_eulers_formula(shape):
    loops = outline(shape)
    areas = [clockwise_area([Layout().to_pixel(corner) for corner in loop]) for loop in loops]
    holes = sum(area < 0 for area in areas)
    assert sum(areas) == pytest.approx(len(shape) * 1.5 * 3**0.5)
    assert len(loops) - holes == len(regions(shape))
    assert len(corners_of(shape)) - len(edges_of(shape)) + len(shape) == len(loops) - 2 * holes
    assert all(b in a.neighbors() for loop in loops for a, b in sides(loop))


def test_a_segment_touches_both_cells_along_an_edge_and_all_three_at_a_corner():
    assert set(cells_touched((0, 0), (1, 1))) == {(0, 0), (1, 0), (0, 1), (1, 1)}
    assert set(Corner((1, 0), (1, 1), (2, 0)).cells) <= set(cells_touched((0, 0), (4, 1)))
    assert cells_touched((3, 4), (3, 4)) == ((3, 4),)


def meets(cell, start, end):
    """Clip the segment to the points that are no nearer to a neighbour than to the cell."""
    first, last = Fraction(0), Fraction(1)
    for dq, dr in Hex(0, 0).neighbors():
        a, b = (
            Fraction((q - cell.q) * (2 * dq + dr) + (r - cell.r) * (dq + 2 * dr) - 1)
            for q, r in (start, end)
        )
        if a > 0 and b > 0:
            return False
        if a > 0:
            first = max(first, a / (a - b))
        if b > 0:
            last = min(last, a / (a - b))
    return first <= last


@for_all(points, points)
def test_touched_cells_agree_with_clipping(start, end):
    assert sorted(cells_touched(start, end)) == [c for c in hexagon(8) if meets(c, start, end)]


@for_all(anywhere, near)
def test_touched_cells_hold_the_line_in_order_wherever_it_lies(start, step):
    touched, line = cells_touched(start, start + step), start.line_to(start + step)
    assert tuple(cell for cell in touched if cell in line) == line
    assert touched == tuple(start + cell for cell in cells_touched((0, 0), step))
