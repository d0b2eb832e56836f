"""The search's own board, checked against the rules."""

import pytest

from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.games.vertex.player.board import ShapeBoard, cells_with
from hexwidgets.games.vertex.player.shapes import FIVE, Shape, shape_of
from hexwidgets.games.vertex.rules import Position
from tests.games.vertex.boards import drawn, random_game


@pytest.mark.parametrize(
    ("line", "shape"),
    [
        (".XXX*XX..", Shape.FIVE),
        (".XXX*....", Shape.OPEN_FOUR),
        (".X.X*X.X.", Shape.OPEN_FOUR),
        ("#XXX*....", Shape.FOUR),
        ("XXX.*....", Shape.FOUR),
        ("#.XX*....", Shape.OPEN_THREE),
        ("#.XX*.#..", Shape.THREE),
        ("X...*...X", Shape.TWO),
        ("...X*....", Shape.WIDE_TWO),
        (".X..*....", Shape.OPEN_TWO),
        ("#XXX*#...", Shape.NONE),
        (".XX*...", Shape.OPEN_FOUR),
        (".....XXXXXX*...XX......", Shape.TWO),
    ],
)
def test_shapes(line, shape):
    assert shape_of(line.replace("*", ".").encode()) == shape


def cells(board, indexes):
    return {board.grid.cell(index) for index in indexes}


@pytest.mark.parametrize("lattice", LATTICES)
@pytest.mark.parametrize("row", [3, 4, 5, 8])
@pytest.mark.parametrize("seed", range(3))
def test_an_updated_board_agrees_with_the_rules_and_with_a_fresh_one(lattice, row, seed):
    states = random_game(seed, 40, lattice=lattice, row=row)[:-1]
    start = max(1, len(states) - 5)
    board = ShapeBoard.of(states[start])
    for state in states[start + 1 :]:
        last = list(state.markers)[-1]
        board = board.after(next(i for i in board.nodes() if board.grid.cell(i) == last))
        assert cells(board, board.nodes()) == state.nodes
        wins = {cell for cell in state.nodes if state.after(cell).over}
        assert cells(board, cells_with(board.own_threats, FIVE)) == wins
        assert codes_of_nodes(board) == codes_of_nodes(ShapeBoard.of(state))


def codes_of_nodes(board):
    return {board.grid.cell(i): (board.own_codes[i], board.other_codes[i]) for i in board.nodes()}


def test_updated_sums_equal_fresh_sums():
    state = drawn("O.... ..XX. .XO.. ..O.X")
    board = ShapeBoard.of(state)
    for cell in (1, 1), (3, 2), (2, 0):
        board = board.after(next(i for i in board.nodes() if board.grid.cell(i) == cell))
        state = state.after(cell)
        assert board.sums == ShapeBoard.of(Position.start(state.options, state.markers)).sums


@pytest.mark.parametrize(
    ("diagram", "blocks"),
    [
        ("..OOO", {(1, 0), (5, 0)}),
        (".OO.O", {(0, 0), (3, 0), (5, 0)}),
        # The far block at 6,0 is legal only once a marker touches it.
        ("X.OOO", {(1, 0), (5, 0)}),
        ("X.OOO .......X", {(1, 0), (5, 0), (6, 0)}),
    ],
)
def test_the_answers_to_an_open_three(diagram, blocks):
    board = ShapeBoard.of(drawn(diagram))
    assert cells(board, board.answers_to_three()) == blocks
