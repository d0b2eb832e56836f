"""Unfinished plans, and the price of inserting any move at any point of one."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hexwidgets.engine import Budget
from hexwidgets.games.unscramble.solver.puzzle import Arrangement, Plan, inverse
from hexwidgets.games.unscramble.solver.tables import (
    PRICES_A_CELL,
    Array,
    Family,
    Tables,
    cheapest,
    price_list,
)

_MOVE_PRICE = 8
_WORK_PER_DRAFT = 12
# Added to a move that turns no wrong tile, to keep it out of the beam.
_POINTLESS_MOVE_PRICE = 1000
# What comes before the first move. As a pivot, it indexes the last entry of `_Choices`.
_NO_MOVE = -1


class Draft(NamedTuple):
    """A plan that may leave tiles wrong. Its price counts both its moves and those tiles."""

    plan: Plan
    frames: Array  # [time, cell]: the arrangement before each move, and at the end
    price: int

    @property
    def solves(self) -> bool:
        """Whether no tile is left wrong."""
        return self.price == _MOVE_PRICE * len(self.plan)


class Insertion(NamedTuple):
    """A move to play after `time` moves of a draft, and the price of the result."""

    price: int
    time: int
    move: int


class _Choices(NamedTuple):
    """For each pivot, the moves of one family that are worth trying just after it.

    Those are the moves that overlap it; any other could as well come before it. The last entry
    is for the start of a plan, and lists the whole family.
    """

    moves: list[list[int]]
    cells: list[Array]
    counts: Array
    lists_itself: Array  # If so, it comes first.
    steps: int


class Drafter:
    """Makes and prices the drafts of one puzzle."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.puzzle = tables.puzzle
        distances = tables.distances.astype(np.int16)
        self._prices = price_list(5 * (distances > 0) + 4 * distances + 4 * tables.spans)
        self._offsets = PRICES_A_CELL * np.arange(self.puzzle.size)
        self._choices = [self._choices_in(family) for family in tables.families]

    def draft(self, tiles: Arrangement, plan: Plan) -> Draft:
        """`plan`, played from `tiles`."""
        frames = np.tile(np.array(tiles, dtype=np.int16), (len(plan) + 1, 1))
        for time, move in enumerate(plan):
            frames[time + 1] = self._turned(frames[time], move)
        return Draft(
            plan, frames, _MOVE_PRICE * len(plan) + int(self._tile_prices(frames[-1]).sum())
        )

    def insert(self, draft: Draft, insertion: Insertion) -> Draft:
        """The draft with one more move, which may cancel or reverse the move before it."""
        price, time, move = insertion
        cycle, twisted = self.puzzle.cycles[move], self.tables.twisted
        # From here on, each turned tile goes wherever the one whose cell it took would have gone.
        renamed = twisted[0].copy()
        tiles = draft.frames[time].take(cycle).tolist()
        for i, tile in enumerate(tiles):
            home, rot = divmod(tile, 6)
            displaced, displaced_rot = divmod(tiles[i - 1], 6)
            steps = (displaced_rot + self.puzzle.steps[move] - rot) % 6
            renamed[6 * home : 6 * home + 6] = twisted[steps, 6 * displaced : 6 * displaced + 6]

        before = draft.plan[:time]
        if before[-1:] == [inverse(move)]:
            before.pop()
        elif before[-1:] == [move] and len(cycle) == 3:
            before[-1] = inverse(move)  # Two thirds of a turn are one third back.
        else:
            before.append(move)
        frames = np.concatenate([draft.frames[: len(before)], renamed.take(draft.frames[time:])])
        return Draft(before + draft.plan[time:], frames, price)

    def insertions(self, draft: Draft, count: int, budget: Budget) -> Iterator[Insertion]:
        """The `count` cheapest insertions of each family."""
        last = draft.frames[-1]
        cells = last.argsort()
        tile_prices = self._tile_prices(last)[cells].repeat(6)
        # For a tile at any time: the cell it will end on, and the steps it has yet to turn.
        endings = (PRICES_A_CELL * cells[:, None] + (last[cells, None] - np.arange(6)) % 6).ravel()

        played = np.array([_NO_MOVE, *draft.plan])
        pivots, ways = np.divmod(played, 2)
        pivot_list = pivots.tolist()
        budget.spend(_WORK_PER_DRAFT)
        for choices in self._choices:
            counts = choices.counts[pivots]
            firsts = counts.cumsum() - counts
            times = np.arange(len(pivots)).repeat(counts)
            turned = np.concatenate([choices.cells[pivot] for pivot in pivot_list], axis=1)
            tiles = draft.frames.take(turned + times * self.puzzle.size).astype(np.intp)
            changes = self._price_turns(tiles, endings, choices.steps)
            saved = tile_prices.take(tiles[:-1]).sum(axis=0, dtype=np.int16)
            changes -= np.where(saved, saved, -_POINTLESS_MOVE_PRICE)

            # Turning the same pivot again adds no move, or takes one away.
            again = choices.lists_itself[pivots]
            changes[1 - ways[again], firsts[again]] -= 2 * _MOVE_PRICE
            if choices.steps == 2:
                changes[ways[again], firsts[again]] -= _MOVE_PRICE

            budget.spend(changes.size // 500)
            for place in cheapest(changes.ravel(), count).tolist():
                way, column = divmod(place, len(times))
                if not saved[column]:
                    break
                time = int(times[column])
                move = choices.moves[pivot_list[time]][column - firsts[time]] + way
                yield Insertion(draft.price + _MOVE_PRICE + int(changes[way, column]), time, move)

    def _price_turns(self, tiles: Array, endings: Array, steps: int) -> Array:
        """`[way, choice]`: the price of the turned tiles, once each ends as its neighbour did."""
        twisted, rows = self.tables.twisted, self.tables.price_row
        taken = endings.take(tiles)
        clockwise = rows.take(twisted[steps]).take(tiles[:-1]) + taken[1:]
        counterclockwise = rows.take(twisted[-steps]).take(tiles[1:]) + taken[:-1]
        return np.array(
            [self._prices.take(way).sum(0, dtype=np.int16) for way in (clockwise, counterclockwise)]
        )

    def _tile_prices(self, tiles: Array) -> Array:
        prices: Array = self._prices.take(self.tables.price_row.take(tiles) + self._offsets)
        return prices

    def _turned(self, tiles: Array, move: int) -> Array:
        tables, turned = self.tables, tiles.copy()
        lifted = tiles[tables.sources[:, move]]
        turned[tables.destinations[:, move]] = tables.twisted[tables.steps[move], lifted]
        return turned

    def _choices_in(self, family: Family) -> _Choices:
        cycles = self.puzzle.cycles
        turning: list[set[int]] = [set() for _ in range(self.puzzle.size)]
        for move in family.moves.tolist():
            for cell in cycles[move]:
                turning[cell].add(move)
        moves, lists_itself = [], []
        for own in self.puzzle.clockwise_moves:
            overlapping = set().union(*(turning[cell] for cell in cycles[own]))
            lists_itself.append(own in overlapping)
            others = sorted(overlapping - {own})
            moves.append([own, *others] if own in overlapping else others)
        moves.append(family.moves.tolist())
        # Each cycle ends on its first cell again.
        closed = np.vstack([self.tables.sources, self.tables.sources[:1]])[: len(family.cells) + 1]
        return _Choices(
            moves,
            [closed.take(np.array(some, dtype=np.intp), axis=1) for some in moves],
            np.array([len(some) for some in moves]),
            np.array([*lists_itself, False]),
            family.steps,
        )


@lru_cache(maxsize=1)
def drafter_of(tables: Tables) -> Drafter:
    """The drafter for `tables`, kept for the next call."""
    return Drafter(tables)
