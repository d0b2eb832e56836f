"""Alpha-beta that follows likely and forcing moves deep, and unlikely ones hardly at all."""

from collections.abc import Iterator
from typing import NamedTuple

from hexwidgets.games.vertex.player.shape_board import ShapeBoard
from hexwidgets.games.vertex.player.shapes import FIVE, FOUR, FOUR_THREE, QUIET
from hexwidgets.games.vertex.player.tables import value_of
from hexwidgets.games.vertex.player.threats import (
    FourSearch,
    answers,
    has_double_four,
    winning_double_three,
)
from hexwidgets.games.vertex.player.work import WorkCounter

# A win is worth WIN less the moves it takes. Any value beyond DECIDED is a forced result.
WIN = 100_000_000
DECIDED = WIN - 10_000
# Every likely move loses, but the unlikely ones have not been tried.
DOOMED = 10_000 - DECIDED
LOSING = DOOMED + 1000

# What a move takes from the depth that is left. Blocking a four is free.
QUIET_COST = 100
THREE_COST = 70
FOUR_COST = 110
ANSWER_COST = 35
# Every move but the first costs more, by how far its rating is below the best.
LATE_COST = 10
COST_PER_RATING = 12
# A late move is left out if it overdraws the depth by more than this.
OVERDRAFT = 260

# How far the overdraft moves with the mover's lead, either way.
OVERDRAFT_SWING = 200

SAFE_LEAD = 30
MOST_LOSING_MOVES = 24
LEAF_FOURS = 8
MAX_REMEMBERED = 400_000


class Entry(NamedTuple):
    """What an earlier visit showed about a position."""

    depth: int
    at_least: int
    at_most: int
    move: int | None


class Search:
    """Principal-variation search with a table of the positions seen."""

    def __init__(self, counter: WorkCounter) -> None:
        self._play = counter.play
        self._fours = FourSearch(counter)
        self._seen: dict[int, Entry] = {}

    def value(self, board: ShapeBoard, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The value for the mover: exact between `alpha` and `beta`, and a bound outside."""
        if FIVE in board.own_threats:
            return WIN - ply
        if (block := board.other_threats.find(FIVE)) >= 0:
            if board.other_threats.find(FIVE, block + 1) >= 0:
                return ply + 1 - WIN
            return -self.value(self._play(board, block), depth, -beta, -alpha, ply + 1)
        if has_double_four(board, board.own_threats):
            return WIN - ply - 2
        if winning_double_three(board) is not None:
            return WIN - ply - 4

        threatened = has_double_four(board, board.other_threats)
        estimate = value_of(board.sums, board.turn, threatened)
        if depth <= 0:
            if estimate < beta and self._fours.win(board, LEAF_FOURS) is not None:
                return WIN - ply - 2 * LEAF_FOURS
            return estimate
        # Off the main line, a lead too large to lose in the depth that is left needs no proof.
        safe = not threatened and FOUR_THREE not in board.other_threats
        off_the_main_line = beta == alpha + 1
        if safe and off_the_main_line and -DECIDED < beta <= estimate - SAFE_LEAD - depth // 2:
            return estimate

        known_move = None
        if entry := self._seen.get(board.key):
            seen_depth, at_least, at_most, known_move = entry
            deep_enough = seen_depth >= depth
            if at_least > DECIDED or (deep_enough and (at_least >= beta or at_least == at_most)):
                return at_least
            if at_most < -DECIDED or (deep_enough and at_most <= alpha):
                return at_most
        best, move = self._try_moves(
            board, known_move, threatened, estimate, depth, alpha, beta, ply
        )
        if len(self._seen) >= MAX_REMEMBERED:
            self._seen.clear()
        if best <= alpha:
            self._seen[board.key] = Entry(depth, -WIN, best, known_move or move)
        else:
            at_most = best if best < beta else WIN
            self._seen[board.key] = Entry(depth, best, at_most, move)
        return best

    def late_value(
        self, child: ShapeBoard, depth: int, extra: int, alpha: int, beta: int, ply: int
    ) -> int:
        """The value of a late move. It gets its `extra` cost back only if it looks the best."""
        value = -self.value(child, depth - extra, -alpha - 1, -alpha, ply)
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
        """The best value and its move. While every move so far loses, more are tried."""
        best, best_move = ply + 3 - WIN, None
        for tried, (move, extra) in enumerate(_in_order(board, known_move, threatened)):
            threat = board.own_threats[move]
            left = depth - _cost(threat, threatened)
            # The further behind the mover stands, the less a late move can hope to do.
            lead = estimate - alpha
            overdraft = OVERDRAFT + max(-OVERDRAFT_SWING, min(OVERDRAFT_SWING, lead // 2))
            if tried and extra - left > overdraft:
                if not threatened and best > -DECIDED:
                    break
                if not threatened and tried >= MOST_LOSING_MOVES:
                    return DOOMED + ply, best_move
                if threat >= FOUR and best > -DECIDED:
                    continue
            child = self._play(board, move)
            if tried:
                value = self.late_value(child, left, extra, alpha, beta, ply + 1)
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


def late_cost(rating: int, best_rating: int) -> int:
    """The extra depth that a move costs for not being the first choice."""
    return LATE_COST + COST_PER_RATING * (best_rating - rating)


def _cost(threat: int, threatened: bool) -> int:
    if threatened:
        return ANSWER_COST
    if threat == QUIET:
        return QUIET_COST
    return FOUR_COST if threat >= FOUR else THREE_COST


def _in_order(
    board: ShapeBoard, known_move: int | None, threatened: bool
) -> Iterator[tuple[int, int]]:
    """Each move with its extra cost. A known move often settles matters before any is rated."""
    if known_move is not None:
        yield known_move, 0
    rated = board.rated(answers(board) if threatened else board.nodes())
    for rating, move in rated:
        if move != known_move:
            yield move, late_cost(rating, rated[0][0])
