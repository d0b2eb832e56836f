"""Monte Carlo's strength, and its speed beside OpenSpiel's. docs/players.md has the figures.

python -m benchmarks.players
"""

import argparse
import random
import time
from dataclasses import dataclass

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import hexwidgets as hw
from hexwidgets import arena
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


def strength(games):
    def search(state):
        return MonteCarlo(work=300, seed=random.getrandbits(32))(state)

    print(arena.match(Hex(), {"MonteCarlo": search, "Random": Random()}, games, opening=0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--playouts", type=int, default=3000)
    parser.add_argument("--rounds", type=int, default=5, help="timings to take the best of")
    parser.add_argument("--games", type=int, default=100)
    arguments = parser.parse_args()
    speed(arguments.playouts, arguments.rounds)
    strength(arguments.games)
