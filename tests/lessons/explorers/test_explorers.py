import itertools
import random
import re

import numpy as np
import pytest
from PIL import Image, ImageColor

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.drawing.colors import GOLD, INK
from hexwidgets.games import unscramble
from hexwidgets.lessons import style
from hexwidgets.widget import Button, Choice, Pointer, Slider
from hexwidgets.widget.controls import active

NAMES = "Coordinates Cubes Neighbors Pixels Distance Ranges Wraparound Lines Sight Paths Symmetries"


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
        assert not re.search(r"%|//|(?<!A)\*|<=|->|Hex\(", explorer.formula())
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
    assert "of 3, 1 and 4 is 4" in ruler.formula()


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize("system", ["Odd offset", "Even offset", "Doubled", "Cube"])
def test_the_working_for_coordinates_is_true_arithmetic(orientation, system):
    explorer = lessons.Coordinates(orientation)
    explorer.widget.press("Beside", system)
    for cell in hw.hexagon(3):
        explorer.cell = cell
        *_, numbers, result = (line.split("=")[-1] for line in explorer.formula().splitlines())
        assert eval(numbers.replace("×", "*")) == int(result)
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
    rule = explorer.formula().splitlines()[1].split("→")[1]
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


def test_a_drag_that_starts_before_the_hover_has_arrived_still_paints():
    lamp = lessons.Sight(walls=[])
    lamp.widget.click((1, 0))
    lamp.widget.hover((1, 0))  # The board follows such a click with a hover that has no button.
    lamp.hover(Pointer((0, 0), hw.Hex(1, 2), "left", 0))
    assert lamp.walls == {(1, 0), (1, 1), (1, 2)}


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


def color_at(picture, cell, offset=0):
    """What a PNG of the picture shows a little to the left of a cell's centre."""
    image, (x, y) = picture.to_image(300), picture.layout.to_pixel(cell)
    x, y = picture.bounds.fit(*image.size).to_pixel((x - offset, y))
    return image.getpixel((round(x), round(y)))


def test_mud_under_b_is_paid_for_and_shown():
    maze = lessons.Paths(mud=[(0, 0)], anchor=(0, -2), goal=(0, -1), method="Dijkstra", steps=None)
    maze.widget.press("b")
    maze.widget.click((0, 0))
    assert maze.search.settled[0, 0] == 6 and "it costs 6" in maze.formula()
    assert color_at(maze.picture(), (0, 0), 0.7) == ImageColor.getrgb(style.MUD)
    maze.widget.press("m")
    maze.widget.click((0, 0))
    assert maze.search.settled[0, 0] == 2
    assert color_at(maze.picture(), (0, 0), 0.7) == ImageColor.getrgb(style.FOCUS)


@pytest.mark.parametrize("end", "AB")
def test_dragging_an_end_spares_the_map(end):
    maze = lessons.Paths(walls=[(0, 0)], mud=[(0, 1)])
    maze.widget.press(end)
    maze.widget.click((0, -2))
    maze.hover(Pointer((0, 0), hw.Hex(0, 2), "left", 0))
    assert (maze.walls, maze.mud) == ({(0, 0)}, {(0, 1)})
    assert (maze.anchor if end == "A" else maze.goal) == (0, 2)


SCENES = {
    "Coordinates": {"cell": (0, 3), "system": "Cube"},
    "Cubes": {"cell": (0, 2), "progress": 70},
    "Neighbors": {"cell": (-2, 0)},
    "Pixels": {"pixel": (-70, 11), "show_errors": True},
    "Distance": {"anchor": (4, 0), "cell": (0, -4)},
    "Ranges": {"anchor": (0, 0), "cell": (2, 0), "shape": "Overlap", "n": 1},
    "Wraparound": {"cell": (-1, 4), "shape": "parallelogram"},
    "Lines": {"anchor": (0, 0), "cell": (2, 2), "show_touched": True},
    "Sight": {"walls": {(1, 0)}, "anchor": (0, 0), "cell": (2, 0), "reach": 2},
    "Paths": {"walls": {(1, 0)}, "mud": {(0, 1)}, "anchor": (0, 0), "goal": (2, 0), "steps": 3},
    "Symmetries": {"anchor": (1, 0), "cell": (1, 2), "mode": "mirror", "sixths": 4},
    "Permutations": {"moves": [unscramble.Move.parse("ring 2,2 cw")], "operator": "triad"},
}


@pytest.mark.parametrize(
    ("explorer", "cell", "words"),
    [
        (lambda: lessons.Sight(walls=[(0, 0)]), (0, 0), "wall"),
        (lambda: lessons.Sight(walls=[(0, 0)]), (1, 0), "hidden"),
        (lambda: lessons.Paths(mud=[(-2, 1)]), (-2, 1), "frontier, mud, 1?"),
        (lambda: lessons.Ranges(shape="overlap"), (0, 0), "near both"),
        (lambda: lessons.Symmetries(mode="Rotation", sixths=3), (-2, 2), "image, 1′"),
        (lambda: lessons.Wraparound(shape="parallelogram", cell=(0, 0)), (4, 0), "copy of (0, 0)"),
        (lambda: lessons.Permutations(["ring 2,2 cw"]), (3, 2), "goes to (2, 3)"),
    ],
)
def test_what_a_color_means_is_also_said_in_words(explorer, cell, words):
    picture = explorer().picture()
    assert words in picture.text_at(picture.layout.to_pixel(cell))


def test_a_danger_zone_can_be_reached_with_sliders_alone():
    pixels = lessons.Pixels(pixel=(0, 0))
    for name, value in ("x", 27), ("y", 43), ("x", 175):
        pixels.widget.press(name, value)
    pixels.widget.hover(None)
    assert (pixels.pixel, pixels.naive, pixels.cell) == ((27, 43), (0, 0), (1, 0))


def frames(path):
    with Image.open(path) as gif:
        return [
            (gif.seek(n) or np.asarray(gif.convert("RGB"), int), gif.info["duration"])
            for n in range(gif.n_frames)
        ]


def closest(frame, pictures):
    """Which of the pictures a frame of a GIF is most like."""
    stills = [picture.to_image(frame.shape[1]).resize(frame.shape[1::-1]) for picture in pictures]
    return np.argmin([np.abs(frame - np.asarray(still)).sum() for still in stills])


@pytest.mark.parametrize(("name", "scene"), SCENES.items(), ids=SCENES)
def test_a_prepared_scene_is_shown_kept_and_recorded(name, scene, tmp_path):
    explorer = getattr(lessons, name)(orientation="pointy", **scene)
    before = explorer.picture().to_svg()
    explorer.widget.hover(None)
    explorer.record(tmp_path / "tour.gif", 48)
    assert {part: getattr(explorer, part) for part in scene} == scene
    assert explorer.picture().to_svg() == before
    assert before != getattr(lessons, name)(orientation="pointy").picture().to_svg()
    assert len(frames(tmp_path / "tour.gif")) > 1


def test_every_search_uses_a_large_maps_own_costs():
    dice = random.Random(1)
    costs = {c + (90, 0): dice.choice([0.25, 1, 4, np.inf]) for c in hw.rectangle(60, 40)}
    maze, settled = lessons.Paths(cells=iter(costs), costs=costs, steps=None), {}
    cheapest = hw.distance_field([maze.anchor], costs, costs.get)[maze.goal]
    assert maze.method == "Dijkstra" and maze.anchor.distance(maze.goal) > 30
    for method in "Breadth-first", "Dijkstra", "A*":
        maze.widget.press("Search", method)
        price = sum(map(costs.get, maze.path[1:]))
        assert cheapest < price < np.inf if method == "Breadth-first" else price == cheapest
        settled[method] = len(maze.search.settled)
    assert settled["A*"] < settled["Dijkstra"]
    maze.widget.click(next(cell for cell in costs if costs[cell] == np.inf), "right")
    assert costs[maze.anchor] < np.inf and maze.widget.error == ""


def test_a_path_goes_under_the_pin_of_a_large_map():
    maze = lessons.Paths(cells=hw.hexagon(20), anchor=(0, 9), goal=(0, -9), steps=None)
    assert color_at(maze.picture(), (0, 3), 0.6) == ImageColor.getrgb(GOLD)
    assert color_at(maze.picture(), (0, 7), 0.6) == ImageColor.getrgb(INK)


def test_sight_on_a_map_of_ones_own_keeps_its_colors_and_its_holes():
    cells = set(hw.rectangle(9, 5)) - {(4, 0)}
    lamp = lessons.Sight(cells=cells, fill=dict.fromkeys(cells, "green"), anchor=(0, 2), reach=9)
    assert lamp.walls == set() and color_at(lamp.picture(), (2, 2)) == (0, 128, 0)
    lamp.widget.click((6, 1))
    lamp.widget.press("Wall")
    lamp.widget.click((4, -2))
    lamp.hover(Pointer((0, 0), hw.Hex(4, 2), "left", 0))
    assert lamp.walls == {(4, -2), (4, -1), (4, 1), (4, 2)}
    assert color_at(lamp.picture(), (8, 0), 0.6) != (0, 128, 0) and (8, -2) in lamp.visible


def test_a_map_of_ones_own_has_nothing_else_and_can_be_reset():
    walls = {hw.Hex(0, 0)}
    maze = lessons.Paths(walls=walls, steps=None)
    assert maze.mud == set() and lessons.Paths(mud=iter([[1, 1]])).walls == set()
    for _ in range(2):
        maze.widget.click((1, 1))
        maze.widget.press("Clear")
        maze.widget.click((2, 2), "right")
        maze.widget.press("Reset")
        assert (maze.walls, walls, maze.anchor) == ({(0, 0)}, {(0, 0)}, (-3, 1))
    maze.walls |= set(maze.goal.neighbors())
    assert maze.path is None
    assert (1, 0) not in lessons.Sight(anchor=(1, 0), radius=1).walls


@pytest.mark.parametrize(
    ("name", "scene", "words"),
    [
        ("Paths", {"walls": [(9, 0)]}, r"walls: \(9, 0\) is off the board, which reaches 5"),
        ("Paths", {"walls": [(3, -1)]}, "B is on a wall"),
        ("Paths", {"goal": (-3, 1)}, "A and B are both"),
        ("Paths", {"mud": hw.Hex(0, 0)}, "mud must be a collection"),
        ("Paths", {"method": "Greedy"}, "method must be one of"),
        ("Paths", {"steps": 0}, "steps must be at least 1"),
        ("Sight", {"walls": [(-1, 0)]}, "A is on a wall"),
        ("Sight", {"radius": 101}, "radius must be at most 100"),
        ("Sight", {"cells": [(5, 5)], "walls": [(5, 5)]}, "too few open cells"),
        ("Sight", {"cells": [(5, 5)], "anchor": (0, 0)}, r"\(0, 0\) is off the board$"),
        ("Paths", {"costs": {(0, 0): -1}}, r"the cost of \(0, 0\) must be at least 0"),
        ("Paths", {"costs": [1, 2]}, "costs must be a dict or a function"),
        ("Paths", {"costs": {(3, -1): np.inf}}, r"on \(3, -1\), whose cost is infinite"),
        ("Distance", {"anchor": (0.5, 0)}, "whole numbers"),
        ("Pixels", {"pixel": (900, 0)}, "off the board"),
        ("Ranges", {"n": 6}, "n must be at most 5"),
    ],
)
def test_a_bad_scene_is_refused_with_the_cause(name, scene, words):
    with pytest.raises((ValueError, TypeError), match=words):
        getattr(lessons, name)(**scene)


def test_a_recording_of_a_search_shows_each_step_in_order_on_white(tmp_path):
    scene = {"mud": [], "anchor": (-1, 0), "goal": (2, 0), "method": "A*", "radius": 2}
    lessons.Paths(**scene).record(tmp_path / "search.gif", 120, seconds=0.2)
    steps = [lessons.Paths(**scene, steps=count).picture() for count in (1, 2, 3, 4)]
    shown = [(closest(frame, steps), time) for frame, time in frames(tmp_path / "search.gif")]
    assert shown == [(0, 200), (1, 200), (2, 200), (3, 1500)]
    assert all((frame[0, 0] == 255).all() for frame, _ in frames(tmp_path / "search.gif"))


def test_a_recording_may_change_any_parts_of_the_scene(tmp_path):
    lessons.Ranges().record(tmp_path / "a.gif", 120, n=[3, 1], shape=["ring", "range"])
    stills = [lessons.Ranges(n=n, shape=s).picture() for n in (1, 3) for s in ("Range", "Ring")]
    assert [closest(frame, stills) for frame, _ in frames(tmp_path / "a.gif")] == [3, 0]


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("a.png", {}, r"must end in \.gif"),
        ("no/a.gif", {}, "no folder"),
        ("a.gif", {"size": [1]}, "no 'size'; it has orientation, cell"),
        ("a.gif", {"n": 3}, "n needs a list"),
        ("a.gif", {"n": []}, "from 1 to 900"),
        ("a.gif", {"n": itertools.repeat(1)}, "from 1 to 900"),
        ("a.gif", {"n": [1, 2], "shape": ["Ring"]}, "the same number"),
        ("a.gif", {"n": [1, 9]}, "at most 5"),
        ("a.gif", {"seconds": 0}, "seconds must be at least"),
    ],
)
def test_a_bad_recording_is_refused_and_writes_nothing(name, options, words, tmp_path):
    with pytest.raises((ValueError, TypeError, FileNotFoundError), match=words):
        lessons.Ranges().record(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
