"""Exercises on Unscramble's moves as permutations."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.camera import Camera
from hexwidgets.drawing.colors import GOLD, PAPER
from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.rules import Board, Position
from hexwidgets.grid import Hex, Layout, Symmetry, cycles, hexagon, parallelogram
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.dice import Dice
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import OpenAnswer, PickCells, ShortAnswer
from hexwidgets.lessons.permutations import draw_cycles, net_effect
from hexwidgets.lessons.style import pair
from hexwidgets.lessons.topics.game_boards import unscramble_board
from hexwidgets.lessons.topics.lesson import Lesson

BOARD = hexagon(2)
Permutation = Mapping[Hex, Hex]
_PUZZLE = Board("parallelogram", 4, 3)
# For each number of tiles, the lengths of the cycles that take longest to come home together.
_SLOWEST = {8: (3, 5), 9: (4, 5), 10: (2, 3, 5), 12: (3, 4, 5), 14: (3, 4, 7), 15: (3, 5, 7)}
_SWAP = (0, -2), (1, -2)
_LEFT_LOOPS = (
    ((-2, 1), (-1, 0), (-1, 1)),
    ((-2, 1), (-1, 0), (-1, 1), (-2, 2)),
    ((-2, 1), (-2, 0), (-1, 0), (-1, 1), (-2, 2)),
)
_RIGHT_LOOPS = (
    ((1, 0), (2, -1), (2, 0)),
    ((1, 0), (2, -1), (2, 0), (1, 1)),
    ((0, 0), (1, -1), (2, -1), (2, 0), (1, 1), (0, 1)),
)


def follow_a_tile(dice: Dice) -> PickCells:
    a = dice.choice(Hex(0, 0).ring(1))
    moves = [Move("ring", (Hex(0, 0),)), Move("ring", (a,))]
    tile = dice.choice([a.rotate(1), a.rotate(4), a.rotate(5), a + a.rotate(1)])
    picture = style.paint(style.tiles(BOARD), [tile], style.CHOSEN, "T")
    return PickCells(
        "The ring round A rotates one place clockwise, and then the ring round B does. Mark the "
        "cell where tile T ends up.",
        [net_effect(moves)[0][tile]],
        style.name_cells(picture, {"A": Hex(0, 0), "B": a}),
        hint="A ring move shifts the six neighbours of its cell. A and B name places, not tiles.",
    )


def mark_a_cycle(dice: Dice) -> PickCells:
    loops: Sequence[Sequence[Hex]] = ()
    while len(loops) < 2 or max(map(len, loops)) < 4:
        moves = dice.sample(_PUZZLE.moves, 3)
        loops = cycles(net_effect(moves)[0])
    loop, position = max(loops, key=len), Position.goal(_PUZZLE).turned(moves)
    numbers = {cell: place + 1 for cell, place in _PUZZLE.index.items()}
    picture = unscramble_board(position, {c: numbers[t.home] for c, t in position.tiles.items()})
    picture.cells(numbers, None, None, alt=lambda cell: f"home of {numbers[cell]}, holding tile")
    picture.add(style.tiles(_PUZZLE.cells, label=numbers), Camera(0.52, 5.5, -0.9))
    picture.text((7.2, -1.3), "Homes", style.CAPTION, size=0.5, bold=True)
    picture.window = Rect(-1.2, -1.8, 8.6, 7.2)
    return PickCells(
        f"In this Unscramble puzzle, mark tile {numbers[loop[0]]}. Whose home is it on? Mark that "
        "tile too, and go on in the same way until you have marked the whole cycle.",
        loop,
        picture,
        hint="Find the same place on the small board. The number there is the next tile to mark.",
        working=f"The cycle is {' → '.join(str(numbers[cell]) for cell in (*loop, loop[0]))}.",
    )


def predict_an_order(dice: Dice) -> ShortAnswer:
    loop = dice.choice(_LEFT_LOOPS)
    return ShortAnswer(
        "A move sends each tile along its arrow. Predict after how many moves every tile is "
        "first back on its own cell.",
        math.lcm(len(loop), 2),
        _draw_loops(dice.choice(Symmetry.all()), loop, _SWAP),
        hint="List the moves after which the swapped pair is home. Do the same for the others.",
        working="Did you add, multiply, or do something else? Would it work for 4 and 6?",
        points=0,
    )


def order_from_lengths(dice: Dice) -> ShortAnswer:
    lengths = sorted([*dice.choice([(4, 6), (6, 9), (4, 10), (6, 8)]), dice.choice([2, 3, 5, 7])])
    return ShortAnswer(
        "A permutation has cycles of lengths {}, {} and {}. What is its order?".format(*lengths),
        math.lcm(*lengths),
        hint="A cycle of length n is home after n, 2n, 3n ... repeats. When are all three?",
        working="It is the lowest common multiple of {}, {} and {}.".format(*lengths),
        mistakes={math.prod(lengths): "Everything is home by then, but it happens sooner too."},
    )


def order_from_arrows(dice: Dice) -> ShortAnswer:
    motion = dice.choice(Symmetry.all())
    sides = dice.choice(_LEFT_LOOPS), dice.choice(_RIGHT_LOOPS)
    lengths = sorted(map(len, (*sides, _SWAP)))
    return ShortAnswer(
        "A move sends each tile along its arrow. After how many moves is every tile first back "
        "on its own cell?",
        math.lcm(*lengths),
        _draw_loops(motion, *sides, _SWAP),
        hint="Find the length of each cycle.",
        working="It is the lowest common multiple of {}, {} and {}.".format(*lengths),
    )


def mark_a_commutator(dice: Dice) -> PickCells:
    shared, way = dice.cell(1), dice.number(0, 5)
    first, second = (
        Move("triad", (shared, shared.neighbor(i), shared.neighbor(i + 1)))
        for i in (way, way + dice.number(2, 4))
    )
    onward, _ = net_effect([first, second, first.inverse, second.inverse])
    picture = style.paint(style.tiles(BOARD), first.cells, style.MISSED_TINT, "X")
    style.paint(picture, second.cells, style.CHOSEN, "Y")
    return PickCells(
        "X rotates its three cells one place clockwise, and so does Y. Play X, Y, X backwards, "
        "Y backwards. Mark the cells whose tile has changed.",
        [cell for cell in onward if onward[cell] != cell],
        style.paint(picture, [shared], style.GOOD_TINT, "XY"),
        hint="Follow each of the five tiles through all four moves.",
        working="Two moves that share just one cell have a commutator that cycles three tiles.",
    )


def the_missing_turn(dice: Dice) -> ShortAnswer:
    picture, turns, hidden = _turned_tiles(dice)
    total = sum(turns.values())
    return ShortAnswer(
        "Real moves led here. Numbers are the tiles' rotations, in sixths of a turn; blank "
        "tiles are upright. What is the hidden rotation, from 0 to 5?",
        -total % 6,
        style.paint(picture, [hidden], GOLD, "?"),
        hint="After any moves, the sum of the rotations leaves no remainder when divided by 6.",
        working=f"{total} + {-total % 6} is a multiple of 6.",
    )


def is_it_solvable(dice: Dice) -> ShortAnswer:
    picture, turns, last = _turned_tiles(dice)
    turn = (dice.choice([0, dice.number(1, 5)]) - sum(turns.values())) % 6
    total = sum(turns.values()) + turn
    verdict = "not a" if total % 6 else "a"
    return ShortAnswer(
        "Numbers are the tiles' rotations, in sixths of a turn; blank tiles are upright. With "
        "all four kinds of move, can this position be solved?",
        "no" if total % 6 else "yes",
        style.paint(picture, [last] if turn else [], style.CHOSEN, turn),
        hint="Add up the rotations.",
        working=f"The rotations add up to {total}, which is {verdict} multiple of 6.",
    )


def explain_one_tile(dice: Dice) -> OpenAnswer:
    sixths = dice.number(1, 5)
    return OpenAnswer(
        f"A puzzle is solved but for one tile, which is rotated by {60 * sixths}°. A friend says, "
        "“Keep trying, and you will get it.” Explain why you never will.",
        hint="What does one move do to the sum of the rotations? What is that sum when solved?",
        working=f"In sixths, the sum is {sixths}. Every move changes it by a multiple of 6, so its "
        f"remainder is always {sixths}. A solved puzzle has remainder 0.",
        points=0,
    )


def largest_order(dice: Dice) -> ShortAnswer:
    tiles, lengths = dice.choice(_SLOWEST.items())
    return ShortAnswer(
        f"You may split {tiles} tiles into cycles however you like. What is the largest order "
        "that you can get?",
        math.lcm(*lengths),
        hint=f"The lengths add up to {tiles}. Try lengths that have no common factor.",
        working=f"The best lengths are {' + '.join(map(str, lengths))}.",
        mistakes={tiles: "That is one long cycle. Several shorter ones can take longer."},
        points=0,
    )


def compose(dice: Dice) -> WriteFunction:
    def solution(first: Permutation, second: Permutation) -> Permutation:
        return {cell: second[first[cell]] for cell in first}

    return WriteFunction(
        "compose(first, second) should return the permutation that does first and then second.",
        solution,
        random_case=_random_permutations,
        hint="A tile on cell goes to first[cell]. Where does second send it from there?",
        mistakes={
            lambda first, second: solution(second, first): "That does second before first, and "
            "the order matters."
        },
        draw=lambda _, first, second: _draw_both(first, second),
    )


def order(dice: Dice) -> WriteFunction:
    def lengths(permutation: Permutation) -> list[int]:
        return [len(cycle) for cycle in cycles(permutation)]

    def product(permutation: Permutation) -> int:
        return math.prod(lengths(permutation))

    def draw(_: Any, permutation: Permutation) -> Picture:
        return draw_cycles(style.tiles(permutation, label=str), permutation)

    return WriteFunction(
        "order(permutation) should return how often it must be done to bring every tile home.",
        lambda permutation: math.lcm(*lengths(permutation)),
        random_case=_random_cycles,
        hint="hw.cycles gives the cycles, and math.lcm(*numbers) their least common multiple.",
        mistakes={
            product: "The product is too large when lengths share a factor.",
            lambda p: max(lengths(p), default=1): "The shorter cycles must be home as well.",
        },
        draw=draw,
    )


def can_be_solved(dice: Dice) -> WriteFunction:
    def total(tiles: Mapping[Hex, tuple[Hex, int]]) -> int:
        return sum(turn for _, turn in tiles.values())

    def draw(_: Any, tiles: Mapping[Hex, tuple[Hex, int]]) -> Picture:
        picture = style.tiles(tiles, label=lambda cell: f"turn {tiles[cell][1]}")
        return draw_cycles(picture, {home: cell for cell, (home, _) in tiles.items()})

    return WriteFunction(
        "can_be_solved(tiles) should say whether the position {cell: (home, turn)} can be solved.",
        lambda tiles: total(tiles) % 6 == 0,
        random_case=_random_position,
        hint="Only the turns matter. Add them up.",
        mistakes={lambda tiles: total(tiles) == 0: "Six sixths are a whole turn: use % 6."},
        draw=draw,
    )


def _draw_loops(motion: Symmetry, *loops: Sequence[tuple[int, int]]) -> Picture:
    """Draw cycles on the board, after moving them by a symmetry."""
    onward = {motion(loop[i - 1]): motion(loop[i]) for loop in loops for i in range(len(loop))}
    said = {cell: f"goes to {pair(onward[cell])}" if cell in onward else "stays" for cell in BOARD}
    return draw_cycles(style.tiles(BOARD), onward).cells(BOARD, None, None, alt=said)


def _turned_tiles(dice: Dice) -> tuple[Picture, dict[Hex, int], Hex]:
    board = parallelogram(4, 3)
    *cells, spare = dice.sample(board, 5)
    turns = {cell: dice.number(1, 5) for cell in cells}
    return style.paint(style.tiles(board), cells, style.CHOSEN, turns), turns, spare


def _shuffle(dice: Dice, cells: Sequence[Hex]) -> dict[Hex, Hex]:
    """Draw a permutation of the cells, whose keys are in no order."""
    return dict(zip(dice.sample(cells, len(cells)), dice.sample(cells, len(cells)), strict=True))


def _random_permutations(dice: Dice, size: int) -> tuple[Permutation, Permutation]:
    cells = Hex(0, 0).spiral(3)[: dice.number(size, 3 * size)]
    return _shuffle(dice, cells), _shuffle(dice, cells)


def _random_cycles(dice: Dice, size: int) -> Permutation:
    """Draw a permutation cycle by cycle, since a shuffle seldom has many of them."""
    # With 24 cells the order is at most 840, so repeating the permutation is quick enough.
    count = dice.number(size, min(3 * size, 24))
    cells = dice.sample(Hex(0, 0).spiral(3)[:count], count)
    longest = dice.choice([4, 7, 10, count])
    onward: dict[Hex, Hex] = {}
    while cells:
        loop = cells[: dice.number(1, longest)]
        onward |= {loop[i - 1]: loop[i] for i in range(len(loop))}
        cells = cells[len(loop) :]
    return dict(dice.sample(onward.items(), count))


def _random_position(dice: Dice, size: int) -> dict[Hex, tuple[Hex, int]]:
    """Draw a position in which some tiles are turned or moved. Over half can be solved."""
    board = parallelogram(*(dice.number(3, 3 + size // 2) for _ in "qr"))
    homes = _shuffle(dice, dice.sample(board, dice.number(0, len(board)) if size > 1 else 0))
    *turned, last = dice.sample(board, dice.number(1, len(board) if size > 1 else 3))
    turns = {cell: dice.number(1, 5) for cell in turned}
    turns[last] = dice.choice([-sum(turns.values()) % 6, dice.number(0, 5)])
    return {cell: (homes.get(cell, cell), turns.get(cell, 0)) for cell in board}


def _draw_both(first: Permutation, second: Permutation) -> Picture:
    picture, radius = Picture(), max(1, *map(Hex.distance, first))
    for x, name, permutation in (0, "first", first), (3 * radius + 3, "second", second):
        side = style.tiles(hexagon(radius), Layout("flat", 1, (x, 0)), str)
        picture.add(draw_cycles(side, permutation).text((x, -1.75 * radius - 1.45), name))
    return picture


def _thumbnail() -> Picture:
    ring = Hex(0, 0).ring(1)
    return Picture().cells(hexagon(1), PAPER).cells(ring, GOLD).path([*ring, ring[0]], style.WALL)


LESSON = Lesson(
    number=7,
    name="permutations",
    title="Permutations",
    notebook="7-permutations.ipynb",
    thumbnail=_thumbnail,
    exercises=(
        follow_a_tile,
        mark_a_cycle,
        predict_an_order,
        order_from_lengths,
        order_from_arrows,
        mark_a_commutator,
        the_missing_turn,
        is_it_solvable,
        explain_one_tile,
        largest_order,
        compose,
        order,
        can_be_solved,
    ),
    game_task=mark_a_cycle,
)
