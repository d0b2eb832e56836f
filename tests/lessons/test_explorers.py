import random

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.games import unscramble
from hexwidgets.widget import Button, Choice, Pointer, Slider
from hexwidgets.widget.controls import active

NAMES = "Coordinates Neighbors Pixels Distance Ranges Wraparound Lines Sight Paths Symmetries"


@pytest.mark.parametrize("name", [*NAMES.split(), "Permutations"])
def test_random_use_always_draws_and_fits_the_panel(name):
    explorer, dice = getattr(lessons, name)(), random.Random(name)
    board, targets = explorer.widget, explorer.board
    if name == "Pixels":
        targets = [(x, y) for x in range(-150, 150, 13) for y in range(-150, 150, 13)]
    for _ in range(20):
        control = dice.choice(list(active(explorer.controls())))
        match control:
            case Choice():
                board.press(control.label, dice.choice(control.options))
            case Slider():
                board.press(control.label, dice.randint(control.low, control.high))
            case Button():
                board.press(control.label)
        board.click(dice.choice(targets), dice.choice(["left", "right"]))
        board.hover(dice.choice(targets))
        assert board.error == ""
        assert max(map(len, explorer.formula().splitlines())) <= 30
    board.press("Pointy")
    assert explorer.draw().layout.orientation == "pointy"


def test_leaving_the_board_goes_back_to_the_cell_clicked():
    ruler = lessons.Distance()
    ruler.widget.click((0, -1), "right")
    ruler.widget.click((3, 0))
    ruler.widget.hover((0, 0))
    assert ruler.distance == 1
    ruler.widget.hover(None)
    assert (ruler.anchor, ruler.cell, ruler.distance) == ((0, -1), (3, 0), 4)
    assert "max(3, 1, 4)" in ruler.formula()


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize("system", ["Odd offset", "Even offset", "Doubled", "Cube"])
def test_the_working_for_coordinates_is_true_arithmetic(orientation, system):
    explorer = lessons.Coordinates(orientation)
    explorer.widget.press("Beside", system)
    for cell in hw.hexagon(3):
        explorer.cell = cell
        *_, numbers, result = (line.split("=")[-1] for line in explorer.formula().splitlines())
        assert eval(numbers) == int(result)
        assert int(result) in explorer.converted


def test_rounding_apart_fails_near_a_corner():
    pixels = lessons.Pixels()
    pixels.widget.click((27, 43))
    assert (pixels.pixel, pixels.naive, pixels.cell) == ((27, 43), (0, 0), (1, 0))
    assert "mend q" in pixels.formula()


def test_shapes_and_wrapping():
    ranges, wrap = lessons.Ranges(), lessons.Wraparound()
    ranges.widget.press("Shape", "Ring")
    ranges.widget.press("Steps", 3)
    assert ranges.cells == ranges.cell.ring(3)
    wrap.widget.click((3, 0))
    assert wrap.home == (-2, 2)
    wrap.widget.press("Parallelogram")
    wrap.widget.click((-1, 4))
    assert wrap.home == (3, 1)


@pytest.mark.parametrize("mode", ["Turn", "Mirror"])
@pytest.mark.parametrize("sixths", range(6))
def test_the_rule_shown_is_the_symmetry_applied(mode, sixths):
    explorer = lessons.Symmetries()
    explorer.widget.press(mode)
    explorer.widget.press("Sixths" if mode == "Turn" else "Line", sixths)
    explorer.widget.click((3, -1))
    rule = explorer.formula().splitlines()[1].split("->")[1]
    assert eval(rule, {"q": 3, "r": -1, "s": -2}) == explorer.image.to_cube()


def test_a_quick_drag_paints_an_unbroken_wall_and_spares_the_eye():
    lamp = lessons.Sight()
    lamp.widget.press("Clear walls")
    lamp.widget.click((-1, -2))
    lamp.hover(Pointer((0, 0), hw.Hex(-1, 2), "left", 0))
    lamp.widget.hover((3, 0))
    assert lamp.walls == {(-1, -2), (-1, -1), (-1, 1), (-1, 2)}
    assert (-1, 3) not in lamp.visible
    lamp.widget.click((-1, 1))
    assert (-1, 2) in lamp.visible


def test_the_three_searches_differ_as_the_lesson_says():
    maze, found = lessons.Paths(), {}
    maze.widget.press("Step")
    assert (len(maze.search.settled), maze.path) == (2, None)
    maze.widget.press("Settled", 1000)
    for method in "Breadth-first", "Dijkstra", "A*":
        maze.widget.press("Search", method)
        found[method] = sum(map(maze.cost, maze.path[1:])), len(maze.search.settled)
    assert found["Breadth-first"][0] > found["Dijkstra"][0] == found["A*"][0]
    assert found["A*"][1] < found["Dijkstra"][1]
    for cell in maze.goal.neighbors():
        maze.widget.click(cell)
    assert "no way" in maze.widget.status


@pytest.mark.parametrize("seed", range(5))
def test_permutations_agree_with_the_game(seed):
    start = unscramble.new(width=5, height=5, scramble=0).state
    moves = random.Random(seed).sample(start.legal_moves(), 3)
    bench, state = lessons.Permutations(moves), start.turned(moves)
    assert bench.permutation == {home: cell for cell, (home, _) in state.tiles.items()}
    assert bench.turns == {cell: turn for cell, (_, turn) in state.tiles.items() if turn}
    repeats = 1
    while not state.solved:
        state, repeats = state.turned(moves), repeats + 1
    assert bench.order == repeats


def test_a_commutator_by_clicks():
    bench = lessons.Permutations()
    bench.widget.click((0, 0))
    assert "edge" in bench.widget.message
    bench.widget.press("Triad")
    for button in "left", "right":
        bench.widget.click([(2, 2), (1, 2), (2, 1)], button)
        bench.widget.click([(2, 2), (3, 2), (2, 3)], button)
    assert list(map(len, bench.cycles)) == [3]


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


def test_a_function_that_raises_is_reported_under_the_board():
    explorer = lessons.explore(lambda cell: 1 / cell.q)
    explorer.widget.hover((0, 1))
    assert "ZeroDivisionError" in explorer.widget.error
    with pytest.raises(TypeError, match="must take a cell"):
        lessons.explore(lambda: 1)
