"""The rules of a Vertex puzzle. A wrong try is a move too, so that a save remembers it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from hexwidgets.engine import IllegalMove
from hexwidgets.games.vertex.player.board import ShapeBoard
from hexwidgets.games.vertex.puzzles.prover import Prover
from hexwidgets.games.vertex.rules import Position
from hexwidgets.grid import Hex

AMBER, AZURE = 0, 1


class Miss(NamedTuple):
    """A wrong try, and the answer that refutes it."""

    move: Hex
    answer: Hex


@dataclass(frozen=True, repr=False)
class Puzzle(Position):
    """A position that Amber wins in `moves_left`. A try that does not is marked, and not placed.

    `tries` has True for each right try and False for each wrong one. `missed_here` are the wrong
    tries since the last right one.
    """

    moves_left: int
    tries: tuple[bool, ...] = ()
    missed_here: tuple[Miss, ...] = ()

    @classmethod
    def of(cls, position: Position, moves: int) -> Self:
        """The puzzle of winning `position` in so many `moves`."""
        markers = dict(position.markers)
        return cls(position.options, markers, position.nodes, AMBER, (), moves)

    @property
    def solved(self) -> bool:
        return self.winner == AMBER

    @property
    def misses(self) -> int:
        """How many tries have been wrong."""
        return self.tries.count(False)

    def legal_moves(self) -> tuple[Hex, ...]:
        missed = {miss.move for miss in self.missed_here}
        return tuple(move for move in super().legal_moves() if move not in missed)

    def read_move(self, move: Any) -> Hex:
        cell = super().read_move(move)
        if any(miss.move == cell for miss in self.missed_here):
            raise IllegalMove(f"You have tried {cell} already. Try another node.")
        return cell

    def after(self, move: Any) -> Self:
        cell = self.read_move(move)
        placed = super().after(cell)
        if self.turn == AZURE:
            return placed
        left = self.moves_left - 1
        if not placed.over and (answer := _defense(placed, left)) is not None:
            missed = (*self.missed_here, Miss(cell, answer))
            return replace(self, tries=(*self.tries, False), missed_here=missed)
        return replace(placed, moves_left=left, tries=(*self.tries, True), missed_here=())

    def describe(self) -> str:
        if self.solved:
            return "Solved!"
        if self.turn == AZURE:
            return "Right. Azure to move."
        goal = f"win in {self.moves_left}"
        if self.missed_here:
            move, answer = self.missed_here[-1]
            outcome = "wins" if self.completes_row(answer, AZURE) else "holds out"
            return f"Not {move}: Azure {outcome} at {answer}. Try again to {goal}."
        return f"Right. Now {goal}." if self.tries else f"Amber to move and {goal}."

    __hash__ = Position.__hash__


def solution(puzzle: Puzzle) -> Hex:
    """A winning move for Amber. A forcing one is preferred, since its point is easier to see."""
    board = ShapeBoard.of(puzzle)
    for prover in Prover(forcing_only=True), Prover():
        for move in prover.solutions(board, puzzle.moves_left):
            return board.grid.cell(move)
    raise ValueError(f"Amber has no win in {puzzle.moves_left} here")


def best_defense(puzzle: Puzzle) -> Hex:
    """Azure's best defence: a move that makes Amber use every move that is left."""
    for moves in reversed(range(puzzle.moves_left)):
        if (answer := _defense(puzzle, moves)) is not None:
            return answer
    raise ValueError("the puzzle is over, so there is no move to choose")


def _defense(position: Position, moves: int) -> Hex | None:
    board = ShapeBoard.of(position)
    answer = Prover().defense(board, moves)
    return None if answer is None else board.grid.cell(answer)
