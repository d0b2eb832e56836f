"""The solver of Hex Tile Unscramble. docs/internals/computer-players.md explains the method."""

from hexwidgets.games.unscramble.solver.hints import HintPlanner
from hexwidgets.games.unscramble.solver.planner import solvable, solve

__all__ = ["HintPlanner", "solvable", "solve"]
