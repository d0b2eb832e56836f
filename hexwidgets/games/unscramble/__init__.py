"""Hex Tile Unscramble: turn tiles until the picture is whole. See docs/play/unscramble.md."""

from hexwidgets.games.unscramble.campaign_mode import campaign, campaign_summary
from hexwidgets.games.unscramble.gallery import NAMES as PICTURES
from hexwidgets.games.unscramble.game import Game, new
from hexwidgets.games.unscramble.introduction import intro
from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.photos import load_image
from hexwidgets.games.unscramble.setup import LEVELS, Setup
from hexwidgets.games.unscramble.solver import solvable, solve

__all__ = [
    "LEVELS",
    "PICTURES",
    "Game",
    "Move",
    "Setup",
    "campaign",
    "campaign_summary",
    "intro",
    "load_image",
    "new",
    "solvable",
    "solve",
]
