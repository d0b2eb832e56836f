"""`solvable` and `solve`: which search to run, and for how long."""

import numpy as np

from hexwidgets._common.checks import check_kind
from hexwidgets.engine import Budget
from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.rules import Position
from hexwidgets.games.unscramble.solver.group import MAX_GROUP_CELLS, group_of
from hexwidgets.games.unscramble.solver.laws import broken_law
from hexwidgets.games.unscramble.solver.peel import peel
from hexwidgets.games.unscramble.solver.puzzle import (
    MAX_CELLS,
    Arrangement,
    Plan,
    Puzzle,
    puzzle_of,
)
from hexwidgets.games.unscramble.solver.retrace import Retracer
from hexwidgets.games.unscramble.solver.tables import CORE_CELLS, Tables, tables_of
from hexwidgets.games.unscramble.solver.tidy import tidied

# Tiles further from home than this, in moves on average, are too mixed to retrace.
_LIGHTLY_MIXED = 2.0
# Shares of the budget: to find a plan by retracing, to better it, and to start a second peel.
_TO_FIND, _TO_BETTER, _TO_PEEL_AGAIN = 0.7, 0.95, 0.8
_WORK_TO_DECIDE = 50_000


def solvable(state: Position) -> bool:
    """Whether some moves lead from `state` to the solved board.

    Exact with triads, and on boards of up to 42 cells. Otherwise it raises `ValueError` when no
    law forbids the position and a short search finds no plan.

    >>> from hexwidgets.games.unscramble.rules import Board
    >>> solvable(Position.from_tiles(Board(), {(0, 0): ((0, 0), 1)}))
    False
    """
    puzzle, tiles = as_numbers(state)
    if broken_law(puzzle, tiles):
        return False
    if puzzle.has_triads or tiles == puzzle.goal:
        return True
    if puzzle.size <= MAX_GROUP_CELLS:
        return tiles in group_of(puzzle)
    if puzzle.size <= MAX_CELLS:
        budget = Budget(0, _WORK_TO_DECIDE)
        retracer = Retracer(tables_of(puzzle), tiles, budget)
        while not (retracer.settled or budget.exhausted):
            retracer.try_again(until=1)
            if retracer.shortest is not None:
                return True
    raise ValueError(
        "Cannot tell whether this position can be solved: it breaks no known law, but without "
        f"triad moves the answer is only certain on boards of up to {MAX_GROUP_CELLS} cells."
    )


def solve(state: Position, seconds: float = 2.0, *, work: int | None = None) -> list[Move]:
    """Moves that solve `state`: the fewest found in `seconds`, from the position alone.

    `work` replaces the clock, and makes the answer repeatable. Its unit is about a thousand
    moves considered, and 50,000 take roughly a second. However small the budget, a plan is found.

    >>> from hexwidgets.games.unscramble.rules import Board
    >>> solve(Position.goal(Board()).after("ring 3,4 cw").after("odd 4,4 ccw"))
    [Move.parse('odd 4,4 cw'), Move.parse('ring 3,4 ccw')]
    """
    budget = Budget(seconds, work)
    puzzle, tiles = as_numbers(state)
    if tiles == puzzle.goal:
        return []
    check_laws(puzzle, tiles)
    if reason := beyond_the_solver(puzzle):
        raise ValueError(reason)
    return [state.board.moves[move] for move in find_plan(puzzle, tiles, budget)]


def as_numbers(state: Position) -> tuple[Puzzle, Arrangement]:
    """The puzzle and arrangement of a caller's position."""
    check_kind("state", state, Position, "an Unscramble position (game.state)")
    puzzle = puzzle_of(state.board)
    return puzzle, puzzle.arrangement(state)


def check_laws(puzzle: Puzzle, tiles: Arrangement) -> None:
    """Raise `ValueError` if `tiles` breaks a law."""
    if law := broken_law(puzzle, tiles):
        raise ValueError(f"This position cannot be solved: {law}.")


def beyond_the_solver(puzzle: Puzzle) -> str | None:
    """Why `find_plan` cannot be used on this puzzle, or None if it can."""
    if not puzzle.has_triads:
        allowed = ", ".join(puzzle.board.operators)
        return f"The solver needs triad moves, and this puzzle allows only {allowed} moves."
    if puzzle.size > MAX_CELLS:
        return f"The solver takes up to {MAX_CELLS} tiles, and this puzzle has {puzzle.size:,}."
    return None


def find_plan(puzzle: Puzzle, tiles: Arrangement, budget: Budget) -> Plan:
    """A short plan for an unsolved arrangement that keeps the laws."""
    tables = tables_of(puzzle)
    wrong = len(puzzle.wrong(tiles))
    plans: list[Plan] = []
    openings: list[Plan] = [[]]
    if puzzle.size > CORE_CELLS and _mean_distance(tables, tiles) <= _LIGHTLY_MIXED:
        retracer = Retracer(tables, tiles, budget)
        while not retracer.settled:
            share = _TO_FIND if retracer.shortest is None else _TO_BETTER
            if budget.used >= share:
                break
            retracer.try_again(until=share)
        if retracer.shortest is not None:
            plans.append(retracer.shortest)
        elif len(puzzle.wrong(retracer.cheapest.frames[-1].tolist())) <= wrong / 6:
            openings.insert(0, retracer.cheapest.plan)

    for opening in openings:
        # Peeling seldom rights as many as two tiles a move.
        unbeatable = any(len(plan) <= max(3, wrong // 2) for plan in plans)
        if unbeatable or (plans and budget.used >= _TO_PEEL_AGAIN):
            break
        plans.append(
            opening + _peel_towards_wrong_tiles(tables, puzzle.after(tiles, opening), budget)
        )
    return min((tidied(puzzle, tiles, plan) for plan in plans), key=len)


def _peel_towards_wrong_tiles(tables: Tables, tiles: Arrangement, budget: Budget) -> Plan:
    """Peeling pushes disorder inwards, so a nearly solved board should end where it is wrong."""
    puzzle = tables.puzzle
    if len(wrong := puzzle.wrong(tiles)) > puzzle.size / 2:
        return peel(tables, tiles, budget)
    centered = Puzzle(puzzle.board, around=wrong)
    return peel(Tables(centered), centered.renumbered(tiles, puzzle), budget)


def _mean_distance(tables: Tables, tiles: Arrangement) -> float:
    home, rot = np.divmod(tiles, 6)
    return float(tables.distances[home, np.arange(len(tiles)), rot].mean())
