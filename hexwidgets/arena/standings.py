"""From games to a table."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from hexwidgets.arena.judge import Played
from hexwidgets.arena.ratings import rate


@dataclass(frozen=True)
class Standing:
    """A bot's row. Equal points share a `rank`. With one seat, each deal is a game with each rival.

    The true rating is within `margin` of `rating`, 19 times in 20. `score` is the mean over the
    games that the bot did not forfeit, in a game for one seat.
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


class Meeting(NamedTuple):
    """Two bots compared once. Meetings with equal `evidence` are one game, played twice."""

    names: tuple[str, ...]
    points: tuple[float, float]
    evidence: object


def meetings(games: Sequence[Played], starts: Sequence[object]) -> Iterator[Meeting]:
    """`starts` has a value for each round, equal for rounds that start alike."""
    alone = defaultdict(list)
    for game in games:
        if len(game.names) == 1:
            alone[game.round].append(game)
        else:
            yield Meeting(game.names, points_of(game), (game.names, starts[game.round], game.moves))
    for number, deal in alone.items():
        for one, other in itertools.combinations(deal, 2):
            names = one.names + other.names
            ours = _merit(one)
            theirs = _merit(other)
            share = 0.5 if ours == theirs else float(ours > theirs)
            points = (0.0, 0.0) if one.forfeits[0] and other.forfeits[0] else (share, 1 - share)
            yield Meeting(names, points, (names, starts[number], one.moves, other.moves))


def points_of(game: Played) -> tuple[float, float]:
    """For each of two seats."""
    if game.winner is not None:
        return float(game.winner == 0), float(game.winner == 1)
    return (0.0, 0.0) if any(game.forfeits) else (0.5, 0.5)


def standings(
    names: Sequence[str], games: Sequence[Played], met: Sequence[Meeting]
) -> tuple[Standing, ...]:
    results: dict[str, Counter[float]] = {name: Counter() for name in names}
    for meeting in met:
        for name, points in zip(meeting.names, meeting.points, strict=True):
            results[name][points] += 1
    is_solo = len(games[0].names) == 1
    forfeits = Counter(
        n for game in games for n, why in zip(game.names, game.forfeits, strict=True) if why
    )
    rows = []
    for name, (rating, margin) in zip(names, _ratings(names, met, is_solo), strict=True):
        wins, draws, losses = (results[name][points] for points in (1, 0.5, 0))
        scores = [_merit(game) for game in games if game.names == (name,)]
        scores = list(filter(math.isfinite, scores))
        score = fmean(scores) if scores else None
        points = wins + draws / 2
        rows.append(
            Standing(0, name, points, wins, draws, losses, forfeits[name], rating, margin, score)
        )
    rows.sort(key=lambda row: (-row.points, row.forfeits, -(row.score or 0), -row.rating, row.name))
    return tuple(replace(row, rank=1 + sum(r.points > row.points for r in rows)) for row in rows)


def _merit(game: Played) -> float:
    return game.scores[0] if game.scores and not game.forfeits[0] else -math.inf


def _ratings(names: Sequence[str], met: Sequence[Meeting], is_solo: bool) -> list[tuple[int, int]]:
    index = {name: number for number, name in enumerate(names)}
    points = np.zeros((len(names), len(names)))
    for meeting in {meeting.evidence: meeting for meeting in met}.values():
        one, other = (index[name] for name in meeting.names)
        points[one, other] += meeting.points[0]
        points[other, one] += meeting.points[1]
    if is_solo:
        # One score is compared with all the others, so those meetings are not independent. A rank
        # among n varies (n + 1) / 3 times as much as the sum of n - 1 separate games would.
        points *= 3 / (len(names) + 1)
    return [(round(rating), round(margin)) for rating, margin in zip(*rate(points), strict=True)]
