"""The browser's records of Unscramble: stars against par, and the last level chosen."""

from typing import Any

from hexwidgets.engine import results
from hexwidgets.games.unscramble import gallery
from hexwidgets.games.unscramble.moves import OPERATORS
from hexwidgets.games.unscramble.setup import LEVELS, MIXED, Level, Setup

CHOSEN_LEVEL, CHOSEN_PICTURE = "chosen/unscramble/level", "chosen/unscramble/picture"
# A little more than the solver needs on the largest level.
_MIXED_PAR_A_TILE = 2.5


def par(setup: Setup) -> int | None:
    """The moves that earn three stars: as many as the scramble took, unless it was mixed."""
    if setup.depth == MIXED and setup.level and setup.scramble is None:
        return round(_MIXED_PAR_A_TILE * len(setup.board.cells))
    return len(setup.scramble) if setup.scramble and setup.depth != MIXED else None


def ranked_level(setup: Setup) -> Level | None:
    """The level whose stars this puzzle can earn. With fewer operators it is another puzzle."""
    return setup.level if len(setup.board.operators) == len(OPERATORS) else None


def number(level: Level) -> int:
    """A level's number, counted from 1."""
    return LEVELS.index(level) + 1


def stars_name(level: Level) -> str:
    """The name of the record of a level's stars."""
    return f"stars/unscramble/{number(level)}"


def remembered(records: results.Readable) -> dict[str, Any]:
    """Arguments for `new`: the level and the picture that were last chosen by hand, if any."""
    level, picture = records.get(CHOSEN_LEVEL), records.get(CHOSEN_PICTURE)
    arguments: dict[str, Any] = {}
    if level in map(number, LEVELS):
        arguments["level"] = level
    if picture in list(gallery.NAMES):
        arguments["image"] = picture
    return arguments
