"""A tournament's folder: an ordinary save for each game, with its result and the settings."""

import json
import re
import sys
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hexwidgets._common.files import FilePath, check_writable, write_atomically
from hexwidgets.arena.digest import digest
from hexwidgets.arena.entrants import Bot, Entrant
from hexwidgets.arena.judge import Played
from hexwidgets.arena.scripts import files_used
from hexwidgets.arena.starts import Round
from hexwidgets.engine import BadSave, Save, Setup
from hexwidgets.model.saves import SAVED_GAME, opening_lines

_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


def save_text(game: Played, setup: Setup, **more: object) -> str:
    """A game as the text of a save. `more` adds keys, or replaces them."""
    parts = {"moves": game.moves, "undone": [], "assisted": False, "names": game.names, **more}
    lines = (f'  "{key}": {json.dumps(value)}' for key, value in parts.items())
    return opening_lines(setup) + ",\n".join(lines) + "\n}\n"


def file_name(names: Sequence[str], round_number: int) -> str:
    """A game's file name, safe on any disk. Its checksum tells similar names apart."""
    words = [re.sub(r"\W+", "_", name)[:20] for name in names]
    return f"{'-'.join(words)}-{round_number + 1}-{zlib.crc32(ascii(names).encode()):08x}.json"


class TournamentFolder:
    """A tournament's saved games. Those there must have the same settings, rules and bots."""

    def __init__(
        self,
        path: FilePath,
        rounds: Sequence[Round],
        settings: Mapping[str, object],
        entrants: Sequence[Entrant],
        bots: Mapping[str, Bot],
    ) -> None:
        self._path = Path(path).expanduser()
        self._rounds, self._settings = rounds, settings
        # The rules have the name "", which no bot can have.
        code = {each.name: each.code if each.filename else bots[each.name] for each in entrants}
        named = {"": type(rounds[0].setup.start), **code}
        self._exact = {name: digest(each) for name, each in named.items()}
        self._portable = {name: digest(each, portable=True) for name, each in named.items()}
        self._unreadable = {each.name: each.unreadable for each in entrants}
        self._helpers = {each.name: _helpers_digest(each) for each in entrants}
        if self._path.exists() and not self._path.is_dir():
            raise ValueError(f"{str(self._path)!r} is a file; give a folder")
        self._path.mkdir(parents=True, exist_ok=True)
        check_writable(self._path / file_name([], 0), SAVED_GAME)

    def write(self, game: Played) -> None:
        facts = {
            "settings": {**self._settings, "rules": self._exact[""]},
            "bots": [self._exact[name] for name in game.names],
            "python": _PYTHON,
            "portable": [self._portable[name] for name in ("", *game.names)],
            "helpers": [self._helpers[name] for name in game.names],
            **{key: getattr(game, key) for key in _RESULT_KEYS},
        }
        text = save_text(game, self._rounds[game.round].setup, tournament=facts)
        write_atomically(self._path / file_name(game.names, game.round), text.encode(), SAVED_GAME)

    def read(self) -> list[Played]:
        """The games so far. Left out are the damaged, and those of a bot whose helpers changed."""
        games = []
        for file in sorted(self._path.glob("*.json")):
            try:
                save = Save.read(file)
                facts = json.loads(file.read_bytes())["tournament"]
                game = _game_from(save, facts)
                difference = self._difference(game, save, facts)
            except (BadSave, ValueError, LookupError, TypeError, AttributeError):
                continue
            if difference:
                raise ValueError(
                    f"{str(self._path)!r} holds games of another tournament: {difference}. "
                    f"Choose another folder, or delete those games, such as {file.name}"
                )
            helpers = [self._helpers[name] for name in game.names]
            if facts.get("helpers", helpers) == helpers:
                games.append(game)
        return games

    def _difference(self, game: Played, save: Save, facts: Mapping[str, Any]) -> str | None:
        for key, value in self._settings.items():
            if (old := facts["settings"][key]) != value:
                return f"{key} was {old}, not {value}"
        now, rules, bots = self._exact, facts["settings"]["rules"], facts["bots"]
        if facts.get("python", _PYTHON) != _PYTHON:
            now, rules, bots = self._portable, facts["portable"][0], facts["portable"][1:]
        if rules != now[""]:
            return "the rules have changed"
        start = self._rounds[game.round]
        is_same = json.loads(json.dumps(start.setup.to_data())) == [save.options, save.start]
        if not is_same or game.moves[: len(start.opening)] != start.opening:
            return "the game started differently"
        for name, before in zip(game.names, bots, strict=True):
            if name not in now:
                return f"{name!r} played in it"
            if before != now[name]:
                return f"the bot {name!r} {self._unreadable[name] or 'has changed'}"
        return None


def _helpers_digest(entrant: Entrant) -> str:
    """A digest of the files beside a bot's file that it uses."""
    files = files_used(entrant.code, entrant.folder) if entrant.filename else []
    return digest({(file.name, zlib.crc32(file.read_bytes())) for file in files})


_RESULT_KEYS = ("round", "winner", "scores", "forfeits", "stopped")


def _game_from(save: Save, facts: Mapping[str, Any]) -> Played:
    number, winner, scores, forfeits, stopped = (facts[key] for key in _RESULT_KEYS)
    if winner not in (None, *range(len(save.names))) or len(forfeits) != len(save.names):
        raise ValueError("the result does not fit the seats")
    return Played(
        tuple(save.names),
        int(number),
        tuple(save.moves),
        winner,
        None if scores is None else tuple(map(float, scores)),
        tuple(None if reason is None else str(reason) for reason in forfeits),
        bool(stopped),
    )
