"""`Navigator`: takes a visitor from screen to screen, and keeps each screen's place."""

import datetime
from collections.abc import Callable
from functools import partial
from typing import Any

from hexwidgets.arcade import screens
from hexwidgets.arcade.bookmarks import Bookmarks
from hexwidgets.arcade.dailies import Daily, Diary
from hexwidgets.arcade.deals import CONTESTS, Deal
from hexwidgets.arcade.messages import Fetch, Kept
from hexwidgets.arcade.screens import CAMPAIGN, FREE_PLAY, MODULES, Screen
from hexwidgets.engine import Change, Game, Hint
from hexwidgets.games import unscramble
from hexwidgets.model.events import Event
from hexwidgets.widget import Records


class Navigator:
    """`screen` is None on the front page. `on_change` is called when a board changes something."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.records = Records()
        self.diary, self.bookmarks = Diary(self.records), Bookmarks(self.records)
        self.screen: Screen | None = None
        # Whether this page may have taken the place of an earlier one in its tab.
        self._reloads = False
        self._on_change = on_change
        self._screens: dict[str, Screen] = {}
        self._replaced: list[Screen] = []
        self._introduced: set[str] = set()

    def look(self, today: datetime.date, kept: list[Kept], app: bool) -> None:
        """Take in what the browser says."""
        is_first = self.diary.today is None
        self.diary.today, self.bookmarks.kept, self._reloads = today, kept, app
        if is_first:
            self.bookmarks.drop_stale()
        if is_first and app and self.screen:
            # It was made before anything was known of the visitor, so `go` makes it again.
            self._replaced.append(self._screens.pop(self.screen.address))

    def go(self, address: str, entry: str = "") -> Fetch | None:
        """Show an address, or say which save that needs first. Raises `ValueError`."""
        match address.split("/"):
            case ["" | "home"]:
                self.screen = None
            case ["again"] if self.screen and self.screen.game:
                self.screen.game.restart()
            case ["intro", folder] if folder in MODULES:
                self._introduce(self._show(folder))
            case _:
                return self._go_to_screen(address, entry)
        return None

    def open(self, address: str, entry: str, save: str) -> None:
        """Show a new screen that goes on from a save, and is stored under `entry`."""
        screen = screens.find(address, self.records, self.diary)[1]()
        if save and (game := screen.game):
            game.open(save.encode())
            game.identity = entry or game.identity
            if game.computers_turn and not game.undone:
                game.redo()  # It was thinking when the page closed.
        self._add(screen)
        self._welcome(screen)

    def close_replaced(self) -> None:
        for screen in [each for each in self._replaced if each is not self.screen]:
            self._replaced.remove(screen)
            screen.content.close()

    def close(self) -> None:
        self._replaced += self._screens.values()
        self.screen = None
        self.close_replaced()

    def _go_to_screen(self, address: str, entry: str) -> Fetch | None:
        address, _ = screens.find(address, self.records, self.diary)
        kept, save = self.bookmarks.find(entry) or self.bookmarks.of_challenge(address), ""
        if kept is None and self._reloads and address not in self._screens:
            kept, save = self.bookmarks.of_the_tab(address)
        if kept is None and save:
            self.open(address, "", save)
        elif kept is None or self._is_restarted(address, entry):
            self._welcome(self._show(address))
        elif playing := self._playing(kept["id"]):
            self.screen = playing
        else:
            return Fetch(address, kept["id"])
        return None

    def _is_restarted(self, address: str, entry: str) -> bool:
        screen = self._screens.get(address)
        return not entry and bool(screen and screen.game and not screen.game.started)

    def _playing(self, entry: str) -> Screen | None:
        games = (screen for screen in self._screens.values() if screen.game)
        return next((screen for screen in games if screen.content.identity == entry), None)

    def _show(self, address: str) -> Screen:
        if address not in self._screens:
            self._add(screens.find(address, self.records, self.diary)[1]())
        self.screen = self._screens[address]
        return self.screen

    def _add(self, screen: Screen) -> None:
        self._place(screen)
        self.screen = screen
        if game := screen.game:
            deal = None if screen.address in (*FREE_PLAY.values(), CAMPAIGN) else Deal.of(game)
            game.subscribe(partial(self._hear, game))
            game.observe(partial(self._follow, screen, deal))
            self.diary.note(game, begun=False)
            self._mark(screen, game)

    def _place(self, screen: Screen) -> None:
        if old := self._screens.get(screen.address):
            self._replaced.append(old)
        self._screens[screen.address] = screen

    def _hear(self, game: Game[Any, Any], event: Event) -> None:
        if isinstance(event, Change):
            moved = bool(event.steps) and not event.backward
            self.diary.note(game, begun=moved and len(game.history) == len(event.steps))
        elif isinstance(event, Hint):
            self.diary.note(game, begun=False)

    def _follow(self, screen: Screen, deal: Deal | None, game: Game[Any, Any]) -> None:
        """A challenge's board that is given another deal becomes the one for free play."""
        free_play = FREE_PLAY[game.setup.name]
        if deal and screen.address != free_play and not deal.is_played_in(game):
            self._screens.pop(screen.address, None)
            screen.address, screen.challenge = free_play, None
            self._place(screen)
        screen.lent = screen.address == CAMPAIGN
        self._mark(screen, game)
        self._on_change()

    def _mark(self, screen: Screen, game: Game[Any, Any]) -> None:
        if self.records.loaded and screen.address != CAMPAIGN:
            self.bookmarks.mark(screen.address, game)
            if daily := Daily.played_in(game):
                self.bookmarks.mark(daily.address, game)

    def _welcome(self, screen: Screen) -> None:
        """A first visit to a game begins with its introduction."""
        if screen.game is None or screen.lent or not self.records.loaded:
            return
        folder = CONTESTS[screen.game.setup.name].folder
        is_new = folder not in self._introduced and not self.records.get(f"intro/{folder}")
        if is_new and not screen.game.started:
            self._introduce(screen)
        else:
            self._begin_play(screen)

    def _introduce(self, screen: Screen) -> None:
        folder = CONTESTS[screen.content.setup.name].folder
        self._introduced.add(folder)
        options = {"campaign": False} if folder == "unscramble" else {}
        MODULES[folder].intro(screen.content, lambda _: self._begin_play(screen), **options)
        screen.lent = True

    def _begin_play(self, screen: Screen) -> None:
        screen.lent = screen.address == CAMPAIGN
        if screen.lent:
            unscramble.campaign(screen.content, lambda _: self._leave_campaign(screen))
        self._on_change()

    def _leave_campaign(self, screen: Screen) -> None:
        screen.lent = False
        self._show("unscramble")
        self._on_change()
