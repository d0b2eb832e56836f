"""Exercises on distance, rings, ranges and wraparound."""

from math import comb

from hexwidgets.drawing import Picture
from hexwidgets.games.stack.board import CELLS, COLUMNS
from hexwidgets.games.stack.tiles import BOMB
from hexwidgets.grid import DIRECTIONS, Hex, hexagon, parallelogram, within, wrap_parallelogram
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.dice import Dice, random_cell
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import OpenAnswer, PickCells, ShortAnswer
from hexwidgets.lessons.style import pair
from hexwidgets.lessons.topics.game_boards import stack_board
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
        working=f"From A to B, q, r and s change by {pair((b - a).to_cube())}.",
        mistakes={a.distance(b) + 1: "Count the steps, not the cells: A itself is 0 steps away."},
    )


def predict_a_distance(dice: Dice) -> ShortAnswer:
    turns = dice.sample(range(6), 4)
    *seen, step = map(
        Hex.rotate, [Hex(2, 1), Hex(1, 4), Hex(4, 2), Hex(dice.number(5, 9), 3)], turns
    )
    facts = [f"A change of {pair(each.to_cube())} takes {each.distance()} steps." for each in seen]
    return ShortAnswer(
        "\n".join([*facts, f"Predict the steps for a change of {pair(step.to_cube())}."]),
        step.distance(),
        hint="Ignore the minus signs. Can you find the number of steps among the three numbers?",
        working="Now put your rule into words.",
        points=0,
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


def explain_a_distance(dice: Dice) -> OpenAnswer:
    q, r = dice.number(2, 5), -dice.number(2, 5)
    return OpenAnswer(
        f"A pupil says, “From (0, 0) to {pair((q, r))} is {q} + {-r} = {q - r} steps.” Explain "
        "why there is a shorter walk.",
        hint="What does one step up and to the right do to q? What does it do to r?",
        working=f"The step (1, -1) changes q and r at once, so {max(q, -r)} steps are enough.",
        points=0,
    )


def mark_a_ring(dice: Dice) -> PickCells:
    center, n = dice.choice(Hex(0, 0).ring(2)), dice.number(2, 3)
    return PickCells(
        f"Mark every cell of the board that is exactly {n} steps from A.",
        set(center.ring(n)) & set(BOARD),
        style.name_cells(style.tiles(BOARD), {"A": center}),
        hint=f"Go {n} steps straight out in each direction, and join up those corners.",
        working=f"The whole ring has {6 * n} cells, but some are off the board.",
    )


def predict_a_ring(dice: Dice) -> ShortAnswer:
    n = dice.number(7, 20)
    return ShortAnswer(
        f"Count the cells in rings 1, 2 and 3. Then predict how many cells ring {n} has.",
        6 * n,
        style.tiles(BOARD).heatmap({cell: cell.distance() for cell in BOARD}),
        hint="How many more cells has each ring than the one before?",
        working="Next you will see why the pattern never stops.",
        points=0,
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


def place_the_bomb(dice: Dice) -> PickCells:
    first = dice.choice(cell for cell in CELLS if cell.r >= 0 and abs(cell.q) < 2)
    nines = first, dice.choice(c for c in first.ring(1) + first.ring(2)[1::2] if c in CELLS)
    tiles: dict[Hex, int] = {}
    for column in ([CELLS[i] for i in each] for each in COLUMNS):
        # Tiles rest on the floor, and any two of these add up to more than 10.
        top = min([dice.number(1, 2), *(column.index(c) for c in nines if c in column)])
        tiles |= {cell: 9 if cell in nines else dice.number(6, 8) for cell in column[top:]}
    return PickCells(
        "In Stack, a bomb removes every tile at most 1 step from where you put it. Mark every "
        "cell where the bomb would remove both 9s.",
        set(within((nines[0], 1), (nines[1], 1))) & set(CELLS),
        stack_board(tiles, [BOMB]),
        hint="The bomb must be at most 1 step from each 9. It may go on a tile or an empty cell.",
        working="These cells are the overlap of the two ranges of 1 round the 9s.",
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
        hint="Walk as if the map had no end. Then add or subtract 5s until q is from 0 to 4, "
        "and 4s until r is from 0 to 3.",
        working=f"With no edge you would reach {pair(end)}. The remainders are what is left "
        f"over: {end.q} = 5 × {style.term(end.q // 5)} + {end.q % 5}, and "
        f"{end.r} = 4 × {style.term(end.r // 4)} + {end.r % 4}.",
        mistakes={end: "That is off the map. Use remainders to bring it back."},
    )


def count_shortest_walks(dice: Dice) -> ShortAnswer:
    m, n, turns = dice.number(2, 3), dice.number(2, 3), dice.number(0, 5)
    a, b = Hex(-1, -2).rotate(turns), Hex(m - 1, n - 2).rotate(turns)
    return ShortAnswer(
        f"B is {m + n} steps from A. How many different walks from A to B take exactly that many?",
        comb(m + n, m),
        style.name_cells(style.tiles(BOARD), {"A": a, "B": b}),
        hint="Write 1 on A. Then write on each cell along the way how many shortest walks reach "
        "it, by adding the cells that lead to it.",
        working=f"Each walk is {m} steps in one direction and {n} in another, in some order. The "
        "counts make Pascal's triangle.",
        points=0,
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
        predict_a_distance,
        far_apart,
        explain_a_distance,
        mark_a_ring,
        predict_a_ring,
        size_of_a_range,
        mark_an_overlap,
        place_the_bomb,
        wrap_around,
        count_shortest_walks,
        distance,
        cells_within,
        ring,
    ),
    game_task=place_the_bomb,
)
