"""The arcade: all the games, daily challenges, and codes for friends. See docs/play/arcade.md."""

from hexwidgets.arcade.challenge import Challenge, code
from hexwidgets.arcade.dailies import daily
from hexwidgets.arcade.page import Arcade

__all__ = ["Arcade", "Challenge", "code", "daily"]
