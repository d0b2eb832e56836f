"""The solver of Hex Tile Unscramble. docs/unscramble-solver.md explains the method."""

from hexwidgets.games.unscramble.solver.guide import Guide
from hexwidgets.games.unscramble.solver.planner import solvable, solve

__all__ = ["Guide", "solvable", "solve"]
