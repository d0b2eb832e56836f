"""The levels of play."""

from collections.abc import Callable
from functools import partial

from hexwidgets._checks import one_of, shown
from hexwidgets.engine import Budget, Chance, choose_seed
from hexwidgets.games.vertex.player.board import Board
from hexwidgets.games.vertex.player.root import forced_move, searched
from hexwidgets.games.vertex.rules import Position
from hexwidgets.grid import Hex

LEVELS = ("easy", "medium", "hard")

# A whim is the largest random bonus that a move can get: on its value, or for easy its rating.
HARD_WHIM = 12
MEDIUM_WHIM, MEDIUM_WORK = 200, 30
EASY_WHIM = 200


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
    search = partial(_searched_move, budget=Budget(seconds, work), whim=HARD_WHIM)
    return _move(state, 0 if seed is None and work is not None else seed, search)


def easy(state: Position, *, seed: int | None = None) -> Hex:
    """A move without looking ahead. It varies, unless it is given a `seed`."""
    return choose_move(state, "easy", choose_seed(seed))


def medium(state: Position, *, seed: int | None = None) -> Hex:
    """A move after a short search. It varies, unless it is given a `seed`."""
    return choose_move(state, "medium", choose_seed(seed))


def choose_move(state: Position, level: str, seed: int, *, work: int | None = None) -> Hex:
    """The computer's move at one of the `LEVELS`. It depends only on the position and the seed.

    The exception is "hard", which thinks for half a second unless it is given `work`.
    """
    level = one_of("level", level, LEVELS)
    if level == "easy":
        return _move(state, seed, _glanced_move)
    if level == "medium":
        budget = Budget(seconds=0, work=MEDIUM_WORK)
        return _move(state, seed, partial(_searched_move, budget=budget, whim=MEDIUM_WHIM))
    return best_move(state, work=work, seed=seed)


def check_position(state: Position) -> None:
    if not isinstance(state, Position):
        raise TypeError(f"state must be a Vertex position such as game.state, not {shown(state)}")
    if state.over:
        raise ValueError("the game is over, so there is no move to choose")


def _searched_move(board: Board, chance: Chance, budget: Budget, whim: int) -> int:
    return searched(board, chance, budget, whim)[0]


def _move(state: Position, seed: int | None, choose: Callable[[Board, Chance], int]) -> Hex:
    check_position(state)
    chance = Chance(choose_seed(seed)).stream(len(state.markers))
    if not state.markers:
        return state.legal_moves()[0]
    board = Board.of(state)
    return board.sheet.cell(choose(board, chance))


def _glanced_move(board: Board, chance: Chance) -> int:
    """A move made without looking ahead. It sees every four, but may overlook an open three."""
    appeal = {}
    for rating, move in board.rated(board.nodes()):
        whim, chance = chance.below(EASY_WHIM)
        appeal[move] = rating + whim
    return forced_move(board) or max(appeal, key=appeal.__getitem__)
