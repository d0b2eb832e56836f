import numpy as np

from benchmarks import vertex_train as training
from hexwidgets.engine import Chance
from hexwidgets.games.vertex.player.tables import value_of
from hexwidgets.games.vertex.player.weights import (
    VALUE_UNIT,
    Weights,
    fixed_weights,
    trained_weights,
)


def test_a_seed_gives_the_same_weights_in_the_form_that_is_shipped():
    first, again, other = (next(training.train(seed, [(3, 20)])) for seed in (1, 1, 2))
    assert first.rows == again.rows != other.rows
    assert Weights.read(str(first)).rows == first.rows
    assert list(first.rows) == list(trained_weights().rows) == list(fixed_weights().rows)


def test_the_trainer_values_a_position_as_the_search_does():
    values = np.random.default_rng(0).integers(-9, 10, training.guessed_values().shape)
    weights = training.as_weights(values / VALUE_UNIT, training.guessed_ratings())
    turns = training.play(weights, 20, Chance(0))
    boards = [board for board, _, _ in reversed(turns) if training.is_valued(board)]
    assert len(boards) > 5
    for board, position in zip(boards, training.valued_positions(turns), strict=True):
        attack, defend, answer = values @ position.counts
        expected = answer if position.threatened else max(attack, defend)
        assert value_of(board.sums, board.turn, position.threatened) == expected
