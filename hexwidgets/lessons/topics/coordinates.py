"""Exercises on axial, cube and offset coordinates."""

from functools import cache
from typing import Any

from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, INK, PAPER
from hexwidgets.games.vertex.rules import Options, Position
from hexwidgets.grid import DIRECTIONS, Hex, hexagon
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.dice import Dice, random_cell
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import OpenAnswer, PickCells, ShortAnswer
from hexwidgets.lessons.style import pair
from hexwidgets.lessons.topics.game_boards import vertex_board
from hexwidgets.lessons.topics.lesson import Lesson

BOARD = hexagon(3)
OFF_THE_AXES = [cell for cell in BOARD if cell.q and cell.r and cell.q != cell.r]


def predict_a_name(dice: Dice) -> ShortAnswer:
    cell = dice.choice(Hex(0, 0).ring(2))
    names = {each: str(each) for each in BOARD if each.distance(cell) > 1}
    return ShortAnswer(
        "Some names have been rubbed out. Predict the two numbers of A.",
        cell,
        style.name_cells(style.tiles(BOARD, label=names), {"A": cell}),
        hint="Which number stays the same down a column? What does the other one do?",
        working="Next you will see what the two numbers count.",
        points=0,
    )


def find_cells(dice: Dice) -> PickCells:
    cells = dice.sample(OFF_THE_AXES, 3)
    return PickCells(
        f"Mark the cells {pair(cells[0])}, {pair(cells[1])} and {pair(cells[2])}.",
        cells,
        _with_axes().copy(),
        hint="From (0, 0), take q steps along the +q arrow, then r steps parallel to the +r "
        "arrow. A negative number means the opposite way.",
    )


def name_the_cell(dice: Dice) -> ShortAnswer:
    cell = dice.choice(OFF_THE_AXES)
    return ShortAnswer(
        "What are the axial coordinates (q, r) of A?",
        cell,
        style.name_cells(_with_axes().copy(), {"A": cell}),
        hint="Count columns to find q. Then count down or up from where the q axis crosses "
        "that column.",
        working=f"A is in column {cell.q}, and {count_of(abs(cell.r), 'cell')} "
        f"{'below' if cell.r > 0 else 'above'} the q axis.",
    )


def same_s(dice: Dice) -> PickCells:
    s = dice.choice([-3, -2, -1, 1, 2, 3])
    return PickCells(
        f"Mark every cell whose third cube coordinate, s, is {s}.",
        [cell for cell in BOARD if cell.s == s],
        style.tiles(BOARD, label=str),
        hint="q + r + s = 0, so what must q + r be?",
        working=f"These are the cells with q + r = {-s}.",
    )


def missing_coordinate(dice: Dice) -> ShortAnswer:
    q, s = dice.number(11, 29), -dice.number(2, 9)
    return ShortAnswer(
        f"A cell has cube coordinates q = {q} and s = {s}. What is r?",
        -q - s,
        hint="The three add up to 0.",
        working=f"r = -q - s = -{q} + {-s}.",
        mistakes={q + s: "That is q + s. All three must add up to 0."},
    )


def take_a_walk(dice: Dice) -> ShortAnswer:
    start = Hex(dice.number(5, 12), -dice.number(3, 9))
    way = dice.number(0, 5)
    first = DIRECTIONS[way]
    second = DIRECTIONS[way - dice.number(1, 2)]
    m, n = dice.sample(range(2, 6), 2)
    return ShortAnswer(
        f"Start at {pair(start)}. Take {m} steps in direction {way}, then {n} in direction "
        f"{DIRECTIONS.index(second)}. Where are you?",
        start + first * m + second * n,
        _directions().copy(),
        hint=f"Directions 0 to 5 add {', '.join(map(pair, DIRECTIONS))}.",
        working=f"{pair(start)} + {m} × {pair(first)} + {n} × {pair(second)}.",
        legend=True,
    )


def column_and_row(dice: Dice) -> ShortAnswer:
    q, r = dice.choice([-3, -5, -7, -9]), dice.number(-4, 6)
    return ShortAnswer(
        f"What is the axial cell {pair((q, r))} in odd-q offset coordinates (col, row)?",
        tuple(Hex(q, r).to_offset("odd-q")),
        hint="The column is q. For the row, halve q, round down, and add r.",
        working=f"Half of {q} is {q / 2}, which rounds down to {q // 2}. So the row is "
        f"{r} - {-(q // 2)}.",
        mistakes={(q, r + int(q / 2)): f"Round down, not towards 0: {q / 2} becomes {q // 2}."},
    )


def explain_a_step(dice: Dice) -> OpenAnswer:
    q, r, s = dice.choice(OFF_THE_AXES).to_cube()
    return OpenAnswer(
        f"A pupil says, “I stepped from {pair((q, r, s))} to {pair((q + 1, r, s))}.” Explain why "
        "no step can change just one of the three cube coordinates.",
        hint="Add up the three numbers before the step, and after it.",
        working="The three add up to 0 on every cell. If one goes up by 1, another must go down.",
        points=0,
    )


def name_the_winning_node(dice: Dice) -> ShortAnswer:
    way, side = dice.number(0, 5), dice.choice([-1, 1])
    along, across = DIRECTIONS[way], DIRECTIONS[(way + side) % 6]
    first = dice.number(-4, 0)
    line = [across + along * k for k in range(first, first + 5)]
    gap = dice.choice(cell for cell in line[1:4] if cell != across)
    amber = [Hex(0, 0), *(cell for cell in line if cell != gap)]
    # Two of Azure's markers bridge the gap, since every marker is played beside another.
    azure = [gap + across, gap + across - along]
    azure += dice.sample([along, -along, -across, along - across], 3)
    position = Position.start(Options("hex"), dict.fromkeys(amber, 0) | dict.fromkeys(azure, 1))
    return ShortAnswer(
        "In Vertex, five markers in a straight line win. Amber has the plain markers, and can win "
        "in one move. What are the coordinates (q, r) of that move?",
        gap,
        vertex_board(position).axes(2).text((0, 0), "0,0", INK, bold=True, halo=GOLD),
        hint="Look for a line with one gap. Count steps to the gap from (0, 0), along the arrows.",
        working=f"The line is {pair(line[0])} to {pair(line[-1])}, in steps of {pair(along)}.",
    )


def count_a_triangle(dice: Dice) -> ShortAnswer:
    q, r, s = (dice.number(1, 3) for _ in range(3))
    side = q + r + s + 1
    return ShortAnswer(
        f"The grid goes on for ever. How many of its cells have q ≤ {q}, r ≤ {r} and s ≤ {s}?",
        side * (side + 1) // 2,
        _with_axes().copy(),
        hint=f"Start with the column q = {q}. How large can r be there, and how small? Then try "
        "the next column to the left.",
        working=f"They make a triangle, with columns of 1, 2, … and {side} cells.",
        points=0,
    )


def neighbors(dice: Dice) -> WriteFunction:
    leaning = (1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1)
    return WriteFunction(
        "neighbors(cell) should return the six cells that touch cell, in any order.",
        lambda cell: set(cell.neighbors()),
        BOARD,
        random_case=random_cell,
        hint="Add each of the six directions to (q, r).",
        mistakes={
            lambda cell: DIRECTIONS: "Those are the steps. Add each one to the cell.",
            lambda cell: [cell + step for step in leaning]: "On the diagonal steps, q and r "
            "change in opposite ways: (1, -1) and (-1, 1).",
        },
    )


def to_offset(dice: Dice) -> WriteFunction:
    return WriteFunction(
        "to_offset(cell) should return the cell's (col, row) in the odd-q form.",
        lambda cell: tuple(cell.to_offset("odd-q")),
        BOARD,
        random_case=random_cell,
        hint="Every two columns to the right, the q axis has dropped by one row.",
        mistakes={
            lambda c: (c.q, c.r + int(c.q / 2)): "int() rounds towards 0, but // rounds down. "
            "They differ for negative odd numbers.",
            lambda c: (c.q, c.r + c.q / 2): "/ leaves a half. Use //, which rounds down.",
            lambda c: c.to_offset("even-q"): "That is even-q, where even columns sit lower.",
        },
        draw=_draw_offsets,
    )


def from_offset(dice: Dice) -> WriteFunction:
    return WriteFunction(
        "from_offset(col, row) should return the axial cell (q, r) at that odd-q place.",
        lambda col, row: Hex.from_offset(col, row, "odd-q"),
        map(tuple, BOARD),
        random_case=_random_place,
        hint="Solve row = r + q // 2 for r.",
        mistakes={
            lambda col, row: (col, row + col // 2): "To undo an addition, subtract.",
            lambda col, row: (col, row - int(col / 2)): "int() rounds towards 0; use //.",
        },
    )


@cache
def _directions() -> Picture:
    key = style.tiles(hexagon(1), label={d: f" {i} " for i, d in enumerate(DIRECTIONS)})
    for step in DIRECTIONS:
        key.arrow((0, 0), step)
    key.window = key.bounds.padded(1)
    return key


@cache
def _with_axes() -> Picture:
    return style.tiles(BOARD, label={(0, 0): " 0,0 "}).axes()


def _random_place(dice: Dice, size: int) -> tuple[int, ...]:
    return tuple(random_cell(dice, size))


def _draw_offsets(value: Any, cell: Hex) -> Picture:
    names = {each: each.to_offset("odd-q") for each in hexagon(2, cell)}
    picture = style.tiles(names, label={each: "{},{}".format(*names[each]) for each in names})
    picture.text(picture.layout.to_pixel(cell + (0, -3)), "col, row", style.CAPTION)
    return style.compare(picture, [each for each in names if names[each] == value], [cell])


def _thumbnail() -> Picture:
    return (
        Picture().cells(hexagon(1), PAPER).cells([(0, 0)], GOLD).cells(hexagon(1), None, label=str)
    )


LESSON = Lesson(
    number=1,
    name="coordinates",
    title="Coordinates",
    notebook="1-coordinates.ipynb",
    thumbnail=_thumbnail,
    exercises=(
        predict_a_name,
        find_cells,
        name_the_cell,
        take_a_walk,
        same_s,
        missing_coordinate,
        explain_a_step,
        column_and_row,
        name_the_winning_node,
        count_a_triangle,
        neighbors,
        to_offset,
        from_offset,
    ),
    game_task=name_the_winning_node,
)
