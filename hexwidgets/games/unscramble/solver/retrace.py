"""Find the short plan of a lightly scrambled position, by inserting moves anywhere in a draft."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from hexwidgets.engine import Budget, Chance
from hexwidgets.games.unscramble.solver.drafts import Draft, drafter_of
from hexwidgets.games.unscramble.solver.puzzle import Arrangement, Plan
from hexwidgets.games.unscramble.solver.tables import Tables

T = TypeVar("T")

# Levels that a beam may run without finding a cheaper draft.
_MOST_LEVELS_WITHOUT_GAIN = 3
_FIRST_WIDTH, _LATER_WIDTHS = 2, (4, 4, 32)
# Added to prices at random, so that a second try does not repeat the first.
_NOISE = 15
_GAP_RADII = (1.1, 1.8, 2.1, 2.7)
# Work to spend on bettering a plan of n moves, over n squared.
_WORK_TO_BETTER = 80
# A draft that leaves tiles wrong counts as this much longer.
_MOVES_MISSING = 8


class Retracer:
    """A search that can be run a little at a time."""

    def __init__(self, tables: Tables, tiles: Arrangement, budget: Budget) -> None:
        self._tables, self._tiles, self._budget = tables, tiles, budget
        self._drafter = drafter_of(tables)
        self._chance = Chance(0)
        self._tries = 0
        self._improved_at = budget.spent
        self.cheapest = self._drafter.draft(tiles, [])
        self.shortest: Plan | None = None

    @property
    def settled(self) -> bool:
        """Whether it is so long since the last gain that another is unlikely."""
        unfinished = len(self.cheapest.plan) + _MOVES_MISSING
        length = unfinished if self.shortest is None else len(self.shortest)
        return self._budget.spent - self._improved_at >= _WORK_TO_BETTER * (length - 1) ** 2

    def try_again(self, until: float) -> None:
        """Run one beam, but no further than the share `until` of the budget."""
        if self._tries:
            width = self._choose(_LATER_WIDTHS)
            found = self._beam(self._with_a_gap(self.cheapest), width, _NOISE, until)
        else:
            found = self._beam(self.cheapest, _FIRST_WIDTH, 0, until)
        self._tries += 1
        if found.price < self.cheapest.price:
            self._improved_at = self._budget.spent
        if found.price <= self.cheapest.price:
            self.cheapest = found

    def _beam(self, start: Draft, width: int, noise: int, until: float) -> Draft:
        """The cheapest draft met while inserting one move after another."""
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
            options.sort(key=lambda option: option[0].price + self._choose(range(noise + 1)))
            level, stalled = [], stalled + 1
            for insertion, parent in options:
                draft = self._drafter.insert(parent, insertion)
                if draft.solves:
                    self._keep_if_shortest(draft.plan)
                    return min(draft, best, key=lambda draft: draft.price)
                if (ending := draft.frames[-1].tobytes()) not in seen:
                    seen.add(ending)
                    level.append(draft)
                    if draft.price < best.price:
                        best, stalled = draft, 0
                    if len(level) == width:
                        break
        return best

    def _keep_if_shortest(self, plan: Plan) -> None:
        if self.shortest is None or len(plan) < len(self.shortest):
            self.shortest, self._improved_at = plan, self._budget.spent

    def _with_a_gap(self, draft: Draft) -> Draft:
        """`draft` without its moves near some wrong tile or, if none is wrong, near some move."""
        puzzle = self._tables.puzzle
        suspects = np.flatnonzero(draft.frames[-1] != puzzle.goal).tolist()
        if not suspects:
            suspects = [cell for move in draft.plan for cell in puzzle.cycles[move]]
        near = self._tables.spans[self._choose(suspects), :, 0] < self._choose(_GAP_RADII)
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
