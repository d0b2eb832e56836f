"""Best scores, stars and wins in the browser's records. Assisted ones are kept apart."""

import hashlib
from typing import Any, NamedTuple, Protocol

from hexwidgets.widget import Records

MOST_STARS = 3
_ASSISTED, _QUIT = "/assisted", "/quit"


class Readable(Protocol):
    """Anything that records can be read from: `Records`, or a dict."""

    def get(self, name: str, /) -> Any: ...


class Best(NamedTuple):
    """A best result, and whether undo or a hint helped with it."""

    value: int
    assisted: bool


class Tally(NamedTuple):
    """A count of different games won, without help and with it."""

    unaided: int
    assisted: int


def stars(moves: int, par: int) -> int:
    """The stars for a result: three for par or better, two for up to twice par, and else one.

    >>> [stars(moves, 5) for moves in (4, 5, 6, 10, 11)]
    [3, 3, 2, 2, 1]
    """
    if moves <= par:
        return 3
    return 2 if moves <= 2 * par else 1


def star_text(count: int) -> str:
    return "★" * count + "☆" * (MOST_STARS - count)


def mark(assisted: bool) -> str:
    """The words that mark a result as assisted; empty if it was not."""
    return " (assisted)" if assisted else ""


def keep_best(records: Records, name: str, value: int, assisted: bool) -> None:
    records.raise_to(name + _ASSISTED if assisted else name, value)


def best(records: Readable, name: str) -> Best | None:
    """The highest unaided value; failing that, the highest assisted one."""
    for assisted in False, True:
        if (value := highest(records, name, assisted)) is not None:
            return Best(value, assisted)
    return None


def highest(records: Readable, name: str, assisted: bool) -> int | None:
    name = name + _ASSISTED if assisted else name
    values = [records.get(name), *_quit_values(records, name).values()]
    return max((value for value in values if isinstance(value, int)), default=None)


def keep_quit(records: Records, name: str, game_text: str, value: int, assisted: bool) -> None:
    """Like `keep_best`, for a game that was quit and so may yet go on."""
    if value > (highest(records, name, assisted) or 0):
        name = name + _ASSISTED if assisted else name
        records.set(name + _QUIT, _quit_values(records, name) | {digest(game_text): value})


def withdraw_quit(records: Records, name: str, game_text: str) -> None:
    """Take back what `keep_quit` stored for a game."""
    for each in name, name + _ASSISTED:
        values = _quit_values(records, each)
        if values.pop(digest(game_text), None) is not None:
            records.set(each + _QUIT, values or None)


def _quit_values(records: Readable, name: str) -> dict[str, Any]:
    values = records.get(name + _QUIT)
    return values if isinstance(values, dict) else {}


def count_once(records: Records, name: str, game_text: str, assisted: bool) -> None:
    """Add to a tally. The same text adds nothing more, however often that game is replayed."""
    records.include(name + _ASSISTED if assisted else name, digest(game_text))


def tally(records: Readable, name: str) -> Tally:
    lists = records.get(name), records.get(name + _ASSISTED)
    unaided, assisted = (set(items) if isinstance(items, list) else set() for items in lists)
    return Tally(len(unaided), len(assisted - unaided))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]
