import math
from itertools import permutations, product

import pytest

from hexwidgets.games.unscramble.rules import Board, Position
from hexwidgets.games.unscramble.solver import solvable, solve
from hexwidgets.games.unscramble.solver.encoding import EncodedPuzzle
from hexwidgets.games.unscramble.solver.laws import PermutationGroup
from tests.games.unscramble.test_solver import WITH_TRIADS, mixed, scrambled

SWAP = {(0, 0): ((0, 1), 0), (0, 1): ((0, 0), 0)}
ODD_TWISTS = {(0, 0): ((0, 0), 1), (0, 1): ((0, 1), 5)}


def group_order(board):
    return math.prod(map(len, PermutationGroup(EncodedPuzzle(board))._transversals))


def reachable(board):
    layer = seen = {Position.goal(board)}
    while layer:
        layer = {state.after(move) for state in layer for move in board.moves} - seen
        seen = seen | layer
    return seen


def test_agrees_with_brute_force_on_the_smallest_board():
    board = Board(width=2, height=2)
    reached = reachable(board)
    for homes, rots in product(permutations(board.cells), product([0, 1, 2, 4], repeat=4)):
        tiles = zip(board.cells, zip(homes, rots, strict=True), strict=True)
        state = Position.from_tiles(board, dict(tiles))
        assert solvable(state) == (state in reached)


@pytest.mark.parametrize("operators", WITH_TRIADS, ids="+".join)
@pytest.mark.parametrize("shape", ["parallelogram", "rectangle"])
def test_the_laws_allow_as_many_positions_as_the_moves_reach(shape, operators):
    for width, height in (2, 3), (3, 2), (5, 2), (3, 3), (4, 3):
        n = width * height
        if "ring" in operators and min(width, height) >= 3:
            lawful = math.factorial(n) * 6 ** (n - 1)
        else:
            lawful = math.factorial(n) // 2 * 3 ** (n - 1)
        assert group_order(Board(shape, width, height, operators)) == lawful


@pytest.mark.parametrize("tiles", [SWAP, ODD_TWISTS])
def test_swaps_and_odd_twists_need_a_ring_that_fits(tiles):
    assert solvable(Position.from_tiles(Board("rectangle", 3, 3), tiles))
    assert solvable(Position.from_tiles(Board(width=30, height=20), tiles))
    assert not solvable(Position.from_tiles(Board("rectangle", 9, 2), tiles))
    assert not solvable(Position.from_tiles(Board(width=2, height=9), tiles))
    assert not solvable(Position.from_tiles(Board(operators=("even", "odd", "triad")), tiles))


@pytest.mark.parametrize(
    ("operators", "tiles", "law"),
    [
        (("ring", "triad"), {(4, 4): ((4, 4), 2)}, "multiple of 6, but here they sum to 2"),
        (("triad",), SWAP, "always an even permutation"),
        (("triad",), ODD_TWISTS, "every rot stays even, but the tile on 0,0 has rot 1"),
        (("ring",), SWAP, "no ring moves can bring the tile on 0,0 to 0,1"),
        (("even", "odd"), {(4, 4): ((4, 4), 2), (4, 5): ((4, 5), 4)}, "tiles that can reach"),
        (("even", "odd"), {(4, 4): ((4, 5), 0), (4, 5): ((4, 4), 0)}, "no even or odd moves"),
    ],
)
def test_an_impossible_position_is_refused_with_its_law(operators, tiles, law):
    state = Position.from_tiles(Board(operators=operators), tiles)
    assert not solvable(state)
    with pytest.raises(ValueError, match=f"cannot be solved: .*{law}"):
        solve(state)


@pytest.mark.parametrize("operators", [("ring",), ("even",), ("even", "odd"), ("ring", "odd")])
def test_scrambles_without_triads_are_solvable(operators):
    assert solvable(scrambled(Board("rectangle", 5, 4, operators), 200, 0)[0])
    assert solvable(scrambled(Board(operators=operators), 10, 0)[0])


def test_a_small_board_without_triads_is_decided_beyond_the_laws():
    board = Board(width=3, height=3, operators=("ring", "even"))
    reached = reachable(board)
    assert len(reached) == group_order(board)
    assert all(map(solvable, reached))
    assert not solvable(Position.from_tiles(board, {(1, 0): ((1, 0), 2), (0, 1): ((0, 1), 4)}))


def test_says_so_when_it_cannot_tell():
    state, _ = scrambled(Board(width=21, height=20, operators=("ring",)), 5, 0)
    with pytest.raises(ValueError, match="Cannot tell"):
        solvable(state)


def test_mixed_positions_keep_the_laws():
    for seed, operators in enumerate(WITH_TRIADS):
        assert solvable(mixed(Board("rectangle", 7, 5, operators), seed))
