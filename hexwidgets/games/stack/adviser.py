"""The computer player of Stack, which gives the hints.

It ranks moves by a static evaluation. The best few then race: each is played out through the same
randomly sampled drops, and those that fall clearly behind are out.
See docs/internals/computer-players.md.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwidgets._common.checks import check_kind
from hexwidgets.engine import Budget
from hexwidgets.games.stack import batch, evaluation
from hexwidgets.games.stack.batch import Boards, Integers, Values
from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.options import Options
from hexwidgets.games.stack.rules import Position
from hexwidgets.games.stack.tiles import NUMBERS, WILD, Tile

# How many moves race. With no drops in sight one sample is enough, so there is time for more.
CANDIDATES, CANDIDATES_IF_CERTAIN = 12, 24
# Enough to keep numpy busy, and few enough to look at the clock every few milliseconds.
BOARDS_IN_ROUND = 9000
# After FEWEST_SAMPLES, a move leaves the race unless it might be MARGIN points better than the
# leader, to within so many STANDARD_ERRORS.
FEWEST_SAMPLES, MARGIN, STANDARD_ERRORS = 16, 1.0, 2.0
# A guess at what a needless rescue costs, where a ten is 10. The evaluation counts no rescues.
RESCUE_COST = 30

# How many plays of the second tile are followed up: few if the third comes after drops, which
# are uncertain, or is a wild, which has many plays. Otherwise many.
FEW_FOLLOW_UPS, MANY_FOLLOW_UPS = 3, 24
# Further drops in one move would only land on a board that is crowded already.
MOST_DROPS = 10


class _MoveEffect(NamedTuple):
    """What a move does before the drops. Moves with the same effect are searched only once."""

    wastes_a_rescue: bool
    points: int
    board: tuple[int, ...]


def best_move(state: Position, seconds: float = 0.2, *, work: int | None = None) -> Move:
    """Choose a strong move, from only what a player can see.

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

    The likeliest moves race. The others get a static evaluation, which is capped at the winner's.
    """
    return list(expected_points(state, Budget(seconds, work)).items())


def expected_points(state: Position, budget: Budget, also: Move | None = None) -> dict[Move, float]:
    """Return `{move: expected points}`, best first. The move `also` is always in the race."""
    check_kind("state", state, Position, "a Stack position such as game.state")
    if state.over:
        raise ValueError("the game is over, so there is no move to advise")
    lookahead, effects = Lookahead.of(state), _moves_by_effect(state)
    groups = list(effects.values())
    wasteful = np.array([effect.wastes_a_rescue for effect in effects])
    points = np.array([effect.points for effect in effects])
    boards = np.array([effect.board for effect in effects], np.uint8).T
    values = lookahead.static_value(points, boards)

    likely = [int(n) for n in np.argsort(-values, kind="stable") if not wasteful[n]]
    racing = likely[: CANDIDATES_IF_CERTAIN if lookahead.certain else CANDIDATES]
    racing += [n for n in likely if also in groups[n] and n not in racing]
    leader, raced = _race(points[racing], boards.take(racing, axis=1), lookahead, budget)
    # Looking ahead moves all values alike, so the others' static values are moved as far.
    values += (raced - values[racing]).mean()
    values[racing] = raced
    best = racing[leader]
    values = np.minimum(values, values[best]) - np.where(wasteful, RESCUE_COST, 0)
    order = sorted(range(len(groups)), key=lambda n: (n != best, -values[n]))
    scale = max(state.options.ten_points, 1) / 10
    return {move: round(float(values[n]) * scale, 1) for n in order for move in groups[n]}


def _moves_by_effect(state: Position) -> dict[_MoveEffect, list[Move]]:
    """The moves, grouped by what they do."""
    effects: dict[_MoveEffect, list[Move]] = {}
    for move in state.legal_moves():
        seen = state.preview(move)
        wasteful = seen.placement.rescue and not state.stuck
        board = tuple(seen.board.get(cell, 0) for cell in CELLS)
        effects.setdefault(_MoveEffect(wasteful, seen.points, board), []).append(move)
    return effects


class ComingTile(NamedTuple):
    """A coming tile, and how many drops land before it is played."""

    drops: int
    tile: Tile


class SampledDrops(NamedTuple):
    """Random samples of the drops to come, which stand in for the hidden real ones.

    The first axis counts the drops, and the last the samples. A number lands on the cell with the
    highest of the random `priorities` that can take it.
    """

    numbers: NDArray[np.uint8]
    priorities: NDArray[np.uint8]

    def select(self, places: Integers, skip: int = 0) -> "SampledDrops":
        """The samples at `places`, without their first `skip` drops."""
        return SampledDrops(
            self.numbers[skip:, places], self.priorities[skip:].take(places, axis=-1)
        )


@dataclass(frozen=True)
class Lookahead:
    """A search through the visible queue. It is given nothing that a player cannot see."""

    options: Options
    coming: tuple[ComingTile, ...]
    weights: NDArray[np.int16]

    @classmethod
    def of(cls, state: Position) -> "Lookahead":
        """The search for the tiles that follow the one in hand."""
        size, coming = state.options.meter_size, []
        # A game without drops need never end, so it takes a table that is wary of crowding.
        weights = evaluation.weights_for(state.level / size if size else evaluation.PACES[1])
        for tile in state.queue[1:]:
            coming.append(ComingTile(min(state.drops_due, MOST_DROPS), tile))
            state = replace(state, meter=state.next_meter, moves_played=state.moves_played + 1)
        return cls(state.options, tuple(coming), weights)

    @property
    def certain(self) -> bool:
        """Whether the meter drops nothing before the last visible tile is played."""
        return not any(upcoming.drops for upcoming in self.coming)

    @property
    def boards_per_sample(self) -> int:
        """The most boards that `search` plays out for each that it is given."""
        total = 0
        for number, upcoming in enumerate(self.coming):
            boards = 1 if number == 0 else _follow_ups(upcoming)
            numbers = len(NUMBERS) if upcoming.tile == WILD else 1
            total += boards * len(CELLS) * numbers
        return total

    def sample_drops(self, count: int, random: np.random.RandomState) -> SampledDrops:
        """Draw `count` samples, each starting at a random point in a run of shuffled drop bags."""
        bag = np.array(self.options.drop_bag, np.uint8)
        length = MOST_DROPS * len(self.coming)
        shuffles = random.random_sample((count, length // len(bag) + 2, len(bag))).argsort()
        places = random.randint(len(bag), size=count) + np.arange(length)[:, None]
        numbers = bag[shuffles.reshape(count, -1)[np.arange(count), places]]
        return SampledDrops(numbers, random.randint(1, 256, (length, len(CELLS), count), np.uint8))

    def value(self, points: Integers, later: Values) -> Values:
        """Add points now to discounted value later, on the weights' scale, where a ten is 10."""
        return points * 10 / max(self.options.ten_points, 1) + evaluation.DISCOUNT * later

    def static_value(self, points: Integers, boards: Boards) -> Values:
        """The value of moves that score `points` and leave `boards`, without looking ahead."""
        return self.value(points, evaluation.evaluate(boards, self.weights))

    def search(self, boards: Boards, samples: SampledDrops, budget: Budget) -> Values:
        """The value of each board under its sampled drops, if the coming tiles are played best."""
        upcoming, *rest = self.coming
        refills = np.where(boards.any(axis=0), 0, self.options.refill)
        drops = np.minimum(upcoming.drops + refills, MOST_DROPS)
        boards = boards.copy()
        for made in range(drops.max()):
            batch.drop(boards, samples.numbers[made] * (drops > made), samples.priorities[made])

        after, parents, points = batch.play_all(boards, upcoming.tile, self.options)
        budget.spend(len(drops) + len(parents))
        values = self.static_value(points, after)
        if rest and len(parents):
            kept = batch.best_of_each(parents, values, _follow_ups(rest[0]))
            parents = parents[kept]
            later = replace(self, coming=tuple(rest)).search(
                after.take(kept, axis=1), samples.select(parents, skip=upcoming.drops), budget
            )
            values = self.value(points[kept], later)
        best = batch.best_of_each(parents, values, 1)
        outcome = np.full(len(drops), evaluation.STUCK)
        outcome[parents[best]] = values[best]
        return outcome


def _follow_ups(following: ComingTile) -> int:
    """How many plays of a tile are searched further, given the tile that follows it."""
    return FEW_FOLLOW_UPS if following.drops or following.tile == WILD else MANY_FOLLOW_UPS


def _race(
    points: Integers, boards: Boards, lookahead: Lookahead, budget: Budget
) -> tuple[int, Values]:
    """Try moves against the same sampled drops, round after round, until one is clearly best.

    Returns the index of that move, and the value of each.
    """
    # A seed of the adviser's own, since the game's would give the real drops away.
    # RandomState, unlike default_rng, promises the same numbers in every version of numpy.
    random = np.random.RandomState(0)
    running = np.arange(len(points))
    results = np.empty((len(running), 0))
    leader, last_round = 0, 0.0
    static = lookahead.static_value(points, boards)
    # A move that has left the race stays as far behind the leader as it was then.
    best, behind = static[0], static[0] - static
    # A round starts only if there is time for one twice as slow as the last.
    while lookahead.coming and len(running) > 1 and (used := budget.used) + 2 * last_round < 1:
        affordable = BOARDS_IN_ROUND // (lookahead.boards_per_sample * len(running))
        count = 1 if lookahead.certain else max(affordable, 1)
        tried = np.repeat(running, count)
        samples = lookahead.sample_drops(count, random).select(np.arange(len(tried)) % count)
        later = lookahead.search(boards.take(tried, axis=1), samples, budget)
        results = np.hstack([results, lookahead.value(points[tried], later).reshape(-1, count)])
        leader = running[results.sum(axis=1).argmax()]
        best = results.mean(axis=1).max()
        behind[running] = best - results.mean(axis=1)
        if lookahead.certain:
            break
        staying = _in_contention(results)
        running, results = running[staying], results[staying]
        last_round = budget.used - used
    return int(leader), best - behind


def _in_contention(results: Values) -> NDArray[np.bool_]:
    """Which moves stay in the race: the leader, and those that may yet prove clearly better."""
    leader, samples = results.sum(axis=1).argmax(), results.shape[1]
    gains = results - results[leader]
    best_case_gains = gains.mean(axis=1) + STANDARD_ERRORS * gains.std(axis=1) / samples**0.5
    staying: NDArray[np.bool_] = (best_case_gains > MARGIN) | (samples < FEWEST_SAMPLES)
    staying[leader] = True
    return staying
