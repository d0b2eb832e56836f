"""Hints, which follow one plan to its end.

The plan is the solver's or the way back: the game's moves and its scramble, in reverse.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from hexwidgets.engine import Budget
from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.rules import Position
from hexwidgets.games.unscramble.solver.encoding import Arrangement, EncodedPuzzle, Plan, encode
from hexwidgets.games.unscramble.solver.laws import check_laws
from hexwidgets.games.unscramble.solver.planner import (
    arrangement_hash,
    find_plan,
    hashes_along,
    simplify,
    why_unsupported,
)

# A way back is read this many moves at a time, so that a long game does not slow a hint.
STRETCH = 1000


class _HintRoute(NamedTuple):
    """A plan and, if it stops short of the goal, the moves that lead on from there."""

    plan: Plan
    onward: Iterator[Move] | None = None


class HintPlanner:
    """Gives hints: each is the next move of the shortest plan that it knows.

    It keeps its plan for as long as the position is on it, so every hint that is followed leaves
    one move fewer to go, and hints cannot go round in a circle.

    >>> from hexwidgets.games.unscramble.rules import Board
    >>> HintPlanner().next_move(Position.goal(Board()).after("ring 3,4 cw"), None)
    Move.parse('ring 3,4 ccw')
    """

    def __init__(self) -> None:
        self._puzzle: EncodedPuzzle | None = None
        self._route = _HintRoute([])
        self._progress: dict[int, int] = {}  # Moves of the plan played, by the arrangement's hash.

    def next_move(
        self,
        state: Position,
        way_back: Iterable[Move] | None,
        seconds: float = 1.0,
        work: int | None = None,
    ) -> Move:
        """A move towards solving `state`. `way_back` holds moves known to solve it, if any.

        `seconds` and `work` limit the search as in `solve`. On the plan there is no search.
        """
        budget = Budget(seconds, work)
        puzzle, tiles = encode(state)
        if tiles == puzzle.goal:
            raise ValueError("The puzzle is solved, so there is no move to suggest.")
        if self._puzzle is None or self._puzzle.board != puzzle.board:
            self._puzzle = puzzle
            self._route = _HintRoute([])
            self._progress = {}
        here = arrangement_hash(tiles)
        if here not in self._progress:
            self._route = self._best_route(puzzle, tiles, way_back, budget)
            visits = hashes_along(puzzle, tiles, self._route.plan)
            self._progress = {seen: time for time, seen in enumerate(visits)}
        while self._progress[here] == len(self._route.plan):
            self._extend_route(puzzle, tiles)
        return state.board.moves[self._route.plan[self._progress[here]]]

    def _best_route(
        self,
        puzzle: EncodedPuzzle,
        tiles: Arrangement,
        way_back: Iterable[Move] | None,
        budget: Budget,
    ) -> _HintRoute:
        """Pick the shortest of the way back, a return to the last route, and the solver's plan."""
        check_laws(puzzle, tiles)
        routes = [] if way_back is None else self._routes_back(puzzle, tiles, way_back)
        routes = [_HintRoute(simplify(puzzle, tiles, plan), onward) for plan, onward in routes]
        if (reason := why_unsupported(puzzle)) is None:
            routes.append(_HintRoute(find_plan(puzzle, tiles, budget)))
        if not routes:
            raise ValueError(f"There is no hint, because no solution is known. {reason}")
        if whole := [route for route in routes if route.onward is None]:
            return min(whole, key=lambda route: len(route.plan))
        return routes[-1]

    def _routes_back(
        self, puzzle: EncodedPuzzle, tiles: Arrangement, way_back: Iterable[Move]
    ) -> list[_HintRoute]:
        """The way back and, if it meets the last route, a return to that route."""
        back = _next_stretch(puzzle, tiles, iter(way_back))
        for time, seen in enumerate(hashes_along(puzzle, tiles, back.plan)):
            if seen in self._progress:
                rest = self._route.plan[self._progress[seen] :]
                return [back, _HintRoute(back.plan[:time] + rest, self._route.onward)]
        return [back]

    def _extend_route(self, puzzle: EncodedPuzzle, tiles: Arrangement) -> None:
        """Add a stretch to a route that has been followed to its end, `tiles`."""
        plan, onward = self._route
        stretch, onward = _next_stretch(puzzle, tiles, onward or iter(()))
        stretch = simplify(puzzle, tiles, stretch)
        visits = hashes_along(puzzle, tiles, stretch)
        self._progress |= {seen: time for time, seen in enumerate(visits, len(plan))}
        self._route = _HintRoute(plan + stretch, onward)


def _next_stretch(
    puzzle: EncodedPuzzle, tiles: Arrangement, way_back: Iterator[Move]
) -> _HintRoute:
    """Read the next `STRETCH` moves of the way back."""
    plan = [puzzle.move_numbers[move] for move in islice(way_back, STRETCH)]
    if puzzle.after(tiles, plan) == puzzle.goal:
        return _HintRoute(plan)
    if len(plan) < STRETCH:
        raise ValueError("way_back does not solve this position")
    return _HintRoute(plan, way_back)
