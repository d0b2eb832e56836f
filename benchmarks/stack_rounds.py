"""Whether the adviser's later rounds pay: the same deals, played with one round and with many.

python benchmarks/stack_rounds.py --deals 100
"""

import argparse
import time

import numpy as np

from hexwidgets.games import stack

# The adviser was tuned on seeds below 100.
FIRST_SEED = 1000
ONE_ROUND = 1
FIFTH_OF_A_SECOND = 120_000


def play(preset, seed, work):
    """The final score, the number of moves and the seconds of CPU."""
    state, started = stack.new(preset, seed).state, time.process_time()
    while not state.over:
        state = state.after(stack.best_move(state, work=work))
    return state.score, state.moves_played, time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", choices=["easy", "normal", "hard"], default="normal")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="of the first deal")
    arguments = parser.parse_args()

    one, many = [], []
    for seed in range(arguments.seed, arguments.seed + arguments.deals):
        one.append(play(arguments.preset, seed, ONE_ROUND))
        many.append(play(arguments.preset, seed, FIFTH_OF_A_SECOND))
        print(f"seed {seed}: {one[-1][0]} with one round, {many[-1][0]} with many", flush=True)

    for name, games in ("one round", one), ("many rounds", many):
        score, moves, seconds = np.mean(games, axis=0)
        print(f"{name}: {score:,.0f} points, {moves:.0f} moves of {1000 * seconds / moves:.0f} ms")
    gains = np.array(many)[:, 0] - np.array(one)[:, 0]
    margin = 1.96 * gains.std(ddof=1) / len(gains) ** 0.5
    print(f"gain {gains.mean():,.0f} ± {margin:,.0f} points (95%); ahead in {sum(gains > 0)} deals")


if __name__ == "__main__":
    main()
