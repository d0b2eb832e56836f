"""What all games share: positions, history, chance, saves, and the view that shows a game."""

from hexwidgets.engine.budget import Budget
from hexwidgets.engine.chance import Chance
from hexwidgets.engine.game import Game
from hexwidgets.engine.game_view import HINT_COLOR, GameView, Step
from hexwidgets.engine.notation import IllegalMove
from hexwidgets.engine.saves import BadSave, Save
from hexwidgets.engine.setup import Setup
from hexwidgets.engine.state import State

__all__ = [
    "HINT_COLOR",
    "BadSave",
    "Budget",
    "Chance",
    "Game",
    "GameView",
    "IllegalMove",
    "Save",
    "Setup",
    "State",
    "Step",
]
