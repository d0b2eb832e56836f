"""What the arena costs, beside the same games in a bare loop. See docs/internals/figures.md.

python -m benchmarks.arena
"""

import argparse
import copy
import os
import time
from functools import partial

from hexwidgets import arena, players
from hexwidgets.games import vertex


def lookahead(state, chooser):
    """What a student writes first: win if you can, and otherwise play anywhere."""
    wins = [move for move in state.legal_moves() if state.after(move).winner == state.turn]
    return wins[0] if wins else chooser(state)


KINDS = {
    "random": players.Random,
    "easy": lambda seed: partial(vertex.easy, seed=seed),
    "lookahead": lambda seed: partial(lookahead, chooser=players.Random(seed)),
}


def timed(run):
    """The value, the seconds on the clock, and those on the processor, children's included."""
    clock, processor = time.perf_counter(), sum(os.times()[:4])
    value = run()
    return value, time.perf_counter() - clock, sum(os.times()[:4]) - processor


def bare_loop(games, bots):
    """The same games again, from the same openings, with nothing between the bots and the rules."""
    start = vertex.new().state
    for game in games:
        seats, state = [copy.deepcopy(bots[name]) for name in game.names], start
        opening = len(game.moves) - sum(map(len, game.seconds))
        for move in game.moves[:opening]:
            state = state.after(move)
        while not state.over and len(state.markers) < len(game.moves):
            state = state.after(seats[state.turn](state))
        assert tuple(map(str, state.markers)) == game.moves


def compare(kind, count):
    bots = {f"{kind} {seed}": KINDS[kind](seed) for seed in range(count)}
    result, clock, processor = timed(lambda: arena.tournament(vertex.new(), bots, progress=False))
    _, bare_clock, bare_processor = timed(lambda: bare_loop(result.games, bots))
    moves = sum(len(game.moves) for game in result.games)
    print(
        f"{kind}: {len(result.games)} games, {1000 * bare_processor / moves:.2f} ms a move. "
        f"Clock {clock:.1f} s against {bare_clock:.1f} s ({clock / bare_clock:.2f}); "
        f"processor {processor:.1f} s against {bare_processor:.1f} s "
        f"({processor / bare_processor:.2f})"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="+", choices=list(KINDS), default=list(KINDS))
    parser.add_argument("--bots", type=int, default=28)
    arguments = parser.parse_args()
    for each in arguments.kinds:
        compare(each, arguments.bots)
