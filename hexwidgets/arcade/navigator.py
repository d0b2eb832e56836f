"""`Navigator`: takes a visitor from screen to screen, and keeps each screen's place."""

import datetime
from collections.abc import Callable
from functools import partial
from typing import Any

from hexwidgets.arcade import puzzle_progress, screens
from hexwidgets.arcade.bookmarks import Bookmarks
from hexwidgets.arcade.dailies import Daily, Diary
from hexwidgets.arcade.deals import Deal
from hexwidgets.arcade.messages import Fetch, Kept
from hexwidgets.arcade.screens import AGAIN, CAMPAIGN, FREE_PLAY, FRIEND, HOME, INTRO, Screen
from hexwidgets.arcade.welcome import Welcome
from hexwidgets.engine import Change, Game, Hint
from hexwidgets.games import vertex
from hexwidgets.model.events import Event
from hexwidgets.widget import Records


class Navigator:
    """`screen` is None on the front page. `on_change` is called when a board changes something.

    If it `reloads`, it may have taken the place of an earlier one in its tab, and goes on from it.
    """

    def __init__(self, on_change: Callable[[], None], reloads: bool) -> None:
        self.records = Records()
        self.diary, self.bookmarks = Diary(self.records), Bookmarks(self.records)
        self.screen: Screen | None = None
        self._on_change, self._reloads = on_change, reloads
        self._welcome = Welcome(self.records, self._lead_to)
        self._screens: list[Screen] = []
        self._replaced: list[Screen] = []
        self._wants_intro = False

    def look(self, today: datetime.date, kept: list[Kept]) -> None:
        """Take in what the browser says."""
        is_first = self.diary.today is None
        self.diary.today, self.bookmarks.kept = today, kept
        if is_first:
            self.bookmarks.drop_stale()

    def go(self, address: str, entry: str = "") -> Fetch | None:
        """Show an address, or say which save that needs first. Raises `ValueError`."""
        self._wants_intro = address.startswith(INTRO)
        if address == HOME:
            self.screen = None
        elif address == AGAIN and self.screen and self.screen.game:
            self.screen.game.restart()
        else:
            address, _ = screens.find(address.removeprefix(INTRO), self.records, self.diary)
            kept, save = self._game_for(address, entry)
            playing = self._playing(kept["id"]) if kept else None
            if kept and not playing:
                return Fetch(address, kept["id"])
            self._show(playing or self._at(address) or self._make(address, "", save))
        return None

    def open(self, address: str, entry: str, save: str) -> None:
        """Show a new screen that goes on from a save, and is stored under `entry`."""
        self._show(self._make(address, entry, save))

    def close_replaced(self) -> None:
        """Once they are off the page."""
        while self._replaced:
            self._replaced.pop().content.close()

    def close(self) -> None:
        self._replaced += self._screens
        self.screen, self._screens = None, []
        self.close_replaced()

    def _game_for(self, address: str, entry: str) -> tuple[Kept | None, str]:
        """The stored game that belongs there, or else the save of one not yet begun."""
        if kept := self.bookmarks.find(entry):
            return kept, ""
        if address not in FREE_PLAY.values():
            return self.bookmarks.of_challenge(address), ""
        if self._reloads and not self._at(address):
            return self.bookmarks.of_the_tab(address)
        return None, ""

    def _at(self, address: str) -> Screen | None:
        for screen in self._screens:
            if address == screen.address or address == FRIEND == screen.section:
                return screen
        return None

    def _playing(self, entry: str) -> Screen | None:
        for screen in self._screens:
            if screen.game and screen.game.identity == entry:
                return screen
        return None

    def _show(self, screen: Screen) -> None:
        self.screen = screen
        if screen.game and self.records.loaded:
            self._welcome.greet(screen, self._wants_intro)
            self._mark(screen, screen.game)
        self._wants_intro = False

    def _lead_to(self, address: str) -> None:
        """For a button on a board."""
        self._show(self._at(address) or self._make(address))
        self._on_change()

    def _make(self, address: str, entry: str = "", save: str = "") -> Screen:
        screen = screens.find(address, self.records, self.diary)[1]()
        if game := screen.game:
            deal = Deal.of(game) if screen.section in ("daily", "code") else None
            if save:
                game.open(save.encode())
                game.identity = entry or game.identity
            self.diary.note(game, begun=False)
            game.subscribe(partial(self._hear, game))
            if game.computers_turn and not game.undone:
                game.redo()  # It was thinking when the page closed.
            game.observe(partial(self._follow, screen, deal))
        self._place(screen)
        return screen

    def _place(self, screen: Screen) -> None:
        # A person sits at one table at a time.
        if old := self._at(FRIEND if screen.section == FRIEND else screen.address):
            self._screens.remove(old)
            self._replaced.append(old)
        self._screens.append(screen)

    def _hear(self, game: Game[Any, Any], event: Event) -> None:
        if isinstance(event, Change):
            moved = bool(event.steps) and not event.backward
            self.diary.note(game, begun=moved and len(game.history) == len(event.steps))
        elif isinstance(event, Hint):
            self.diary.note(game, begun=False)

    def _follow(self, screen: Screen, deal: Deal | None, game: Game[Any, Any]) -> None:
        """A board that is given another deal, as by New game, becomes the one for free play."""
        if screen not in self._screens:
            return
        free_play = FREE_PLAY[game.setup.name]
        if screen.address != free_play and not (deal and deal.is_played_in(game)):
            self._screens.remove(screen)
            screen.address, screen.challenge = free_play, None
            self._place(screen)
            if isinstance(game, vertex.puzzles.Game):
                game.endless = True
                game.view.refresh()
        if isinstance(game, vertex.puzzles.Game) and screen.address == free_play:
            puzzle_progress.note(self.records, game)
        screen.lent = False
        self._mark(screen, game)
        self._on_change()

    def _mark(self, screen: Screen, game: Game[Any, Any]) -> None:
        if screen.address != CAMPAIGN:
            self.bookmarks.mark(screen.address, game)
            if daily := Daily.played_in(game):
                self.bookmarks.mark(daily.address, game)
