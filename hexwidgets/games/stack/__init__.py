"""Hexa Stack 10: place numbered tiles so that they add up to ten. See docs/play/stack.md."""

from hexwidgets.games.stack.adviser import analyze, best_move
from hexwidgets.games.stack.game import Game, Setup, new
from hexwidgets.games.stack.introduction import intro
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.options import PRESETS, Options
from hexwidgets.games.stack.port import trace

__all__ = [
    "PRESETS",
    "Game",
    "Move",
    "Options",
    "Setup",
    "analyze",
    "best_move",
    "intro",
    "new",
    "trace",
]
