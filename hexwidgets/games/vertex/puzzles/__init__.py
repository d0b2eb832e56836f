"""Vertex puzzles: Amber to play and win in so many moves. See docs/play/vertex.md."""

from hexwidgets.games.vertex.puzzles.game import puzzle
from hexwidgets.games.vertex.puzzles.maker import DIFFICULTIES

__all__ = ["DIFFICULTIES", "puzzle"]
