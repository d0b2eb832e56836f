"""The length of the Unscramble solver's plans, and how well it keeps to its time.

Run `python benchmarks/unscramble.py mixed` or `python benchmarks/unscramble.py 20` (a scramble
of that many moves). Every plan is played out by the rules. Seeds below 1,000,000 are for tuning.
"""

import argparse
import random
import statistics
import time

from tqdm import tqdm

from hexwidgets.games.unscramble.moves import OPERATORS
from hexwidgets.games.unscramble.rules import SHAPES, Board, Position
from hexwidgets.games.unscramble.solver import solvable, solve


def scrambled(board: Board, length: int, dice: random.Random) -> Position:
    """Uniformly random moves, none of which takes back the one before."""
    state, last = Position.goal(board), None
    for _ in range(length):
        last = dice.choice([move for move in board.moves if move.inverse != last])
        state = state.after(last)
    return state


def mixed(board: Board, dice: random.Random) -> Position:
    """A uniformly random solvable position."""
    has_rings = any(move.operator == "ring" for move in board.moves)
    while True:
        homes = dice.sample(board.cells, len(board.cells))
        rots = [dice.randrange(0, 6, 1 if has_rings else 2) for _ in homes]
        tiles = zip(board.cells, zip(homes, rots, strict=True), strict=True)
        if solvable(state := Position.from_tiles(board, dict(tiles))):
            return state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scramble", type=lambda text: None if text == "mixed" else int(text))
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    parser.add_argument("--seconds", type=float, default=2.0)
    parser.add_argument("--work", type=int)
    parser.add_argument("--shape", choices=SHAPES, default="parallelogram")
    parser.add_argument("--size", type=int, nargs=2, default=(10, 10))
    parser.add_argument("--operators", nargs="+", choices=OPERATORS, default=OPERATORS)
    options = parser.parse_args()
    board = Board(options.shape, *options.size, options.operators)

    lengths, times = [], []
    for seed in tqdm(range(options.first_seed, options.first_seed + options.count), leave=False):
        dice, length = random.Random(seed), options.scramble
        state = mixed(board, dice) if length is None else scrambled(board, length, dice)
        started = time.perf_counter()
        plan = solve(state, options.seconds, work=options.work)
        times.append(time.perf_counter() - started)
        lengths.append(len(plan))
        for move in plan:
            state = state.after(move)
        if not state.solved:
            raise SystemExit(f"the plan for seed {seed} does not solve it")

    print(f"moves: mean {statistics.mean(lengths):.1f}, from {min(lengths)} to {max(lengths)}")
    if options.scramble is not None:
        matched = sum(length <= options.scramble for length in lengths)
        print(f"no longer than the scramble: {matched} of {len(lengths)}")
    print(f"seconds: median {statistics.median(times):.2f}, longest {max(times):.2f}")
    if options.work is None and options.seconds:
        print(f"longest over the time allowed: {max(times) / options.seconds:.2f}")


if __name__ == "__main__":
    main()
