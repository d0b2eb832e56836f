"""Explorers made from a function."""

import pytest

import hexwidgets as hw
from hexwidgets import lessons


@pytest.mark.parametrize(
    ("function", "ending"),
    [
        (hw.Hex.neighbors, "gives 6 cells"),
        (lambda cell: (c for c in cell.ring(9)), "gives 54 cells"),
        (lambda cell: {cell: 0.5, (0, 0): 2}, "gives 2 cells"),
        (lambda cell: {cell: "here"}, "gives 1 cell"),
        (hw.Hex.to_cube, "= (1, 2, -3)"),
        (hw.Hex.distance, "= 3"),
        (lambda cell, picture: picture.arrow((0, 0), cell), "f(Hex(1, 2))"),
        (lambda cell: f"q is {cell.q}", "q is 1"),
    ],
)
def test_any_function_of_a_cell_makes_an_explorer(function, ending):
    explorer = lessons.explore(function)
    explorer.widget.hover((1, 2))
    assert explorer.formula().endswith(ending)
    assert explorer.widget.error == ""


def test_a_function_is_explored_on_a_map_of_ones_own():
    cells = [cell + (100, 0) for cell in hw.rectangle(60, 40)]
    explorer = lessons.explore(lambda anchor, cell: anchor.line_to(cell), cells=cells, fill="tan")
    assert {explorer.anchor, explorer.cell} < set(cells)
    explorer.widget.click((100, 0), "right")
    explorer.widget.hover((159, 10))
    assert len(explorer.value) == 70 and explorer.widget.error == ""


def test_a_function_that_raises_is_reported_under_the_board():
    explorer = lessons.explore(lambda cell: 1 / cell.q)
    explorer.widget.hover((0, 1))
    assert "ZeroDivisionError" in explorer.widget.error
    with pytest.raises(TypeError, match="must take a cell"):
        lessons.explore(lambda: 1)


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (lambda a, b: b - a, {"anchor": (0, 0)}),
        (lambda cell, anchor: cell - anchor, {}),
        (lambda anchor, cell: cell - anchor, {}),
        (lambda a, b, picture: picture.arrow(a, b) and b - a, {"anchor": (0, 0)}),
        (
            lambda a, b, /, k, *, m: (b - a) * (k - m),
            {"anchor": (0, 0), "sliders": {"m": [1], "k": [2]}},
        ),
    ],
)
def test_a_function_may_have_a_second_point(function, options):
    explorer = lessons.explore(function, **options)
    explorer.widget.click((-1, 0), "right")
    explorer.widget.click((2, 1))
    assert explorer.value == (3, 1) and explorer.widget.error == ""


@pytest.mark.parametrize(
    ("values", "first", "label", "chosen", "value"),
    [
        ((0, 5), 2, "x", 5, 5),
        ((-9, 9), 7, "x", -4, -4),
        (range(0, 50, 10), 20, "x", 4, 40),
        ((0, 1, 0.1), 0.5, "x", 3, 0.3),
        ((0.0, 2.0), 1.0, "x", 20, 2.0),
        ((1, 5, 2), 3, "x", 2, 5),
        ([True, False], True, "x", "False", False),
        ([min, max], min, "x", "max", max),
    ],
)
def test_sliders_set_arguments(values, first, label, chosen, value):
    given = []
    explorer = lessons.explore(lambda cell, x=7: given.append(x), sliders={"x": values})
    assert explorer.settings == {"x": first}
    explorer.widget.press(label, chosen)
    explorer.picture()
    assert given[-1] == value and type(given[-1]) is type(value) and explorer.widget.error == ""


def test_a_recording_of_ones_own_runs_the_first_slider(tmp_path):
    given = []

    def lerp(a, b, t):
        given.append(t)
        return hw.FractionalHex.between(a, b, t)

    explorer = lessons.explore(lerp, anchor=(-2, 0), cell=(2, 0), sliders={"t": (0, 1, 0.25)})
    explorer.record(tmp_path / "lerp.gif", 48)
    explorer.record(tmp_path / "lerp.gif", 48, t=[0.1])
    assert given == [0, 0.25, 0.5, 0.75, 1, 0.1] and explorer.value == (0, 0)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"sliders": {"m": (0, 5)}}, "no argument 'm'"),
        ({"sliders": {"n": 5}}, r"needs \(low, high\)"),
        ({"sliders": {"n": (5, 0)}}, "must run upwards"),
        ({"sliders": {"n": (0, 1, 0)}}, "must run upwards"),
        ({"sliders": {"n": range(10**12)}}, "more than 10,001"),
        ({"sliders": {"n": [1, "1"]}}, "must look different"),
        ({"sliders": {"cell": (0, 5)}}, "cannot be called 'cell'"),
        ({"sliders": ["n"]}, "must be a dict"),
        ({"sliders": {"n": (0, 5)}, "anchor": (0, 0)}, "must take two cells"),
        ({"cell": (9, 9)}, "off the board"),
    ],
)
def test_bad_sliders_are_refused_with_the_cause(options, words):
    with pytest.raises((ValueError, TypeError), match=words):
        lessons.explore(lambda cell, picture, n=1: None, **options)
