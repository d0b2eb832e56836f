"""Elo ratings with intervals, from the points that each bot took from each other."""

import math

import numpy as np
from numpy.typing import NDArray

AVERAGE = 1500
_ELO = 400 / math.log(10)  # Rating points to one unit of log odds.
# Bots are expected to be about this far from the average, which keeps a clean sweep finite.
_PRIOR_SPREAD = 600 / _ELO

Numbers = NDArray[np.float64]


def rate(points: Numbers) -> tuple[Numbers, Numbers]:
    """Each rating, and half its 95% interval. `points[a, b]` is what a took from b.

    It is the most likely Bradley-Terry fit, and the interval is from the curvature there.

    >>> ratings, margins = rate(np.array([[0, 760], [240, 0.0]]))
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
    return AVERAGE + _ELO * strengths, 1.96 * _ELO * np.sqrt(np.maximum(variances, 0))
