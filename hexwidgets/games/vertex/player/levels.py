"""The computer's move at each level: easy, medium and hard."""

from hexwidgets._common.checks import check_kind, one_of
from hexwidgets.engine import Budget, Chance, choose_seed
from hexwidgets.games.vertex.player.board import ShapeBoard
from hexwidgets.games.vertex.player.evaluation import Weights, fixed_weights, trained_weights
from hexwidgets.games.vertex.player.search import forced_move, search_root
from hexwidgets.games.vertex.rules import Position
from hexwidgets.grid import Hex

LEVELS = ("easy", "medium", "hard")

# The largest random bonus that a move can get: on its value, or for easy its rating.
HARD_BONUS = 12
MEDIUM_BONUS, MEDIUM_WORK = 200, 30
EASY_BONUS = 200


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
    if seed is None and work is not None:
        seed = 0
    return searched_move(state, budget, seed, trained_weights(), HARD_BONUS)


def easy(state: Position, *, seed: int | None = None) -> Hex:
    """Choose a move without looking ahead. It varies, unless it is given a `seed`.

    It sees every four, but may miss an open three.
    """
    check_position(state)
    chance = Chance(choose_seed(seed)).stream(len(state.markers))
    if not state.markers:
        return state.legal_moves()[0]
    board = ShapeBoard.of(state, fixed_weights())
    if (move := forced_move(board)) is not None:
        return board.grid.cell(move)
    appeal = {}
    for rating, move in board.rated(board.nodes()):
        bonus, chance = chance.below(EASY_BONUS)
        appeal[move] = rating + bonus
    return board.grid.cell(max(appeal, key=appeal.__getitem__))


def medium(state: Position, *, seed: int | None = None) -> Hex:
    """Choose a move after a short search. It varies, unless it is given a `seed`."""
    return searched_move(state, Budget(0, MEDIUM_WORK), seed, fixed_weights(), MEDIUM_BONUS)


def choose_move(state: Position, level: str, seed: int, *, work: int | None = None) -> Hex:
    """The computer's move at one of the `LEVELS`. It depends only on the position and the seed.

    The exception is "hard", which thinks for half a second unless it is given `work`.
    """
    level = one_of("level", level, LEVELS)
    if level == "hard":
        return best_move(state, work=work, seed=seed)
    return easy(state, seed=seed) if level == "easy" else medium(state, seed=seed)


def searched_move(
    state: Position, budget: Budget, seed: int | None, weights: Weights, largest_bonus: int
) -> Hex:
    """The best move that a search finds, once each move has a random bonus."""
    check_position(state)
    chance = Chance(choose_seed(seed)).stream(len(state.markers))
    if not state.markers:
        return state.legal_moves()[0]
    board = ShapeBoard.of(state, weights)
    move, _ = search_root(board, chance, budget, largest_bonus)
    return board.grid.cell(move)


def check_position(state: Position) -> None:
    """Refuse anything but a Vertex position that has a move to play."""
    check_kind("state", state, Position, "a Vertex position such as game.state")
    if state.over:
        raise ValueError("the game is over, so there is no move to choose")
