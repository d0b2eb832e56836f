"""The bots of a tournament: functions, files, or a folder of files."""

import inspect
import os
import pickle
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from hexwidgets._common.checks import short_repr
from hexwidgets._common.files import FilePath, as_path
from hexwidgets.arena.hand_ins import bots_in
from hexwidgets.arena.reasons import Forfeit, tidy
from hexwidgets.arena.runner.pickling import pack
from hexwidgets.arena.scripts import read_source, run_source
from hexwidgets.model.seats import LONGEST_NAME, Player, read_names
from hexwidgets.reading import name_key

Bot: TypeAlias = Player | FilePath
Bots: TypeAlias = Mapping[str, Bot] | FilePath

MOST_BOTS = 200
_FUNCTION_NAMES = (
    "bot",
    "my_bot",
    "player",
    "my_player",
    "choose_move",
    "best_move",
    "move",
    "play",
)


@dataclass(frozen=True)
class Entrant:
    """A bot as it is sent to its process: a file's text, or a pickled function.

    `unreadable` says why a file could not be read. That loses its games, and stops nobody else's.
    """

    name: str
    code: str | bytes
    filename: str = ""
    unreadable: str = ""

    @property
    def folder(self) -> Path:
        """The bot's working folder: that of its file, or for a function the current one."""
        return Path(self.filename).parent

    def load(self) -> Player:
        """The bot's function. This runs its code, so call it only in the bot's own process."""
        if self.unreadable:
            raise Forfeit(self.unreadable)
        if isinstance(self.code, bytes):
            function: Player = pickle.loads(self.code)
            return function
        return _bot_in(run_source(self.code, self.filename, "__bot__"))


def named_bots(bots: Bots) -> dict[str, Bot]:
    """The bots under their checked names. A folder or a zip is read by `bots_in`."""
    if isinstance(bots, str | os.PathLike):
        bots = bots_in(bots)
    if not isinstance(bots, Mapping):
        raise TypeError(
            f"bots must be a folder, or a dict such as {{'Ada': bot, 'Bo': 'bo.py'}}, "
            f"not {short_repr(bots)}"
        )
    if len(bots) > MOST_BOTS:
        raise ValueError(f"a tournament takes at most {MOST_BOTS} bots, not {len(bots):,}")
    names = [tidy(name, LONGEST_NAME) for name in read_names(list(bots))]
    taken: dict[str, str] = {}
    for name in names:
        if name_key(name) in taken:
            raise ValueError(f"{taken[name_key(name)]!r} and {name!r} count as the same name")
        taken[name_key(name)] = name
    return dict(zip(names, bots.values(), strict=True))


def enter(name: str, bot: Bot) -> Entrant:
    """Check a function or a file, and make it an `Entrant`."""
    if isinstance(bot, str | os.PathLike):
        if not (file := as_path(bot)).is_file():
            raise FileNotFoundError(f"there is no file {str(file)!r} for the bot {name!r}")
        try:
            return Entrant(name, read_source(file), str(file.absolute()))
        except Forfeit as forfeit:
            return Entrant(name, "", str(file.absolute()), str(forfeit))
    if isinstance(bot, type):
        raise TypeError(f"the bot {name!r} must be made first: write {bot.__name__}()")
    if not callable(bot):
        raise TypeError(f"the bot {name!r} must be a function or a .py file, not {short_repr(bot)}")
    try:
        return Entrant(name, pack(bot))
    except Exception as error:
        raise TypeError(
            f"the bot {name!r} cannot be copied to a process of its own ({error}). "
            "Does it use an open file, a lock or a widget from outside the function?"
        ) from error


def _bot_in(module: ModuleType) -> Player:
    """A module's bot: `bot`, or else its only function, or the only one with a likely name."""
    members = {name: each for name, each in vars(module).items() if not name.startswith("_")}
    if "tournament_bot" in members:  # For a bot that calls another function named `bot`.
        members["bot"] = members["tournament_bot"]
    if "bot" in members:
        if not _takes_a_state(members["bot"]):
            raise Forfeit("has a `bot` that is not a function of one argument: def bot(state)")
        return members["bot"]  # type: ignore[no-any-return]
    own = [
        name
        for name, each in members.items()
        if _takes_a_state(each) and getattr(each, "__module__", None) == module.__name__
    ]
    # With no function of its own, a file may have made a player, as in `player = AlphaBeta()`.
    candidates = own or [name for name, each in members.items() if _takes_a_state(each)]
    likely = [name for name in candidates if name.lower() in _FUNCTION_NAMES]
    for names in own, likely:
        if len(names) == 1:
            return members[names[0]]  # type: ignore[no-any-return]
    found = f"it has {tidy(', '.join(own))}" if own else "it has none"
    raise Forfeit(f"has no `def bot(state)`, nor just one public function of a state ({found})")


def _takes_a_state(function: Any) -> bool:
    try:
        inspect.signature(function).bind(None)
    except (TypeError, ValueError):
        return False
    return not isinstance(function, type)
