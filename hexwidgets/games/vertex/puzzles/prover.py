"""An exact search for whether the mover can force a full row within so many moves of their own.

The player's search leaves out unlikely moves and trusts its weights. This one does neither, so
its answers are proofs, and retraining cannot change them.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from hexwidgets.games.vertex.player.board import ShapeBoard, cells_with
from hexwidgets.games.vertex.player.evaluation import shapes_in
from hexwidgets.games.vertex.player.shapes import DOUBLE_FOUR, FIVE, THREE, Shape

_SCORE_BY_SHAPE = 0, 1, 3, 4, 4, 10, 12, 11, 60, 1000


class Prover:
    """Proves or refutes wins, on boards that follow from one start.

    `moves` counts only the attacker's. With `forcing_only`, the attacker tries only fours and open
    threes. That is much quicker, and a win is still proved, but "no win" is not.
    """

    def __init__(self, *, forcing_only: bool = False) -> None:
        self._forcing_only = forcing_only
        self._transpositions: dict[tuple[int, int], bool] = {}

    def wins(self, board: ShapeBoard, moves: int) -> bool:
        """Whether the attacker, who is to move, wins within `moves` against every defence."""
        if moves < 1:
            return False
        if FIVE in board.own_threats:
            return True
        if moves == 1:
            return False
        if FIVE not in board.other_threats and board.has_double_four(board.own_threats):
            return True
        if (board.key, moves) not in self._transpositions:
            self._transpositions[board.key, moves] = (
                next(self.solutions(board, moves), None) is not None
            )
        return self._transpositions[board.key, moves]

    def solutions(self, board: ShapeBoard, moves: int) -> Iterator[int]:
        """The attacker's moves that win within `moves`. If some win at once, only those."""
        if FIVE in board.own_threats:
            yield from cells_with(board.own_threats, FIVE)
            return
        for move in self._attacks(board, moves):
            if self.defense(board.after(move), moves - 1) is None:
                yield move

    def defense(self, board: ShapeBoard, moves: int) -> int | None:
        """A move by the defender after which the attacker cannot win within `moves`."""
        if FIVE in board.own_threats:
            return board.own_threats.find(FIVE)
        blocks = cells_with(board.other_threats, FIVE)
        for move in _likeliest_first(board, blocks or board.nodes()):
            if not self.wins(board.after(move), moves):
                return move
        return None

    def _attacks(self, board: ShapeBoard, moves: int) -> list[int]:
        """The attacker's moves, without those that cannot be in time."""
        if FIVE in board.other_threats:
            return [board.other_threats.find(FIVE)]
        threats, cells = board.own_threats, board.nodes()
        if moves <= 2:
            cells = cells.intersection(cells_with(threats, DOUBLE_FOUR))
        elif self._forcing_only:
            cells = {cell for cell in cells if threats[cell] >= THREE}
        elif moves == 3 and DOUBLE_FOUR not in threats:
            # The next move must be a double four, so this one must add a row of three or more.
            cells = {cell for cell in cells if shapes_in(board.own_codes[cell])[0] >= Shape.THREE}
        return _likeliest_first(board, cells)


@cache
def shape_score(code: int) -> int:
    """A rule-of-thumb score for a cell's shapes, which does not depend on the trained weights."""
    return sum(_SCORE_BY_SHAPE[shape] for shape in shapes_in(code))


def _likeliest_first(board: ShapeBoard, cells: Iterable[int]) -> list[int]:
    own, other = board.own_codes, board.other_codes
    return sorted(
        cells, key=lambda cell: (-shape_score(own[cell]) - shape_score(other[cell]), cell)
    )
