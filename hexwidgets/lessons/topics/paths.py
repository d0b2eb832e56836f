"""Exercises on searching."""

import math
from itertools import pairwise
from typing import Any

from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, PAPER
from hexwidgets.games.stack.board import CELLS, COLUMNS, cells_in_tens
from hexwidgets.grid import Hex, Symmetry, distance_field, find_path, hexagon, reachable
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.dice import Dice, random_cell
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import OpenAnswer, PickCells, ShortAnswer
from hexwidgets.lessons.explorers.signs import add_walls
from hexwidgets.lessons.style import pair
from hexwidgets.lessons.topics.game_boards import stack_board
from hexwidgets.lessons.topics.lesson import Lesson

BOARD = hexagon(3)
# Few enough for a search with three nested loops to finish.
_MOST_OPEN_CELLS = 53


def mark_the_reach(dice: Dice) -> PickCells:
    start = dice.cell(1)
    walls = set(dice.sample(start.ring(1), 3) + dice.sample(start.ring(2), 3))
    return PickCells(
        "Dark cells are walls. Mark every cell that is 1 or 2 steps from A, going round them.",
        reachable(start, 2, set(BOARD) - walls) - {start},
        _map(walls, A=start),
        hint="Mark A's open neighbours, and then theirs.",
    )


def predict_a_number(dice: Dice) -> ShortAnswer:
    least, turns = dice.number(5, 15), dice.number(0, 5)
    ring = [cell.rotate(turns) for cell in Hex(0, 0).ring(1)]
    steps = {ring[0]: least, ring[1]: least + 1, ring[3]: least + 2, ring[4]: least + 2}
    picture = style.name_cells(style.tiles(hexagon(1), label=steps), {"B": Hex(0, 0)})
    return ShortAnswer(
        "This is a scrap of a big maze. Each number is the fewest steps from the start to that "
        "cell. Predict the number for B.",
        least + 1,
        add_walls(picture, {ring[2], ring[5]}),
        hint="You must come into B from one of its neighbours. Which would you choose?",
        working="You did not need the rest of the maze. Could you number all of it like this?",
        points=0,
    )


def steps_round_walls(dice: Dice) -> ShortAnswer:
    a, b, walls = _detour(dice)
    path = find_path(a, b, set(BOARD) - walls) or []
    return ShortAnswer(
        "Dark cells are walls. How many steps is the shortest path from A to B?",
        len(path) - 1,
        _map(walls, A=a, B=b),
        hint="Number A's open neighbours 1, their new neighbours 2, and so on.",
        working=f"Without the walls it would be {a.distance(b)}.",
    )


def mark_the_frontier(dice: Dice) -> PickCells:
    a, _, walls = _detour(dice)
    field = distance_field([a], set(BOARD) - walls)
    return PickCells(
        "A breadth-first search from A has settled every cell up to 2 steps away. Mark its "
        "frontier: the cells found but not yet settled.",
        [cell for cell in field if field[cell] == 3],
        _map(walls, A=a),
        hint="They are the cells whose shortest path has exactly 3 steps.",
        working="These are the cells 3 steps from A.",
    )


def follow_the_chain(dice: Dice) -> PickCells:
    heights = dice.sample([2, 2, 3, 3, 3], len(COLUMNS))
    columns = [[CELLS[i] for i in column] for column in COLUMNS]
    filled = [cell for column, n in zip(columns, heights, strict=True) for cell in column[-n:]]
    walks = [[column[-n - 1]] for column, n in zip(columns, heights, strict=True)]
    for _ in range(3):
        walks = [[*w, c] for w in walks for c in w[-1].neighbors() if c in filled and c not in w]
    chain = dice.choice(walks)
    tiles = dict(zip(chain, dice.sample(dice.choice([(2, 2, 3, 3), (2, 2, 2, 4)]), 4), strict=True))
    for cell in sorted(set(filled) - set(chain)):
        # No other tile may be part of a ten. There are no 1s, so a 9 never is.
        for value in *dice.sample(range(2, 6), 2), dice.number(6, 8), 9:
            tiles[cell] = value
            if len(cells_in_tens([tiles.get(each, 0) for each in CELLS])) == len(chain):
                break
    in_hand = tiles.pop(chain[0])
    return PickCells(
        "In Stack, tiles vanish if they are joined together and add up to exactly 10. You put "
        f"the {in_hand} on A. Mark the other tiles that vanish with it.",
        chain[1:],
        stack_board(tiles, [in_hand]).cells(chain[:1], None, GOLD, label="A", width=0.08),
        hint="Spread out from A with a running total. Give up on a way once it passes 10.",
        working=f"{in_hand} + {' + '.join(str(tiles[cell]) for cell in chain[1:])} = 10.",
    )


def cheapest_through_mud(dice: Dice) -> ShortAnswer:
    a = dice.choice(Hex(0, 0).ring(3))
    mud = {*hexagon(1), *dice.sample(set(BOARD) - {a, -a, *hexagon(1)}, 14)}
    price = dice.number(3, 5)

    def cost(cell: Hex) -> int:
        return price if cell in mud else 1

    path = (find_path(a, -a, BOARD, cost) or [])[1:]
    picture = style.paint(_map(set(), A=a, B=-a), mud, style.MUD, price)
    return ShortAnswer(
        f"Entering a numbered cell costs {price}, and any other cell 1. What is the least that it "
        "can cost to go from A to B?",
        sum(map(cost, path)),
        picture.cells(BOARD, None, None, alt=lambda cell: "mud" if cell in mud else "dry"),
        hint="Always settle the cheapest cell of the frontier next. Entering B costs 1.",
        working=f"One way costs {' + '.join(str(cost(cell)) for cell in path)}.",
    )


def explain_the_cheapest(dice: Dice) -> OpenAnswer:
    low = dice.number(3, 9)
    high = low + dice.number(3, 4)
    return OpenAnswer(
        f"The frontier has just two cells, with costs {low} and {high} so far. Explain why the "
        f"{low} can be settled now, but the {high} must wait.",
        hint="Any new way to either cell has to go through the other one. What would it cost?",
        working=f"Any other way to the {low} goes through the {high}, so it costs more. But a "
        f"way to the {high} through the {low} might cost less than {high}.",
        points=0,
    )


def rank_in_a_star(dice: Dice) -> ShortAnswer:
    a, b, walls = _detour(dice)
    field = distance_field([a], set(BOARD) - walls)
    c = dice.choice([cell for cell in field if field[cell] >= 3 and cell != b])
    return ShortAnswer(
        "A-star ranks a cell by its steps from A, round the walls, plus its distance to B, "
        "ignoring them. What is the rank of C?",
        int(field[c]) + c.distance(b),
        _map(walls, A=a, B=b, C=c),
        hint="Only the first part has to go round the walls.",
        working=f"{field[c]} + {c.distance(b)}.",
    )


def count_the_paths(dice: Dice) -> ShortAnswer:
    m, n = dice.choice([(m, n) for m in range(1, 6) for n in range(1, 6) if 4 <= m + n <= 6])
    step = Hex(m, n).rotate(dice.number(0, 5))
    a = dice.choice([cell for cell in BOARD if cell + step in BOARD])
    return ShortAnswer(
        "How many different shortest paths lead from A to B?",
        math.comb(m + n, m),
        _map(set(), A=a, B=a + step),
        hint="Write 1 in A. In each cell on the way, write the sum of the cells that lead to it.",
        working=f"Each is {m} of one kind of step and {n} of another, in some order.",
    )


def paths_past_a_wall(dice: Dice) -> ShortAnswer:
    m, turns = dice.number(2, 4), dice.number(0, 5)
    i, j = dice.number(1, m - 1), dice.number(1, 5 - m)
    a = Hex(-(m // 2), m // 2 - 3)
    start, wall, goal = (cell.rotate(turns) for cell in (a, a + (i, j), a + (m, 6 - m)))
    every, before, after = math.comb(6, m), math.comb(i + j, i), math.comb(6 - i - j, m - i)
    return ShortAnswer(
        "The dark cell is a wall. How many different shortest paths lead from A to B?",
        every - before * after,
        _map({wall}, A=start, B=goal),
        hint="Add up as before. How many paths reach the wall's cell now?",
        working=f"With no wall there are {every}, of which {before} × {after} use its cell.",
        mistakes={every: "Some of those go through the wall."},
        points=0,
    )


def flood(dice: Dice) -> WriteFunction:
    def draw(value: Any, start: Hex, cells: set[Hex]) -> Picture:
        wanted = distance_field([start], cells)
        given = value or {}
        picture = style.paint(_open_cells(cells), cells, None, lambda c: str(given.get(c, ""))[:5])
        wrong = [cell for cell in picture.drawn_cells if given.get(cell) != wanted.get(cell)]
        picture = style.compare(picture, set(wrong) & set(given), set(wrong) - set(given))
        return style.outline(picture, start)

    return WriteFunction(
        "flood(start, cells) should return {cell: fewest steps from start}, for every cell that "
        "can be reached by way of the open cells.",
        lambda start, cells: distance_field([start], cells),
        [(Hex(0, 0), {Hex(0, 0)})],
        random_case=_random_start,
        hint="Take cells from the front of the queue, and add only open ones not seen before.",
        mistakes={
            lambda start, cells: {cell: start.distance(cell) for cell in cells}: "distance() "
            "goes through walls. Spread out from neighbour to neighbour instead."
        },
        draw=draw,
    )


def shortest_path(dice: Dice) -> WriteFunction:
    def backwards(start: Hex, goal: Hex, cells: set[Hex]) -> list[Hex] | None:
        path = find_path(start, goal, cells)
        return None if path is None else path[::-1]

    def draw(value: Any, start: Hex, goal: Hex, cells: set[Hex]) -> Picture:
        picture = style.paint(_open_cells(cells), cells, None, str)
        style.paint(picture, find_path(start, goal, cells) or [start, goal], style.GOOD_TINT)
        steps = [c for c in value if isinstance(c, tuple)] if isinstance(value, list) else []
        return picture.path([cell for cell in steps if cell in picture.drawn_cells], style.BAD)

    # Few random mazes trap an A* that keeps the first way that it finds to a cell. In this fork,
    # the way that heads for the goal is a step longer. Which a search tries first depends on how
    # it orders its neighbours, so the fork comes in every position.
    fork = (3, -1), (2, 0), (3, -2), (2, -2), (1, -1), (1, 0), (0, 0), (-1, 0), (-1, -1), (-1, -2)
    forks = [(move(fork[0]), move(fork[-1]), set(map(move, fork))) for move in Symmetry.all()]
    return WriteFunction(
        "shortest_path(start, goal, cells) should return a list of cells with both ends, or None "
        "if there is no way.",
        lambda start, goal, cells: find_path(start, goal, cells),
        [*((Hex(0, 0), Hex(q, 0), {Hex(0, 0), Hex(q, 0)}) for q in range(3)), *forks],
        random_case=_random_maze,
        hint="Flood from the goal. Then keep stepping to a neighbour whose number is one lower.",
        mistakes={backwards: "The path is backwards. Reverse it, or flood from the other end."},
        judge=_judge_path,
        draw=draw,
        sought="a way",
    )


def _map(walls: set[Hex], **names: Hex) -> Picture:
    return style.name_cells(add_walls(style.tiles(BOARD), walls), names)


def _open_cells(cells: set[Hex]) -> Picture:
    board = sorted({near for cell in cells for near in cell.spiral(1)})
    return style.paint(style.tiles(board), set(board) - cells, style.WALL)


def _detour(dice: Dice) -> tuple[Hex, Hex, set[Hex]]:
    """Choose two cells, and walls that put them further apart without cutting them off."""
    while True:
        a = dice.choice(Hex(0, 0).ring(2))
        walls = set(dice.sample(set(BOARD) - {a, -a}, 11))
        if len(find_path(a, -a, set(BOARD) - walls) or []) > 6:
            return a, -a, walls


def _random_maze(dice: Dice, size: int) -> tuple[Hex, Hex, set[Hex]]:
    """Draw a start, a goal and the open cells: a corridor, or a board with scattered walls."""
    center = random_cell(dice, (size + 1) // 2)
    if dice.number(1, 6) == 1:
        cells = _corridor(dice, center, min(6 * size, _MOST_OPEN_CELLS))
        return cells[0], cells[-1], set(cells)
    board = hexagon(min(4, 1 + size // 2), center)
    count = min(len(board) * dice.number(50, 100) // 100, _MOST_OPEN_CELLS)
    cells = dice.sample(board, count)
    # A far goal leaves more room for a wrong turn.
    goal = max(dice.sample(cells, dice.number(1, min(size, count))), key=cells[0].distance)
    return cells[0], goal, set(cells)


def _random_start(dice: Dice, size: int) -> tuple[Hex, set[Hex]]:
    # A flood visits every cell, so most of its mazes are small.
    start, _, cells = _random_maze(dice, size if size == 10 else (size + 1) // 2)
    return start, cells


def _corridor(dice: Dice, start: Hex, length: int) -> list[Hex]:
    """Draw a winding walk that never touches itself. It is shorter if it gets trapped."""
    cells, passed = [start], {start}
    while len(cells) < length and (onward := set(cells[-1].neighbors()) - passed):
        passed |= onward
        cells.append(dice.choice(onward))
    return cells


def _judge_path(path: list[Any], start: Hex, goal: Hex, cells: set[Hex]) -> str:
    if path[:1] != [start] or path[-1:] != [goal]:
        return f"It should begin with {pair(start)} and end with {pair(goal)}."
    for here, there in pairwise(path):
        if there not in cells:
            return f"{pair(there)} is not an open cell."
        if here.distance(there) != 1:
            return f"{pair(here)} and {pair(there)} are not neighbours."
    fewest = len(find_path(start, goal, cells) or []) - 1
    steps = len(path) - 1
    return f"That is {steps} steps; the shaded path has {fewest}." if steps > fewest else ""


def _thumbnail() -> Picture:
    walls = [(0, -1), (0, 0), (0, 1)]
    way = find_path((-2, 1), (2, -1), [cell for cell in hexagon(2) if cell not in walls]) or []
    return Picture().cells(hexagon(2), PAPER).cells(walls, style.WALL).cells(way, GOLD).path(way)


LESSON = Lesson(
    number=5,
    name="paths",
    title="Paths",
    notebook="5-paths.ipynb",
    thumbnail=_thumbnail,
    exercises=(
        mark_the_reach,
        predict_a_number,
        steps_round_walls,
        mark_the_frontier,
        follow_the_chain,
        cheapest_through_mud,
        explain_the_cheapest,
        rank_in_a_star,
        count_the_paths,
        paths_past_a_wall,
        flood,
        shortest_path,
    ),
    game_task=follow_the_chain,
)
