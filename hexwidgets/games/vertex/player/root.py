"""Choosing one move: what is forced, then a win by fours, then ever deeper searches."""

from contextlib import suppress
from dataclasses import dataclass

from hexwidgets.engine import Budget, Chance
from hexwidgets.games.vertex.player.board import Board
from hexwidgets.games.vertex.player.meter import Meter, Spent
from hexwidgets.games.vertex.player.search import (
    DECIDED,
    OVERDRAFT,
    QUIET_COST,
    WIN,
    Search,
    late_cost,
)
from hexwidgets.games.vertex.player.shapes import FIVE
from hexwidgets.games.vertex.player.threats import (
    FourSearch,
    answers,
    has_double_four,
    winning_double_three,
)

MOST_FOURS = 25
# Shares of the budget: for a win by fours, and for each check that a move does not allow one.
ATTACK_SHARE, DEFENSE_SHARE = 0.12, 0.03
DEPTHS = range(0, 4000, 70)


@dataclass
class Candidate:
    """A move under consideration. `whim` is a random bonus, which makes games differ."""

    move: int
    extra_cost: int
    whim: int
    work: int = 0
    checked: bool = False
    value: int | None = None  # When it last led.


def forced_move(board: Board) -> int | None:
    """The move that wins, or else one that stops the other player winning next."""
    for threats in board.own_threats, board.other_threats:
        if FIVE in threats:
            return threats.find(FIVE)
    return None


def searched(board: Board, chance: Chance, budget: Budget, whim: int) -> tuple[int, int | None]:
    """The best move that `budget` can find, give or take `whim` points, and its value.

    The value is None if the move was chosen without finding it: because no other would do.
    """
    meter = Meter(budget)
    if move := forced_move(board):
        return move, WIN if FIVE in board.own_threats else None
    if move := _win_by_fours(board, meter, ATTACK_SHARE) or winning_double_three(board):
        return move, WIN
    threatened = has_double_four(board, board.other_threats)
    rated = board.rated((threatened and answers(board)) or board.nodes())
    candidates = []
    for rating, move in rated:
        bonus, chance = chance.below(whim + 1)
        # Here a good move that is overlooked costs most, so late ones pay half.
        candidates.append(Candidate(move, late_cost(rating, rated[0][0]) // 2, bonus))
    candidates.sort(key=lambda candidate: candidate.extra_cost - candidate.whim)

    alive, search = candidates.copy(), Search(meter)
    with suppress(Spent):
        for depth in DEPTHS:
            if len(alive) <= 1 or _rank(board, alive, depth, search, meter) > DECIDED:
                break
    if alive:
        return alive[0].move, alive[0].value if len(alive) > 1 else None
    # When everything loses, the loss that was hardest to find is the likeliest to be missed.
    return max(candidates, key=lambda candidate: candidate.work).move, -WIN


def _win_by_fours(board: Board, meter: Meter, share: float) -> int | None:
    """The start of the shortest such win found, so that each move leads to a shorter one."""
    shortest, too_many = None, MOST_FOURS + 1
    with meter.at_most(share):
        for search in FourSearch(meter), FourSearch(meter, thorough=True):
            for fours in range(1, too_many):
                if (move := search.win(board, fours)) is not None:
                    shortest, too_many = move, fours
                    break
    return shortest


def _rank(board: Board, alive: list[Candidate], depth: int, search: Search, meter: Meter) -> int:
    """Search to `depth` and return the best value, keeping `alive` in order as results come in.

    The best move so far goes to the front and moves that lose go, so the search may stop at
    any moment.
    """
    best = -WIN
    for candidate in alive.copy():
        if best > -DECIDED // 2 and candidate.extra_cost > depth + OVERDRAFT + QUIET_COST:
            continue
        started = meter.tried
        child = meter.play(board, candidate.move)
        if best == -WIN:
            value = -search.value(child, depth, -WIN, WIN, 1)
        else:
            alpha = best - candidate.whim
            value = search.challenge(child, depth, candidate.extra_cost, alpha, WIN, 1)
        # The search tries only linked fours, so it can miss a loss to a chain of plain ones.
        if value + candidate.whim > max(best, -DECIDED) and not candidate.checked:
            candidate.checked = True
            if not forced_move(child) and _win_by_fours(child, meter, DEFENSE_SHARE):
                value = -WIN
        candidate.work += meter.tried - started
        if value < -DECIDED:
            alive.remove(candidate)
        elif value + candidate.whim > best:
            best, candidate.value = value + candidate.whim, value
            alive.remove(candidate)
            alive.insert(0, candidate)
            if best > DECIDED:
                break
    return best
