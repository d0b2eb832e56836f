"""Hints that follow one plan to its end."""

from collections.abc import Iterable

from hexwidgets._checks import shown
from hexwidgets.engine import Budget
from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.rules import Position
from hexwidgets.games.unscramble.solver.planner import (
    as_numbers,
    beyond_the_solver,
    check_laws,
    find_plan,
)
from hexwidgets.games.unscramble.solver.puzzle import Arrangement, Plan, Puzzle
from hexwidgets.games.unscramble.solver.tidy import fingerprint, fingerprints, tidied


class Guide:
    """Gives the next move of the shortest plan it knows.

    It keeps its plan for as long as the position is on it, so every hint that is followed leaves
    one move fewer to go, and hints cannot go round in a circle.

    >>> from hexwidgets.games.unscramble.rules import Board
    >>> Guide().next_move(Position.goal(Board()).after("ring 3,4 cw"), None)
    Move.parse('ring 3,4 ccw')
    """

    def __init__(self) -> None:
        self._puzzle: Puzzle | None = None
        self._plan: Plan = []
        self._progress: dict[int, int] = {}  # Moves of the plan played, by fingerprint.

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
        puzzle, tiles = as_numbers(state)
        if tiles == puzzle.goal:
            raise ValueError("The puzzle is solved, so there is no move to suggest.")
        if self._puzzle is None or self._puzzle.board != puzzle.board:
            self._puzzle, self._plan, self._progress = puzzle, [], {}
        if fingerprint(tiles) not in self._progress:
            plan = min(self._plans(puzzle, tiles, way_back, budget), key=len)
            visits = fingerprints(puzzle, tiles, plan)
            self._plan, self._progress = plan, {seen: time for time, seen in enumerate(visits)}
        return state.board.moves[self._plan[self._progress[fingerprint(tiles)]]]

    def _plans(
        self, puzzle: Puzzle, tiles: Arrangement, way_back: Iterable[Move] | None, budget: Budget
    ) -> list[Plan]:
        check_laws(puzzle, tiles)
        plans = []
        if way_back is not None:
            known = _numbered(puzzle, way_back)
            if puzzle.after(tiles, known) != puzzle.goal:
                raise ValueError("way_back does not solve this position")
            plans.append(known)
            # A player who strayed from the last plan can go back to it.
            for time, seen in enumerate(fingerprints(puzzle, tiles, known)):
                if seen in self._progress:
                    plans.append(known[:time] + self._plan[self._progress[seen] :])
                    break
        plans = [tidied(puzzle, tiles, plan) for plan in plans]

        if (reason := beyond_the_solver(puzzle)) is None:
            return [*plans, find_plan(puzzle, tiles, budget)]
        if not plans:
            raise ValueError(f"There is no hint, as no way back is known. {reason}")
        return plans


def _numbered(puzzle: Puzzle, moves: Iterable[Move]) -> Plan:
    numbers = {move: number for number, move in enumerate(puzzle.board.moves)}
    plan = []
    for move in moves:
        if not isinstance(move, Move):
            raise TypeError(f"way_back must hold moves, not {shown(move)}")
        if move not in numbers:
            raise ValueError(f"way_back holds {move}, which is not a move on this board")
        plan.append(numbers[move])
    return plan
