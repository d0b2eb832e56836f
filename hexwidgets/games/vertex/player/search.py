"""The searches of Vertex's computer player.

`search_root` chooses a move. It plays what is forced, then tries `ThreatSearch` for a win by
continuous fours, and then runs `PrincipalVariationSearch` ever deeper. Depth is not counted in
moves: likely and forcing moves take little of it, and unlikely ones a lot.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from hexwidgets.engine import Budget, Chance
from hexwidgets.games.vertex.player.board import ShapeBoard, cells_with
from hexwidgets.games.vertex.player.evaluation import evaluate
from hexwidgets.games.vertex.player.shapes import (
    DOUBLE_FOUR,
    FIVE,
    FOUR,
    FOUR_THREE,
    LINKED_FOUR,
    QUIET,
)

_BATCH = 16  # Reading the clock at every move would slow the search.
_USABLE = 0.97  # The share of the budget to use. The rest is for stopping and tidying up.

# A win is worth WIN less the moves it takes. Any value beyond DECIDED is a forced result.
WIN = 100_000_000
DECIDED = WIN - 10_000
# The value when every likely move loses, but the unlikely ones have not been tried.
PROBABLE_LOSS = 10_000 - DECIDED
LOSING = PROBABLE_LOSS + 1000

# What a move takes from the depth that is left. Blocking a four is free.
QUIET_COST = 100
THREE_COST = 70
FOUR_COST = 110
ANSWER_COST = 35
# Late move reductions: every move but the first costs more, by how far it is rated below the best.
LATE_COST = 10
COST_PER_RATING = 12
# A late move is pruned if its reduction exceeds the depth that is left by more than this.
PRUNING_MARGIN = 260
# How far that margin moves with the mover's lead, either way.
PRUNING_SWING = 200

# A safe position whose evaluation beats beta by this, and half the depth left, is not searched.
FUTILITY_MARGIN = 30
# After so many moves that all lose, the rest are given up.
MOST_LOSING_MOVES = 24
MAX_TRANSPOSITIONS = 400_000

# The longest win by fours that is sought: at the root, and at the end of a line.
MOST_FOURS, LEAF_FOURS = 25, 8
# Shares of the budget: for a win by fours, and for each check that a move does not allow one.
ATTACK_SHARE, DEFENSE_SHARE = 0.12, 0.03
# The depths of iterative deepening, in the units of the costs above.
DEPTHS = range(0, 4000, 70)


class OutOfWork(Exception):
    """Raised to stop a search that has used its share of the budget."""


class WorkCounter:
    """Counts a search's work against its budget. One unit of work is one marker tried."""

    def __init__(self, budget: Budget) -> None:
        self.tried = 0
        self._budget = budget
        self._limit = _USABLE

    def play(self, board: ShapeBoard, move: int) -> ShapeBoard:
        """Return `board.after(move)` and count it. Raises `OutOfWork` if the budget is used up."""
        self.tried += 1
        if self.tried % _BATCH == 0:
            self._budget.spend(_BATCH)
            if self._budget.used >= self._limit:
                raise OutOfWork
        return board.after(move)

    @contextmanager
    def at_most(self, share: float) -> Iterator[None]:
        """Leave the block quietly once it has used this share of the budget."""
        self._limit = min(self._budget.used + share, _USABLE)
        with suppress(OutOfWork):
            yield
        self._limit = _USABLE


class ThreatSearch:
    """A search for a win by continuous fours (VCF), in which every reply is forced.

    The quick kind tries only linked fours, each in line with the one before. The thorough kind
    tries them all.
    """

    def __init__(self, counter: WorkCounter, *, thorough: bool = False) -> None:
        self._counter = counter
        self._thorough = thorough
        self._failed: dict[int, int] = {}  # The most fours tried in vain, by position.

    def win(self, board: ShapeBoard, fours: int, previous: int | None = None) -> int | None:
        """The first move of such a win, at most `fours` long. Neither player may have a four."""
        threats = board.own_threats
        if DOUBLE_FOUR in threats and (moves := board.playable(DOUBLE_FOUR)):
            return moves[0]
        if fours <= 1 or not (self._thorough or LINKED_FOUR in threats or FOUR_THREE in threats):
            return None
        if self._failed.get(board.key, 0) >= fours:
            return None
        moves = cells_with(threats, LINKED_FOUR)
        if self._thorough:
            moves += cells_with(threats, FOUR)
        elif previous is not None:
            moves = [move for move in moves if move - previous in board.grid.along]
        for move in cells_with(threats, FOUR_THREE) + moves:
            if board.is_node(move) and self._wins_by(board, move, fours):
                return move
        self._failed[board.key] = fours
        return None

    def _wins_by(self, board: ShapeBoard, four: int, fours: int) -> bool:
        """Whether this four, its block and what follows are a win."""
        block, *unblocked = board.fives_after(four, board.turn)
        if unblocked:
            return True
        if fours <= 1:
            return False
        if board.own_threats[four] == FOUR_THREE and board.other_threats[block] < FOUR:
            return True
        board = self._counter.play(self._counter.play(board, four), block)
        if FIVE not in board.other_threats:
            return self.win(board, fours - 1, four) is not None
        # The block made a four. The attack goes on only if stopping that makes another.
        reply, *more = cells_with(board.other_threats, FIVE)
        return (
            not more and board.own_threats[reply] >= FOUR and self._wins_by(board, reply, fours - 1)
        )


class TranspositionEntry(NamedTuple):
    """What an earlier search found: its depth, bounds on a position's value, and the best move."""

    depth: int
    at_least: int
    at_most: int
    move: int | None


class PrincipalVariationSearch:
    """Alpha-beta search with null windows, late move reductions and a transposition table."""

    def __init__(self, counter: WorkCounter) -> None:
        self._play = counter.play
        self._threat_search = ThreatSearch(counter)
        self._transpositions: dict[int, TranspositionEntry] = {}

    def value(self, board: ShapeBoard, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The value for the mover: exact between `alpha` and `beta`, and a bound outside."""
        if FIVE in board.own_threats:
            return WIN - ply
        if (block := board.other_threats.find(FIVE)) >= 0:
            if board.other_threats.find(FIVE, block + 1) >= 0:
                return ply + 1 - WIN
            return -self.value(self._play(board, block), depth, -beta, -alpha, ply + 1)
        if board.has_double_four(board.own_threats):
            return WIN - ply - 2
        if board.winning_double_three() is not None:
            return WIN - ply - 4

        threatened = board.has_double_four(board.other_threats)
        estimate = evaluate(board.sums, board.turn, threatened)
        if depth <= 0:
            if estimate < beta and self._threat_search.win(board, LEAF_FOURS) is not None:
                return WIN - ply - 2 * LEAF_FOURS
            return estimate
        # Futility pruning: off the principal variation, a lead too large to lose needs no proof.
        safe = not threatened and FOUR_THREE not in board.other_threats
        null_window = beta == alpha + 1
        if safe and null_window and -DECIDED < beta <= estimate - FUTILITY_MARGIN - depth // 2:
            return estimate

        known_move = None
        if entry := self._transpositions.get(board.key):
            seen_depth, at_least, at_most, known_move = entry
            deep_enough = seen_depth >= depth
            if at_least > DECIDED or (deep_enough and (at_least >= beta or at_least == at_most)):
                return at_least
            if at_most < -DECIDED or (deep_enough and at_most <= alpha):
                return at_most
        best, move = self._try_moves(
            board, known_move, threatened, estimate, depth, alpha, beta, ply
        )
        if len(self._transpositions) >= MAX_TRANSPOSITIONS:
            self._transpositions.clear()
        if best <= alpha:
            self._transpositions[board.key] = TranspositionEntry(
                depth, -WIN, best, known_move or move
            )
        else:
            at_most = best if best < beta else WIN
            self._transpositions[board.key] = TranspositionEntry(depth, best, at_most, move)
        return best

    def reduced_value(
        self, child: ShapeBoard, depth: int, reduction: int, alpha: int, beta: int, ply: int
    ) -> int:
        """Search a late move to a reduced depth, and again in full only if it looks the best."""
        value = -self.value(child, depth - reduction, -alpha - 1, -alpha, ply)
        if alpha < value < DECIDED and depth > 0:
            value = -self.value(child, depth, -alpha - 1, -alpha, ply)
        if alpha < value < beta:
            value = -self.value(child, depth, -beta, -alpha, ply)
        return value

    def _try_moves(
        self,
        board: ShapeBoard,
        known_move: int | None,
        threatened: bool,
        estimate: int,
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
    ) -> tuple[int, int | None]:
        """Return the best value and its move. While every move so far loses, more are tried."""
        best, best_move = ply + 3 - WIN, None
        for tried, (move, reduction) in enumerate(_ordered_moves(board, known_move, threatened)):
            threat = board.own_threats[move]
            left = depth - _depth_cost(threat, threatened)
            # The further behind the mover stands, the less a late move can hope to do.
            lead = estimate - alpha
            margin = PRUNING_MARGIN + max(-PRUNING_SWING, min(PRUNING_SWING, lead // 2))
            if tried and reduction - left > margin:
                if not threatened and best > -DECIDED:
                    break
                if not threatened and tried >= MOST_LOSING_MOVES:
                    return PROBABLE_LOSS + ply, best_move
                if threat >= FOUR and best > -DECIDED:
                    continue
            child = self._play(board, move)
            if tried:
                value = self.reduced_value(child, left, reduction, alpha, beta, ply + 1)
            else:
                value = -self.value(child, left, -beta, -alpha, ply + 1)
            if value > best:
                # A value up to alpha is only a bound, and too vague to prefer to any but a loss.
                if value > alpha or best < LOSING:
                    best_move = move
                best, alpha = value, max(alpha, value)
                if value >= beta:
                    break
        return best, best_move


def late_move_reduction(rating: int, best_rating: int) -> int:
    """How much less deeply a move is searched, for being rated below the best."""
    return LATE_COST + COST_PER_RATING * (best_rating - rating)


def _depth_cost(threat: int, threatened: bool) -> int:
    """How much of the depth a move takes, by the threat that it makes or answers."""
    if threatened:
        return ANSWER_COST
    if threat == QUIET:
        return QUIET_COST
    return FOUR_COST if threat >= FOUR else THREE_COST


def _ordered_moves(
    board: ShapeBoard, known_move: int | None, threatened: bool
) -> Iterator[tuple[int, int]]:
    """Yield each move with its reduction, the most promising first.

    The transposition table's move comes before any is rated, because it often causes a cutoff.
    """
    if known_move is not None:
        yield known_move, 0
    rated = board.rated(board.answers_to_three() if threatened else board.nodes())
    for rating, move in rated:
        if move != known_move:
            yield move, late_move_reduction(rating, rated[0][0])


@dataclass
class RootMove:
    """A move that the player might choose. Its `bonus` is random, which makes games differ."""

    move: int
    reduction: int
    bonus: int
    work: int = 0  # What searching it has taken.
    checked: bool = False  # Whether it has been checked for a loss to a chain of fours.
    value: int | None = None  # Its value when it was last the best move.


def forced_move(board: ShapeBoard) -> int | None:
    """The move that wins, or else one that stops the other player winning next."""
    for threats in board.own_threats, board.other_threats:
        if FIVE in threats:
            return threats.find(FIVE)
    return None


def search_root(
    board: ShapeBoard, chance: Chance, budget: Budget, largest_bonus: int
) -> tuple[int, int | None]:
    """Return the best move that `budget` can find, give or take a random bonus, and its value.

    The value is None if the move was the only one that does not lose, and so was not searched.
    """
    counter = WorkCounter(budget)
    if (move := forced_move(board)) is not None:
        return move, WIN if FIVE in board.own_threats else None
    if (move := _win_by_fours(board, counter, ATTACK_SHARE)) is not None:
        return move, WIN
    if (move := board.winning_double_three()) is not None:
        return move, WIN
    candidates = _candidates(board, chance, largest_bonus)
    unrefuted, search = candidates.copy(), PrincipalVariationSearch(counter)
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
    if board.has_double_four(board.other_threats):
        return board.answers_to_three() or board.nodes()
    return board.nodes()


def _candidates(board: ShapeBoard, chance: Chance, largest_bonus: int) -> list[RootMove]:
    rated = board.rated(moves_to_try(board))
    candidates = []
    best_rating, _ = rated[0]
    for rating, move in rated:
        bonus, chance = chance.below(largest_bonus + 1)
        # Here a good move that is overlooked costs most, so late ones pay half.
        candidates.append(RootMove(move, late_move_reduction(rating, best_rating) // 2, bonus))
    return sorted(candidates, key=lambda candidate: candidate.reduction - candidate.bonus)


def _win_by_fours(board: ShapeBoard, counter: WorkCounter, share: float) -> int | None:
    """The first move of the shortest win by fours found. Playing the shortest ensures progress."""
    shortest = None
    too_many = MOST_FOURS + 1
    with counter.at_most(share):
        for search in ThreatSearch(counter), ThreatSearch(counter, thorough=True):
            for fours in range(1, too_many):
                if (move := search.win(board, fours)) is not None:
                    shortest, too_many = move, fours
                    break
    return shortest


def _search_candidates(
    board: ShapeBoard,
    unrefuted: list[RootMove],
    depth: int,
    search: PrincipalVariationSearch,
    counter: WorkCounter,
) -> int:
    """Search to `depth` and return the best value, keeping `unrefuted` in order as results come in.

    The best move so far goes to the front and moves that lose go, so the search may stop at
    any moment.
    """
    best = -WIN
    for candidate in unrefuted.copy():
        if best > -DECIDED // 2 and candidate.reduction > depth + PRUNING_MARGIN + QUIET_COST:
            continue
        started = counter.tried
        child = counter.play(board, candidate.move)
        if best == -WIN:
            value = -search.value(child, depth, -WIN, WIN, 1)
        else:
            alpha = best - candidate.bonus
            value = search.reduced_value(child, depth, candidate.reduction, alpha, WIN, 1)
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
