"""What all games share: positions, history, chance, saves, and the view that shows a game."""

from hexwidgets.engine.chance import Chance
from hexwidgets.engine.game import Game
from hexwidgets.engine.game_view import GameView
from hexwidgets.engine.notation import IllegalMove
from hexwidgets.engine.saves import BadSave
from hexwidgets.engine.setup import Setup
from hexwidgets.engine.state import State

__all__ = ["BadSave", "Chance", "Game", "GameView", "IllegalMove", "Setup", "State"]
