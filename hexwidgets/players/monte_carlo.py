"""Monte Carlo tree search: UCT with RAVE, which also proves wins and losses (MCTS-Solver)."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hexwidgets.model.budget import Budget
from hexwidgets.model.chance import choose_seed
from hexwidgets.model.notation import move_text
from hexwidgets.model.seats import has_winner, scores_of, seat_count, winner_of
from hexwidgets.model.state import State
from hexwidgets.players import positions

# UCT's exploration constant, for results from 0 to 1.
EXPLORATION = 0.4
# A move's results when played later count for as much as this many playouts that start with it.
RAVE_WEIGHT = 20
# Some games never end. A playout that is cut off counts by its score, or as a draw.
LONGEST_PLAYOUT = 300
# In a game of chance, a move counts as sure to win or lose if it does so with this many seeds.
LUCKS = 16


class _Proof(NamedTuple):
    """How best play ends: for each seat a win (1) or a loss (-1), and its result; and how soon."""

    signs: list[int]
    results: list[float]
    moves: int

    def rank(self, seat: int) -> tuple[int, int, float]:
        return self.signs[seat], -self.signs[seat] * self.moves, self.results[seat]


class _TreeNode:
    """A move in the tree. `total` is what the playouts through it gave the seat that made it.

    The `rave_` figures also count the playouts in which that seat made the move later.
    """

    __slots__ = ("children", "proof", "rave_total", "rave_visits", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[Any, _TreeNode] = defaultdict(_TreeNode)
        self.proof: _Proof | None = None
        self.total = self.rave_total = 0.0
        self.visits = self.rave_visits = 0

    def upper_confidence_bound(self, seat: int, exploration: float) -> float:
        if self.proof and self.proof.signs[seat]:  # There is nothing more to learn about it.
            return -math.inf
        total = self.total + RAVE_WEIGHT * self.rave_total / self.rave_visits
        return total / (self.visits + RAVE_WEIGHT) + exploration / math.sqrt(self.visits)


class MonteCarlo:
    """A player that plays many games at random, more of them after the moves that do well.

    It thinks for `seconds` or, given `work`, for that many playouts. With `work` and a `seed`,
    a position always gets the same answer. Chance is drawn afresh for each playout. However
    little it thinks, it wins at once if it can, and allows no loss in one that it can avoid.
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
        tree = SearchTree(state, random.Random(self.seed))
        while not tree.is_settled and not budget.exhausted:
            tree.simulate()
            budget.spend()
        return tree.best_move()

    def __repr__(self) -> str:
        limit = f"seconds={self.seconds}" if self.work is None else f"work={self.work}"
        return f"MonteCarlo({limit}, seed={self.seed})"


class SearchTree:
    """The tree of one search, from what the seat to move may know.

    It holds moves and not positions, because chance can make one move lead to many positions.
    For the same reason it holds no proofs in a game of chance.
    """

    def __init__(self, state: State, rng: random.Random) -> None:
        start, self.seat = positions.visible_position(state)
        positions.check_has_result(start)
        self._start, self._rng, self._root = start, rng, _TreeNode()
        self._has_chance = positions.with_new_chance(start, rng) is not start
        self._by_winner = has_winner(start)
        self._seats = seat_count(start)
        self._lowest, self._highest = math.inf, -math.inf
        self._last_win: Any = None
        self._moves = list(self._wins_at_once(start)) or start.legal_moves()

    @property
    def is_settled(self) -> bool:
        """Whether more playouts could not change the choice. A win may yet be found sooner."""
        proofs = sum(child.proof is not None for child in self._root.children.values())
        return len(self._moves) in (1, proofs)

    @property
    def spread(self) -> float:
        """The range of the results so far, which brings scores to the scale of wins."""
        return self._highest - self._lowest or 1

    def best_move(self) -> Any:
        """The quickest proved win, or else the most visited move that is not known to lose."""
        is_settled = self.is_settled

        def rank(move: Any) -> tuple[float, ...]:
            node = self._root.children[_key(move)]
            proved = node.proof.rank(self.seat) if node.proof else (0, 0, 0)
            return proved if is_settled else (*proved[:2], node.visits, node.total)

        ranked = sorted(self._moves, key=rank, reverse=True)
        return next((move for move in ranked if not self._loses_in_one(move)), ranked[0])

    def proved_results(self, move: Any) -> list[float] | None:
        """What best play after a first move gives each seat, if the search has proved it."""
        proof = self._root.children[_key(move)].proof
        return proof.results if proof else None

    def simulate(self, first: Sequence[Any] = ()) -> list[float]:
        """Descend the tree, play a random game from there, and return each seat's result.

        With `first`, the descent starts with one of those moves.
        """
        state = self._with_new_luck(self._start)
        node, moves, path = self._root, first or self._moves, []
        self._root.visits += 1
        while moves:
            seat, parent = positions.seat_to_move(state), node
            move, node = self._choose(node, moves, seat)
            path.append((parent, _key(move), seat, len(moves)))
            state = state.after(move)
            if not self._has_chance and not node.visits and state.over:
                signs = [self._sign(state, each) for each in range(self._seats)]
                node.proof = _Proof(signs, self._results(state), 0)
            moves = () if node.proof or not node.visits or state.over else state.legal_moves()
        played: dict[int, set[Any]] = defaultdict(set)
        results = node.proof.results if node.proof else self._results(self._play_out(state, played))
        self._lowest, self._highest = min(self._lowest, *results), max(self._highest, *results)
        for parent, key, seat, count in reversed(path):
            node = parent.children[key]
            node.visits += 1
            node.total += results[seat]
            played[seat].add(key)
            for later in played[seat] & parent.children.keys():
                parent.children[later].rave_visits += 1
                parent.children[later].rave_total += results[seat]
            if node.proof:
                parent.proof = _proof_from(parent, seat, count)
        return results

    def _choose(self, node: _TreeNode, moves: Sequence[Any], seat: int) -> tuple[Any, _TreeNode]:
        """Pick a move not yet tried, or else the one with the highest upper confidence bound."""
        known = [(move, node.children[_key(move)]) for move in moves]
        if untried := [(move, child) for move, child in known if not child.visits]:
            return self._rng.choice(untried)
        exploration = EXPLORATION * self.spread * math.sqrt(math.log(node.visits))
        return max(known, key=lambda each: each[1].upper_confidence_bound(seat, exploration))

    def _with_new_luck(self, state: State) -> State:
        return positions.with_new_chance(state, self._rng) if self._has_chance else state

    def _lucks(self, state: State) -> list[State]:
        return [self._with_new_luck(state) for _ in range(LUCKS if self._has_chance else 1)]

    def _wins_at_once(self, state: State) -> Iterator[Any]:
        """The moves that are sure to win here. The last one found is tried first."""
        seat, lucks = positions.seat_to_move(state), self._lucks(state)
        for move in sorted(state.legal_moves(), key=lambda move: _key(move) != self._last_win):
            if all(self._sign(each.after(move), seat) > 0 for each in lucks):
                self._last_win = _key(move)
                yield move

    def _loses_in_one(self, move: Any) -> bool:
        """Whether a first move is sure to lose, at once or to the next seat's answer."""

        def is_lost(state: State) -> bool:
            if state.over or positions.seat_to_move(state) == self.seat:
                return self._sign(state, self.seat) < 0
            return any(True for _ in self._wins_at_once(state))

        return all(is_lost(each.after(move)) for each in self._lucks(self._start))

    def _sign(self, state: State, seat: int) -> int:
        """1 if the seat has won, -1 if it has lost, and else 0. A lone score is neither."""
        if not state.over or (self._seats == 1 and not self._by_winner):
            return 0
        winner = positions.winner(state) if self._by_winner else winner_of(state)
        if winner is None and self._seats > 1:
            return 0
        return 1 if winner == seat else -1

    def _play_out(self, state: State, played: dict[int, set[Any]]) -> State:
        """The end of a random game from here. Each seat's moves are added to `played`."""
        # The usual `over` asks for the legal moves, which would double the work.
        ends_by_itself = type(state).over is not State.over
        for _ in range(LONGEST_PLAYOUT):
            if (ends_by_itself and state.over) or not (moves := state.legal_moves()):
                break
            move = self._rng.choice(moves)
            played[getattr(state, "turn", 0) if self._seats > 1 else 0].add(_key(move))
            state = state.after(move)
        return state

    def _results(self, state: State) -> list[float]:
        """What a playout that ended in `state` is worth to each seat."""
        seats = range(self._seats)
        if positions.counts_points(state) and (points := scores_of(state)):
            return [positions.lead(points, seat) for seat in seats]
        winner = positions.winner(state)
        if winner is None:
            return [1 / self._seats if self._seats > 1 else 0.0] * self._seats
        return [float(seat == winner) for seat in seats]


def _proof_from(node: _TreeNode, seat: int, move_count: int) -> _Proof | None:
    """The proof of a position where `seat` has a proved win, or where every move is proved."""
    proofs = [child.proof for child in node.children.values() if child.proof]
    best = max(proofs, key=lambda proof: proof.rank(seat))
    is_proved = best.signs[seat] > 0 or len(proofs) == move_count
    return best._replace(moves=best.moves + 1) if is_proved else None


def _key(move: Any) -> Any:
    """A dictionary key for a move: itself, or its text if it cannot be hashed."""
    try:
        hash(move)
    except TypeError:
        return move_text(move)
    return move
