"""The last few cells, solved by searching from both ends until the searches meet."""

import math

import numpy as np

from hexwidgets.games.unscramble.solver.puzzle import Arrangement, Plan, inverse
from hexwidgets.games.unscramble.solver.tables import CORE_CELLS, Array, Tables


def solve_core(tables: Tables, starts: Array, *, hurry: bool) -> tuple[int, Plan]:
    """Which of the arrangements `[cell, start]` is nearest the goal, and a plan for it.

    Every start must be solvable, and solved outside the core. The plan is the shortest there is,
    unless it needs so many turns of the ring that the search would be slow.
    """
    ring_turns_needed = _needs_ring_turn(starts[tables.first_core_cell :]).sum(axis=0)
    # Each turn of the ring deepens the search, and more starts make it shallower.
    affordable = min(3, 1 + int(math.log10(len(ring_turns_needed)))) if hurry else 3
    if ring_turns_needed.min() > affordable:
        best = int(ring_turns_needed.argmin())
        tiles = starts[:, best].tolist()
        opening = _one_ring_turn(tables, tiles)
        start = np.array(tables.puzzle.after(tiles, opening))[:, None]
        return best, opening + solve_core(tables, start, hurry=hurry)[1]

    core = _Core(tables)
    keys = core.keys(starts)
    outward = [_distinct(keys)]
    homeward = [core.keys(np.array(tables.puzzle.goal)[:, None])]
    while len(shared := _shared(outward[-1], homeward[-1])) == 0:
        layers = min(outward, homeward, key=lambda layers: len(layers[-1]))
        layers.append(_distinct(core.neighbors(layers[-1]).ravel()))

    meeting = shared[:1]
    start, to_start = core.trace_back(meeting, outward)
    _, to_goal = core.trace_back(meeting, homeward)
    return int(np.argmax(keys == start)), [inverse(move) for move in reversed(to_start)] + to_goal


def _needs_ring_turn(tiles: Array) -> Array:
    """`[cell, arrangement]`: whether that tile must be in the middle for a turn of the ring.

    The core's one ring flips the parity of the permutation and of every rot but the middle one.
    Other moves flip none. So only the middle tile changes whether its two parities agree.
    """
    inversions = sum((tiles[cell] > tiles[cell + 1 :]).sum(axis=0) for cell in range(len(tiles)))
    needs_turn: Array = (tiles + inversions) % 2
    return needs_turn


def _one_ring_turn(tables: Tables, tiles: Arrangement) -> Plan:
    """Bring a tile that needs the ring to the middle, which is the last cell, and turn it."""
    puzzle, first = tables.puzzle, tables.first_core_cell
    moves = np.flatnonzero(tables.outermost >= first).tolist()
    ring = next(move for move in moves if puzzle.steps[move] == 1)
    setups: list[Plan] = [[], *([move] for move in moves if abs(puzzle.steps[move]) == 2)]

    def middle_needs_turn(setup: Plan) -> bool:
        core = np.array(puzzle.after(tiles, setup)[first:])
        return bool(_needs_ring_turn(core[:, None])[-1, 0])

    return [*next(filter(middle_needs_turn, setups)), ring]


class _Core:
    """Arrangements of the core as keys: one byte a cell, in a 64-bit number."""

    def __init__(self, tables: Tables) -> None:
        self.first = tables.first_core_cell
        self.moves = np.flatnonzero(tables.outermost >= self.first)
        self.twisted = tables.twisted[:, : 6 * CORE_CELLS].astype(np.uint8)
        self.sources = tables.sources[:, self.moves].T - self.first
        self.destinations = tables.destinations[:, self.moves].T - self.first
        self.steps = tables.steps[self.moves]

    def keys(self, arrangements: Array) -> Array:
        tiles = arrangements[self.first :].T - 6 * self.first
        padded = np.zeros((len(tiles), 8), dtype=np.uint8)
        padded[:, : tiles.shape[1]] = tiles
        return padded.view(np.int64).ravel()

    def neighbors(self, keys: Array) -> Array:
        """`[move, key]`: where each move leads."""
        tiles = keys.view(np.uint8).reshape(-1, 8)
        twisted = {steps: self.twisted[steps].take(tiles) for steps in set(self.steps)}
        after = np.repeat(tiles[None], len(self.moves), axis=0)
        for i, steps in enumerate(self.steps):
            after[i][:, self.destinations[i]] = twisted[steps][:, self.sources[i]]
        return after.view(np.int64)[..., 0]

    def trace_back(self, key: Array, layers: list[Array]) -> tuple[Array, Plan]:
        """From a key in the last layer to the first layer: the key reached, and the moves."""
        plan = []
        for layer in reversed(layers[:-1]):
            neighbors = self.neighbors(key).ravel()
            i = int(np.argmax(_among(neighbors, layer)))
            key = neighbors[i : i + 1]
            plan.append(int(self.moves[i]))
        return key, plan


def _distinct(keys: Array) -> Array:
    keys = np.sort(keys)
    distinct: Array = keys[np.append(True, keys[1:] != keys[:-1])]
    return distinct


def _shared(one: Array, other: Array) -> Array:
    few, many = sorted((one, other), key=len)
    shared: Array = few[_among(few, many)]
    return shared


def _among(keys: Array, layer: Array) -> Array:
    found: Array = layer.take(layer.searchsorted(keys), mode="clip") == keys
    return found
