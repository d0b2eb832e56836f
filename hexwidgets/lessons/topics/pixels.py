"""Exercises on pixels and rounding. The cells are flat-top."""

import math
from collections.abc import Callable
from typing import Any

from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, INK, PAPER
from hexwidgets.games.unscramble.rules import Board, Position
from hexwidgets.grid import DIRECTIONS, FractionalHex, Hex, Layout, hexagon, rectangle
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.dice import Dice, random_cell
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import OpenAnswer, PickCells, ShortAnswer
from hexwidgets.lessons.style import pair
from hexwidgets.lessons.topics.game_boards import unscramble_board
from hexwidgets.lessons.topics.lesson import Lesson

BOARD = hexagon(3)
ROOT3 = math.sqrt(3)
_PUZZLE = Board("rectangle", 6, 5, ("ring",))
_APART = "Rounding q and r separately fails near corners. Round s too, and mend what moved most."


def cell_height(dice: Dice) -> ShortAnswer:
    size = dice.number(11, 39)
    picture = Picture().cells([(0, 0)], style.TILE, style.GROUT, width=0.02)
    picture.line([(0, 0), (1, 0)], width=0.02).circle((0, 0), 0.04, INK)
    picture.text((0.5, -0.14), size, size=0.2)
    picture.text((1.45, 0), "?", style.CAPTION, size=0.25, bold=True)
    for end in -1, 1:
        picture.line([(1.25, 0), (1.25, end * ROOT3 / 2)], style.CAPTION, width=0.025, arrow=True)
    return ShortAnswer(
        f"This cell has size {size}, from centre to corner. How tall is it, to one decimal place?",
        round(size * ROOT3, 1),
        picture,
        hint="The cell is six equilateral triangles. Find the height of one by Pythagoras.",
        working=f"√3 × {size}.",
        tolerance=0.05,
        mistakes={2 * size: "That is its width.", size * ROOT3 / 2: "That is half of it."},
    )


def board_width(dice: Dice) -> ShortAnswer:
    columns, size = dice.number(4, 8), 2 * dice.number(5, 15)
    return ShortAnswer(
        f"These cells have size {size}. How many pixels wide is the whole board?",
        size * (3 * columns + 1) // 2,
        style.tiles(rectangle(columns, 3)),
        hint="The first column is 2 sizes wide. How much does each further column add?",
        working=f"2 × {size} + {columns - 1} × 1.5 × {size}.",
        mistakes={2 * size * columns: "The columns interlock, so each adds less than its width."},
    )


def center_pixel(dice: Dice) -> ShortAnswer:
    cell = dice.choice([cell for cell in BOARD if cell.q and cell.q + 2 * cell.r])
    x, y = Layout("flat", 10).to_pixel(cell)
    return ShortAnswer(
        f"Cells have size 10, and y points down. What is the pixel (x, y) at the centre of "
        f"{pair(cell)}, to one decimal place?",
        (round(x, 1), round(y, 1)),
        style.paint(style.tiles(BOARD, label=str), [cell], style.CHOSEN),
        hint="x = 1.5 × q × size, and y = √3 × (r + q ÷ 2) × size.",
        working=f"x = 15 × {style.term(cell.q)}; y = 17.32 × {style.term(cell.r + cell.q / 2)}.",
        tolerance=0.05,
    )


def same_height(dice: Dice) -> PickCells:
    halves = dice.choice([-4, -3, -2, -1, 1, 2, 3, 4])
    return PickCells(
        f"Cells have size 10. Mark every cell whose centre has y = {halves * 5 * ROOT3:.1f}, to "
        "one decimal place.",
        [cell for cell in BOARD if 2 * cell.r + cell.q == halves],
        style.tiles(BOARD, label=str),
        hint="y = 17.32 × (r + q ÷ 2), and y points down.",
        working=f"These have r + q ÷ 2 = {halves / 2:g}.",
    )


def predict_a_cell(dice: Dice) -> PickCells:
    cell = dice.cell(2)
    q, r = (n + dice.choice([-0.2, -0.1, 0.1, 0.2]) for n in cell)
    return PickCells(
        f"A point has q = {q:.1f} and r = {r:.1f}. Predict which cell it is in, and mark that.",
        [cell],
        style.tiles(BOARD, label=str),
        hint="Which whole numbers are nearest?",
        working="Did you round each number? Do you think that always works?",
        points=0,
    )


def round_a_point(dice: Dice) -> ShortAnswer:
    near, sign = dice.cell(2), dice.choice([1, -1])
    q, r = (n + sign * d / 100 for n, d in zip(near, dice.sample([38, 41, 44, 47], 2), strict=True))
    cell = FractionalHex(q, r).round()
    return ShortAnswer(
        f"A point has q = {q:.2f} and r = {r:.2f}. Which cell (q, r) is it in?",
        cell,
        hint="Work out s, and round all three. Do they still add up to 0?",
        working=f"s = {-q - r:.2f}. Rounding moves {'q' if cell.q != near.q else 'r'} most, so "
        "it is worked out again from the other two.",
        mistakes={near: _APART},
    )


def explain_a_rounding(dice: Dice) -> OpenAnswer:
    near = dice.cell(2)
    q, r, s = near.q + 0.4, near.r + 0.3, near.s - 0.7
    return OpenAnswer(
        f"A pupil rounds the point (q, r, s) = {pair((q, r, s))} to {pair(map(round, (q, r, s)))}. "
        "Explain how you know that this is no cell, and which number should change.",
        hint="What do the three numbers of a cell add up to? Which one did rounding move most?",
        working="They add up to -1, and not to 0. Rounding moved q most, by 0.4, so q should be "
        f"rounded up instead, to {near.q + 1}.",
        points=0,
    )


def pick_a_pixel(dice: Dice) -> PickCells:
    cell = dice.choice([c for c in BOARD if c.distance() > 1])
    layout = Layout("flat", 10)
    x, y = (round(value) + dice.number(-4, 4) for value in layout.to_pixel(cell))
    return PickCells(
        f"Cells have size 10, and y points down. Mark the cell that holds the pixel ({x}, {y}).",
        [cell],
        style.tiles(BOARD, label=str),
        hint="q = x ÷ 15, and r = y ÷ 17.32 - q ÷ 2. Then round.",
        working=f"Before rounding, (q, r) = {pair(layout.to_fractional(x, y))}.",
    )


def turn_the_clicked_ring(dice: Dice) -> PickCells:
    scramble, move = dice.sample(_PUZZLE.moves, 2)
    position = Position.goal(_PUZZLE).after(scramble)
    layout, [pivot] = Layout("flat", 20), move.pivot
    x, y = (round(value) + dice.number(-7, 7) for value in layout.to_pixel(pivot))
    return PickCells(
        "In Unscramble, a click on a tile rotates the six tiles round it. These have size 20, and "
        f"0,0 is centred on pixel (0, 0). You click the pixel ({x}, {y}). Mark the six that move.",
        move.cells,
        unscramble_board(position, {cell: cell for cell in _PUZZLE.cells}),
        hint="First find the tile that you clicked: q = x ÷ 30, and r = y ÷ 34.64 - q ÷ 2.",
        working=f"The click is at (q, r) = {pair(layout.to_fractional(x, y))}, in {pair(pivot)}.",
    )


def as_the_crow_flies(dice: Dice) -> ShortAnswer:
    cell = Hex(dice.number(2, 7), dice.number(1, 6))
    x, y = Layout("flat", 10).to_pixel(cell)
    return ShortAnswer(
        f"Cells have size 10. In a straight line, how many pixels is it from the centre of (0, 0) "
        f"to the centre of {pair(cell)}, to one decimal place?",
        round(math.hypot(x, y), 1),
        hint="Find x and y, and keep all their decimals. They are two sides of a triangle.",
        working=f"By Pythagoras, its square is x² + y² = {x * x:.0f} + {y * y:.0f}.",
        tolerance=0.05,
        points=0,
    )


def to_pixel(dice: Dice) -> WriteFunction:
    def draw(value: Any, cell: Hex, size: int) -> Picture:
        picture = style.tiles(hexagon(2, cell), Layout("flat", size), str)
        picture = style.compare(picture, [], [cell])
        if value is not None and math.dist(value, picture.layout.to_pixel(cell)) < 6 * size:
            style.badge(picture, value, size * 0.23, "cross", style.BAD)
        return picture

    def rounded(places: int) -> Callable[[Hex, float], list[float]]:
        return lambda cell, size: [round(v, places) for v in Layout("flat", size).to_pixel(cell)]

    return WriteFunction(
        "to_pixel(cell, size) should return the pixel (x, y) at the centre of a flat-top cell.",
        lambda cell, size: Layout("flat", size).to_pixel(cell),
        [(cell, 10) for cell in hexagon(2)],
        random_case=_random_cell_and_size,
        hint="A step in q moves 1.5 sizes right and half a cell down. Use math.sqrt(3) in full.",
        mistakes={
            lambda c, size: (1.5 * c.q * size, ROOT3 * c.r * size): "A step in q also goes "
            "half a cell down.",
            lambda c, size: (1.5 * c.q * size, ROOT3 * (c.r + c.q // 2) * size): "Pixels need "
            "the half that // throws away. Use /.",
            lambda c, size: Layout("pointy", size).to_pixel(c): "That is for pointy-top cells.",
            **{rounded(places): "Do not round: the fraction matters." for places in range(5)},
        },
        draw=draw,
    )


def round_to_cell(dice: Dice) -> WriteFunction:
    def cut_off(q: float, r: float) -> tuple[int, int]:
        return int(q), int(r)

    return WriteFunction(
        "round_to_cell(q, r) should return the cell that holds a point, whose q and r are floats.",
        lambda q, r: FractionalHex(q, r).round(),
        random_case=_random_point,
        hint="Round q, r and s. Work out the one that moved most again, from the other two.",
        mistakes={
            lambda q, r: (round(q), round(r)): _APART,
            cut_off: "int() cuts off the fraction; round() finds the nearest.",
        },
        draw=lambda value, q, r: _draw_point(value, FractionalHex(q, r)),
    )


def pixel_to_cell(dice: Dice) -> WriteFunction:
    def with_root(root: float) -> Callable[[float, float, float], Hex]:
        return lambda x, y, size: FractionalHex(x / 1.5 / size, (y / root - x / 3) / size).round()

    return WriteFunction(
        "pixel_to_cell(x, y, size) should return the flat-top cell that holds a pixel.",
        lambda x, y, size: Layout("flat", size).to_hex(x, y),
        random_case=_random_pixel,
        hint="Solve the two equations of to_pixel for q and r, then call your round_to_cell.",
        mistakes={
            lambda x, y, size: tuple(map(round, Layout("flat", size).to_fractional(x, y))): _APART,
            **{with_root(root): "Use math.sqrt(3) in full." for root in (1.7, 1.73, 1.732)},
        },
        draw=lambda value, x, y, size: _draw_point(value, Layout("flat", size).to_fractional(x, y)),
    )


def _random_cell_and_size(dice: Dice, size: int) -> tuple[Hex, float]:
    cell_size = dice.number(1, 99) / 2 if size > 6 else dice.number(10, 100)
    return random_cell(dice, size), cell_size


def _random_point(dice: Dice, size: int) -> tuple[float, float]:
    """Draw a point (q, r) that is not on a boundary, where either cell would be a fair answer."""
    while True:
        cell = random_cell(dice, size) if size > 2 else Hex(0, 0)
        if size > 2 and dice.number(0, 1):  # Just inside an edge, where rough arithmetic fails.
            way, along = dice.number(0, 5), dice.number(-15, 15) / 100
            edge = FractionalHex(*DIRECTIONS[way - 5] - DIRECTIONS[way - 1]) * along
            step = FractionalHex(*DIRECTIONS[way]) * 0.498 + edge
        else:  # With round numbers, rounding often moves two coordinates equally.
            parts = dice.choice([4, 10, 20, 100])
            step = FractionalHex(*(dice.number(-parts, parts) / parts for _ in "qr"))
        point = FractionalHex(*(round(value, 3) for value in step + cell))
        if len({(point + FractionalHex(*way) * 0.001).round() for way in DIRECTIONS}) == 1:
            return point.q, point.r


def _random_pixel(dice: Dice, size: int) -> tuple[float, float, float]:
    cell_size = dice.choice([10, dice.number(11, 60), dice.number(21, 99) / 2]) if size > 2 else 10
    x, y = Layout("flat", cell_size).to_pixel(FractionalHex(*_random_point(dice, size)))
    return round(x, 2), round(y, 2), cell_size


def _draw_point(value: Any, point: FractionalHex) -> Picture:
    board = hexagon(2, point.round())
    given = [cell for cell in board if cell == value]
    picture = style.compare(style.tiles(board, label=str), given, [point.round()])
    return picture.circle(picture.layout.to_pixel(point), 0.13, INK, PAPER)


def _thumbnail() -> Picture:
    picture, point = Picture().cells(hexagon(1), PAPER).cells([(1, -1)], GOLD), (1.7, -0.6)
    picture.line([(0, 0), point], style.WALL, width=0.12)
    return picture.circle(point, 0.25, style.BLUE, PAPER)


LESSON = Lesson(
    number=2,
    name="pixels",
    title="Pixels and rounding",
    notebook="2-pixels.ipynb",
    thumbnail=_thumbnail,
    exercises=(
        cell_height,
        board_width,
        center_pixel,
        same_height,
        predict_a_cell,
        round_a_point,
        explain_a_rounding,
        pick_a_pixel,
        turn_the_clicked_ring,
        as_the_crow_flies,
        to_pixel,
        round_to_cell,
        pixel_to_cell,
    ),
    game_task=turn_the_clicked_ring,
)
