"""Making a puzzle from a seed.

Two careless players play until one of them has a forced win of the right length. Any change here
changes the puzzle that a seed gives, and so breaks saves, codes and dailies.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count, islice
from types import MappingProxyType

from hexwidgets.engine import Chance
from hexwidgets.games.vertex.player.board import ShapeBoard
from hexwidgets.games.vertex.player.shapes import FIVE
from hexwidgets.games.vertex.puzzles.prover import Prover, shape_score
from hexwidgets.games.vertex.rules import Options, Position

# The number of Amber's moves, the one that completes the row included.
DIFFICULTIES: Mapping[str, int] = MappingProxyType({"easy": 2, "medium": 3, "hard": 4, "expert": 5})

# Enough markers to hide the answer, and few enough for a phone.
FEWEST_MARKERS, MOST_MARKERS = 14, 34
# The players would rather build than block, or hex games would all be drawn.
BUILDING, BLOCKING = 5, 2
LARGEST_RANDOM_BONUS = 40


@lru_cache(maxsize=32)
def make_puzzle(moves: int, seed: int, lattice: str) -> Position:
    """A position in which Amber is to move, and wins in `moves` but no fewer."""
    options, chance = Options(lattice), Chance(seed).stream(moves)
    boards = (board for game in count() for board in _careless_game(options, chance.stream(game)))
    likely = (_for_amber(board, options) for board in boards if _has_one_forcing_win(board, moves))
    # The games are played on a patch with walls, so the proof is made again on a fresh board.
    return next(position for position in likely if _is_shortest_win(ShapeBoard.of(position), moves))


def _careless_game(options: Options, chance: Chance) -> Iterator[ShapeBoard]:
    """Play one game, and yield its boards that have enough markers and no four on them."""
    board = ShapeBoard.of(Position.start(options, {(0, 0): 0}))
    for markers in range(1, MOST_MARKERS + 1):
        if FIVE in board.own_threats:
            return
        if markers >= FEWEST_MARKERS and FIVE not in board.other_threats:
            yield board
        appeal = {}
        for cell in sorted(board.nodes()):
            bonus, chance = chance.below(LARGEST_RANDOM_BONUS + 1)
            builds, blocks = (
                shape_score(board.own_codes[cell]),
                shape_score(board.other_codes[cell]),
            )
            appeal[cell] = BUILDING * builds + BLOCKING * blocks + bonus
        board = board.after(max(appeal, key=appeal.__getitem__))


def _has_one_forcing_win(board: ShapeBoard, moves: int) -> bool:
    """Whether exactly one forcing move wins in `moves`, and none wins sooner."""
    prover = Prover(forcing_only=True)
    if any(prover.wins(board, fewer) for fewer in range(1, moves)):
        return False
    return len(list(islice(prover.solutions(board, moves), 2))) == 1


def _is_shortest_win(board: ShapeBoard, moves: int) -> bool:
    """Whether the mover wins in `moves`, and provably not in fewer."""
    return Prover(forcing_only=True).wins(board, moves) and not Prover().wins(board, moves - 1)


def _for_amber(board: ShapeBoard, options: Options) -> Position:
    """The position with the mover's markers as Amber's."""
    markers = {board.grid.cell(cell): int(player != board.turn) for cell, player in board.markers()}
    return Position.start(options, markers)
