"""The trainer must value a position as the search does, or it would fit the wrong thing."""

import numpy as np

from benchmarks import vertex_train as training
from hexwidgets.engine import Chance
from hexwidgets.games.vertex.player.evaluation import Weights, evaluate


def test_the_trainer_values_a_position_as_the_search_does():
    values = np.random.default_rng(0).integers(-9, 10, training.guessed_values().shape)
    weights = training.as_weights(values / training.VALUE_UNIT, training.guessed_ratings())
    weights = Weights.read(training.as_text(weights))  # As they are shipped.
    turns = training.play(weights, 20, Chance(0))
    boards = [board for board, _, _ in reversed(turns) if training.is_valued(board)]
    assert len(boards) > 5
    for board, position in zip(boards, training.valued_positions(turns), strict=True):
        attack, defend, answer = values @ position.counts
        expected = answer if position.threatened else max(attack, defend)
        assert evaluate(board.sums, board.turn, position.threatened) == expected
