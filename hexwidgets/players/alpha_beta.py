"""Minimax with alpha-beta pruning."""

import math
import random
from collections.abc import Callable
from numbers import Real
from typing import Any

from hexwidgets._common.checks import short_repr, whole_number
from hexwidgets.model.seats import has_winner, scores_of, seat_count
from hexwidgets.model.state import State
from hexwidgets.players import positions
from hexwidgets.players.positions import seat_to_move

# Compared in order: a win (1) or a loss (-1), how soon, and then an estimate. So no estimate,
# however large, outweighs a result.
Value = tuple[float, float, float]
_WORST: Value = (-math.inf, 0, 0)
_BEST: Value = (math.inf, 0, 0)


class AlphaBeta:
    """A minimax player that looks `depth` moves ahead, as if every other seat were against it.

    `evaluate(state)` says how good an unfinished position is for the seat whose turn it is there.
    Without it, the lead in `score` counts if there is one. It wins as soon as it can.
    """

    def __init__(self, evaluate: Callable[[Any], float] | None = None, depth: int = 4) -> None:
        if evaluate is not None and not callable(evaluate):
            raise TypeError(f"evaluate must be a function of the state, not {short_repr(evaluate)}")
        self.evaluate = evaluate
        self.depth = whole_number("depth", depth, 1, 500)

    def __call__(self, state: State) -> Any:
        state, seat = positions.visible_position(state)
        if self.evaluate is None:
            positions.check_has_result(state)
        # The search must not see the real outcomes of chance, so it gets made-up ones.
        state = positions.with_new_chance(state, random.Random(0))
        best_move, best = None, _WORST
        for move in state.legal_moves():
            value = self._search(state.after(move), seat, self.depth - 1, best, _BEST)
            if value > best:
                best_move, best = move, value
        return best_move

    def __repr__(self) -> str:
        return f"AlphaBeta(depth={self.depth})"

    def _search(self, state: State, seat: int, depth: int, alpha: Value, beta: Value) -> Value:
        """The minimax value of `state` for `seat`, clamped between `alpha` and `beta`."""
        if state.over:
            return self._result(state, seat, depth)
        if depth == 0:
            return 0, 0, self._estimate(state, seat)
        own_turn = seat_to_move(state) == seat
        for move in state.legal_moves():
            value = self._search(state.after(move), seat, depth - 1, alpha, beta)
            if own_turn:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                break
        return alpha if own_turn else beta

    def _result(self, state: State, seat: int, depth_left: int) -> Value:
        """The value of a finished game."""
        if not has_winner(state):
            return 0, 0, self._estimate(state, seat)
        winner = positions.winner(state)
        if winner is None and seat_count(state) > 1:
            return 0, 0, 0
        sign = 1 if winner == seat else -1
        return sign, sign * depth_left, _lead(state, seat)

    def _estimate(self, state: State, seat: int) -> float:
        """The static evaluation of `state`, for `seat`."""
        if self.evaluate is None:
            return _lead(state, seat)
        value: object = self.evaluate(state)
        if not isinstance(value, Real) or math.isnan(value):
            raise TypeError(f"evaluate must return a number, not {short_repr(value)}")
        return float(value) if seat_to_move(state) == seat else -float(value)


def _lead(state: State, seat: int) -> float:
    points = scores_of(state)
    return 0.0 if points is None else positions.lead(points, seat)
