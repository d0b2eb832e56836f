import itertools
from dataclasses import replace

import numpy as np
import pytest

from hexwidgets.games.stack.adviser import BOARDS_IN_ROUND, Lookahead, best_move
from hexwidgets.games.stack.options import PRESETS
from hexwidgets.model import budget
from tests.games.stack.boards import nines, random_play, start


def crowded(**overrides):
    """A position with drops to come, where the race needs many rounds."""
    state = start("-2,3=9 -1,3=8 0,3=7 1,2=9 2,1=6 0,2=6", [5, 7, 8], **overrides)
    return replace(state, moves_played=180)


@pytest.fixture
def spent(monkeypatch):
    """The work that has been done, as a list to be summed."""
    amounts, spend = [], budget.Budget.spend
    monkeypatch.setattr(
        budget.Budget, "spend", lambda self, work: amounts.append(work) or spend(self, work)
    )
    return amounts


def test_what_is_hidden_cannot_change_the_advice():
    first = replace(start(seed=3), moves_played=100)
    for state, _ in itertools.islice(random_play(first, seed=3, limit=130), 0, None, 4):
        other = start(queue=[*state.queue, "bomb", 1], seed=state.moves_played).hidden
        other = replace(other, bag=replace(other.bag, left=(9, 2, 5)))
        advice = best_move(state, work=1)
        assert best_move(replace(state, hidden=other), work=1) == advice
        assert best_move(replace(state, hidden=None), work=1) == advice


def test_it_plans_with_the_coming_tiles():
    # A ten is on offer now, but two quiet moves let the 1 clear the whole board.
    def score(work):
        state = start("-1,3=6 1,2=5", [4, 3, 1])
        for _ in range(3):
            state = state.after(best_move(state, work=work))
        return state.score

    assert score(work=0) < 100 < score(work=1)


def test_it_avoids_a_move_that_loses_next_turn():
    # The 2 fits on either tile, but the 7 that follows fits only on the 3.
    state = start(nines("-2,0=3 2,1=6"), [2, 7], "hard")
    assert best_move(state, work=1) == (2, 1)


def test_rescues_are_kept_until_nothing_else_fits():
    state = start(nines("0,-2=0"), [8], "easy")
    assert best_move(state, work=1) == (0, -2)
    state = start(nines(), [8], "easy")
    assert state.preview(best_move(state, work=1)).placement.kind == "cap"


@pytest.mark.parametrize(
    "overrides",
    [
        *({"preset": preset} for preset in PRESETS),
        {"gravity": "inward", "meter_size": 1},
        {"visible": 1},
        {"bag": ["wild"]},
        {"bag": ["bomb"], "refill": 24, "meter_size": 1, "moves_per_level": 1},
        {"bag": [9], "drop_bag": [9], "meter_size": 1, "moves_per_level": 1},
        {"bag": [1], "drop_bag": {1: 1000}, "meter_size": 1},
        {"ten_points": 0, "combo_step": 0},
        {"ten_points": -10_000, "clear_points": -10_000, "combo_step": 100},
    ],
    ids=str,
)
def test_it_plays_with_any_options(overrides):
    state = start(**overrides)
    while not state.over and state.moves_played < 9:
        move = best_move(state, work=1)
        assert move in state.legal_moves()
        state = state.after(move)


def test_even_the_static_evaluation_far_outscores_greedy_play():
    def score(choose, seed):
        state = start(seed=seed)
        while not state.over:
            state = state.after(choose(state))
        return state.score

    def greedy(state):
        def merit(move):
            seen = state.preview(move)
            return seen.points, -len(seen.board)

        return max(state.legal_moves(), key=merit)

    advised = sum(score(lambda state: best_move(state, work=0), seed) for seed in (1, 2))
    assert advised > 1.4 * sum(score(greedy, seed) for seed in (1, 2))


def test_work_replaces_the_clock(spent):
    first = best_move(crowded(), seconds=0, work=40_000)
    assert 40_000 - 2 * BOARDS_IN_ROUND < sum(spent) <= 40_000
    rounds = spent.copy()
    spent.clear()
    assert (best_move(crowded(), seconds=99, work=40_000), spent) == (first, rounds)


@pytest.mark.parametrize("seconds", [0.01, 0.03])
def test_it_stops_before_its_time_is_up(seconds, spent, monkeypatch):
    monkeypatch.setattr(budget.time, "perf_counter", lambda: sum(spent) / 1e6)
    best_move(crowded(), seconds)
    assert seconds / 3 < sum(spent) / 1e6 <= seconds


def test_it_stops_early_when_the_choice_is_clear(spent):
    best_move(replace(start("0,3=6", [4, 5, 7]), moves_played=100), work=10**9)
    assert 0 < sum(spent) < 10 * BOARDS_IN_ROUND


def test_the_lookahead_foresees_how_many_drops_come():
    first = start(moves_per_level=3, rescues=99)
    for state, move in random_play(first, seed=1, limit=30):
        due = [state.drops_due, state.after(move).drops_due]
        assert Lookahead.of(state).coming == tuple(zip(due, state.queue[1:], strict=True))


def test_sampled_drops_come_from_a_bag():
    numbers = Lookahead.of(crowded()).sample_drops(50, np.random.RandomState(1)).numbers
    assert set(numbers[0]) == set(range(2, 10))
    # Any 15 draws in a row take in one whole bag of 8.
    assert all(len(set(future[:15])) == 8 for future in numbers.T)


def test_bad_requests():
    with pytest.raises(ValueError, match="game is over"):
        best_move(start(nines(), [5], "hard"))
    with pytest.raises(ValueError, match="seconds"):
        best_move(start(), seconds=-1)
    with pytest.raises(TypeError, match=r"game\.state"):
        best_move("normal")
