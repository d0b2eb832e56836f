import random
from itertools import combinations

import pytest

from hexwidgets.games.unscramble.moves import OPERATORS
from hexwidgets.games.unscramble.rules import Board, Position
from hexwidgets.games.unscramble.solver import solve

WITH_TRIADS = [(*some, "triad") for n in range(4) for some in combinations(OPERATORS[:3], n)]


def scrambled(board, length, seed):
    """A position, and the moves that take its scramble back."""
    dice, state, way_back = random.Random(seed), Position.goal(board), []
    while len(way_back) < length:
        move = dice.choice(board.moves)
        if way_back[:1] != [move]:
            state = state.after(move)
            way_back.insert(0, move.inverse)
    return state, way_back


def mixed(board, seed):
    """Any position that keeps the laws of a board with triads, each as likely as another."""
    dice = random.Random(seed)
    has_rings = any(move.operator == "ring" for move in board.moves)
    homes = dice.sample(board.cells, len(board.cells))
    if not has_rings and sum(a > b for a, b in combinations(map(board.index.get, homes), 2)) % 2:
        homes[:2] = homes[1::-1]
    rots = [dice.randrange(0, 6, 1 if has_rings else 2) for _ in homes[1:]]
    tiles = zip(homes, [-sum(rots) % 6, *rots], strict=True)
    return Position.from_tiles(board, dict(zip(board.cells, tiles, strict=True)))


def check_plan(state, plan):
    for move in plan:
        assert not state.solved
        state = state.after(move)
    assert state.solved


@pytest.mark.parametrize("operators", WITH_TRIADS, ids="+".join)
@pytest.mark.parametrize("shape", ["parallelogram", "rectangle"])
def test_solves_every_shape_with_every_operator_set(shape, operators):
    for seed, size in enumerate([(2, 2), (3, 2), (2, 4), (3, 3), (7, 2), (5, 4)]):
        state = mixed(Board(shape, *size, operators), seed)
        check_plan(state, solve(state, work=0))


@pytest.mark.parametrize(
    "board",
    [
        Board("parallelogram", 2, 40),
        Board("rectangle", 40, 2),
        Board("rectangle", 3, 3),
        Board("rectangle", 13, 8),
        Board("rectangle", 5, 6, ("ring", "triad")),
        Board("parallelogram", 6, 6, ("triad",)),
    ],
    ids=str,
)
def test_solves_with_a_budget_that_runs_out_on_the_way(board):
    state = mixed(board, 1)
    check_plan(state, solve(state, work=3000))


def test_solves_the_largest_board_in_no_time_at_all():
    state = mixed(Board(width=20, height=20), 1)
    check_plan(state, solve(state, seconds=0))


def test_more_work_makes_a_mixed_board_shorter():
    state = mixed(Board(), 2)
    plan = solve(state, work=25_000)
    check_plan(state, plan)
    assert len(plan) <= 255 < len(solve(state, work=0))


@pytest.mark.parametrize(("length", "seeds"), [(1, 5), (3, 10), (20, 3)])
def test_a_short_scramble_gets_a_plan_no_longer_than_itself(length, seeds):
    for seed in range(seeds):
        state, _ = scrambled(Board(), length, seed)
        plan = solve(state, work=6000)
        check_plan(state, plan)
        assert len(plan) <= length


def test_finds_a_move_hidden_between_another_and_its_inverse():
    state = Position.goal(Board())
    for move in "odd 8,1 ccw", "triad 8,0 9,0 8,1 cw", "odd 8,1 cw":
        state = state.after(move)
    assert len(solve(state, work=20_000)) == 3


def test_a_draft_that_falls_short_is_finished_by_peeling():
    state, _ = scrambled(Board(), 45, 1)
    check_plan(state, solve(state, work=6000))


def test_returns_early_when_the_plan_is_short():
    state, _ = scrambled(Board(), 3, 0)
    assert len(solve(state, work=10**15)) == 3


@pytest.mark.parametrize("cells", [[(1, 1), (2, 1)], [(8, 8), (9, 8)], [(0, 5), (0, 6)]], ids=str)
def test_the_last_two_tiles_are_righted_where_they_lie(cells):
    first, second = cells
    state = Position.from_tiles(Board(), {first: (first, 2), second: (second, 4)})
    plan = solve(state, work=2000)
    check_plan(state, plan)
    assert len(plan) <= 8
    assert all(cell.distance(first) <= 2 for move in plan for cell in move.cells)


def test_two_far_corners_swapped():
    state = Position.from_tiles(Board(), {(0, 0): ((9, 9), 0), (9, 9): ((0, 0), 0)})
    check_plan(state, solve(state, work=5000))


def test_the_smallest_board_is_solved_in_the_fewest_moves():
    layer = seen = {Position.goal(Board(width=2, height=2))}
    for depth in range(1, 10):
        layer = {state.after(move) for state in layer for move in state.board.moves} - seen
        seen = seen | layer
        assert {len(solve(state, work=0)) for state in layer} == {depth}
    assert len(seen) == 324


def test_work_ignores_the_clock():
    for state in mixed(Board(width=5, height=5), 3), scrambled(Board(), 25, 3)[0]:
        assert solve(state, seconds=0, work=4000) == solve(state, seconds=99, work=4000)


def test_a_solved_board_needs_no_moves():
    assert solve(Position.goal(Board())) == []
    assert solve(Position.goal(Board(operators=("ring",)))) == []


def test_refuses_a_puzzle_without_triads():
    state, _ = scrambled(Board(operators=("ring", "odd")), 3, 0)
    with pytest.raises(ValueError, match=r"needs triad moves.*only ring, odd"):
        solve(state)


def test_refuses_too_large_a_board():
    state, _ = scrambled(Board(width=21, height=20), 3, 0)
    with pytest.raises(ValueError, match=r"up to 400 tiles.*has 420"):
        solve(state)


def test_refuses_bad_arguments():
    state = Position.goal(Board())
    with pytest.raises(TypeError, match=r"game\.state"):
        solve("ring 3,4 cw")
    with pytest.raises(ValueError, match="seconds must be at least 0"):
        solve(state, -1)
    with pytest.raises(TypeError, match="work must be a whole number"):
        solve(state, work=1.5)
