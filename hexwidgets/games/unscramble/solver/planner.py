"""`solvable` and `solve`: choosing which search to run, and simplifying the plan that it finds."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from hexwidgets.engine import Budget
from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.rules import Position
from hexwidgets.games.unscramble.solver.encoding import (
    CORE_CELLS,
    MAX_CELLS,
    Arrangement,
    EncodedPuzzle,
    MoveTables,
    Plan,
    encode,
    inverse,
    tables_of,
)
from hexwidgets.games.unscramble.solver.laws import (
    MAX_GROUP_CELLS,
    broken_law,
    check_laws,
    group_of,
)
from hexwidgets.games.unscramble.solver.peel import peel
from hexwidgets.games.unscramble.solver.retrace import Retracer

# Tiles further from home than this, in moves on average, are too mixed to retrace.
_LIGHTLY_MIXED = 2.0
# Shares of the budget: to find a plan by retracing, to improve it, and to start a second peel.
_TO_FIND, _TO_IMPROVE, _TO_PEEL_AGAIN = 0.7, 0.95, 0.8
_WORK_TO_DECIDE = 50_000


def solvable(state: Position) -> bool:
    """Whether some moves lead from `state` to the solved board.

    Exact with triads, and on boards of up to 42 cells. Otherwise it raises `ValueError` when no
    law forbids the position and a short search finds no plan.

    >>> from hexwidgets.games.unscramble.rules import Board
    >>> solvable(Position.from_tiles(Board(), {(0, 0): ((0, 0), 1)}))
    False
    """
    puzzle, tiles = encode(state)
    if broken_law(puzzle, tiles):
        return False
    if puzzle.has_triads or tiles == puzzle.goal:
        return True
    if puzzle.size <= MAX_GROUP_CELLS:
        return tiles in group_of(puzzle)
    if puzzle.size <= MAX_CELLS:
        budget = Budget(0, _WORK_TO_DECIDE)
        retracer = Retracer(tables_of(puzzle), tiles, budget)
        while not (retracer.has_stalled or budget.exhausted):
            retracer.try_again(until=1)
            if retracer.shortest is not None:
                return True
    raise ValueError(
        "Cannot tell whether this position can be solved: it breaks no known law, but without "
        f"triad moves the answer is only certain on boards of up to {MAX_GROUP_CELLS} cells."
    )


def solve(state: Position, seconds: float = 2.0, *, work: int | None = None) -> list[Move]:
    """Find moves that solve `state`: the fewest found in `seconds`, from the position alone.

    `work` replaces the clock, and makes the answer repeatable. Its unit is about a thousand
    moves considered, and 50,000 take roughly a second. However small the budget, a plan is found.

    >>> from hexwidgets.games.unscramble.rules import Board
    >>> solve(Position.goal(Board()).after("ring 3,4 cw").after("odd 4,4 ccw"))
    [Move.parse('odd 4,4 cw'), Move.parse('ring 3,4 ccw')]
    """
    budget = Budget(seconds, work)
    puzzle, tiles = encode(state)
    if tiles == puzzle.goal:
        return []
    check_laws(puzzle, tiles)
    if reason := why_unsupported(puzzle):
        raise ValueError(reason)
    return [state.board.moves[move] for move in find_plan(puzzle, tiles, budget)]


def why_unsupported(puzzle: EncodedPuzzle) -> str | None:
    """Why `find_plan` cannot be used on this puzzle, or None if it can."""
    if not puzzle.has_triads:
        allowed = ", ".join(puzzle.board.operators)
        return f"The solver needs triad moves, and this puzzle allows only {allowed} moves."
    if puzzle.size > MAX_CELLS:
        return f"The solver takes up to {MAX_CELLS} tiles, and this puzzle has {puzzle.size:,}."
    return None


def find_plan(puzzle: EncodedPuzzle, tiles: Arrangement, budget: Budget) -> Plan:
    """A short plan for an unsolved arrangement that keeps the laws."""
    tables = tables_of(puzzle)
    wrong = len(puzzle.wrong(tiles))
    plans: list[Plan] = []
    openings: list[Plan] = [[]]
    if puzzle.size > CORE_CELLS and _mean_distance(tables, tiles) <= _LIGHTLY_MIXED:
        retracer = Retracer(tables, tiles, budget)
        while not retracer.has_stalled:
            share = _TO_FIND if retracer.shortest is None else _TO_IMPROVE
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
    return min((simplify(puzzle, tiles, plan) for plan in plans), key=len)


def _peel_towards_wrong_tiles(tables: MoveTables, tiles: Arrangement, budget: Budget) -> Plan:
    """Peel towards the wrong tiles of a nearly solved board, as peeling moves disorder inwards."""
    puzzle = tables.puzzle
    if len(wrong := puzzle.wrong(tiles)) > puzzle.size / 2:
        return peel(tables, tiles, budget)
    centered = EncodedPuzzle(puzzle.board, around=wrong)
    return peel(MoveTables(centered), centered.renumbered(tiles, puzzle), budget)


def _mean_distance(tables: MoveTables, tiles: Arrangement) -> float:
    home, rot = np.divmod(tiles, 6)
    return float(tables.distances[home, np.arange(len(tiles)), rot].mean())


def simplify(puzzle: EncodedPuzzle, tiles: Arrangement, plan: Plan) -> Plan:
    """Shorten a plan without searching, by merging turns and cutting out loops."""
    while True:
        shorter = _without_loops(puzzle, tiles, _merge_turns(puzzle, plan))
        if len(shorter) == len(plan):
            return shorter
        plan = shorter


def arrangement_hash(tiles: Sequence[int]) -> int:
    """A hash that stands for the arrangement, as long plans have too many to keep."""
    return hash(array("H", tiles).tobytes())


def hashes_along(puzzle: EncodedPuzzle, tiles: Arrangement, plan: Plan) -> Iterator[int]:
    """Yield the hash of the arrangement before each move of a plan, and after the last."""
    packed = array("H", tiles)  # Far quicker to copy and to hash than a list.
    yield arrangement_hash(packed)
    for move in plan:
        puzzle.turn(packed, move)
        yield arrangement_hash(packed)


@dataclass(slots=True)
class _PivotTurns:
    """Turns of one pivot that can be played together."""

    clockwise_move: int
    turns: int = 0


def _merge_turns(puzzle: EncodedPuzzle, plan: Plan) -> Plan:
    """Add up the turns of a pivot wherever no move between them touches its cells."""
    runs: list[_PivotTurns] = []
    runs_on: list[list[_PivotTurns]] = [[] for _ in range(puzzle.size)]
    for move in plan:
        clockwise_move, cells = move - move % 2, puzzle.cycles[move]
        piles = [runs_on[cell] for cell in cells]
        if not all(pile and pile[-1].clockwise_move == clockwise_move for pile in piles):
            runs.append(_PivotTurns(clockwise_move))
            for pile in piles:
                pile.append(runs[-1])
        run = piles[0][-1]
        run.turns = (run.turns + (1 if move == clockwise_move else -1)) % len(cells)
        if run.turns == 0:
            for pile in piles:
                pile.pop()

    merged: Plan = []
    for run in runs:
        turns_back = len(puzzle.cycles[run.clockwise_move]) - run.turns
        if run.turns <= turns_back:
            merged += [run.clockwise_move] * run.turns
        else:
            merged += [inverse(run.clockwise_move)] * turns_back
    return merged


def _without_loops(puzzle: EncodedPuzzle, tiles: Arrangement, plan: Plan) -> Plan:
    """Cut out every part of a plan that returns to an arrangement met before."""
    visits = list(hashes_along(puzzle, tiles, plan))
    last_visit = {seen: time for time, seen in enumerate(visits)}
    direct, time = [], last_visit[visits[0]]
    while time < len(plan):
        direct.append(plan[time])
        time = last_visit[visits[time + 1]]
    return direct
