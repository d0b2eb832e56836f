"""`Bookmarks`: which of the browser's stored games belongs at which address."""

import json
from typing import Any

from hexwidgets.arcade.messages import StoredGame
from hexwidgets.engine import Game
from hexwidgets.widget import Records

_OF_THE_TAB = "tab/arcade/"
_LONGEST_SAVE = 50_000


class Bookmarks:
    """The games in the browser's store, and records of which one this tab has at each address."""

    def __init__(self, records: Records) -> None:
        self._records = records
        # Newest first.
        self.stored: list[StoredGame] = []

    def mark(self, address: str, game: Game[Any, Any]) -> None:
        """Record that this tab has a game at an address."""
        identity = game.identity
        kept = [identity.branch, identity.source_id, ""]
        # The store has no game before its first move, so until then the tab keeps the save.
        if not game.worth_keeping and len(save := game.to_json()) <= _LONGEST_SAVE:
            kept = [identity.game, save]
        self._records.set(_OF_THE_TAB + address, kept)

    def of_the_tab(self, address: str) -> StoredGame | None:
        """The stored game that this tab had at an address."""
        match self._records.get(_OF_THE_TAB + address):
            case [*keys, ""]:
                return self.find(*keys)
        return None

    def not_begun(self, address: str) -> tuple[str, str]:
        """The version and the save of the game without moves that this tab had at an address."""
        match self._records.get(_OF_THE_TAB + address):
            case [str(identity), str(save)]:
                return json.dumps([identity, "", 0]), save
        return "", ""

    def find(self, *keys: str) -> StoredGame | None:
        """The stored game for the first of these that has one: an id, or a branch that wrote it."""
        for key in keys:
            found = [game for game in self.stored if key in (game["id"], *game["branches"])]
            if found:  # After a fork, a branch's own entry is the one that it wrote last.
                return max(found, key=lambda game: game["branches"][-1] == key)
        return None

    def newest(self) -> dict[str, StoredGame]:
        """The latest entry of each game by its identity, newest first."""
        newest: dict[str, StoredGame] = {}
        for game in self.stored:
            newest.setdefault(game["identity"], game)
        return newest
