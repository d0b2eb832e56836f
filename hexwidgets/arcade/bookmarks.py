"""`Bookmarks`: which of the browser's stored games belongs at which address."""

from typing import Any

from hexwidgets.arcade.messages import Kept
from hexwidgets.arcade.screens import FREE_PLAY
from hexwidgets.engine import Game
from hexwidgets.widget import Records

# Every tab goes on with the same challenge, but each has its own free play.
_OF_CHALLENGES, _OF_THE_TAB = "arcade/", "tab/arcade/"
_LONGEST_SAVE = 50_000


class Bookmarks:
    def __init__(self, records: Records) -> None:
        self._records = records
        # The store's games, newest first.
        self.kept: list[Kept] = []

    def mark(self, address: str, game: Game[Any, Any]) -> None:
        """The store has no game before its first move, so until then a tab keeps the save."""
        if address not in FREE_PLAY.values():
            if game.started:
                self._records.set(_OF_CHALLENGES + address, game.identity)
            return
        save = "" if game.started else game.to_json()
        if len(save) > _LONGEST_SAVE:
            save = ""
        self._records.set(_OF_THE_TAB + address, [game.identity, save])

    def of_challenge(self, address: str) -> Kept | None:
        return self.find(self._records.get(_OF_CHALLENGES + address))

    def of_the_tab(self, address: str) -> tuple[Kept | None, str]:
        """The game in play before a reload: as an entry, or else as a save."""
        match self._records.get(_OF_THE_TAB + address):
            case [str(entry), str(save)]:
                return self.find(entry), save
        return None, ""

    def find(self, entry: object) -> Kept | None:
        return next((kept for kept in self.kept if kept["id"] == entry), None)

    def newest(self) -> dict[str, Kept]:
        """The latest stored game of each address, newest first."""
        challenges = {str(entry): at for at, entry in self._records.under(_OF_CHALLENGES).items()}
        newest: dict[str, Kept] = {}
        for kept in self.kept:
            newest.setdefault(challenges.get(kept["id"], FREE_PLAY[kept["kind"]]), kept)
        return newest

    def drop_stale(self) -> None:
        """Those whose games the store no longer has."""
        for address, entry in self._records.under(_OF_CHALLENGES).items():
            if self.find(entry) is None:
                self._records.set(_OF_CHALLENGES + address, None)
