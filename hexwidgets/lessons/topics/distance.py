"""Exercises on distance, rings, ranges and wraparound."""

from hexwidgets.drawing import Picture
from hexwidgets.grid import DIRECTIONS, Hex, hexagon, parallelogram, within, wrap_parallelogram
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.dice import Dice, random_cell
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import PickCells, ShortAnswer
from hexwidgets.lessons.style import pair
from hexwidgets.lessons.topics.lesson import Lesson

BOARD = hexagon(3)
_SQUARE = "|dq| + |dr| is the distance on squares. Here one step can change both q and r."
_NO_S = "There are three coordinates. Include ds, which is -dq - dr."
# A breadth-first search is a right answer too, so only one pair is very far apart.
_FARTHEST_PAIR = Hex(128, 106), Hex(101, 82)


def count_steps(dice: Dice) -> ShortAnswer:
    a = dice.choice(Hex(0, 0).ring(3))
    b = dice.choice([cell for cell in BOARD if a.distance(cell) > 2])
    return ShortAnswer(
        "How many steps is it from A to B?",
        a.distance(b),
        style.name_cells(style.tiles(BOARD), {"A": a, "B": b}),
        hint="Each step crosses one edge.",
        working=f"B - A = {pair((b - a).to_cube())} in cube coordinates.",
        mistakes={a.distance(b) + 1: "Count the steps, not the cells: A itself is 0 steps away."},
    )


def far_apart(dice: Dice) -> ShortAnswer:
    a = Hex(dice.number(-9, -2), dice.number(2, 9))
    step = Hex(dice.number(5, 14), dice.number(3, 12)).rotate(dice.number(0, 5))
    return ShortAnswer(
        f"What is the distance from {pair(a)} to {pair(a + step)}?",
        step.distance(),
        hint="Subtract, work out ds, and take the largest of |dq|, |dr| and |ds|.",
        working=f"(dq, dr, ds) = {pair(step.to_cube())}.",
        mistakes={abs(step.q) + abs(step.r): _SQUARE, max(map(abs, step)): _NO_S},
    )


def mark_a_ring(dice: Dice) -> PickCells:
    center, n = dice.choice(Hex(0, 0).ring(2)), dice.number(2, 3)
    return PickCells(
        f"Mark every cell of the board that is exactly {n} steps from A.",
        set(center.ring(n)) & set(BOARD),
        style.name_cells(style.tiles(BOARD), {"A": center}),
        hint=f"Go {n} steps straight out in each direction, and join up those corners.",
        working=f"The whole ring has 6 × {n} cells, but some are off the board.",
    )


def size_of_a_range(dice: Dice) -> ShortAnswer:
    n = dice.number(6, 25)
    return ShortAnswer(
        f"How many cells are at most {n} steps from a cell, itself included?",
        3 * n * (n + 1) + 1,
        hint="Add up the rings: 1 + 6 + 12 + ...",
        working=f"3 × {n} × {n + 1} + 1.",
        mistakes={3 * n * (n + 1): "The centre counts too.", 6 * n: "That is the last ring alone."},
    )


def mark_an_overlap(dice: Dice) -> PickCells:
    a = dice.choice(Hex(0, 0).ring(2))
    b = dice.choice([cell for cell in hexagon(2) if a.distance(cell) in (3, 4)])
    return PickCells(
        "Mark every cell of the board that is within 2 steps of A and also within 3 steps of B.",
        within((a, 2), (b, 3), ((0, 0), 3)),
        style.name_cells(style.tiles(BOARD), {"A": a, "B": b}),
        hint="Take the cells within 2 steps of A, and test each against B. A itself may count.",
    )


def wrap_around(dice: Dice) -> ShortAnswer:
    start = dice.choice(parallelogram(5, 4))
    steps = dice.number(6, 14)
    step = dice.choice([DIRECTIONS[2], DIRECTIONS[5]])
    end = start + step * steps
    return ShortAnswer(
        f"This map's opposite sides are joined. From {pair(start)}, take {steps} steps of "
        f"{pair(step)}. Where are you?",
        wrap_parallelogram(end, 5, 4),
        style.paint(style.tiles(parallelogram(5, 4), label=str), [start], style.CHOSEN),
        hint="Walk as if the map had no end. Then take q % 5 and r % 4.",
        working=f"({end.q} % 5, {end.r} % 4).",
        mistakes={end: "That is off the map. Bring it back with %."},
    )


def distance(dice: Dice) -> WriteFunction:
    return WriteFunction(
        "distance(a, b) should return the fewest steps from cell a to cell b.",
        lambda a, b: a.distance(b),
        [*((Hex(0, 0), cell) for cell in BOARD), _FARTHEST_PAIR],
        random_case=_random_pair,
        hint="Take the largest of |dq|, |dr| and |ds|.",
        mistakes={
            lambda a, b: sum(map(abs, a - b)): _SQUARE,
            lambda a, b: max(map(abs, a - b)): _NO_S,
            lambda a, b: 2 * a.distance(b): "Each step changes two coordinates, so halve the sum.",
        },
    )


def cells_within(dice: Dice) -> WriteFunction:
    def rhombus(center: Hex, n: int) -> list[Hex]:
        return [cell + center - (n, n) for cell in parallelogram(2 * n + 1, 2 * n + 1)]

    return WriteFunction(
        "cells_within(center, n) should return every cell at most n steps from center.",
        lambda center, n: set(hexagon(n, center)),
        [(Hex(0, 0), n) for n in range(4)],
        random_case=_random_range,
        hint="Let dq and dr each run from -n to n inclusive, and keep those with |dq + dr| <= n.",
        mistakes={
            rhombus: "That is a rhombus. ds must be between -n and n as well.",
            lambda center, n: hexagon(n): "Remember to add the centre to each cell.",
        },
    )


def ring(dice: Dice) -> WriteFunction:
    return WriteFunction(
        "ring(center, n) should return the cells exactly n steps from center, in any order.",
        lambda center, n: set(center.ring(n)),
        [(Hex(0, 0), n) for n in range(4)],
        random_case=_random_range,
        hint="Start n steps out in direction 4, then walk n steps in each of directions 0 to 5.",
        mistakes={
            lambda center, n: center.ring(n) if n else []: "Ring 0 has no sides to walk, but it "
            "does have a cell. Treat it separately."
        },
    )


def _random_pair(dice: Dice, size: int) -> tuple[Hex, Hex]:
    a = random_cell(dice, size)
    return a, dice.choice(a.ring(dice.number(0, 2 * size)))


def _random_range(dice: Dice, size: int) -> tuple[Hex, int]:
    # Most are small, because the work grows with the square of the radius, or faster.
    radius = dice.number(0, dice.choice([3, size + 4]))
    return random_cell(dice, size), radius


def _thumbnail() -> Picture:
    return Picture().heatmap({cell: cell.distance() for cell in hexagon(2)})


LESSON = Lesson(
    number=3,
    name="distance",
    title="Distance and ranges",
    notebook="3-distance.ipynb",
    thumbnail=_thumbnail,
    exercises=(
        count_steps,
        far_apart,
        mark_a_ring,
        size_of_a_range,
        mark_an_overlap,
        wrap_around,
        distance,
        cells_within,
        ring,
    ),
)
