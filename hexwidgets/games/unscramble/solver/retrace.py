"""Retracing: finding the short plan of a lightly scrambled position.

A draft is a plan that may still leave tiles wrong. A beam search improves a draft by inserting
moves anywhere in it, and not only at its end.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from hexwidgets.engine import Budget, Chance
from hexwidgets.games.unscramble.solver.encoding import (
    COSTS_PER_CELL,
    Arrangement,
    Array,
    MoveFamily,
    MoveTables,
    Plan,
    cheapest,
    cost_table,
    inverse,
)

_MOVE_COST = 8
_WORK_PER_DRAFT = 12
# Added to a move that turns no wrong tile, to keep it out of the beam.
_POINTLESS_MOVE_COST = 1000
# What comes before the first move. As a pivot, it indexes the last entry of `_InsertionChoices`.
_NO_MOVE = -1

T = TypeVar("T")

# Levels that a beam may run without finding a cheaper draft.
_MOST_LEVELS_WITHOUT_GAIN = 3
_FIRST_WIDTH, _LATER_WIDTHS = 2, (4, 4, 32)
# Added to costs at random, so that a second try does not repeat the first.
_NOISE = 15
_REMOVAL_RADII = (1.1, 1.8, 2.1, 2.7)
# Work to spend on improving a plan of n moves, over n squared.
_WORK_TO_IMPROVE = 80
# A draft that leaves tiles wrong counts as this much longer.
_MOVES_MISSING = 8


class Draft(NamedTuple):
    """A plan that may leave tiles wrong. Its cost counts both its moves and those tiles."""

    plan: Plan
    frames: Array  # [time, cell]: the arrangement before each move, and at the end
    cost: int

    @property
    def solves(self) -> bool:
        """Whether no tile is left wrong."""
        return self.cost == _MOVE_COST * len(self.plan)


class Insertion(NamedTuple):
    """A move to play after `time` moves of a draft, and the cost of the result."""

    cost: int
    time: int
    move: int


class _InsertionChoices(NamedTuple):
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
    """Makes the drafts of one puzzle, and finds the cheapest moves to insert in them."""

    def __init__(self, tables: MoveTables) -> None:
        self.tables = tables
        self.puzzle = tables.puzzle
        distances = tables.distances.astype(np.int16)
        self._costs = cost_table(
            5 * (distances > 0) + 4 * distances + 4 * tables.straight_distances
        )
        self._offsets = COSTS_PER_CELL * np.arange(self.puzzle.size)
        self._choices = [self._choices_in(family) for family in tables.families]

    def draft(self, tiles: Arrangement, plan: Plan) -> Draft:
        """Make the draft that plays `plan` from `tiles`."""
        visited = [tiles]
        for move in plan:
            visited.append(self.puzzle.after(visited[-1], [move]))
        frames = np.array(visited, dtype=np.int16)
        return Draft(plan, frames, _MOVE_COST * len(plan) + int(self._tile_costs(frames[-1]).sum()))

    def insert(self, draft: Draft, insertion: Insertion) -> Draft:
        """The draft with one more move, which may cancel or reverse the move before it."""
        cost, time, move = insertion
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
        return Draft(before + draft.plan[time:], frames, cost)

    def insertions(self, draft: Draft, count: int, budget: Budget) -> Iterator[Insertion]:
        """Yield the `count` cheapest insertions from each family of moves."""
        last = draft.frames[-1]
        cells = last.argsort()
        tile_costs = self._tile_costs(last)[cells].repeat(6)
        # For a tile at any time: the cell it will end on, and the steps it has yet to turn.
        endings = (COSTS_PER_CELL * cells[:, None] + (last[cells, None] - np.arange(6)) % 6).ravel()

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
            changes = self._turn_costs(tiles, endings, choices.steps)
            saved = tile_costs.take(tiles[:-1]).sum(axis=0, dtype=np.int16)
            changes -= np.where(saved, saved, -_POINTLESS_MOVE_COST)

            # Turning the same pivot again adds no move, or takes one away.
            again = choices.lists_itself[pivots]
            changes[1 - ways[again], firsts[again]] -= 2 * _MOVE_COST
            if choices.steps == 2:
                changes[ways[again], firsts[again]] -= _MOVE_COST

            budget.spend(changes.size // 500)
            for place in cheapest(changes.ravel(), count).tolist():
                way, column = divmod(place, len(times))
                if not saved[column]:
                    break
                time = int(times[column])
                move = choices.moves[pivot_list[time]][column - firsts[time]] + way
                yield Insertion(draft.cost + _MOVE_COST + int(changes[way, column]), time, move)

    def _turn_costs(self, tiles: Array, endings: Array, steps: int) -> Array:
        """The cost of the turned tiles, once each ends as its neighbour did, by `[way, choice]`."""
        twisted, rows = self.tables.twisted, self.tables.cost_row
        taken = endings.take(tiles)
        clockwise = rows.take(twisted[steps]).take(tiles[:-1]) + taken[1:]
        counterclockwise = rows.take(twisted[-steps]).take(tiles[1:]) + taken[:-1]
        return np.array(
            [self._costs.take(way).sum(0, dtype=np.int16) for way in (clockwise, counterclockwise)]
        )

    def _tile_costs(self, tiles: Array) -> Array:
        costs: Array = self._costs.take(self.tables.cost_row.take(tiles) + self._offsets)
        return costs

    def _choices_in(self, family: MoveFamily) -> _InsertionChoices:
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
        return _InsertionChoices(
            moves,
            [closed.take(np.array(some, dtype=np.intp), axis=1) for some in moves],
            np.array([len(some) for some in moves]),
            np.array([*lists_itself, False]),
            family.steps,
        )


drafter_of = lru_cache(maxsize=1)(Drafter)


class Retracer:
    """The retracing search, which runs one beam at a time.

    `cheapest` is its best draft so far, and `shortest` its best plan that solves the puzzle.
    """

    def __init__(self, tables: MoveTables, tiles: Arrangement, budget: Budget) -> None:
        self._tables, self._tiles, self._budget = tables, tiles, budget
        self._drafter = drafter_of(tables)
        self._chance = Chance(0)
        self._tries = 0
        self._improved_at = budget.spent
        self.cheapest = self._drafter.draft(tiles, [])
        self.shortest: Plan | None = None

    @property
    def has_stalled(self) -> bool:
        """Whether it is so long since the last gain that another is unlikely."""
        unfinished = len(self.cheapest.plan) + _MOVES_MISSING
        length = unfinished if self.shortest is None else len(self.shortest)
        return self._budget.spent - self._improved_at >= _WORK_TO_IMPROVE * (length - 1) ** 2

    def try_again(self, until: float) -> None:
        """Run one beam, but no further than the share `until` of the budget."""
        if self._tries:
            width = self._choose(_LATER_WIDTHS)
            found = self._beam(self._without_some_moves(self.cheapest), width, _NOISE, until)
        else:
            found = self._beam(self.cheapest, _FIRST_WIDTH, 0, until)
        self._tries += 1
        if found.cost < self.cheapest.cost:
            self._improved_at = self._budget.spent
        if found.cost <= self.cheapest.cost:
            self.cheapest = found

    def _beam(self, start: Draft, width: int, noise: int, until: float) -> Draft:
        """Insert one move after another, and return the cheapest draft that is met."""
        level, best, stalled = [start], start, 0
        seen = {start.frames[-1].tobytes()}
        while level and stalled < _MOST_LEVELS_WITHOUT_GAIN:
            options = []
            count = 2 * width // len(level) + 4
            for draft in level:
                if self._budget.used >= until:
                    return best
                insertions = self._drafter.insertions(draft, count, self._budget)
                options += [(insertion, draft) for insertion in insertions]
            options.sort(key=lambda option: option[0].cost + self._choose(range(noise + 1)))
            level, stalled = [], stalled + 1
            for insertion, parent in options:
                draft = self._drafter.insert(parent, insertion)
                if draft.solves:
                    self._keep_if_shortest(draft.plan)
                    return min(draft, best, key=lambda draft: draft.cost)
                if (ending := draft.frames[-1].tobytes()) not in seen:
                    seen.add(ending)
                    level.append(draft)
                    if draft.cost < best.cost:
                        best, stalled = draft, 0
                    if len(level) == width:
                        break
        return best

    def _keep_if_shortest(self, plan: Plan) -> None:
        if self.shortest is None or len(plan) < len(self.shortest):
            self.shortest, self._improved_at = plan, self._budget.spent

    def _without_some_moves(self, draft: Draft) -> Draft:
        """Remove a draft's moves near some wrong tile or, if none is wrong, near some move."""
        puzzle = self._tables.puzzle
        suspects = np.flatnonzero(draft.frames[-1] != puzzle.goal).tolist()
        if not suspects:
            suspects = [cell for move in draft.plan for cell in puzzle.cycles[move]]
        near = self._tables.straight_distances[self._choose(suspects), :, 0] < self._choose(
            _REMOVAL_RADII
        )
        dropped = near[self._tables.sources[:, draft.plan]].mean(axis=0) >= 0.5
        plan = [move for move, drop in zip(draft.plan, dropped, strict=True) if not drop]
        self._budget.spend(2 + len(plan) // 3)
        draft = self._drafter.draft(self._tiles, plan)
        if draft.solves:
            self._keep_if_shortest(plan)
        return draft

    def _choose(self, options: Sequence[T]) -> T:
        choice, self._chance = self._chance.below(len(options))
        return options[choice]
