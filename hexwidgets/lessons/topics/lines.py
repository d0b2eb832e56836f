"""Exercises on lines and sight."""

import math
from functools import cache
from itertools import combinations
from typing import Any

from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, INK, PAPER
from hexwidgets.games.vertex.rules import Options, Position
from hexwidgets.grid import (
    FractionalHex,
    Hex,
    Layout,
    cells_touched,
    field_of_view,
    hexagon,
    regions,
)
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.dice import Dice, random_cell
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import OpenAnswer, PickCells, ShortAnswer
from hexwidgets.lessons.explorers.signs import add_walls
from hexwidgets.lessons.style import pair
from hexwidgets.lessons.topics.game_boards import vertex_board
from hexwidgets.lessons.topics.lesson import Lesson

BOARD = hexagon(3)
# Places along a line through a fork: three markers, and a block so that they cannot win alone.
_THREES = (1, 2, 3, 4), (-1, 1, 2, 3), (-1, 1, 2, -2)
_ONE_SHORT = "range(N) stops at N - 1, one short of b."
_ONE_CELL = "When N is 0, the line is just the one cell. Treat that separately."


def predict_a_midpoint(dice: Dice) -> ShortAnswer:
    half = Hex(2, 1).rotate(dice.number(0, 5))
    middle = Hex(dice.number(3, 9), dice.number(3, 9))
    return ShortAnswer(
        f"An arrow flies from A {pair(middle - half)} to B {pair(middle + half)}. Predict its "
        "(q, r) when it is halfway.",
        middle,
        _segment(middle - half, middle + half, hexagon(3, middle)),
        hint="Take q by itself. Which number is halfway between the two?",
        working="What would you do for a third of the way, or two fifths?",
        points=0,
    )


def cells_in_a_line(dice: Dice) -> ShortAnswer:
    a = dice.cell(6)
    step = Hex(dice.number(4, 12), dice.number(3, 9)).rotate(dice.number(0, 5))
    return ShortAnswer(
        f"How many cells are in the line from {pair(a)} to {pair(a + step)}, counting both ends?",
        step.distance() + 1,
        hint="Find the distance first.",
        working=f"The distance is {step.distance()}, and there is one more cell than steps.",
        mistakes={step.distance(): "That is the number of steps. Both ends count."},
    )


def find_a_dot(dice: Dice) -> ShortAnswer:
    a, b = _ends(dice, 5)
    i = dice.number(1, 4)
    return ShortAnswer(
        f"A is {pair(a)} and B is {pair(b)}. What is the exact (q, r) of the point "
        f"{i}/5 of the way from A to B?",
        tuple(round(value, 1) for value in FractionalHex.between(a, b, i / 5)),
        _segment(a, b),
        hint=f"Find the change in q, take {i}/5 of it, and add that to A's q. Do the same for r.",
        working=f"{pair(a)} + {pair(b - a)} × {i / 5}.",
    )


def mark_a_line(dice: Dice) -> PickCells:
    a, b = _ends(dice, 5)
    return PickCells(
        "Mark the cells of the line from A to B, leaving out A and B themselves.",
        a.line_to(b)[1:-1],
        _segment(a, b),
        hint="Cut the segment into 5 equal parts. Which cells hold the 4 cuts?",
        working="A and B are 5 steps apart, so the dots are at fifths.",
    )


def mark_all_touched(dice: Dice) -> PickCells:
    step = Hex(2, 2).rotate(dice.number(0, 5))
    a = dice.choice([cell for cell in BOARD if cell + step in BOARD])
    return PickCells(
        "Apart from A and B, mark every cell that the segment touches, even along an edge.",
        set(cells_touched(a, a + step)) - {a, a + step},
        _segment(a, a + step),
        hint="Where the segment runs along an edge, it touches the cells on both sides.",
        working="It runs along two edges, with a whole cell between them.",
    )


def explain_a_tie(dice: Dice) -> OpenAnswer:
    a = Hex(0, -1).rotate(turns := dice.number(0, 5))
    b, wall = Hex(1, 0).rotate(turns), Hex(1, -1).rotate(turns)
    return OpenAnswer(
        "A game has this rule: “If a dot is on an edge, take the cell on the archer's left.” "
        "Explain why the wall makes it unfair to one of the archers A and B.",
        _segment(a, b, hexagon(2), wall),
        hint="Stand at A and face B. Which cell is on your left? Now stand at B and face A.",
        working="They face opposite ways, so their lefts are different cells. A's line hits the "
        "wall and B's misses it, so B can shoot A, but A cannot shoot back.",
        points=0,
    )


def cross_two_lines(dice: Dice) -> PickCells:
    crossing, position = _fork(dice)
    return PickCells(
        "In Vertex, five markers in a straight line win. Amber has the plain markers. Mark the "
        "one move that would give Amber two different ways to win next turn.",
        [crossing],
        vertex_board(position),
        hint="Find two lines that each have three of Amber's markers, and room for five.",
        working="The two lines cross here, so one marker makes four in each. Azure can block "
        "only one of them.",
    )


def predict_a_shadow(dice: Dice) -> ShortAnswer:
    picture = style.name_cells(style.tiles(hexagon(2)), {"A": Hex(0, 0)})
    return ShortAnswer(
        "You stand at the centre of A, and turn all the way round. Predict for how many degrees "
        "you are facing the wall.",
        60,
        add_walls(picture, [dice.choice(Hex(0, 0).ring(1))]),
        hint="A whole turn is 360°. How many walls like this would shut you in?",
        working="What if the wall were further away?",
        points=0,
    )


def mark_a_shadow(dice: Dice) -> PickCells:
    eye = dice.choice(Hex(0, 0).ring(1))
    wall = dice.choice([cell for cell in eye.neighbors() if cell.distance() == 1])
    return PickCells(
        "The dark cell is a wall. Mark every open cell whose centre it hides from the centre of "
        "A. Sight may slide along a wall's edge.",
        set(BOARD) - field_of_view(eye, 6, {wall}),
        add_walls(style.name_cells(style.tiles(BOARD), {"A": eye}), [wall]),
        hint="Imagine rays from A's centre past the wall's two nearest corners.",
        working="The shadow is 60° wide. Centres on its border are seen.",
    )


def shadow_on_a_ring(dice: Dice) -> ShortAnswer:
    n = dice.number(5, 16)
    return ShortAnswer(
        f"A wall next to you hides a wedge of 60°, but not the wedge's borders. How many centres "
        f"of ring {n} does it hide?",
        1 + 2 * ((n - 1) // 2),
        hint="The wedge reaches halfway along two sides of the ring. Is a centre exactly there?",
        working=f"One corner cell, and {(n - 1) // 2} on each side of it.",
    )


def centers_on_a_segment(dice: Dice) -> ShortAnswer:
    hops = dice.number(4, 9)
    hop = Hex(*dice.choice([(2, 3), (3, 4), (2, 5), (3, 5)])).rotate(dice.number(0, 5))
    return ShortAnswer(
        f"The segment from (0, 0) to {pair(hop * hops)} passes exactly through the centres of "
        "some cells. How many, counting both ends?",
        hops + 1,
        hint="At a centre, q and r are both whole numbers. Try (0, 0) to (4, 6) first.",
        working=f"The highest common factor is {hops}, so it is {hops} hops of {pair(hop)}.",
        mistakes={hops: "That is the number of hops between centres. Both ends count."},
        points=0,
    )


def line(dice: Dice) -> WriteFunction:
    return WriteFunction(
        "line(a, b) should return the list of cells from a to b, with both ends.",
        lambda a, b: list(a.line_to(b)),
        [(Hex(0, 0), cell) for cell in BOARD],
        random_case=_random_ends,
        hint="With N = a.distance(b), round the N + 1 points at t = i / N.",
        mistakes={
            lambda a, b: a.line_to(b)[:-1]: _ONE_SHORT,
            lambda a, b: a.line_to(b)[:-1] or [a]: _ONE_SHORT,
            lambda a, b: a.line_to(b)[1:] or [a]: "The first dot is a itself: let i start at 0.",
            lambda a, b: [] if a == b else a.line_to(b): _ONE_CELL,
            lambda a, b: [a, b] if a == b else a.line_to(b): _ONE_CELL,
        },
        judge=_judge_line,
    )


def is_clear(dice: Dice) -> WriteFunction:
    def draw(_: Any, a: Hex, b: Hex, walls: set[Hex]) -> Picture:
        board = {near for cell in (*a.line_to(b), *walls) for near in cell.spiral(1)}
        picture = style.paint(style.tiles(sorted(board), label=str), a.line_to(b), style.CHOSEN)
        return style.paint(picture, walls, style.WALL).path([a, b])

    row = Hex(0, 0).line_to((4, 0))
    few_walls = [set(walls) for n in range(3) for walls in combinations((*row[:3], Hex(0, 1)), n)]
    return WriteFunction(
        "is_clear(a, b, walls) should say whether no wall is on the line between a and b. The "
        "ends themselves may be walls.",
        lambda a, b, walls: walls.isdisjoint(a.line_to(b)[1:-1]),
        [(Hex(0, 0), b, walls) for b in row for walls in few_walls],
        random_case=_random_scene,
        hint="Look at every cell of line(a, b) but the first and the last.",
        mistakes={
            lambda a, b, walls: walls.isdisjoint(a.line_to(b)): "You can see a wall, so leave "
            "out the two ends: [1:-1]."
        },
        draw=draw,
    )


def _fork(dice: Dice) -> tuple[Hex, Position]:
    """Draw a node, and a position of Vertex in which two of Amber's lines cross there."""
    while True:
        steps = [Hex(1, 0).rotate(way + dice.choice([0, 3])) for way in dice.sample(range(3), 2)]
        crossing, markers = -steps[0], dict[Hex, int]()
        for step in steps:
            *three, block = (crossing + step * k for k in dice.choice(_THREES))
            markers |= dict.fromkeys(three, 0) | {block: 1}
        on_lines = {crossing + step * k for step in steps for k in range(-3, 6)}
        beside = {near for cell in markers for near in cell.neighbors()} - on_lines
        markers |= dict.fromkeys(dice.sample(beside, 4), 1)
        position = Position.start(Options("hex"), markers)
        is_urgent = any(position.completes_row(node, 1) for node in position.nodes)
        if len(regions(markers)) == 1 and not is_urgent:
            return crossing, position


def _random_ends(dice: Dice, size: int) -> tuple[Hex, Hex]:
    a = random_cell(dice, size)
    return a, dice.choice(a.ring(dice.number(size // 2, dice.choice([2, 6]) * size)))


def _random_scene(dice: Dice, size: int) -> tuple[Hex, Hex, set[Hex]]:
    """Draw two ends, with walls beside the line, on it and beyond it."""
    a = random_cell(dice, (size + 1) // 2)
    b = dice.choice(a.ring(dice.number(size // 2, 2 * size)))
    # A dot on an edge gets a wall on both sides or on neither, so that every right line agrees.
    dots = [{one, -other} for one, other in zip(a.line_to(b), (-a).line_to(-b), strict=True)]
    beside = {near for cell in a.line_to(b) for near in cell.neighbors()}.difference(*dots)
    walls = set(dice.sample(beside, dice.number(0, min(len(beside), 3 * size))))
    hits = min(dice.choice([0, 1, 1, dice.number(2, 5)]), len(dots))
    ends = dice.sample([a, b], dice.choice([0, 0, 1, 2]))
    return a, b, walls.union(ends, *dice.sample(dots, hits))


def _ends(dice: Dice, steps: int) -> tuple[Hex, Hex]:
    return dice.choice(_slanting_pairs(steps))


@cache
def _slanting_pairs(steps: int) -> tuple[tuple[Hex, Hex], ...]:
    pairs = [(a, b) for a in BOARD for b in BOARD if a.distance(b) == steps]
    return tuple((a, b) for a, b in pairs if all((a - b).to_cube()))


def _segment(a: Hex, b: Hex, board: tuple[Hex, ...] = BOARD, *walls: Hex) -> Picture:
    picture = add_walls(style.name_cells(style.tiles(board), {"A": a, "B": b}), walls)
    return picture.line(map(picture.layout.to_pixel, (a, b)), INK, width=0.05)


def _judge_line(cells: list[Any], a: Hex, b: Hex) -> str:
    """Say what is wrong with a line, allowing a dot on an edge to go to either cell."""
    model, place = a.line_to(b), Layout().to_pixel
    if len(cells) != len(model):
        return f"That is {count_of(len(cells), 'cell')}, and the line has {len(model)}."
    for i, (cell, nearest) in enumerate(zip(cells, model, strict=True)):
        dot = FractionalHex.between(a, b, i / max(len(model) - 1, 1))
        least = math.dist(place(dot), place(nearest)) + 1e-6
        if cell not in nearest.spiral(1) or math.dist(place(dot), place(cell)) > least:
            return f"Dot {i} is at {pair(dot)}, which is in {pair(nearest)}, not {pair(cell)}."
    return ""


def _thumbnail() -> Picture:
    a, b = Hex(-2, 1), Hex(2, -2)
    return Picture().cells(hexagon(2), PAPER).cells(a.line_to(b), GOLD).arrow(a, b, style.WALL)


LESSON = Lesson(
    number=4,
    name="lines",
    title="Lines and sight",
    notebook="4-lines.ipynb",
    thumbnail=_thumbnail,
    exercises=(
        predict_a_midpoint,
        find_a_dot,
        cells_in_a_line,
        mark_a_line,
        mark_all_touched,
        explain_a_tie,
        cross_two_lines,
        predict_a_shadow,
        mark_a_shadow,
        shadow_on_a_ring,
        centers_on_a_segment,
        line,
        is_clear,
    ),
    game_task=cross_two_lines,
)
