"""The standings: each bot's points, and its Elo rating with an interval."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwidgets.arena.judge import Played

_AVERAGE = 1500
_ELO = 400 / math.log(10)  # Rating points to one unit of log odds.
# Bots are expected to be about this far from the average, which keeps a clean sweep finite.
_PRIOR_SPREAD = 600 / _ELO

_Array = NDArray[np.float64]


@dataclass(frozen=True)
class Standing:
    """A bot's row in the standings. Equal points share a `rank`.

    The true rating is within `margin` of `rating`, 19 times in 20. With one seat, each deal counts
    as a game with each rival, and `score` is the mean over the deals that it did not forfeit.
    """

    rank: int
    name: str
    points: float
    wins: int
    draws: int
    losses: int
    forfeits: int
    rating: int
    margin: int
    score: float | None


class Comparison(NamedTuple):
    """Two bots' points from one game or deal. Those with equal `evidence` are repeats."""

    names: tuple[str, ...]
    points: tuple[float, float]
    evidence: object


def comparisons(games: Sequence[Played], starts: Sequence[object]) -> Iterator[Comparison]:
    """Every comparison of two bots. `starts` has equal values for rounds that start alike."""
    alone = defaultdict(list)
    for game in games:
        if len(game.names) == 1:
            alone[game.round].append(game)
        else:
            evidence = game.names, starts[game.round], game.moves
            yield Comparison(game.names, points_of(game), evidence)
    for number, deal in alone.items():
        for one, other in itertools.combinations(deal, 2):
            names = one.names + other.names
            ours = _solo_score(one)
            theirs = _solo_score(other)
            share = 0.5 if ours == theirs else float(ours > theirs)
            points = (0.0, 0.0) if one.forfeits[0] and other.forfeits[0] else (share, 1 - share)
            yield Comparison(names, points, (names, starts[number], one.moves, other.moves))


def points_of(game: Played) -> tuple[float, float]:
    """The points that each of two seats takes from a game."""
    if game.winner is not None:
        return float(game.winner == 0), float(game.winner == 1)
    return (0.0, 0.0) if any(game.forfeits) else (0.5, 0.5)


def standings(
    names: Sequence[str], games: Sequence[Played], compared: Sequence[Comparison]
) -> tuple[Standing, ...]:
    """A row for each bot, best first."""
    results: dict[str, Counter[float]] = {name: Counter() for name in names}
    for comparison in compared:
        for name, points in zip(comparison.names, comparison.points, strict=True):
            results[name][points] += 1
    is_solo = len(games[0].names) == 1
    forfeits = Counter(
        n for game in games for n, why in zip(game.names, game.forfeits, strict=True) if why
    )
    rows = []
    for name, (rating, margin) in zip(names, _ratings(names, compared, is_solo), strict=True):
        wins, draws, losses = (results[name][points] for points in (1, 0.5, 0))
        scores = [_solo_score(game) for game in games if game.names == (name,)]
        scores = list(filter(math.isfinite, scores))
        score = fmean(scores) if scores else None
        points = wins + draws / 2
        rows.append(
            Standing(0, name, points, wins, draws, losses, forfeits[name], rating, margin, score)
        )
    rows.sort(key=lambda row: (-row.points, row.forfeits, -(row.score or 0), -row.rating, row.name))
    return tuple(replace(row, rank=1 + sum(r.points > row.points for r in rows)) for row in rows)


def _solo_score(game: Played) -> float:
    """The score in a game for one seat. A forfeit loses to any score."""
    return game.scores[0] if game.scores and not game.forfeits[0] else -math.inf


def _ratings(
    names: Sequence[str], compared: Sequence[Comparison], is_solo: bool
) -> list[tuple[int, int]]:
    index = {name: number for number, name in enumerate(names)}
    points = np.zeros((len(names), len(names)))
    for comparison in {comparison.evidence: comparison for comparison in compared}.values():
        one, other = (index[name] for name in comparison.names)
        points[one, other] += comparison.points[0]
        points[other, one] += comparison.points[1]
    if is_solo:
        # One score is compared with all the others, so the comparisons are not independent. A rank
        # among n varies (n + 1) / 3 times as much as the sum of n - 1 separate games would.
        points *= 3 / (len(names) + 1)
    ratings, margins = _fit_elo(points)
    return list(zip(map(round, ratings), map(round, margins), strict=True))


def _fit_elo(points: _Array) -> tuple[_Array, _Array]:
    """Each rating, and half its 95% interval. `points[a, b]` is what a took from b.

    It is the most likely Bradley-Terry fit, and the interval is from the curvature there.

    >>> ratings, margins = _fit_elo(np.array([[0, 760], [240, 0.0]]))
    >>> ratings.round(), margins.round()
    (array([1600., 1400.]), array([13., 13.]))
    """
    count, games = len(points), points + points.T
    strengths = np.zeros(count)
    for _ in range(200):
        expected = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        slope = (points - games * expected).sum(axis=1) - strengths / _PRIOR_SPREAD**2
        weights = games * expected * expected.T
        curvature = np.diag(weights.sum(axis=1) + 1 / _PRIOR_SPREAD**2) - weights
        step = np.linalg.solve(curvature, slope)
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    # Only differences can be known, so each is measured from the average.
    centering = np.eye(count) - 1 / count
    variances = np.diag(centering @ np.linalg.inv(curvature) @ centering)
    return _AVERAGE + _ELO * strengths, 1.96 * _ELO * np.sqrt(np.maximum(variances, 0))
