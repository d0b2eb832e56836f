"""How well Vertex's chances foretell results. docs/internals/figures.md has the figures.

python -m benchmarks.vertex_chances check --lattice hex --games 100 --seed 20000
python -m benchmarks.vertex_chances fit --seed 0
"""

import argparse
import random

import numpy as np
from tqdm import trange

from hexwidgets.engine import Budget
from hexwidgets.games import vertex
from hexwidgets.games.vertex.player import analysis
from hexwidgets.games.vertex.player.search import DECIDED

MOVE_LIMIT = 120


def self_play(arguments):
    """For each position: its value, its chance, and the result for its mover."""
    rows = []
    for game in trange(arguments.games, unit="game"):
        rng, seen = random.Random(arguments.seed + game), []
        state = vertex.new(arguments.lattice, move_limit=MOVE_LIMIT).state
        for _ in range(2 + game % 5):
            state = state.after(rng.choice(state.legal_moves()))
        while not state.over:
            move, value = analysis.best_and_value(state, Budget(0, arguments.work))
            seen.append((value, analysis.as_chance(value, state), state.turn))
            state = state.after(move)
        results = {turn: 0.5 if state.winner is None else state.winner == turn for turn in (0, 1)}
        rows += [(value, chance, results[turn]) for value, chance, turn in seen]
    return np.array(rows, float).T


def fit(values, chances, results):
    """Logistic regression by Newton's method, on the positions that are not decided."""
    open_games = abs(values) < DECIDED // 2
    inputs = np.stack([values[open_games] / 100, np.ones(open_games.sum())], axis=1)
    weights = np.zeros(2)
    for _ in range(30):
        foretold = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T @ (inputs * (foretold * (1 - foretold))[:, None])
        weights += np.linalg.solve(curvature, inputs.T @ (results[open_games] - foretold))
    print(f"scale {100 / weights[0]:.0f}, even at {-100 * weights[1] / weights[0]:.0f}")


def check(values, chances, results):
    tenths = np.minimum(chances * 10, 9).astype(int)
    for tenth in np.unique(tenths):
        among = tenths == tenth
        foretold, result = chances[among].mean(), results[among].mean()
        print(f"{tenth * 10:2}%: {among.sum():5} positions, said {foretold:.2f}, got {result:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["fit", "check"])
    parser.add_argument("--lattice", default="square")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--work", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=10_000, help="of the first game")
    arguments = parser.parse_args()
    {"fit": fit, "check": check}[arguments.job](*self_play(arguments))
