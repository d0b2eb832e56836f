"""Learn the Hexa Stack 10 adviser's weights from self-play. See docs/stack-adviser.md.

python benchmarks/stack_train.py hexwidgets/games/stack/worth.npz
"""

import argparse

import numpy as np
from tqdm import tqdm

from hexwidgets.games.stack import batch, worth
from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.options import PRESETS

OPTIONS = PRESETS["normal"]
# Games are played side by side in groups, and in one step a group's games get the same tile.
GROUPS, GAMES_IN_GROUP = 4, 160
FIRST_RATE, LAST_RATE = 0.025, 0.004


def rain(boards, pace, random):
    """Make one move's drops on each board."""
    games = boards.shape[1]
    counts = np.floor(pace + random.random(games)) + OPTIONS.refill * ~boards.any(axis=0)
    for made in range(int(counts.max())):
        due = np.flatnonzero(counts > made)
        some = boards.take(due, axis=1)
        numbers = random.choice(OPTIONS.drop_bag, len(due)).astype(np.uint8)
        batch.drop(some, numbers, random.integers(1, 256, some.shape, np.uint8))
        boards[:, due] = some


def play_best(boards, tile, weights):
    """Each board after its best move, and that move's value. A lost game starts afresh."""
    played = batch.play_all(boards, tile, OPTIONS)
    values = played.points + worth.DISCOUNT * worth.worth(played.boards, weights)
    best = batch.best_of_each(played.parents, values, 1)
    following, targets = np.zeros_like(boards), np.full(boards.shape[1], float(worth.STUCK))
    following[:, played.parents[best]] = played.boards[:, best]
    targets[played.parents[best]] = values[best]
    return following, targets


def learn(weights, pace, steps, random):
    """Temporal-difference learning: move each board's worth towards what its next move found."""
    boards = np.zeros((len(CELLS), GROUPS * GAMES_IN_GROUP), np.uint8)
    for rate in tqdm(np.geomspace(FIRST_RATE, LAST_RATE, steps), f"{pace} drops a move"):
        places, expected = worth.patterns(boards), worth.worth(boards, weights)
        rain(boards, pace, random)
        targets = np.empty_like(expected)
        for group in random.permutation(len(targets)).reshape(GROUPS, -1):
            tile = OPTIONS.bag[random.integers(len(OPTIONS.bag))]
            boards[:, group], targets[group] = play_best(boards.take(group, axis=1), tile, weights)
        errors = np.broadcast_to((targets - expected) / worth.UNIT, places.shape)
        totals = np.bincount(places.ravel(), errors.ravel(), len(weights))
        visits = np.bincount(places.ravel(), minlength=len(weights))
        weights += rate * totals / np.maximum(visits, 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", help="the .npz file to write")
    parser.add_argument("--steps", type=int, default=4000, help="for each table")
    arguments = parser.parse_args()
    random = np.random.default_rng(0)
    weights, tables = np.zeros(worth.table_size(), np.float32), []
    for pace in worth.PACES:
        learn(weights, pace, arguments.steps, random)
        tables.append(weights.round().astype(np.int16))
    np.savez_compressed(arguments.output, weights=tables)


if __name__ == "__main__":
    main()
