"""The levels of play."""

from hexwidgets._checks import one_of, shown
from hexwidgets.engine.budget import Budget
from hexwidgets.engine.chance import Chance, choose_seed
from hexwidgets.games.vertex.player.board import Board
from hexwidgets.games.vertex.player.root import forced_move, searched_move
from hexwidgets.games.vertex.rules import Position
from hexwidgets.grid import Hex

LEVELS = ("easy", "medium", "hard")

HARD_WHIM = 12
MEDIUM_WHIM, MEDIUM_WORK = 200, 30
EASY_WHIM = 30


def best_move(
    state: Position, seconds: float = 0.5, *, work: int | None = None, seed: int | None = None
) -> Hex:
    """The strongest move that can be found in `seconds`.

    `work` replaces the clock with a number of markers to try, and makes the answer repeatable.
    `seed` chooses among moves that are about as good.

    >>> from hexwidgets.games.vertex.rules import Options
    >>> three = {(0, 0): 0, (1, 0): 0, (3, 0): 0, (0, 1): 1, (3, 1): 1, (0, -1): 1}
    >>> print(best_move(Position.start(Options(), three), work=1000))
    2,0
    """
    budget = Budget(seconds, work)
    chance = _chance(state, 0 if seed is None and work is not None else seed)
    return _searched(state, budget, chance, HARD_WHIM)


def choose_move(state: Position, level: str, seed: int, *, work: int | None = None) -> Hex:
    """The computer's move at one of the `LEVELS`. It depends only on the position and the seed.

    The exception is "hard", which thinks for half a second unless it is given `work`.
    """
    level = one_of("level", level, LEVELS)
    if level == "hard":
        return best_move(state, work=work, seed=seed)
    chance = _chance(state, seed)
    if level == "medium":
        return _searched(state, Budget(0, MEDIUM_WORK), chance, MEDIUM_WHIM)
    return _glanced(state, chance)


def _chance(state: Position, seed: int | None) -> Chance:
    if not isinstance(state, Position):
        raise TypeError(f"state must be a Vertex position such as game.state, not {shown(state)}")
    if state.over:
        raise ValueError("the game is over, so there is no move to choose")
    return Chance(choose_seed(seed)).stream(len(state.markers))


def _searched(state: Position, budget: Budget, chance: Chance, whim: int) -> Hex:
    if not state.markers:
        return state.legal_moves()[0]
    board = Board.of(state)
    return board.sheet.cell(searched_move(board, budget, chance, whim))


def _glanced(state: Position, chance: Chance) -> Hex:
    """A move made without looking ahead. It sees every four, but may overlook an open three."""
    if not state.markers:
        return state.legal_moves()[0]
    board = Board.of(state)
    appeal = {}
    for rating, move in board.rated(board.nodes()):
        whim, chance = chance.below(EASY_WHIM)
        appeal[move] = rating // 4 + whim
    return board.sheet.cell(forced_move(board) or max(appeal, key=appeal.__getitem__))
