"""The computer player of Vertex. docs/internals/computer-players.md explains the method."""

from hexwidgets.games.vertex.player.analysis import analyze
from hexwidgets.games.vertex.player.levels import LEVELS, best_move, choose_move, easy, medium

__all__ = ["LEVELS", "analyze", "best_move", "choose_move", "easy", "medium"]
