"""The adviser's quick copy of the rules is held to the real ones."""

import numpy as np
import pytest

from hexwidgets.games.stack import batch, evaluation
from hexwidgets.games.stack.board import CELLS, INDEX, cells_making_no_ten
from tests.games.stack.boards import random_play, start


def positions(**overrides):
    return [state for state, _ in random_play(start(seed=4, **overrides), seed=4)][::5]


def may_hold_a_large_ten(wave):
    size = batch.LARGEST_TEN + 1
    return len(wave.removed) >= size and sum(sorted(wave.removed.values())[:size]) <= 10


def columns(states):
    return np.array([state.values for state in states], np.uint8).T.copy()


@pytest.mark.parametrize("tile", [1, 4, 9, "wild", "bomb"])
@pytest.mark.parametrize(
    "overrides", [{}, {"gravity": "inward", "combo_step": 5, "ten_points": 10_000}]
)
def test_every_move_has_the_result_that_the_rules_give(tile, overrides):
    boards = [{(0, 3): 6}, *(state.board for state in positions(**overrides))]
    states = [start(board, [tile], "hard", **overrides) for board in boards]
    previews = [
        (parent, state.preview(move))
        for parent, state in enumerate(states)
        for move in state.legal_moves()
    ]
    played = batch.play_all(columns(states), tile, states[0].options)
    found = zip(played.parents, played.points, played.boards.T.tolist(), strict=True)
    compared = 0
    for result, (parent, seen) in zip(found, previews, strict=True):
        if not any(may_hold_a_large_ten(wave) for wave in seen.waves):
            assert result == (parent, seen.points, [seen.board.get(cell, 0) for cell in CELLS])
            compared += 1
    assert compared > 0.9 * len(previews)


@pytest.mark.parametrize("number", range(10))
def test_a_drop_lands_on_the_luckiest_quiet_cell(number):
    states = positions()
    boards, random = columns(states), np.random.default_rng(number)
    luck = np.array([random.permutation(24) + 1 for _ in states], np.uint8).T
    batch.drop(boards, np.full(len(states), number, np.uint8), luck)
    for state, board, its_luck in zip(states, boards.T, luck.T, strict=True):
        expected = list(state.values)
        if number and (quiet := cells_making_no_ten(state.values, number)):
            expected[max(quiet, key=its_luck.__getitem__)] = number
        assert board.tolist() == expected


def test_best_of_each():
    parents, values = np.array([0, 0, 0, 2, 5, 5]), np.array([1.0, 3, 2, -9, 4, 4])
    assert batch.best_of_each(parents, values, 1).tolist() == [1, 3, 4]
    assert batch.best_of_each(parents, values, 2).tolist() == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("pace", evaluation.PACES)
def test_the_evaluation_is_the_same_in_a_mirror_and_low_on_a_jammed_board(pace):
    weights, boards = evaluation.weights_for(pace), columns(positions())
    mirrored = boards[[INDEX[-q, q + r] for q, r in CELLS]]
    assert (
        evaluation.evaluate(mirrored, weights).tolist()
        == evaluation.evaluate(boards, weights).tolist()
    )
    jammed = np.resize(np.uint8([7, 8, 9, 6, 8]), (24, 1))
    assert evaluation.evaluate(jammed, weights) < evaluation.evaluate(boards[:, :4], weights).min()
