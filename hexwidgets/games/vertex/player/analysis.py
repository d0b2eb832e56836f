"""What each move is worth, as the mover's chance of winning."""

import math

from hexwidgets.engine import Budget, Chance
from hexwidgets.games.vertex.player.board import ShapeBoard
from hexwidgets.games.vertex.player.evaluation import evaluate
from hexwidgets.games.vertex.player.levels import HARD_BONUS, check_position
from hexwidgets.games.vertex.player.search import (
    DECIDED,
    WIN,
    PrincipalVariationSearch,
    WorkCounter,
    search_root,
)
from hexwidgets.games.vertex.rules import Position
from hexwidgets.grid import Hex
from hexwidgets.model.budget import check_limits

# For each lattice: the value that multiplies the odds by e.
# Hex is mostly drawn, so a lead counts for less. benchmarks/vertex_chances.py checks them.
SCALES = {"square": 160, "hex": 1100}
# A win by threes is not quite a proof, and an estimate never is.
FORCED, MOST_LIKELY = 0.99, 0.94
_SEARCH_SHARE = 0.9  # Of the time. The rest is for a shallow look at the other moves.


def analyze(
    state: Position, seconds: float = 0.5, work: int | None = None
) -> list[tuple[Hex, float]]:
    """Every legal move with the mover's chance after it, best first. A draw counts as a half.

    The first is searched as `best_move` searches. The others get a shallow search, which sees open
    threes and wins by fours, and are never rated above the first.

    >>> from hexwidgets.games.vertex.rules import Options
    >>> three = {(0, 0): 0, (1, 0): 0, (3, 0): 0, (0, 1): 1, (3, 1): 1, (0, -1): 1}
    >>> analyze(Position.start(Options(), three), work=1000)[0]
    (Hex(2, 0), 0.99)
    """
    seconds, work = check_limits(seconds, work)
    best, chance = best_and_chance(state, Budget(seconds * _SEARCH_SHARE, work))
    shallow = _shallow_chances(state) if state.markers else {}
    # Far from every fight, a move on a large board is outside the search, and is as good as a pass.
    least = min(shallow.values(), default=chance)
    others = [(move, min(shallow.get(move, least), chance)) for move in state.legal_moves()]
    others.sort(key=lambda other: -other[1])
    return [(best, chance), *(other for other in others if other[0] != best)]


def best_and_chance(state: Position, budget: Budget) -> tuple[Hex, float]:
    """The best move that the budget finds, and the mover's chance after it."""
    move, value = best_and_value(state, budget)
    if (after := state.after(move)).over:
        return move, 0.5 if after.winner is None else 1.0
    return move, as_chance(value, state)


def best_and_value(state: Position, budget: Budget) -> tuple[Hex, int]:
    """Return the best move that the budget finds, and its value in the search's own units."""
    check_position(state)
    if not state.markers:
        first = state.legal_moves()[0]
        after = state.after(first)
        return first, 0 if after.over else -best_and_value(after, budget)[1]
    board = ShapeBoard.of(state)
    chance = Chance(0).stream(len(state.markers))
    move, value = search_root(board, chance, budget, HARD_BONUS)
    best, sign = board.grid.cell(move), 1
    # A move that is forced has needed no search, so its value is that of what follows.
    while value is None:
        board, sign = board.after(move), -sign
        move, value = search_root(board, chance, budget, 0)
        if value is None and budget.exhausted:
            value = evaluate(board.sums, board.turn, board.has_double_four(board.other_threats))
    return best, sign * value


def _shallow_chances(state: Position) -> dict[Hex, float]:
    """The mover's chance after each move, by a search of depth 0."""
    board = ShapeBoard.of(state)
    search = PrincipalVariationSearch(WorkCounter(Budget(0, 2**62)))
    chances = {}
    for move in board.nodes():
        wins = state.after(cell := board.grid.cell(move)).winner is not None
        value = WIN if wins else -search.value(board.after(move), 0, -WIN, WIN, 1)
        chances[cell] = 1.0 if wins else as_chance(value, state)
    return chances


def as_chance(value: int, state: Position) -> float:
    """Convert a value of the search to the mover's chance of winning."""
    if abs(value) > DECIDED // 2:
        return FORCED if value > 0 else round(1 - FORCED, 2)
    chance = (1 + math.tanh(value / SCALES[state.options.lattice] / 2)) / 2
    return round(min(max(chance, 1 - MOST_LIKELY), MOST_LIKELY), 3)
