"""The first minute of Vertex."""

import math
from collections.abc import Callable
from functools import partial

from hexwidgets.engine.modes.introduction import Introduction, Task
from hexwidgets.engine.modes.practice import OnDone
from hexwidgets.games.vertex.game import Game, new
from hexwidgets.games.vertex.rules import Position
from hexwidgets.grid import Hex

_AMBER, _AZURE = 0, 1


def _position(*rows: str) -> Callable[[], Game]:
    """A function that starts a game from these rows. X is Amber, the learner, and O is Azure."""
    markers = {
        (x, y): "XO".index(letter)
        for y, row in enumerate(rows)
        for x, letter in enumerate(row.split())
        if letter != "."
    }
    return partial(new, opponent=_answer, markers=markers)


def _winning_nodes(state: Position, player: int) -> list[Hex]:
    return [node for node in state.legal_moves() if state.completes_row(node, player)]


def _answer(state: Position) -> Hex:
    """Azure's move: it wins, blocks, or plays beside the last marker, the same every time."""
    if urgent := _winning_nodes(state, _AZURE) or _winning_nodes(state, _AMBER):
        return urgent[0]
    return min(state.legal_moves(), key=partial(math.dist, list(state.markers)[-1]))


def _wins(state: Position, move: Hex) -> bool:
    return state.after(move).winner == _AMBER


def _blocks(state: Position, move: Hex) -> bool:
    return not _winning_nodes(state.after(move), _AZURE)


def _threatens_twice(state: Position, move: Hex) -> bool:
    return len(_winning_nodes(state.after(move), _AMBER)) > 1


class VertexIntroduction(Introduction):
    """Teaches placing, winning, blocking and the open four."""

    tasks = (
        Task(
            "You are Amber: click the node to place a marker.",
            "0,0",
            start=_position(),
            praise="New nodes grow around every marker.",
            slip="There is only one node so far. Click it.",
        ),
        Task(
            "Five in a row wins: finish your line.",
            _wins,
            start=_position(
                ". O O . .",
                "O X X X X",
                ". . . O .",
            ),
            praise="Five in a row!",
            slip="Azure would block. Play at the open end of your four.",
        ),
        Task(
            "Diagonals count too, and Azure has four: block it.",
            _blocks,
            start=_position(
                ". . . . O",
                ". . X O .",
                ". . O X X",
                ". O . . .",
                "X . . . .",
            ),
            praise="Blocked, just in time.",
            slip="Azure would win. Play at the open end of its four.",
        ),
        Task(
            "Four with both ends open cannot be stopped: add to your three.",
            _threatens_twice,
            start=_position(
                ". O . .",
                ". X X X",
                ". . O O",
            ),
            slip="Make four in a row. Either end of your three will do.",
        ),
        Task(
            "Azure can block only one end: take the other.",
            _wins,
            praise="You win!",
            slip="One end of your four is still open. Play there.",
        ),
    )
    closing = "The board has no edge. Watch for Azure's open threes, and block them."


def intro(game: Game | None = None, on_done: OnDone | None = None) -> Introduction:
    """A playable introduction that leads into `game`; by default, one against the easy computer.

    `on_done(finished)` is called as the game takes over, with False if it was skipped.
    """
    if game is None:
        game = new(opponent="easy")
        game.view.in_menu = False
    return VertexIntroduction(game, on_done)
