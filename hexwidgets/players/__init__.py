"""Computer players for any game: functions from a state to a move. See docs/build/players.md."""

from hexwidgets.players.alpha_beta import AlphaBeta
from hexwidgets.players.monte_carlo import MonteCarlo
from hexwidgets.players.random_player import Random

__all__ = ["AlphaBeta", "MonteCarlo", "Random"]
