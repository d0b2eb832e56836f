"""Choosing one move: what is forced, then a win by fours, then ever deeper searches."""

from contextlib import suppress
from dataclasses import dataclass

from hexwidgets.engine import Budget, Chance
from hexwidgets.games.vertex.player.search import (
    DECIDED,
    OVERDRAFT,
    QUIET_COST,
    WIN,
    Search,
    late_cost,
)
from hexwidgets.games.vertex.player.shape_board import ShapeBoard
from hexwidgets.games.vertex.player.shapes import FIVE
from hexwidgets.games.vertex.player.threats import (
    FourSearch,
    answers,
    has_double_four,
    winning_double_three,
)
from hexwidgets.games.vertex.player.work import OutOfWork, WorkCounter

MOST_FOURS = 25
# Shares of the budget: for a win by fours, and for each check that a move does not allow one.
ATTACK_SHARE, DEFENSE_SHARE = 0.12, 0.03
DEPTHS = range(0, 4000, 70)


@dataclass
class Candidate:
    """A move under consideration. Its `bonus` is random, which makes games differ."""

    move: int
    extra_cost: int
    bonus: int
    work: int = 0
    checked: bool = False
    value: int | None = None  # When it last led.


def forced_move(board: ShapeBoard) -> int | None:
    """The move that wins, or else one that stops the other player winning next."""
    for threats in board.own_threats, board.other_threats:
        if FIVE in threats:
            return threats.find(FIVE)
    return None


def search_root(
    board: ShapeBoard, chance: Chance, budget: Budget, largest_bonus: int
) -> tuple[int, int | None]:
    """The best move that `budget` can find, give or take a random bonus, and its value.

    The value is None if the move was chosen without finding it: because no other would do.
    """
    counter = WorkCounter(budget)
    if (move := forced_move(board)) is not None:
        return move, WIN if FIVE in board.own_threats else None
    if (move := _win_by_fours(board, counter, ATTACK_SHARE)) is not None:
        return move, WIN
    if (move := winning_double_three(board)) is not None:
        return move, WIN
    candidates = _candidates(board, chance, largest_bonus)
    unrefuted, search = candidates.copy(), Search(counter)
    with suppress(OutOfWork):
        for depth in DEPTHS:
            if (
                len(unrefuted) <= 1
                or _search_candidates(board, unrefuted, depth, search, counter) > DECIDED
            ):
                break
    if unrefuted:
        return unrefuted[0].move, unrefuted[0].value if len(unrefuted) > 1 else None
    # When everything loses, the loss that was hardest to find is the likeliest to be missed.
    return max(candidates, key=lambda candidate: candidate.work).move, -WIN


def moves_to_try(board: ShapeBoard) -> set[int]:
    """The answers to an open three, if there is one and it has any; or else every node."""
    if has_double_four(board, board.other_threats):
        return answers(board) or board.nodes()
    return board.nodes()


def _candidates(board: ShapeBoard, chance: Chance, largest_bonus: int) -> list[Candidate]:
    rated = board.rated(moves_to_try(board))
    candidates = []
    best_rating, _ = rated[0]
    for rating, move in rated:
        bonus, chance = chance.below(largest_bonus + 1)
        # Here a good move that is overlooked costs most, so late ones pay half.
        candidates.append(Candidate(move, late_cost(rating, best_rating) // 2, bonus))
    return sorted(candidates, key=lambda candidate: candidate.extra_cost - candidate.bonus)


def _win_by_fours(board: ShapeBoard, counter: WorkCounter, share: float) -> int | None:
    """The start of the shortest such win found, so that each move leads to a shorter one."""
    shortest = None
    too_many = MOST_FOURS + 1
    with counter.at_most(share):
        for search in FourSearch(counter), FourSearch(counter, thorough=True):
            for fours in range(1, too_many):
                if (move := search.win(board, fours)) is not None:
                    shortest, too_many = move, fours
                    break
    return shortest


def _search_candidates(
    board: ShapeBoard, unrefuted: list[Candidate], depth: int, search: Search, counter: WorkCounter
) -> int:
    """Search to `depth` and return the best value, keeping `unrefuted` in order as results come in.

    The best move so far goes to the front and moves that lose go, so the search may stop at
    any moment.
    """
    best = -WIN
    for candidate in unrefuted.copy():
        if best > -DECIDED // 2 and candidate.extra_cost > depth + OVERDRAFT + QUIET_COST:
            continue
        started = counter.tried
        child = counter.play(board, candidate.move)
        if best == -WIN:
            value = -search.value(child, depth, -WIN, WIN, 1)
        else:
            alpha = best - candidate.bonus
            value = search.late_value(child, depth, candidate.extra_cost, alpha, WIN, 1)
        # The search tries only linked fours, so it can miss a loss to a chain of plain ones.
        if value + candidate.bonus > max(best, -DECIDED) and not candidate.checked:
            candidate.checked = True
            is_free = forced_move(child) is None
            if is_free and _win_by_fours(child, counter, DEFENSE_SHARE) is not None:
                value = -WIN
        candidate.work += counter.tried - started
        if value < -DECIDED:
            unrefuted.remove(candidate)
        elif value + candidate.bonus > best:
            best, candidate.value = value + candidate.bonus, value
            unrefuted.remove(candidate)
            unrefuted.insert(0, candidate)
            if best > DECIDED:
                break
    return best
