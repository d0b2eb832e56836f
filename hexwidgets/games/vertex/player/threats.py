"""Forcing play: wins by continuous fours, and the answers to an open three."""

from hexwidgets.games.vertex.player.shape_board import ShapeBoard, cells_with
from hexwidgets.games.vertex.player.shapes import (
    DOUBLE_FOUR,
    DOUBLE_THREE,
    FIVE,
    FOUR,
    FOUR_THREE,
    LINKED_FOUR,
    Shape,
)
from hexwidgets.games.vertex.player.tables import shapes_in
from hexwidgets.games.vertex.player.work import WorkCounter

_FOURS = (DOUBLE_FOUR, FOUR_THREE, LINKED_FOUR, FOUR)


def playable(board: ShapeBoard, threat: int) -> list[int]:
    """The nodes on which the mover makes this threat."""
    return [cell for cell in cells_with(board.own_threats, threat) if board.is_node(cell)]


def has_double_four(board: ShapeBoard, threats: bytearray) -> bool:
    """Whether the player with these threats has a node that makes a double or open four."""
    return DOUBLE_FOUR in threats and any(map(board.is_node, cells_with(threats, DOUBLE_FOUR)))


def winning_double_three(board: ShapeBoard) -> int | None:
    """A node that makes two open threes, if the other player has no four to reply with."""
    if DOUBLE_THREE not in board.own_threats or any(t in board.other_threats for t in _FOURS):
        return None
    return next(iter(playable(board, DOUBLE_THREE)), None)


def answers(board: ShapeBoard) -> set[int]:
    """The moves worth trying when the other player is about to make a double or open four.

    Those are the blocks, and the mover's fours that do more than put off the question.
    """
    stops = []
    for cell in board.nodes().intersection(cells_with(board.other_threats, DOUBLE_FOUR)):
        fives = board.fives_after(cell, 1 - board.turn)
        stops.append({cell, *fives} if len(fives) == 2 else {cell})
    moves = set.intersection(*stops)
    moves.update(cells_with(board.own_threats, FOUR_THREE))
    moves.update(cells_with(board.own_threats, LINKED_FOUR))
    for cell in cells_with(board.own_threats, FOUR):
        if shapes_in(board.other_codes[cell])[0] >= Shape.THREE:
            moves.add(cell)
    return moves & board.nodes()


class FourSearch:
    """Looks for a win in which every move is a four, so that every reply is forced.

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
        if DOUBLE_FOUR in threats and (moves := playable(board, DOUBLE_FOUR)):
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
