import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.rules import Board, Position
from hexwidgets.games.unscramble.solver import HintPlanner, hints, solve
from hexwidgets.games.unscramble.solver.encoding import EncodedPuzzle
from hexwidgets.games.unscramble.solver.planner import hashes_along, simplify
from tests.games.unscramble.test_solver import mixed, scrambled

SMALL = Board(width=5, height=4)
RINGS = Board(operators=("ring",))


def follow(planner, state, way_back, work=0, limit=None):
    """Play hints until solved. Gives the positions met, and the way back from the last."""
    visited = [state]
    while not state.solved and len(visited) - 1 != limit:
        move = planner.next_move(state, way_back, work=work)
        assert planner.next_move(state, way_back, work=work) == move
        state = state.after(move)
        way_back = way_back and [move.inverse, *way_back]
        assert state not in visited
        visited.append(state)
    return visited, way_back


def from_way_back(board, texts):
    way_back, state = [Move.parse(text) for text in texts], Position.goal(board)
    for move in reversed(way_back):
        state = state.after(move.inverse)
    return state, way_back


def test_takes_the_way_back_when_it_is_shorter():
    state, way_back = scrambled(Board(), 40, 0)
    assert len(follow(HintPlanner(), state, way_back)[0]) - 1 <= 40 < len(solve(state, work=0))


def test_takes_the_solvers_plan_when_it_is_shorter():
    state, way_back = scrambled(SMALL, 300, 0)
    assert len(follow(HintPlanner(), state, way_back)[0]) - 1 == len(solve(state, work=0)) < 100


def test_searches_once_for_a_whole_plan_and_not_again_after_undo(monkeypatch):
    searches, find_plan = [], hints.find_plan
    monkeypatch.setattr(hints, "find_plan", lambda *args: searches.append(1) or find_plan(*args))
    planner = HintPlanner()
    visited, _ = follow(planner, mixed(SMALL, 0), None)
    assert follow(planner, visited[5], None)[0] == visited[5:]
    assert len(searches) == 1


def test_a_stray_move_costs_at_most_one_more():
    state, way_back = scrambled(SMALL, 300, 1)
    planner = HintPlanner()
    length = len(follow(planner, state, way_back, work=5000)[0]) - 1
    visited, way_back = follow(planner, state, way_back, limit=4)
    stray = Move.parse("ring 2,2 cw")
    rest, _ = follow(planner, visited[-1].after(stray), [stray.inverse, *way_back], work=0)
    assert len(rest) - 1 <= length - 4 + 1


@pytest.mark.parametrize("board", [SMALL, RINGS], ids=["small", "rings"])
def test_hints_mixed_with_other_moves_still_end(board):
    dice, planner = random.Random(0), HintPlanner()
    state, way_back = scrambled(board, 40, 2)
    for _ in range(5):
        visited, way_back = follow(planner, state, way_back, limit=3)
        move = dice.choice(board.moves)
        state, way_back = visited[-1].after(move), [move.inverse, *way_back]
    assert follow(planner, state, way_back)[0][-1].solved


def test_the_way_back_is_simplified():
    texts = ["ring 2,2 cw", "ring 7,7 cw", "ring 2,2 ccw", *["ring 7,7 cw"] * 4]
    state, way_back = from_way_back(RINGS, texts)
    assert HintPlanner().next_move(state, way_back) == Move.parse("ring 7,7 ccw")


def test_the_way_back_serves_boards_too_large_to_solve():
    state, way_back = scrambled(Board(width=21, height=20), 5, 0)
    assert len(follow(HintPlanner(), state, way_back)[0]) - 1 == 5


@pytest.mark.parametrize("stretch", [1, 7, 40])
def test_a_long_way_back_is_read_only_as_far_as_it_is_followed(monkeypatch, stretch):
    monkeypatch.setattr(hints, "STRETCH", stretch)
    state, way_back = scrambled(RINGS, 40, 3)
    unread, planner = iter(way_back), HintPlanner()
    planner.next_move(state, unread)
    assert len(list(unread)) == len(way_back) - stretch

    planner = HintPlanner()
    visited, way_back = follow(planner, state, way_back, limit=20)
    stray = Move.parse("ring 2,2 cw")
    rest, _ = follow(planner, visited[-1].after(stray), [stray.inverse, *way_back])
    assert rest[-1].solved
    assert len(rest) - 1 <= 40 - 20 + 1


def test_one_planner_serves_one_board_after_another():
    planner = HintPlanner()
    for board in Board(width=3, height=3), Board(width=3, height=3, operators=("odd", "triad")):
        state, _ = from_way_back(board, ["triad 0,0 1,0 0,1 cw"])
        assert state.after(planner.next_move(state, None, work=500)).solved


@pytest.mark.parametrize(
    ("state", "way_back", "message"),
    [
        (Position.goal(SMALL), [], "is solved"),
        (Position.from_tiles(SMALL, {(0, 0): ((0, 0), 1)}), None, "multiple of 6"),
        (scrambled(RINGS, 3, 0)[0], None, "no solution is known.*needs triad"),
        (scrambled(RINGS, 3, 0)[0], [], "does not solve"),
    ],
    ids=["solved", "impossible", "no way", "wrong way"],
)
def test_says_why_there_is_no_hint(state, way_back, message):
    with pytest.raises(ValueError, match=message):
        HintPlanner().next_move(state, way_back)


@given(st.lists(st.sampled_from([0, 1, 2, 3, 4, 5, 10, 11, 30, 31]), max_size=40))
def test_simplifying_keeps_the_ending_and_leaves_no_loop(plan):
    puzzle = EncodedPuzzle(Board(width=4, height=3))
    tidy = simplify(puzzle, puzzle.goal, plan)
    assert puzzle.after(puzzle.goal, tidy) == puzzle.after(puzzle.goal, plan)
    assert len(set(hashes_along(puzzle, puzzle.goal, tidy))) - 1 == len(tidy) <= len(plan)
