"""Vertex: five in a row on a board that grows as you play. See docs/play/vertex.md."""

from hexwidgets.games.vertex.game import Game, Setup, new
from hexwidgets.games.vertex.introduction import intro
from hexwidgets.games.vertex.player import LEVELS, analyze, best_move, easy, medium
from hexwidgets.games.vertex.puzzles import DIFFICULTIES, puzzle

__all__ = [
    "DIFFICULTIES",
    "LEVELS",
    "Game",
    "Setup",
    "analyze",
    "best_move",
    "easy",
    "intro",
    "medium",
    "new",
    "puzzle",
]
