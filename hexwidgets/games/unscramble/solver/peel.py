"""Solve any position by bringing tiles home from the edge inwards, with a beam search."""

import numpy as np

from hexwidgets.engine import Budget
from hexwidgets.games.unscramble.solver.core import solve_core
from hexwidgets.games.unscramble.solver.puzzle import Arrangement, Plan
from hexwidgets.games.unscramble.solver.tables import (
    PRICES_A_CELL,
    Array,
    Tables,
    cheapest,
    price_list,
)

# A tile's weight is _BASE_WEIGHT + _FOCUS_WEIGHT * _FADE ** (its place in the queue).
_BASE_WEIGHT, _FOCUS_WEIGHT, _FADE = 3, 60, 0.9
_QUEUE_IN_FOCUS = 40
# The price of distance squared, which makes far tiles the ones most worth carrying along.
_SQUARED_DISTANCE_PRICE = 0.6
# A tile that keeps the beam waiting grows heavier. The limit keeps prices within 16 bits.
_LEVELS_BEFORE_GROWTH, _GROWTH_A_LEVEL, _HEAVIEST = 3, 1.4, 400
# The share of the beam that must have a tile home before its cell is closed.
_SHARE_TO_CLOSE = 0.6

_MIN_WIDTH, _MAX_WIDTH, _MAX_MOVES_PRICED = 2, 4000, 600_000
_WORK_PER_LEVEL, _WORK_FOR_CORE = 20, 1000
_BEAM_SHARE = 0.95


def peel(tables: Tables, tiles: Arrangement, budget: Budget) -> Plan:
    """A plan for a solvable arrangement. The beam is as wide as the budget allows."""
    beam = _Beam(tables, tiles)
    estimate = _WorkEstimate(budget)
    while beam.close_solved_cells() and budget.used < _BEAM_SHARE:
        if not beam.advance(estimate.work_left() / beam.levels_left(), budget):
            break
    if beam.cell == tables.first_core_cell:
        best, ending = solve_core(tables, beam.tiles, hurry=budget.used > 0.5)
        return beam.plan(best) + ending
    return beam.plan(0) + _walk_home(tables, beam.tiles[:, 0].tolist())


def _walk_home(tables: Tables, tiles: Arrangement) -> Plan:
    """The quick way, for when time is up: each tile in turn takes a shortest route."""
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
    """What is left of a budget, in units of work even when it is set in seconds."""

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


class _Beam:
    """The best arrangements after the same number of moves, best first."""

    def __init__(self, tables: Tables, tiles: Arrangement) -> None:
        self.tables = tables
        self.cell = 0  # Cells before this one are solved, and no move may turn them.
        self.tiles = np.array(tiles, dtype=np.int16)[:, None]  # [cell, arrangement]
        self._waited = 0
        self._history: list[tuple[Array, Array]] = []  # Each level's parents and moves.
        self._prices = price_list(self._prices_for(slice(None), np.array([_BASE_WEIGHT])))

        size = tables.puzzle.size
        salt = np.random.PCG64(0).random_raw(7 * size).view(np.int64)
        self._cell_salt, self._tile_salt = salt[:size] | 1, salt[size:]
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
        """Play one more move, keeping what `work` can price next time. False at a dead end."""
        if self._waited == 0 or self._waited >= _LEVELS_BEFORE_GROWTH:
            self._weigh_next_tiles()
        self._waited += 1
        moves, prices = self._price_moves()
        budget.spend(_WORK_PER_LEVEL + prices.size // 1000)
        affordable = min(1000 * (work - _WORK_PER_LEVEL), _MAX_MOVES_PRICED) / (len(moves) + 60)
        width = int(min(max(affordable, _MIN_WIDTH), _MAX_WIDTH))
        # Most children are duplicates: the same moves in another order.
        rows, parents = np.divmod(cheapest(prices.ravel(), 3 * width + 8), prices.shape[1])
        return self._keep_new(parents, moves[rows], width)

    def plan(self, arrangement: int) -> Plan:
        """The moves that led to one of the arrangements."""
        plan = []
        for parents, moves in reversed(self._history):
            plan.append(int(moves[arrangement]))
            arrangement = parents[arrangement]
        return plan[::-1]

    def _prices_for(self, homes: slice, weights: Array) -> Array:
        distances = self.tables.inner_distances[homes]
        spans = self.tables.spans[homes]
        effort = np.float32(0.8) * distances + np.float32(0.25) * (distances > 0) + 0.15 * spans
        prices: Array = (
            weights.astype(np.float32)[:, None, None] * effort + _SQUARED_DISTANCE_PRICE * spans**2
        )
        return prices

    def _weigh_next_tiles(self) -> None:
        size = self.tables.puzzle.size
        count = 1 if self._waited else min(_QUEUE_IN_FOCUS, size - self.cell)
        weights = _BASE_WEIGHT + _FOCUS_WEIGHT * _FADE ** np.arange(count)
        growth = _GROWTH_A_LEVEL ** min(max(0, self._waited + 1 - _LEVELS_BEFORE_GROWTH), 20)
        weights[0] = min(weights[0] * growth, _HEAVIEST)
        homes = slice(self.cell, self.cell + count)
        self._prices[PRICES_A_CELL * size * homes.start : PRICES_A_CELL * size * homes.stop] = (
            price_list(self._prices_for(homes, weights))
        )

    def _price_moves(self) -> tuple[Array, Array]:
        """The open moves, and `[move, arrangement]`: the price of what each leads to."""
        rows = self.tables.price_row.take(self.tiles)
        tile_prices = self._prices.take(rows + PRICES_A_CELL * np.arange(len(rows))[:, None])
        totals = tile_prices.sum(axis=0)
        handicaps = np.minimum(totals - totals.min(), 10_000).astype(np.int16)
        all_moves: list[Array] = []
        all_prices: list[Array] = []
        for moves, cells, steps in self.tables.families:
            opened = slice(self.tables.outermost[moves].searchsorted(self.cell), None)
            cells = cells[:, opened]
            clockwise = handicaps - tile_prices[cells].sum(axis=0, dtype=np.int16)
            counterclockwise = clockwise.copy()
            offsets = PRICES_A_CELL * cells[..., None]
            for i, sources in enumerate(cells):
                turned = rows[sources]
                clockwise += self._prices[steps:].take(turned + offsets[(i + 1) % len(cells)])
                counterclockwise += self._prices[6 - steps :].take(turned + offsets[i - 1])
            all_moves += [moves[opened], moves[opened] + 1]
            all_prices += [clockwise, counterclockwise]
        return np.concatenate(all_moves), np.concatenate(all_prices)

    def _keep_new(self, parents: Array, moves: Array, width: int) -> bool:
        """Make the beam the first `width` of these children that have not been met lately."""
        tables = self.tables
        sources, destinations = tables.sources[:, moves], tables.destinations[:, moves]
        lifted = self.tiles.take(sources * self.tiles.shape[1] + parents)
        laid = tables.twisted.take(tables.steps[moves] * tables.twisted.shape[1] + lifted)
        changes = self._cell_salt[destinations] * self._tile_salt.take(laid)
        changes -= self._cell_salt[sources] * self._tile_salt.take(lifted)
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
