"""Exercises on lines and sight."""

import math
from functools import cache
from itertools import combinations
from typing import Any

from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, INK, PAPER
from hexwidgets.grid import FractionalHex, Hex, Layout, cells_touched, field_of_view, hexagon
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.dice import Dice, random_cell
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import PickCells, ShortAnswer
from hexwidgets.lessons.style import pair
from hexwidgets.lessons.topics.lesson import Lesson

BOARD = hexagon(3)
_ONE_SHORT = "range(N) stops at N - 1, one short of b."
_ONE_CELL = "When N is 0, the line is just the one cell. Treat that separately."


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
        f"A is {pair(a)} and B is {pair(b)}. What is (q, r), before rounding, at the point "
        f"{i}/5 of the way from A to B?",
        tuple(round(value, 1) for value in FractionalHex.between(a, b, i / 5)),
        _segment(a, b),
        hint="A + (B - A) × t, for q and for r.",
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


def mark_a_shadow(dice: Dice) -> PickCells:
    eye = dice.choice(Hex(0, 0).ring(1))
    wall = dice.choice([cell for cell in eye.neighbors() if cell.distance() == 1])
    return PickCells(
        "The dark cell is a wall. Mark every cell whose centre it hides from the centre of A. "
        "Sight may slide along a wall's edge.",
        set(BOARD) - field_of_view(eye, 6, {wall}),
        style.paint(style.name_cells(style.tiles(BOARD), {"A": eye}), [wall], style.WALL, "seen"),
        hint="Imagine rays from A's centre past the wall's two nearest corners. The wall itself "
        "is seen.",
        working="The shadow is 60° wide. Centres on its border are seen.",
    )


def shadow_on_a_ring(dice: Dice) -> ShortAnswer:
    n = dice.number(5, 16)
    return ShortAnswer(
        f"A wall next to you hides a wedge of 60°, but not the wedge's borders. How many centres "
        f"of ring {n} does it hide?",
        _hidden_on_ring(n),
        hint="The wedge reaches halfway along two sides of the ring. Is a centre exactly there?",
        working=f"One corner cell, and {(n - 1) // 2} on each side of it.",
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


@cache
def _hidden_on_ring(n: int) -> int:
    return len(set(Hex(0, 0).ring(n)) - field_of_view((0, 0), n, {(1, 0)}))


def _segment(a: Hex, b: Hex) -> Picture:
    picture = style.name_cells(style.tiles(BOARD), {"A": a, "B": b})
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
        cells_in_a_line,
        find_a_dot,
        mark_a_line,
        mark_all_touched,
        mark_a_shadow,
        shadow_on_a_ring,
        line,
        is_clear,
    ),
)
