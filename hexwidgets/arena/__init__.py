"""Matches and tournaments between bots, in any game. See docs/teach/tournaments.md."""

from hexwidgets.arena.judge import Played
from hexwidgets.arena.result import Result
from hexwidgets.arena.standings import Standing
from hexwidgets.arena.tournaments import match, tournament

__all__ = ["Played", "Result", "Standing", "match", "tournament"]
