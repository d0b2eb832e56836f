"""Monte Carlo tree search (UCT)."""

import math
import random
from collections.abc import Sequence
from typing import Any

from hexwidgets.model.budget import Budget
from hexwidgets.model.chance import choose_seed
from hexwidgets.model.notation import move_text
from hexwidgets.model.seats import has_winner, scores_of, seat_count
from hexwidgets.model.state import State
from hexwidgets.players import positions

# UCT's exploration constant, for results from 0 to 1.
EXPLORATION = 0.7
# Some games never end. A playout that is cut off counts by its score, or as a draw.
LONGEST_PLAYOUT = 300


class _TreeNode:
    """A move in the tree. `total` is what the playouts through it gave the seat that made it."""

    __slots__ = ("children", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[Any, _TreeNode] = {}
        self.total = 0.0
        self.visits = 0


class MonteCarlo:
    """A player that plays many games at random, more of them after the moves that do well.

    It thinks for `seconds` or, given `work`, for that many playouts. With `work` and a `seed`,
    a position always gets the same answer. Chance is drawn afresh for each playout.
    """

    def __init__(
        self, seconds: float = 0.5, work: int | None = None, seed: int | None = None
    ) -> None:
        budget = Budget(seconds, work)
        self.seconds, self.work = budget.seconds, budget.work
        self.seed = None if seed is None else choose_seed(seed)

    def __call__(self, state: State, seconds: float | None = None, work: int | None = None) -> Any:
        if seconds is None and work is None:
            seconds, work = self.seconds, self.work
        budget = Budget(seconds or 0, work)
        state, _ = positions.visible_position(state)
        positions.check_has_result(state)
        moves = state.legal_moves()
        search = _SearchTree(state, random.Random(self.seed))
        while len(moves) > 1 and not budget.exhausted:
            search.simulate()
            budget.spend()
        return max(moves, key=search.visits_and_total)

    def __repr__(self) -> str:
        limit = f"seconds={self.seconds}" if self.work is None else f"work={self.work}"
        return f"MonteCarlo({limit}, seed={self.seed})"


class _SearchTree:
    """The tree of one search.

    It holds moves and not positions, because chance can make one move lead to many positions.
    """

    def __init__(self, start: State, rng: random.Random) -> None:
        self._start, self._rng, self._root = start, rng, _TreeNode()
        self._has_chance = positions.with_new_chance(start, rng) is not start
        self._by_winner = has_winner(start)
        self._seats = seat_count(start)
        # The range of results so far, which brings scores to the scale of wins.
        self._lowest, self._highest = math.inf, -math.inf

    def visits_and_total(self, move: Any) -> tuple[int, float]:
        """How often a first move was tried, and what it gained. The most visited is played."""
        node = self._root.children.get(_key(move), _TreeNode())
        return node.visits, node.total

    def simulate(self) -> None:
        """Descend the tree, play a random game from there, and add its result along the path."""
        state = (
            positions.with_new_chance(self._start, self._rng) if self._has_chance else self._start
        )
        node, path = self._root, []
        self._root.visits += 1
        while node.visits and not state.over:
            move, node = self._choose(node, state.legal_moves())
            path.append((node, positions.seat_to_move(state)))
            state = state.after(move)
        results = self._results(self._play_out(state))
        self._lowest, self._highest = min(self._lowest, *results), max(self._highest, *results)
        for node, seat in path:
            node.visits += 1
            node.total += results[seat]

    def _choose(self, node: _TreeNode, moves: Sequence[Any]) -> tuple[Any, _TreeNode]:
        """Pick a move not yet tried, or else the one with the highest upper confidence bound."""
        known = [(move, node.children.get(_key(move))) for move in moves]
        tried = [(move, child) for move, child in known if child]
        if len(tried) < len(known):
            move = self._rng.choice([move for move, child in known if not child])
            return move, node.children.setdefault(_key(move), _TreeNode())
        spread = self._highest - self._lowest or 1
        exploration = EXPLORATION * spread * math.sqrt(math.log(node.visits))
        return max(tried, key=lambda each: _upper_confidence_bound(each[1], exploration))

    def _play_out(self, state: State) -> State:
        choose = self._rng.choice
        # The usual `over` asks for the legal moves, which would double the work.
        ends_by_itself = type(state).over is not State.over
        for _ in range(LONGEST_PLAYOUT):
            if (ends_by_itself and state.over) or not (moves := state.legal_moves()):
                break
            state = state.after(choose(moves))
        return state

    def _results(self, state: State) -> list[float]:
        """What a playout that ended in `state` is worth to each seat."""
        seats = range(self._seats)
        points = None if self._by_winner and self._seats > 1 else scores_of(state)
        if points is not None:
            return [positions.lead(points, seat) for seat in seats]
        winner = positions.winner(state)
        if winner is None:
            return [1 / self._seats if self._seats > 1 else 0.0] * self._seats
        return [float(seat == winner) for seat in seats]


def _upper_confidence_bound(node: _TreeNode, exploration: float) -> float:
    return node.total / node.visits + exploration / math.sqrt(node.visits)


def _key(move: Any) -> Any:
    """A dictionary key for a move: itself, or its text if it cannot be hashed."""
    try:
        hash(move)
    except TypeError:
        return move_text(move)
    return move
