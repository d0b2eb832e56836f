"""Monte Carlo's strength, and its speed beside OpenSpiel's. See docs/internals/figures.md.

python -m benchmarks.players [--against WHO]
"""

import argparse
import math
import random
import runpy
import time
from dataclasses import dataclass

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import hexwidgets as hw
from hexwidgets.players import MonteCarlo, Random

SIDE = 5
CELLS = hw.parallelogram(SIDE, SIDE)
NEIGHBORS = {cell: [near for near in cell.neighbors() if near in CELLS] for cell in CELLS}
ACTIONS = {cell: number for number, cell in enumerate(CELLS)}


@dataclass(frozen=True)
class Hex(hw.State):
    """The game of Hex. Seat 0 joins the least q to the greatest, and seat 1 does so for r."""

    empty: tuple = CELLS
    mine: frozenset = frozenset()
    theirs: frozenset = frozenset()
    turn: int = 0
    winner: int | None = None

    def legal_moves(self):
        return self.empty if self.winner is None else ()

    def after(self, cell):
        mine, group, waiting = self.mine | {cell}, {cell}, [cell]
        for each in waiting:
            for near in NEIGHBORS[each]:
                if near in mine and near not in group:
                    group.add(near)
                    waiting.append(near)
        won = len({each[self.turn] for each in group}) == SIDE
        index = self.empty.index(cell)
        empty = self.empty[:index] + self.empty[index + 1 :]
        return Hex(empty, self.theirs, mine, 1 - self.turn, self.turn if won else None)


class Rules:
    """Our Hex as an OpenSpiel state, with no work added but a look-up for each move.

    It is no pyspiel.State, which would send every call through C++ and back, and copy deeply.
    """

    __slots__ = ("state",)

    def __init__(self, state):
        self.state = state

    def clone(self):
        return Rules(self.state)

    def current_player(self):
        return self.state.turn

    def legal_actions(self, player=None):
        return [ACTIONS[cell] for cell in self.state.legal_moves()]

    def apply_action(self, action):
        self.state = self.state.after(CELLS[action])

    def is_terminal(self):
        return self.state.winner is not None

    def is_chance_node(self):
        return False

    def returns(self):
        return [-1.0, 1.0] if self.state.winner else [1.0, -1.0]


def speed(playouts, rounds):
    native = pyspiel.load_game("hex", {"board_size": SIDE})
    rng = np.random.RandomState(0)
    # Without solving, so that it too makes every playout.
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    bot = mcts.MCTSBot(native, 2, playouts, evaluator, solve=False, random_state=rng)
    searches = {
        "MonteCarlo": lambda: MonteCarlo(work=playouts)(Hex()),
        "MCTSBot, the same Python rules": lambda: bot.step(Rules(Hex())),
        "MCTSBot, its own C++ rules": lambda: bot.step(native.new_initial_state()),
    }
    best = dict.fromkeys(searches, float("inf"))
    for _ in range(rounds):
        for name, search in searches.items():
            started = time.process_time()
            search()
            best[name] = min(best[name], time.process_time() - started)
    for name, seconds in best.items():
        ratio = seconds / best["MonteCarlo"]
        pace = f"{playouts / seconds:,.0f} playouts a second"
        print(f"{name}: {pace}; {1000 * seconds:.0f} ms, {ratio:.1f}x our time")


def open_spiel(playouts, seed):
    """OpenSpiel's MCTSBot with its solver on, and its usual exploration constant."""
    native = pyspiel.load_game("hex", {"board_size": SIDE})
    rng = np.random.RandomState(seed)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    bot = mcts.MCTSBot(native, 2, playouts, evaluator, solve=True, random_state=rng)
    return lambda state: CELLS[bot.step(Rules(state))]


def seeded(kind, playouts, seed):
    rng = random.Random(seed)
    return lambda state: kind(work=playouts, seed=rng.getrandbits(32))(state)


def strength(ours, theirs, games):
    """Play from each seat in turn. Each pair of games starts with the next cell of the board."""
    players, seconds, moves, wins = (ours, theirs), [0.0, 0.0], [0, 0], 0
    for number in range(games):
        state = Hex().after(CELLS[number // 2 % len(CELLS)])
        while state.winner is None:
            side = (state.turn + number) % 2
            started = time.process_time()
            move = players[side](state)
            seconds[side] += time.process_time() - started
            moves[side] += 1
            state = state.after(move)
        wins += (state.winner + number) % 2 == 0
    share = wins / games
    margin = 1.96 * math.sqrt(share * (1 - share) / games)
    own, other = (1000 * each / count for each, count in zip(seconds, moves, strict=True))
    print(f"Won {wins} of {games}: {share:.1%} ± {margin:.1%}.", end=" ")
    print(f"CPU a move: {own:.1f} ms, against {other:.1f} ms.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", help="random, openspiel, or another monte_carlo.py")
    parser.add_argument("--playouts", type=int, default=300, help="for each move of a game")
    parser.add_argument("--their-playouts", type=int, default=300)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.against is None:
        speed(playouts=3000, rounds=5)
        parser.exit()
    if given.against == "random":
        rival = Random(given.seed)
    elif given.against == "openspiel":
        rival = open_spiel(given.their_playouts, given.seed)
    else:
        other = runpy.run_path(given.against)["MonteCarlo"]
        rival = seeded(other, given.their_playouts, f"theirs {given.seed}")
    strength(seeded(MonteCarlo, given.playouts, f"ours {given.seed}"), rival, given.games)
