"""The browser's records of Vertex: wins against each level, and the last menu choices."""

from typing import Any

from hexwidgets._common.words import count_of
from hexwidgets.engine import results
from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.games.vertex.player import LEVELS

CHOSEN = "chosen/vertex"


def wins_name(level: str) -> str:
    """The name of the record of wins against a level."""
    return f"wins/vertex/{level}"


def remembered(records: results.Readable) -> dict[str, Any]:
    """Arguments for `new`: the board, opponent and side that were last chosen by hand, if any."""
    chosen = records.get(CHOSEN)
    allowed: dict[str, list[Any]] = {
        "lattice": list(LATTICES),
        "opponent": [None, *LEVELS],
        "computer": [0, 1],
    }
    if not isinstance(chosen, dict) or chosen.keys() != allowed.keys():
        return {}
    return dict(chosen) if all(chosen[name] in allowed[name] for name in allowed) else {}


def wins_against(records: results.Readable, level: str) -> str:
    """The wins against a level, in words; empty if there are none.

    >>> wins_against({"wins/vertex/easy": ["a"], "wins/vertex/easy/assisted": ["b"]}, "easy")
    '2 wins against Easy (1 assisted)'
    """
    tally = results.tally(records, wins_name(level))
    if not any(tally):
        return ""
    text = f"{count_of(sum(tally), 'win')} against {level.title()}"
    return f"{text} ({tally.assisted} assisted)" if tally.assisted else text
