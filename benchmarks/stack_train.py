"""Learn the weights of the Hexa Stack 10 adviser from self-play on Normal.

Run `python benchmarks/stack_train.py hexwidgets/games/stack/weights.npz`.
docs/internals/computer-players.md explains the method.
"""

import argparse

import numpy as np
from tqdm import tqdm

from hexwidgets.games.stack import batch, evaluation
from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.options import PRESETS
from hexwidgets.games.stack.tiles import TILES

OPTIONS = PRESETS["normal"]
GAMES = 2000
FIRST_RATE, LAST_RATE = 0.03, 0.008


def draws(bag, random):
    """For ever, the next tile from each game's own bag."""
    while True:
        yield from random.permuted(np.tile(np.uint8(bag), (GAMES, 1)), axis=1).T


def rain(boards, numbers, random):
    """Drop a number on each board."""
    batch.drop(boards, numbers, random.integers(1, 256, boards.shape, np.uint8))


def refill(boards, random):
    """Make the drops that follow a board clear, which also start a new game."""
    empty = np.flatnonzero(~boards.any(axis=0))
    fresh, numbers = boards.take(empty, axis=1), draws(OPTIONS.drop_bag, random)
    for _ in range(OPTIONS.refill):
        rain(fresh, next(numbers)[empty], random)
    boards[:, empty] = fresh


def play_best(boards, tile, weights):
    """Each board after its best move, and that move's value. A lost game's board is emptied."""
    played = batch.play_all(boards, tile, OPTIONS)
    values = played.points + evaluation.DISCOUNT * evaluation.evaluate(played.boards, weights)
    best = batch.best_of_each(played.parents, values, 1)
    following, found = np.zeros_like(boards), np.full(boards.shape[1], evaluation.STUCK)
    following[:, played.parents[best]] = played.boards[:, best]
    found[played.parents[best]] = values[best]
    return following, found


def learn(weights, pace, moves, random):
    """Temporal-difference learning: nudge each board's value towards what its next move found."""
    boards = np.zeros((len(CELLS), GAMES), np.uint8)
    queues = draws([TILES.index(tile) for tile in OPTIONS.bag], random)
    drops = draws(OPTIONS.drop_bag, random)
    rates = np.geomspace(FIRST_RATE, LAST_RATE, moves)
    for move, rate in enumerate(tqdm(rates, f"{pace} drops a move")):
        places, expected = evaluation.patterns(boards), evaluation.evaluate(boards, weights)
        refill(boards, random)
        for _ in range(int(pace * move), int(pace * (move + 1))):
            rain(boards, next(drops), random)
        in_hand, found = next(queues), np.empty(GAMES)
        for kind, tile in enumerate(TILES):
            games = np.flatnonzero(in_hand == kind)
            boards[:, games], found[games] = play_best(boards.take(games, axis=1), tile, weights)
        errors = np.broadcast_to((found - expected) / evaluation.UNIT, places.shape)
        totals = np.bincount(places.ravel(), errors.ravel(), len(weights))
        visits = np.bincount(places.ravel(), minlength=len(weights))
        weights += rate * totals / np.maximum(visits, 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", help="the .npz file to write")
    parser.add_argument("--moves", type=int, default=2400, help="in each game, for each table")
    arguments = parser.parse_args()
    random = np.random.default_rng(0)
    *_, starts = evaluation._triples()
    weights, tables = np.zeros(int(starts.max()) + 1000, np.float32), []
    # Each pace starts from the table of the one before.
    for pace in evaluation.PACES:
        learn(weights, pace, arguments.moves, random)
        tables.append(weights.round().astype(np.int16))
    np.savez_compressed(arguments.output, weights=tables)


if __name__ == "__main__":
    main()
