"""How well and how fast the Vertex opponent plays. docs/internals/figures.md has the figures.

python benchmarks/vertex.py match hard search --lattice hex --games 100
python benchmarks/vertex.py forced-wins positions.json
python benchmarks/vertex.py speed
"""

import argparse
import json
import random
import re
import time
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import vertex_baseline as baseline
from tqdm import tqdm

from hexwidgets import arena
from hexwidgets.engine import Budget
from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.games.vertex.player import LEVELS, best_move, choose_move
from hexwidgets.games.vertex.player.evaluation import fixed_weights
from hexwidgets.games.vertex.player.levels import HARD_BONUS, searched_move
from hexwidgets.games.vertex.rules import Options, Position

# The opponent was tuned on seeds below 2,000.
FIRST_SEED = 2000
MOVE_LIMIT = 300
# Hard's search with the weights of easy and medium, against which trained ones are judged.
HARD_FIXED = "hard-fixed"


def careless_move(moves, lattice, rng, need):
    """A stand-in for a beginner: greedy, but one move in four is random."""
    choose = baseline.random_move if rng.random() < 0.25 else baseline.greedy_move
    return choose(moves, lattice, rng, need)


YARDSTICKS = {
    "random": baseline.random_move,
    "careless": careless_move,
    "greedy": baseline.greedy_move,
    "search": baseline.search_move,
}


def move_of(name, work, state):
    """The arena seeds `random` for each game."""
    if name == HARD_FIXED:
        seed = random.getrandbits(32)
        return searched_move(state, Budget(0.5, work), seed, fixed_weights(), HARD_BONUS)
    if name in LEVELS:
        return choose_move(state, name, random.getrandbits(32), work=work)
    return YARDSTICKS[name](list(state.markers), state.options.lattice, random, state.options.row)


def match(arguments):
    """Each opening, of two to four random moves, is played once from either side."""

    def deal(seed):
        rng = random.Random(seed)
        state = Position.start(Options(arguments.lattice, arguments.row, MOVE_LIMIT))
        for _ in range(2 + (seed - arguments.seed) % 3):
            state = state.after(rng.choice(state.legal_moves()))
        return state

    bots = {
        role: partial(move_of, getattr(arguments, role), arguments.work)
        for role in ("player", "rival")
    }
    result = arena.match(deal, bots, arguments.games, seconds=60, seed=arguments.seed, workers=1)
    results, times = Counter(), []
    for game in result.games:
        assert not any(game.forfeits), game.forfeits
        side = game.names.index("player")
        results[side, {side: "won", None: "drawn"}.get(game.winner, "lost")] += 1
        times += game.seconds[side]
    length = np.median([len(game.moves) for game in result.games])
    print(f"{arguments.player} against {arguments.rival}, {arguments.lattice}: {totals(results)}")
    print(f"median game {length:.0f} moves after the opening; {timing(times)}")


def totals(results):
    points = sum(results[side, "won"] + results[side, "drawn"] / 2 for side in (0, 1))
    first, second = (
        "+{} ={} -{}".format(*(results[side, result] for result in ("won", "drawn", "lost")))
        for side in (0, 1)
    )
    return f"{points / results.total():.1%} (first {first}, second {second})"


def timing(times):
    return f"99% of moves within {np.quantile(times, 0.99):.3f} s, longest {max(times):.3f} s"


def forced_wins(arguments):
    """Play out each position against the opponent's own defence."""
    puzzles = json.loads(arguments.path.read_text(encoding="utf-8"))["puzzles"]
    won = in_time = 0
    for puzzle in tqdm(puzzles, unit="position"):
        cells = re.findall(r"([a-z])(\d+)", puzzle["position"])
        markers = {(ord(x) - ord("a"), int(y)): i % 2 for i, (x, y) in enumerate(cells)}
        state = Position.start(Options(move_limit=len(markers) + 60), markers)
        attacker = state.turn
        while not state.over:
            state = state.after(best_move(state, seed=FIRST_SEED))
        if state.winner == attacker:
            won += 1
            in_time += len(state.markers) - len(markers) < 2 * puzzle["attacker_moves"]
    print(f"won {won} of {len(puzzles)}; {in_time} in no more moves than the recorded line")


def quiet_position(options, count, rng):
    """A crowded board with few live rows, so that no quick win cuts the search short."""
    board, markers = baseline.Position([], options.lattice, options.row), {}
    nodes = {(0, 0)}

    def liveliness(cell):
        board.change(cell, player, +1)
        total = sum(board.score)
        board.change(cell, player, -1)
        return total

    while len(markers) < count:
        player = len(markers) % 2
        cell = min(rng.sample(sorted(nodes), min(len(nodes), 30)), key=liveliness)
        board.change(cell, player, +1)
        markers[cell] = player
        nodes = {*nodes, *baseline.neighbors(cell, options.lattice)} - markers.keys()
    return Position.start(options, markers)


def speed(arguments):
    """Time the opponent's moves as it plays on from crowded boards, against the time allowed."""
    rng = random.Random(FIRST_SEED)
    for lattice in LATTICES:
        times, state = [], None
        for _ in tqdm(range(arguments.moves), unit="move", leave=False):
            if state is None or state.over:
                state = quiet_position(Options(lattice, arguments.row), arguments.markers, rng)
            started = time.perf_counter()
            move = best_move(state, 0.5)
            times.append(time.perf_counter() - started)
            state = state.after(move)
        print(f"{lattice}, {arguments.markers:,} markers, 0.5 s allowed: {timing(times)}")
        print(f"{sum(took > 0.45 for took in times)} of {len(times)} moves used all their time")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(required=True)

    def command(run):
        added = commands.add_parser(run.__name__.replace("_", "-"), help=run.__doc__)
        added.set_defaults(run=run)
        return added.add_argument

    add = command(match)
    add("player", choices=[*LEVELS, HARD_FIXED, *YARDSTICKS])
    add("rival", choices=[*LEVELS, HARD_FIXED, *YARDSTICKS])
    add("--lattice", choices=list(LATTICES), default="square")
    add("--row", type=int, default=5)
    add("--games", type=int, default=100)
    add("--seed", type=int, default=FIRST_SEED)
    add("--work", type=int, help="hard's budget, in place of half a second")
    add = command(forced_wins)
    add("path", type=Path, help='{"puzzles": [{"position": "h8h7j6", "attacker_moves": 3}]}')
    add = command(speed)
    add("--markers", type=int, default=300)
    add("--row", type=int, choices=range(5, 13), default=5)
    add("--moves", type=int, default=100)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
