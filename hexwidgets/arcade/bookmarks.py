"""`Bookmarks`: which of the browser's stored games belongs at which address."""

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
        # The store has no game before its first move, so until then the tab keeps the save.
        save = "" if game.worth_keeping else game.to_json()
        if len(save) > _LONGEST_SAVE:
            save = ""
        identity = game.identity
        self._records.set(_OF_THE_TAB + address, [identity.branch, identity.source_id, save])

    def of_the_tab(self, address: str) -> tuple[StoredGame | None, str]:
        """What this tab had at an address: a stored game, or else the text of a save."""
        match self._records.get(_OF_THE_TAB + address):
            case [*keys, str(save)]:
                return self.find(*keys), save
        return None, ""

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
