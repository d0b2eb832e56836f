"""The adviser: it plays its likeliest moves forward through imagined drops, and keeps the best.

docs/stack-adviser.md explains the method.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwidgets._checks import shown
from hexwidgets.engine.budget import Budget
from hexwidgets.games.stack import batch, worth
from hexwidgets.games.stack.batch import Boards, Integers
from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.options import Options
from hexwidgets.games.stack.rules import Position
from hexwidgets.games.stack.tiles import WILD, Tile

Values = NDArray[np.float64]

CANDIDATES = 12
# How many plays of the second tile are followed up, when drops blur what comes next and when not.
NARROW, WIDE = 3, 12
# Lines played forward together: enough to keep numpy busy, few enough to watch the clock.
LINES_IN_ROUND = 96
# A candidate leaves the race once it cannot be MARGIN points better than the leader, to within
# DOUBT standard errors, judged on at least FEWEST_FUTURES.
MARGIN, DOUBT, FEWEST_FUTURES = 1.0, 2.0, 16
# More drops than this in one move only land on a board that is already crowded.
MOST_DROPS = 10


def best_move(state: Position, seconds: float = 0.2, *, work: int | None = None) -> Move:
    """A strong move, chosen from what a player can see.

    The search ends after `seconds`, or sooner once its choice is clear. If `work` is given it
    ends after about that many boards instead, and always gives the same answer.

    >>> board = {(-1, 3): 9, (0, 2): 9, (1, 2): 9}
    >>> print(best_move(Position.start(Options(), 1, board, queue=[1]), work=5000))
    0,3
    """
    if not isinstance(state, Position):
        raise TypeError(f"best_move needs a position such as game.state, not {shown(state)}")
    budget = Budget(seconds, work)
    if state.over:
        raise ValueError("the game is over, so there is no move to advise")
    outlook = Outlook.of(state)
    candidates = _candidates(state, outlook)
    return candidates.moves[_race(candidates, outlook, budget)]


@dataclass(frozen=True)
class Outlook:
    """All that the search knows of the future: the coming tiles, and the drops before each."""

    options: Options
    coming: tuple[Tile, ...]
    drops: tuple[int, ...]
    weights: NDArray[np.int16]

    @classmethod
    def of(cls, state: Position) -> "Outlook":
        options, drops = state.options, [state.drops_due]
        meter, size = state.meter + state.level, options.meter_size
        if size:
            drops.append((meter % size + state.level) // size)
        else:
            drops.append(0)
        pace = state.level / size if size else 0
        return cls(options, state.queue[1:], tuple(drops), worth.weights_for(pace))

    @property
    def scale(self) -> float:
        """The size of these options' points against those that the weights were learnt with."""
        return max(self.options.ten_points, 1) / 10

    def value(self, boards: Boards, points: Integers) -> Values:
        """The points that moves scored, plus the worth of the boards that they left."""
        return points / self.scale + worth.DISCOUNT * worth.worth(boards, self.weights)


class Candidates(NamedTuple):
    """Moves, best first at a glance, with the boards that they leave and their points."""

    moves: list[Move]
    boards: Boards
    points: Integers


def _candidates(state: Position, outlook: Outlook) -> Candidates:
    """The most promising moves that differ in their result. Rescues wait until they are needed."""
    results: dict[tuple[int, ...], Move] = {}
    for move in state.legal_moves():
        seen = state.preview(move)
        if state.stuck or not seen.placement.rescue:
            results.setdefault((seen.points, *(seen.board.get(cell, 0) for cell in CELLS)), move)
    table, moves = np.array(list(results)).T, list(results.values())
    points, boards = table[0], table[1:].astype(np.uint8)
    best = np.argsort(-outlook.value(boards, points), kind="stable")[:CANDIDATES]
    return Candidates([moves[i] for i in best], boards.take(best, axis=1), points[best])


def _race(candidates: Candidates, outlook: Outlook, budget: Budget) -> int:
    """Try the candidates in the same imagined futures, dropping those that fall behind."""
    # A fixed seed of the adviser's own: the game's would give the real drops away.
    random = np.random.RandomState(0)
    running = np.arange(len(candidates.moves))
    results = np.empty((len(running), 0))
    certain = not any(outlook.drops[: len(outlook.coming)])
    leader, round_cost = 0, 0.0
    while outlook.coming and len(running) > 1 and (used := budget.used) + round_cost < 1:
        lines = LINES_IN_ROUND // (4 if WILD in outlook.coming or not outlook.drops[1] else 1)
        futures = 1 if certain else max(lines // len(running), 1)
        boards = np.repeat(candidates.boards[:, running], futures, axis=1)
        which = np.tile(np.arange(futures), len(running))
        later = _look_ahead(boards, which, 0, outlook, random, budget).reshape(len(running), -1)
        now = candidates.points[running, None] / outlook.scale
        results = np.hstack([results, now + worth.DISCOUNT * later])
        leader = running[results.sum(axis=1).argmax()]
        if certain:
            break
        keep = _in_contention(results)
        running, results = running[keep], results[keep]
        round_cost = budget.used - used
    return int(leader)


def _in_contention(results: Values) -> NDArray[np.bool_]:
    """Which rows lead, or might yet prove to be worth having instead."""
    leader, futures = results.sum(axis=1).argmax(), results.shape[1]
    gains = results - results[leader]
    keep: NDArray[np.bool_] = gains.mean(axis=1) + DOUBT * gains.std(axis=1) / futures**0.5 > MARGIN
    keep[leader] = True
    return keep | (futures < FEWEST_FUTURES)


def _look_ahead(
    boards: Boards,
    futures: Integers,
    turn: int,
    outlook: Outlook,
    random: np.random.RandomState,
    budget: Budget,
) -> Values:
    """The value of each board after its drops and the best play of the tiles from `turn` on."""
    _imagine_drops(boards, futures, outlook.drops[turn], outlook.options, random)
    played = batch.play_all(boards, outlook.coming[turn], outlook.options)
    budget.spend(len(played.parents) + 1)
    parents, values = played.parents, outlook.value(played.boards, played.points)
    if turn + 1 < len(outlook.coming) and len(parents):
        kept = batch.best_of_each(parents, values, NARROW if outlook.drops[turn + 1] else WIDE)
        parents, boards_kept = parents[kept], played.boards.take(kept, axis=1)
        later = _look_ahead(boards_kept, futures[parents], turn + 1, outlook, random, budget)
        values = played.points[kept] / outlook.scale + worth.DISCOUNT * later
    best = np.full(boards.shape[1], float(worth.STUCK))
    np.maximum.at(best, parents, values)
    return best


def _imagine_drops(
    boards: Boards, futures: Integers, due: int, options: Options, random: np.random.RandomState
) -> None:
    """Make drops in place. Boards in the same future get the same numbers and the same luck."""
    counts = np.minimum(due + options.refill * ~boards.any(axis=0), MOST_DROPS)
    for made in range(counts.max()):
        numbers = random.choice(options.drop_bag, futures.max() + 1).astype(np.uint8)
        luck = random.randint(1, 256, (len(CELLS), len(numbers)), np.uint8)
        batch.drop(boards, numbers[futures] * (counts > made), luck.take(futures, axis=1))
