"""The threats on a board: double fours, double threes, and the answers to an open three."""

from hexwidgets.games.vertex.player.board import ShapeBoard, cells_with
from hexwidgets.games.vertex.player.evaluation import shapes_in
from hexwidgets.games.vertex.player.shapes import (
    DOUBLE_FOUR,
    DOUBLE_THREE,
    FOUR,
    FOUR_THREE,
    LINKED_FOUR,
    Shape,
)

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


def answers_to_three(board: ShapeBoard) -> set[int]:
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
