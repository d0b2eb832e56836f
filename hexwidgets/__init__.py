"""Hex games to play inside Jupyter, and the hex-grid maths behind them.

The games are in `hexwidgets.games`, and the teaching tools in `hexwidgets.lessons`.
"""

import os as _os
import typing as _typing

from hexwidgets import grid, players, testing
from hexwidgets.drawing import Picture
from hexwidgets.engine import BadSave, Game, IllegalMove, State
from hexwidgets.engine.check import check_rules
from hexwidgets.engine.modes.demo import Demo
from hexwidgets.games import load
from hexwidgets.grid import *  # noqa: F403

if _typing.TYPE_CHECKING:
    from hexwidgets.widget.hex_board import HexBoard

__version__ = "0.2.0"

__all__ = [
    "BadSave",
    "Demo",
    "Game",
    "HexBoard",
    "IllegalMove",
    "Picture",
    "State",
    "check_rules",
    "load",
    "players",
]
__all__ += grid.__all__


def __getattr__(name: str) -> "type[HexBoard]":
    """Import `HexBoard` when it is first used, so that scripted play does without ipywidgets."""
    if name != "HexBoard":
        raise AttributeError(f"module 'hexwidgets' has no attribute {name!r}")
    from hexwidgets.widget.hex_board import HexBoard

    return HexBoard


if _os.environ.get("HEXWIDGETS_STRICT") == "1":
    testing.strict()
