"""Exercises on the rules of Lights and of Hex, and on writing rules."""

import math
from typing import Any

from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, PAPER
from hexwidgets.grid import DIRECTIONS, Hex, hexagon, parallelogram, regions
from hexwidgets.lessons import style
from hexwidgets.lessons.connect import COLORS
from hexwidgets.lessons.exercises.dice import Dice, random_cell
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import PickCells, ShortAnswer
from hexwidgets.lessons.topics.lesson import Lesson

BOARD = hexagon(2)
_TWO_APART = [(a, b) for a in BOARD for b in BOARD if a < b and a.distance(b) == 2]
_LIGHTS = "In Lights, a click switches a cell and its neighbours."


def two_clicks(dice: Dice) -> PickCells:
    a = dice.choice(Hex(0, 0).ring(2))
    b = dice.choice([cell for cell in BOARD if 1 <= a.distance(cell) <= 2])
    return PickCells(
        f"{_LIGHTS} All are off. Mark those that are on after a click on A and one on B.",
        _switched(a) ^ _switched(b),
        style.paint(style.tiles(BOARD), [a, b], style.TILE, {a: "A", b: "B"}),
        hint="A cell that is switched twice is off again. A and B are cells too.",
    )


def lights_out(dice: Dice) -> PickCells:
    a, b = dice.choice(_TWO_APART)
    return PickCells(
        f"{_LIGHTS} Shaded cells are on. Mark the two clicks that turn them all off.",
        [a, b],
        style.paint(style.tiles(BOARD), _switched(a) ^ _switched(b), GOLD),
        hint="The two clicks are 2 steps apart, and both are on shaded cells.",
    )


def winning_cells(dice: Dice) -> PickCells:
    board = parallelogram(5, 5)
    wins: list[Hex] = []
    while not wins:
        stones = dice.sample(board, 14)
        mine, empty = set(stones[:7]), set(board) - set(stones)
        wins = [] if _spans(mine) else [cell for cell in empty if _spans(mine | {cell})]
    return PickCells(
        "You win by joining the left and right sides with a chain of G cells. Mark every "
        "empty cell that wins at once.",
        wins,
        style.paint(style.paint(style.tiles(board), mine, GOLD, "G"), stones[7:], style.WALL),
        hint="Find the groups of G that touch each side. Which cell joins them up?",
    )


def count_the_openings(dice: Dice) -> ShortAnswer:
    side = dice.number(4, 11)
    cells = side * side
    return ShortAnswer(
        f"Two players take turns to fill an empty cell of a {side} by {side} board. In how many "
        "ways can the first three moves go?",
        math.perm(cells, 3),
        hint="How many choices are there for each move in turn?",
        working=f"{cells} × {cells - 1} × {cells - 2}.",
        mistakes={cells**3: "A cell that is filled cannot be chosen again."},
    )


def three_in_a_row(dice: Dice) -> WriteFunction:
    def along_q_and_r(stones: set[Hex]) -> bool:
        return _has_row(stones, DIRECTIONS[:2])

    return WriteFunction(
        "three_in_a_row(stones) should say whether a set of cells has three in a straight line, "
        "side by side.",
        lambda stones: _has_row(stones),
        [set(), *({-step, Hex(0, 0), step} for step in DIRECTIONS[:3])],
        random_case=_random_stones,
        hint="For each stone and direction, are stone + step and stone + 2 * step in the set?",
        mistakes={along_q_and_r: "Lines run in three directions. You have missed (-1, 1)."},
    )


def winning_moves(dice: Dice) -> WriteFunction:
    def solution(stones: set[Hex], empty: set[Hex]) -> set[Hex]:
        return {cell for cell in empty if _has_row(stones | {cell})}

    def ends_only(stones: set[Hex], empty: set[Hex]) -> set[Hex]:
        return {c for c in empty if any({c + d, c + d * 2} <= stones for d in DIRECTIONS)}

    def draw(value: Any, stones: set[Hex], empty: set[Hex]) -> Picture:
        board = set(hexagon(max([2, *map(Hex.distance, stones | empty)])))
        picture = style.paint(style.tiles(board, label=str), board - empty, style.WALL)
        style.paint(picture, stones, GOLD)
        return style.compare(picture, board & (value or set()), solution(stones, empty))

    return WriteFunction(
        "winning_moves(stones, empty) should return the empty cells that make three in a row.",
        solution,
        random_case=_random_position,
        hint="Try each empty cell: stones | {cell} is a new set with that cell added.",
        mistakes={ends_only: "The new stone may also fill the gap between two others."},
        draw=draw,
    )


def _switched(cell: Hex) -> set[Hex]:
    return set(cell.spiral(1)) & set(BOARD)


def _spans(stones: set[Hex]) -> bool:
    return any({0, 4} <= {cell.q for cell in group} for group in regions(stones))


def _has_row(stones: set[Hex], steps: tuple[Hex, ...] = DIRECTIONS[:3]) -> bool:
    return any(cell + step in stones and cell - step in stones for cell in stones for step in steps)


def _without_a_row(dice: Dice, size: int, most: int) -> tuple[set[Hex], set[Hex]]:
    """Draw up to `most` stones with no three in a row, and return them and the empty cells."""
    center = random_cell(dice, size // 3) if size > 2 else Hex(0, 0)
    board = hexagon(dice.number(1 + size // 6, 1 + size // 4), center)
    if dice.number(1, 4) == 1:  # On a board that is one long line, there are many near misses.
        arm = dice.choice(DIRECTIONS) * (2 + size // 3)
        board = (center - arm).line_to(center + arm)
    stones: set[Hex] = set()
    for cell in dice.sample(board, len(board)):
        if len(stones) < most and not _has_row(stones & set(cell.spiral(2)) | {cell}):
            stones.add(cell)
    return stones, set(board) - stones


def _random_stones(dice: Dice, size: int) -> set[Hex]:
    """Draw stones among which a row is hard to find: there is often none, or only one."""
    stones, empty = _without_a_row(dice, size, dice.number(size // 2, 2 * size + 1))
    return stones.union(dice.sample(empty, min(dice.choice([0, 1, 1, 3]), len(empty))))


def _random_position(dice: Dice, size: int) -> tuple[set[Hex], set[Hex]]:
    stones, empty = _without_a_row(dice, size, dice.number(size // 3, size + 2))
    taken = dice.sample(empty, dice.choice([0, dice.number(0, len(empty))]))
    return stones, empty.difference(taken)


def _thumbnail() -> Picture:
    picture = Picture().cells(BOARD, PAPER).cells([(-2, 2), (-1, 1), (0, 1)], COLORS[0])
    return picture.cells([(1, -1), (2, -2)], style.BLUE)


LESSON = Lesson(
    number=8,
    name="games",
    title="Your own game",
    notebook="8-your-own-game.ipynb",
    thumbnail=_thumbnail,
    exercises=(
        two_clicks,
        lights_out,
        winning_cells,
        count_the_openings,
        three_in_a_row,
        winning_moves,
    ),
)
