import math

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.drawing.shapes import Text


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
def test_the_cubes_end_as_the_grid_with_each_cell_showing_its_coordinates(orientation):
    cubes = lessons.Cubes(orientation, progress=100)
    grid = hw.Layout(orientation, math.hypot(*cubes.locate((1, 0))) / 3**0.5)
    numbers = {cell: [] for cell in hw.hexagon(2)}
    for shape in cubes.picture().shapes:
        if isinstance(shape, Text) and not shape.text.isalpha():
            numbers[grid.to_fractional(*shape.center).round()].append(int(shape.text))
    for cell, shown in numbers.items():
        assert cubes.locate(cell) == pytest.approx(grid.to_pixel(cell))
        assert tuple(shown) == cell.to_cube()


def test_a_cube_can_be_chosen_only_once_it_is_uncovered():
    cubes = lessons.Cubes()
    cubes.widget.click((0, 1))
    assert cubes.cell == (2, -1)
    cubes.widget.press("Progress", 40)
    cubes.widget.click((0, 1))
    assert cubes.cell == (0, 1)
