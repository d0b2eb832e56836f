"""How long games of Hexa Stack 10 last, and what they score, for each kind of player.

Run `python benchmarks/stack.py` for random and greedy play on every preset, or
`python benchmarks/stack.py --players adviser --presets normal --games 30` for the adviser.
"""

import argparse
import random
import time

import numpy as np
from tqdm import tqdm

from hexwidgets.games.stack.adviser import best_move
from hexwidgets.games.stack.options import PRESETS
from hexwidgets.games.stack.rules import Position

# The adviser was tuned on seeds below 100.
FIRST_SEED = 1000


def thrifty_moves(state):
    """The legal moves, without those that spend a rescue while the tile still fits somewhere."""
    if state.stuck:
        return state.legal_moves()
    tile, board = state.queue[0], state.board
    return [
        move
        for move in state.legal_moves()
        if tile == "bomb" or board.get(move.cell, 0) + (move.number or tile) <= 10
    ]


def greedy(state):
    """The move with the most points, then the one that leaves the fewest tiles."""

    def merit(move):
        seen = state.preview(move)
        return seen.points, -len(seen.board)

    return max(thrifty_moves(state), key=merit)


def play(preset, player, seed, arguments):
    """The last position of one game, and the seconds that each move took."""
    chooser = random.Random(seed)
    choose = {
        "random": lambda state: chooser.choice(thrifty_moves(state)),
        "greedy": greedy,
        "adviser": lambda state: best_move(state, arguments.seconds, work=arguments.work),
    }[player]
    state, times = Position.start(PRESETS[preset], seed), []
    while not state.over and state.moves_played < arguments.most_moves:
        started = time.perf_counter()
        move = choose(state)
        times.append(time.perf_counter() - started)
        state = state.after(move)
    return state, times


def spread(numbers):
    return " / ".join(f"{number:,.0f}" for number in np.percentile(numbers, [10, 50, 90]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    players = ["random", "greedy", "adviser"]
    parser.add_argument("--players", nargs="+", choices=players, default=players[:2])
    parser.add_argument("--presets", nargs="+", choices=list(PRESETS), default=list(PRESETS))
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--most-moves", type=int, default=2000, help="stop a game after this many")
    parser.add_argument("--seconds", type=float, default=0.2, help="the adviser's time for a move")
    parser.add_argument("--work", type=int, help="a repeatable budget in place of --seconds")
    arguments = parser.parse_args()

    print("Ranges are the 10th percentile, the median and the 90th percentile.\n")
    print("| Preset | Player | Moves | Score | Games lost | ms a move: mean / 99% / most |")
    print("|---|---|---|---|---|---|")
    seeds = range(FIRST_SEED, FIRST_SEED + arguments.games)
    for preset in arguments.presets:
        for player in arguments.players:
            progress = tqdm(seeds, f"{player} on {preset}", leave=False)
            games = [play(preset, player, seed, arguments) for seed in progress]
            ends = [state for state, _ in games]
            ms = 1000 * np.concatenate([times for _, times in games])
            row = [
                preset.title(),
                player,
                spread([state.moves_played for state in ends]),
                spread([state.score for state in ends]),
                f"{np.mean([state.over for state in ends]):.0%}",
                f"{ms.mean():.1f} / {np.percentile(ms, 99):.1f} / {ms.max():.1f}",
            ]
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
