"""What the browser's records say of Unscramble: stars against par, and the last level chosen."""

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
    return LEVELS.index(level) + 1


def stars_name(level: Level) -> str:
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


def summary(records: results.Readable) -> str:
    """The stars of all levels.

    >>> summary({"stars/unscramble/1": 3, "stars/unscramble/2/assisted": 2})
    '5 of 21 stars (2 assisted)'
    """
    bests = list(filter(None, (results.best(records, stars_name(level)) for level in LEVELS)))
    if not bests:
        return ""
    assisted = sum(best.value for best in bests if best.assisted)
    text = f"{sum(best.value for best in bests)} of {results.MOST_STARS * len(LEVELS)} stars"
    return f"{text} ({assisted} assisted)" if assisted else text
