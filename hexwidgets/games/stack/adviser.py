"""The adviser: its likeliest moves race each other through imagined futures.

docs/stack-adviser.md explains the method.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwidgets._common.checks import short_repr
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
# leader, to within so many STANDARD_ERRORS.
FEWEST_FUTURES, MARGIN, STANDARD_ERRORS = 16, 1.0, 2.0
# A guess at what a needless rescue costs, where a ten is 10. The learnt worth counts no rescues.
RESCUE_WORTH = 30


class _Result(NamedTuple):
    wastes_a_rescue: bool
    points: int
    board: tuple[int, ...]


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
    return analyze(state, seconds, work)[0][0]


def analyze(
    state: Position, seconds: float = 0.2, work: int | None = None
) -> list[tuple[Move, float]]:
    """Every legal move with the points that it should bring, now and later, best first.

    The likeliest moves race. The others are judged at a glance, and never rated above the winner.
    """
    return list(expected_points(state, Budget(seconds, work)).items())


def expected_points(state: Position, budget: Budget, also: Move | None = None) -> dict[Move, float]:
    """Best first. The move `also` races whatever it looks like."""
    if not isinstance(state, Position):
        raise TypeError(f"the adviser needs a position such as game.state, not {short_repr(state)}")
    if state.over:
        raise ValueError("the game is over, so there is no move to advise")
    outlook, results = Outlook.of(state), _results(state)
    groups = list(results.values())
    wasteful = np.array([result.wastes_a_rescue for result in results])
    points = np.array([result.points for result in results])
    boards = np.array([result.board for result in results], np.uint8).T
    values = outlook.glance(points, boards)

    likely = [int(n) for n in np.argsort(-values, kind="stable") if not wasteful[n]]
    racing = likely[: CANDIDATES_IF_CERTAIN if outlook.certain else CANDIDATES]
    racing += [n for n in likely if also in groups[n] and n not in racing]
    leader, raced = _race(points[racing], boards.take(racing, axis=1), outlook, budget)
    # Looking ahead moves all values alike, so the glances at the others are moved as far.
    values += (raced - values[racing]).mean()
    values[racing] = raced
    best = racing[leader]
    values = np.minimum(values, values[best]) - np.where(wasteful, RESCUE_WORTH, 0)
    order = sorted(range(len(groups)), key=lambda n: (n != best, -values[n]))
    scale = max(state.options.ten_points, 1) / 10
    return {move: round(float(values[n]) * scale, 1) for n in order for move in groups[n]}


def _results(state: Position) -> dict[_Result, list[Move]]:
    """The moves, grouped by what they do."""
    results: dict[_Result, list[Move]] = {}
    for move in state.legal_moves():
        seen = state.preview(move)
        wasteful = seen.placement.rescue and not state.stuck
        board = tuple(seen.board.get(cell, 0) for cell in CELLS)
        results.setdefault(_Result(wasteful, seen.points, board), []).append(move)
    return results


def _race(points: Integers, boards: Boards, outlook: Outlook, budget: Budget) -> tuple[int, Values]:
    """The move that does best when all are tried in the same futures, and the value of each."""
    # A seed of the adviser's own, since the game's would give the real drops away.
    # RandomState, unlike default_rng, promises the same numbers in every version of numpy.
    random = np.random.RandomState(0)
    running = np.arange(len(points))
    results = np.empty((len(running), 0))
    leader, last_round = 0, 0.0
    glances = outlook.glance(points, boards)
    # A move that has left the race stays as far behind the leader as it was then.
    best, behind = glances[0], glances[0] - glances
    # A round starts only if there is time for one twice as slow as the last.
    while outlook.turns and len(running) > 1 and (used := budget.used) + 2 * last_round < 1:
        affordable = BOARDS_IN_ROUND // (outlook.boards_per_future * len(running))
        count = 1 if outlook.certain else max(affordable, 1)
        tried = np.repeat(running, count)
        futures = outlook.imagine(count, random).select(np.arange(len(tried)) % count)
        later = outlook.look_ahead(boards.take(tried, axis=1), futures, budget)
        results = np.hstack([results, outlook.value(points[tried], later).reshape(-1, count)])
        leader = running[results.sum(axis=1).argmax()]
        best = results.mean(axis=1).max()
        behind[running] = best - results.mean(axis=1)
        if outlook.certain:
            break
        staying = _in_contention(results)
        running, results = running[staying], results[staying]
        last_round = budget.used - used
    return int(leader), best - behind


def _in_contention(results: Values) -> NDArray[np.bool_]:
    """Which rows lead, or might yet prove clearly better than the one that does."""
    leader, futures = results.sum(axis=1).argmax(), results.shape[1]
    gains = results - results[leader]
    best_case_gains = gains.mean(axis=1) + STANDARD_ERRORS * gains.std(axis=1) / futures**0.5
    staying: NDArray[np.bool_] = (best_case_gains > MARGIN) | (futures < FEWEST_FUTURES)
    staying[leader] = True
    return staying
