"""The adviser: its likeliest moves race each other through imagined futures.

docs/stack-adviser.md explains the method.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwidgets._checks import shown
from hexwidgets.engine import Budget
from hexwidgets.games.stack.batch import Boards, Integers, Values
from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.lookahead import Outlook
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.rules import Position

# How many moves race. With no drops in sight one future is enough, so there is time for more.
CANDIDATES, CANDIDATES_IF_CERTAIN = 12, 24
# Enough to keep numpy busy, and few enough to look at the clock every few milliseconds.
BOARDS_IN_ROUND = 9000
# After FEWEST_FUTURES, a move leaves the race unless it might be MARGIN points better than the
# leader, to within DOUBT standard errors.
FEWEST_FUTURES, MARGIN, DOUBT = 16, 1.0, 2.0


def best_move(state: Position, seconds: float = 0.2, *, work: int | None = None) -> Move:
    """A strong move, chosen from what a player can see.

    The search ends within `seconds`, or sooner once its choice is clear. Given `work`, it looks
    at about that many boards instead, and always gives the same answer.

    >>> from hexwidgets.games.stack.options import Options
    >>> board = {(-1, 3): 9, (0, 2): 9, (1, 2): 9}
    >>> state = Position.start(Options(), seed=1, board=board, queue=[1, 8, 8])
    >>> state.preview(best_move(state, work=5000)).points
    121
    """
    if not isinstance(state, Position):
        raise TypeError(f"best_move needs a position such as game.state, not {shown(state)}")
    budget = Budget(seconds, work)
    if state.over:
        raise ValueError("the game is over, so there is no move to advise")
    outlook = Outlook.of(state)
    candidates = _candidates(state, outlook)
    return candidates.moves[_race(candidates, outlook, budget)]


class _Candidates(NamedTuple):
    moves: list[Move]
    boards: Boards
    points: Integers


def _candidates(state: Position, outlook: Outlook) -> _Candidates:
    """The moves that look best at a glance, in that order, and no two with the same result."""
    results: dict[tuple[int, ...], Move] = {}
    for move in state.legal_moves():
        seen = state.preview(move)
        if state.stuck or not seen.placement.rescue:
            results.setdefault((seen.points, *(seen.board.get(cell, 0) for cell in CELLS)), move)
    table, moves = np.array(list(results)).T, list(results.values())
    points, boards = table[0], table[1:].astype(np.uint8)
    count = CANDIDATES_IF_CERTAIN if outlook.certain else CANDIDATES
    best = np.argsort(-outlook.glance(points, boards), kind="stable")[:count]
    return _Candidates([moves[i] for i in best], boards.take(best, axis=1), points[best])


def _race(candidates: _Candidates, outlook: Outlook, budget: Budget) -> int:
    """The candidate that does best on average when all are tried in the same futures."""
    # A seed of the adviser's own, since the game's would give the real drops away.
    # RandomState, unlike default_rng, promises the same numbers in every version of numpy.
    random = np.random.RandomState(0)
    running = np.arange(len(candidates.moves))
    results = np.empty((len(running), 0))
    leader, last_round = 0, 0.0
    # A round starts only if there is time for one twice as slow as the last.
    while outlook.turns and len(running) > 1 and (used := budget.used) + 2 * last_round < 1:
        affordable = BOARDS_IN_ROUND // (outlook.boards_per_future * len(running))
        count = 1 if outlook.certain else max(affordable, 1)
        tried = np.repeat(running, count)
        futures = outlook.imagine(count, random).select(np.arange(len(tried)) % count)
        later = outlook.look_ahead(candidates.boards.take(tried, axis=1), futures, budget)
        values = outlook.value(candidates.points[tried], later)
        results = np.hstack([results, values.reshape(-1, count)])
        leader = running[results.sum(axis=1).argmax()]
        if outlook.certain:
            break
        staying = _in_contention(results)
        running, results = running[staying], results[staying]
        last_round = budget.used - used
    return int(leader)


def _in_contention(results: Values) -> NDArray[np.bool_]:
    """Which rows lead, or might yet prove clearly better than the one that does."""
    leader, futures = results.sum(axis=1).argmax(), results.shape[1]
    gains = results - results[leader]
    hopes = gains.mean(axis=1) + DOUBT * gains.std(axis=1) / futures**0.5
    staying: NDArray[np.bool_] = (hopes > MARGIN) | (futures < FEWEST_FUTURES)
    staying[leader] = True
    return staying
