"""`Bookmarks`: which of the browser's stored games belongs at which address."""

from typing import Any

from hexwidgets import games
from hexwidgets.arcade.messages import StoredGame
from hexwidgets.arcade.screens import is_free_play
from hexwidgets.engine import Game
from hexwidgets.widget import Records

# Every tab goes on with the same challenge, but each has its own free play.
_OF_CHALLENGES, _OF_THE_TAB = "arcade/", "tab/arcade/"
_LONGEST_SAVE = 50_000


class Bookmarks:
    """The records that link the arcade's addresses to the games in the browser's store."""

    def __init__(self, records: Records) -> None:
        self._records = records
        # The store's games, newest first.
        self.stored: list[StoredGame] = []

    def mark(self, address: str, game: Game[Any, Any]) -> None:
        """Record that a game is being played at an address."""
        if not is_free_play(address):
            if game.started:
                self._records.set(_OF_CHALLENGES + address, game.identity)
            return
        # The store has no game before its first move, so until then the tab keeps the save.
        save = "" if game.started else game.to_json()
        if len(save) > _LONGEST_SAVE:
            save = ""
        self._records.set(_OF_THE_TAB + address, [game.identity, save])

    def of_challenge(self, address: str) -> StoredGame | None:
        """The stored game of a daily or a code."""
        return self.find(self._records.get(_OF_CHALLENGES + address))

    def of_the_tab(self, address: str) -> tuple[StoredGame | None, str]:
        """This tab's free play before a reload: a stored game, or else the text of a save."""
        match self._records.get(_OF_THE_TAB + address):
            case [str(entry), str(save)]:
                return self.find(entry), save
        return None, ""

    def find(self, entry: object) -> StoredGame | None:
        """The stored game with this id."""
        return next((game for game in self.stored if game["id"] == entry), None)

    def newest(self) -> dict[str, StoredGame]:
        """The latest stored game of each address, newest first."""
        challenges = {str(entry): at for at, entry in self._records.under(_OF_CHALLENGES).items()}
        newest: dict[str, StoredGame] = {}
        for game in self.stored:
            address = challenges.get(game["id"], games.get_spec(game["kind"]).address)
            newest.setdefault(address, game)
        return newest

    def drop_stale(self) -> None:
        """Delete the bookmarks of games that the store no longer has."""
        for address, entry in self._records.under(_OF_CHALLENGES).items():
            if self.find(entry) is None:
                self._records.set(_OF_CHALLENGES + address, None)
