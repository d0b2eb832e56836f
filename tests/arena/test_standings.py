"""Ratings and their intervals."""

import itertools
import random

import numpy as np
import pytest

from hexwidgets import arena
from hexwidgets.arena.standings import comparisons, standings


def table(names, games):
    return standings(names, games, list(comparisons(games, range(1000))))


def duels(strengths, rng):
    for a, b in itertools.permutations(strengths, 2):
        winner = int(rng.random() > 1 / (1 + 10 ** ((strengths[b] - strengths[a]) / 400)))
        yield arena.Played((a, b), 0, (), winner, None, (None, None), False)


def deals(strengths, rng):
    """With Gumbel noise, one score beats another just as the Elo formula says."""
    for number, name in itertools.product(range(8), strengths):
        score = strengths[name] - 400 / np.log(10) * np.log(-np.log(rng.random()))
        yield arena.Played((name,), number, (), None, (score,), (None,), False)


@pytest.mark.parametrize("games_for", [duels, deals])
def test_the_intervals_hold_the_true_rating_about_19_times_in_20(games_for):
    rng, hits = random.Random(0), []
    for _ in range(60):
        strengths = {f"bot {n}": rng.gauss(0, 150) for n in range(12)}
        average = np.mean(list(strengths.values()))
        for row in table(list(strengths), list(games_for(strengths, rng))):
            hits.append(abs(1500 + strengths[row.name] - average - row.rating) <= row.margin)
    assert 0.92 < np.mean(hits) < 0.985


def test_one_game_played_again_and_again_is_no_more_evidence():
    game = arena.Played(("a", "b"), 0, ("1",), 0, None, (None, None), False)
    once, often = table("ab", [game])[0], table("ab", [game] * 50)[0]
    assert (often.points, often.rating, often.margin) == (50, once.rating, once.margin)
    assert once.rating - once.margin < 1500
