"""Peeling: solving any position from the edge inwards.

A beam search brings the tiles home in turn. The last seven cells, the core, are solved together by
a bidirectional search.
"""

import math

import numpy as np

from hexwidgets.engine import Budget
from hexwidgets.games.unscramble.solver.encoding import (
    CORE_CELLS,
    COSTS_PER_CELL,
    Arrangement,
    Array,
    MoveTables,
    Plan,
    cheapest,
    cost_table,
    inverse,
)

# A tile's weight is _BASE_WEIGHT + _FOCUS_WEIGHT * _FADE ** (its place in the queue).
_BASE_WEIGHT, _FOCUS_WEIGHT, _FADE = 3, 60, 0.9
_QUEUE_IN_FOCUS = 40
# The cost of distance squared, which makes far tiles the ones most worth carrying along.
_SQUARED_DISTANCE_COST = 0.6
# A tile that keeps the beam waiting grows heavier. The limit keeps costs within 16 bits.
_LEVELS_BEFORE_GROWTH, _GROWTH_A_LEVEL, _HEAVIEST = 3, 1.4, 400
# The share of the beam that must have a tile home before its cell is closed.
_SHARE_TO_CLOSE = 0.6

_MIN_WIDTH, _MAX_WIDTH, _MAX_MOVES_SCORED = 2, 4000, 600_000
_WORK_PER_LEVEL, _WORK_FOR_CORE = 20, 1000
_BEAM_SHARE = 0.95


def peel(tables: MoveTables, tiles: Arrangement, budget: Budget) -> Plan:
    """Find a plan for a solvable arrangement. The beam is as wide as the budget allows."""
    beam = _PeelingBeam(tables, tiles)
    estimate = _WorkEstimate(budget)
    while beam.close_solved_cells() and budget.used < _BEAM_SHARE:
        if not beam.advance(estimate.work_left() / beam.levels_left(), budget):
            break
    if beam.cell == tables.first_core_cell:
        best, ending = solve_core(tables, beam.tiles, hurry=budget.used > 0.5)
        return beam.plan(best) + ending
    return beam.plan(0) + _finish_greedily(tables, beam.tiles[:, 0].tolist())


def _finish_greedily(tables: MoveTables, tiles: Arrangement) -> Plan:
    """Finish quickly, when time is up: each tile in turn takes a shortest route home."""
    puzzle, plan = tables.puzzle, []
    for home in range(tables.first_core_cell):
        distances = tables.inner_distances[home]
        cell, rot = next((cell, tile % 6) for cell, tile in enumerate(tiles) if tile // 6 == home)
        while (cell, rot) != (home, 0):
            move, cell, rot = next(
                (move, destination, (rot + steps) % 6)
                for move, destination, steps in puzzle.exits[cell]
                if distances[destination, (rot + steps) % 6] < distances[cell, rot]
                and tables.outermost[move] >= home
            )
            puzzle.turn(tiles, move)
            plan.append(move)
    return plan + solve_core(tables, np.array(tiles)[:, None], hurry=True)[1]


class _WorkEstimate:
    """Estimates what is left of a budget in units of work, even when it is set in seconds."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.spent_before, self.used_before = budget.spent, budget.used

    def work_left(self) -> float:
        """What the beam may still spend, leaving enough for the core."""
        spent = self.budget.spent - self.spent_before
        used = self.budget.used
        if not spent or used == self.used_before:
            return 0  # The first level is narrow, and measures the pace.
        return (_BEAM_SHARE - used) * spent / (used - self.used_before) - _WORK_FOR_CORE


class _PeelingBeam:
    """The beam: the best arrangements found after the same number of moves, best first."""

    def __init__(self, tables: MoveTables, tiles: Arrangement) -> None:
        self.tables = tables
        self.cell = 0  # Cells before this one are solved, and no move may turn them.
        self.tiles = np.array(tiles, dtype=np.int16)[:, None]  # [cell, arrangement]
        self._waited = 0
        self._history: list[tuple[Array, Array]] = []  # Each level's parents and moves.
        self._costs = cost_table(self._costs_for(slice(None), np.array([_BASE_WEIGHT])))

        size = tables.puzzle.size
        # Random numbers, from which each arrangement gets a hash.
        keys = np.random.PCG64(0).random_raw(7 * size).view(np.int64)
        self._cell_keys, self._tile_keys = keys[:size] | 1, keys[size:]
        self._hashes = np.zeros(1, dtype=np.int64)
        self._recent = [self._hashes]

    def close_solved_cells(self) -> bool:
        """Close the cells that enough of the beam has solved. False once only the core is left."""
        while self.cell < self.tables.first_core_cell:
            solved = self.tiles[self.cell] == 6 * self.cell
            if not solved[0] or solved.mean() < _SHARE_TO_CLOSE:
                return True
            if not solved.all():
                self.tiles, self._hashes = self.tiles[:, solved], self._hashes[solved]
                parents, moves = self._history.pop()
                self._history.append((parents[solved], moves[solved]))
            self.cell += 1
            self._waited = 0
        return False

    def levels_left(self) -> float:
        """A guess at the moves still needed."""
        home, rot = np.divmod(self.tiles[:, 0], 6)
        return 8 + 0.45 * int(self.tables.inner_distances[home, np.arange(len(home)), rot].sum())

    def advance(self, work: float, budget: Budget) -> bool:
        """Play one more move, and keep as many results as `work` allows. False at a dead end."""
        if self._waited == 0 or self._waited >= _LEVELS_BEFORE_GROWTH:
            self._weigh_next_tiles()
        self._waited += 1
        moves, costs = self._move_costs()
        budget.spend(_WORK_PER_LEVEL + costs.size // 1000)
        affordable = min(1000 * (work - _WORK_PER_LEVEL), _MAX_MOVES_SCORED) / (len(moves) + 60)
        width = int(min(max(affordable, _MIN_WIDTH), _MAX_WIDTH))
        # Most children are duplicates: the same moves in another order.
        rows, parents = np.divmod(cheapest(costs.ravel(), 3 * width + 8), costs.shape[1])
        return self._keep_new(parents, moves[rows], width)

    def plan(self, arrangement: int) -> Plan:
        """The moves that led to one of the arrangements."""
        plan = []
        for parents, moves in reversed(self._history):
            plan.append(int(moves[arrangement]))
            arrangement = parents[arrangement]
        return plan[::-1]

    def _costs_for(self, homes: slice, weights: Array) -> Array:
        distances = self.tables.inner_distances[homes]
        straight_distances = self.tables.straight_distances[homes]
        effort = (
            np.float32(0.8) * distances
            + np.float32(0.25) * (distances > 0)
            + 0.15 * straight_distances
        )
        costs: Array = (
            weights.astype(np.float32)[:, None, None] * effort
            + _SQUARED_DISTANCE_COST * straight_distances**2
        )
        return costs

    def _weigh_next_tiles(self) -> None:
        """Make the next tiles to be solved count most in the costs."""
        size = self.tables.puzzle.size
        count = 1 if self._waited else min(_QUEUE_IN_FOCUS, size - self.cell)
        weights = _BASE_WEIGHT + _FOCUS_WEIGHT * _FADE ** np.arange(count)
        growth = _GROWTH_A_LEVEL ** min(max(0, self._waited + 1 - _LEVELS_BEFORE_GROWTH), 20)
        weights[0] = min(weights[0] * growth, _HEAVIEST)
        homes = slice(self.cell, self.cell + count)
        self._costs[COSTS_PER_CELL * size * homes.start : COSTS_PER_CELL * size * homes.stop] = (
            cost_table(self._costs_for(homes, weights))
        )

    def _move_costs(self) -> tuple[Array, Array]:
        """Return the open moves, and the cost after each, indexed `[move, arrangement]`."""
        rows = self.tables.cost_row.take(self.tiles)
        tile_costs = self._costs.take(rows + COSTS_PER_CELL * np.arange(len(rows))[:, None])
        totals = tile_costs.sum(axis=0)
        excess = np.minimum(totals - totals.min(), 10_000).astype(np.int16)
        all_moves: list[Array] = []
        all_costs: list[Array] = []
        for moves, cells, steps in self.tables.families:
            opened = slice(self.tables.outermost[moves].searchsorted(self.cell), None)
            cells = cells[:, opened]
            clockwise = excess - tile_costs[cells].sum(axis=0, dtype=np.int16)
            counterclockwise = clockwise.copy()
            offsets = COSTS_PER_CELL * cells[..., None]
            for i, sources in enumerate(cells):
                turned = rows[sources]
                clockwise += self._costs[steps:].take(turned + offsets[(i + 1) % len(cells)])
                counterclockwise += self._costs[6 - steps :].take(turned + offsets[i - 1])
            all_moves += [moves[opened], moves[opened] + 1]
            all_costs += [clockwise, counterclockwise]
        return np.concatenate(all_moves), np.concatenate(all_costs)

    def _keep_new(self, parents: Array, moves: Array, width: int) -> bool:
        """Make the beam the first `width` of these children that have not been met lately."""
        tables = self.tables
        sources, destinations = tables.sources[:, moves], tables.destinations[:, moves]
        lifted = self.tiles.take(sources * self.tiles.shape[1] + parents)
        laid = tables.twisted.take(tables.steps[moves] * tables.twisted.shape[1] + lifted)
        changes = self._cell_keys[destinations] * self._tile_keys.take(laid)
        changes -= self._cell_keys[sources] * self._tile_keys.take(lifted)
        # A cycle of three is listed twice, so a ring must count double too.
        is_ring = tables.steps[moves] % 2 == 1
        hashes = self._hashes[parents] + changes.sum(axis=0) * np.where(is_ring, 2, 1)

        recent = np.concatenate(self._recent)
        firsts = np.unique(np.concatenate([recent, hashes]), return_index=True)[1] - len(recent)
        kept = np.sort(firsts[firsts >= 0])[:width]
        if not len(kept):
            return False
        self.tiles = self.tiles.take(parents[kept], axis=1)
        self.tiles[destinations[:, kept], np.arange(len(kept))] = laid[:, kept]
        self._hashes = hashes[kept]
        self._recent = [*self._recent[-2:], self._hashes]
        self._history.append((parents[kept].astype(np.int16), moves[kept].astype(np.int16)))
        return True


def solve_core(tables: MoveTables, starts: Array, *, hurry: bool) -> tuple[int, Plan]:
    """Find which of the `starts` is nearest the goal, and a plan for it. Each start is a column.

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

    core = _CoreSearch(tables)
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
    """Whether each tile must be in the middle for a turn of the ring, by `[cell, arrangement]`.

    The core's one ring flips the parity of the permutation and of every rot but the middle one.
    Other moves flip none. So only the middle tile changes whether its two parities agree.
    """
    inversions = sum((tiles[cell] > tiles[cell + 1 :]).sum(axis=0) for cell in range(len(tiles)))
    needs_turn: Array = (tiles + inversions) % 2
    return needs_turn


def _one_ring_turn(tables: MoveTables, tiles: Arrangement) -> Plan:
    """Bring a tile that needs the ring to the middle, which is the last cell, and turn it."""
    puzzle, first = tables.puzzle, tables.first_core_cell
    moves = np.flatnonzero(tables.outermost >= first).tolist()
    ring = next(move for move in moves if puzzle.steps[move] == 1)
    setups: list[Plan] = [[], *([move] for move in moves if abs(puzzle.steps[move]) == 2)]

    def middle_needs_turn(setup: Plan) -> bool:
        core = np.array(puzzle.after(tiles, setup)[first:])
        return bool(_needs_ring_turn(core[:, None])[-1, 0])

    return [*next(filter(middle_needs_turn, setups)), ring]


class _CoreSearch:
    """The steps of the search over the core. An arrangement is a 64-bit key, one byte a cell."""

    def __init__(self, tables: MoveTables) -> None:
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
        """The key that each move leads to, indexed `[move, key]`."""
        tiles = keys.view(np.uint8).reshape(-1, 8)
        twisted = {steps: self.twisted[steps].take(tiles) for steps in set(self.steps)}
        after = np.repeat(tiles[None], len(self.moves), axis=0)
        for i, steps in enumerate(self.steps):
            after[i][:, self.destinations[i]] = twisted[steps][:, self.sources[i]]
        return after.view(np.int64)[..., 0]

    def trace_back(self, key: Array, layers: list[Array]) -> tuple[Array, Plan]:
        """Follow a key from the last layer to the first. Returns the key reached and the moves."""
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
