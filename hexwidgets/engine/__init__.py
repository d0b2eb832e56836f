"""What games are made with: positions, history, chance, saves, and the view that shows a game."""

from hexwidgets.engine.game import Game
from hexwidgets.engine.game_view import HINT_COLOR, GameView
from hexwidgets.model.budget import Budget
from hexwidgets.model.chance import Chance, choose_seed
from hexwidgets.model.errors import BadSave, IllegalMove
from hexwidgets.model.events import Activity, Change, Failure, Hint, Step
from hexwidgets.model.game import GameModel
from hexwidgets.model.notation import move_text, read_cell, tokens
from hexwidgets.model.review import MoveNote, verdict_for
from hexwidgets.model.saves import Save, only_keys
from hexwidgets.model.seats import Player, Players, Seat
from hexwidgets.model.setup import Setup
from hexwidgets.model.state import State

__all__ = [
    "HINT_COLOR",
    "Activity",
    "BadSave",
    "Budget",
    "Chance",
    "Change",
    "Failure",
    "Game",
    "GameModel",
    "GameView",
    "Hint",
    "IllegalMove",
    "MoveNote",
    "Player",
    "Players",
    "Save",
    "Seat",
    "Setup",
    "State",
    "Step",
    "choose_seed",
    "move_text",
    "only_keys",
    "read_cell",
    "tokens",
    "verdict_for",
]
