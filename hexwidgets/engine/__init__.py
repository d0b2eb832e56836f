"""What all games share: positions, history, chance, saves, and the view that shows a game."""

import sys
from importlib import import_module

from hexwidgets.engine.game import Game
from hexwidgets.engine.game_view import HINT_COLOR, GameView, Step
from hexwidgets.model.budget import Budget
from hexwidgets.model.chance import Chance
from hexwidgets.model.errors import BadSave, IllegalMove
from hexwidgets.model.saves import Save
from hexwidgets.model.setup import Setup
from hexwidgets.model.state import State

# These modules were released under this package.
for _name in "budget", "chance", "fingerprint", "notation", "saves", "setup", "state", "timeline":
    globals()[_name] = sys.modules[f"{__name__}.{_name}"] = import_module(
        f"hexwidgets.model.{_name}"
    )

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
