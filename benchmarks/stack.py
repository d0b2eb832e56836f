"""How long games of Hexa Stack 10 last, and what they score, for each kind of player.

Run `python benchmarks/stack.py` for random and greedy play on every preset, or
`python benchmarks/stack.py --players adviser --presets normal --games 30` for the adviser.
"""

import argparse
import random
from functools import partial

import numpy as np

from hexwidgets import arena
from hexwidgets.games import stack
from hexwidgets.games.stack.options import PRESETS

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


def play(preset, player, arguments):
    """One player's games, one at a time, so that it has a core to itself."""
    bot = {
        "random": lambda state: random.choice(thrifty_moves(state)),
        "greedy": greedy,
        "adviser": partial(stack.best_move, seconds=arguments.seconds, work=arguments.work),
    }[player]
    limits = {"seconds": 60, "move_limit": arguments.most_moves, "workers": 1}
    result = arena.tournament(
        stack.new(preset), {player: bot}, arguments.games, seed=FIRST_SEED, **limits
    )
    assert not result.standings[0].forfeits, result
    return result.games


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
    for preset in arguments.presets:
        for player in arguments.players:
            games = play(preset, player, arguments)
            ms = 1000 * np.concatenate([game.seconds[0] for game in games])
            row = [
                preset.title(),
                player,
                spread([len(game.moves) for game in games]),
                spread([game.scores[0] for game in games]),
                f"{np.mean([not game.stopped for game in games]):.0%}",
                f"{ms.mean():.1f} / {np.percentile(ms, 99):.1f} / {ms.max():.1f}",
            ]
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
