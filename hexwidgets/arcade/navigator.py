"""`Navigator`: takes a visitor from screen to screen, and keeps each screen's place."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from hexwidgets import games
from hexwidgets.arcade import screens
from hexwidgets.arcade.bookmarks import Bookmarks
from hexwidgets.arcade.dailies import Daily, DailyResults
from hexwidgets.arcade.messages import Fetch, StoredGame
from hexwidgets.arcade.screens import (
    AGAIN,
    FRIEND,
    HOME,
    INTRO,
    ArcadeScreen,
    GameScreen,
    LobbyScreen,
)
from hexwidgets.engine import BadSave, Change, Game, Hint
from hexwidgets.model.events import Event
from hexwidgets.widget import Records


class Navigator:
    """The arcade's open screens, and `screen`, the one on show, which is None on the front page.

    `on_change` is called when a board changes something. If the page `reloads`, this may have
    taken the place of an earlier navigator in its tab, and goes on with that one's free play.
    """

    def __init__(self, on_change: Callable[[], None], reloads: bool) -> None:
        self.records = Records()
        self.dailies, self.bookmarks = DailyResults(self.records), Bookmarks(self.records)
        self.screen: ArcadeScreen | None = None
        self._on_change, self._reloads = on_change, reloads
        self._screens: list[ArcadeScreen] = []
        self._replaced: list[ArcadeScreen] = []
        self._wants_intro = False
        # Versions of stored games that would not open. The next try at their address starts afresh.
        self._unreadable: set[str] = set()
        # The records say so too, but later, and never if the store is blocked.
        self._introduced: set[str] = set()

    def go(self, address: str, entry: str = "") -> Fetch | None:
        """Show an address, or return a request for the save that it needs. Raises `ValueError`."""
        self._wants_intro = address.startswith(INTRO)
        if address == HOME:
            self.screen = None
        elif address == AGAIN and isinstance(self.screen, GameScreen):
            self.screen.content.restart()
        else:
            address, _ = screens.find(address.removeprefix(INTRO), self.records, self.dailies)
            stored = self.bookmarks.find(entry) or self._game_at(address)
            screen = self._screen_at(address)
            is_there = stored and isinstance(screen, GameScreen) and screen.is_up_to(stored)
            if stored and not is_there and stored["version"] not in self._unreadable:
                return Fetch(address, stored["id"])
            not_begun = self.bookmarks.not_begun(address) if self._reloads else ()
            self._show(screen or self._make(address, *not_begun))
        return None

    def open(self, address: str, version: str, save: str) -> None:
        """Show a new screen that goes on from a stored game."""
        try:
            self._show(self._make(address, version, save))
        except BadSave:
            self._unreadable.add(version)
            raise

    def close_replaced(self) -> None:
        """Close the screens that others have replaced. Call it once they are off the page."""
        while self._replaced:
            self._replaced.pop().content.close()

    def close(self) -> None:
        """Close every screen."""
        self._replaced += self._screens
        self.screen, self._screens = None, []
        self.close_replaced()

    def _game_at(self, address: str) -> StoredGame | None:
        """This tab's stored game at an address; or for a daily or a code, any tab's."""
        if isinstance(screen := self._screen_at(address), GameScreen):
            identity = screen.content.identity
            stored = self.bookmarks.find(identity.branch, identity.source_id)
        else:
            stored = self.bookmarks.of_the_tab(address) if self._reloads else None
        return stored or self.bookmarks.newest().get(screens.identity_at(address))

    def _screen_at(self, address: str) -> ArcadeScreen | None:
        for screen in self._screens:
            if address == screen.address or (address == FRIEND and isinstance(screen, LobbyScreen)):
                return screen
        return None

    def _show(self, screen: ArcadeScreen) -> None:
        self.screen = screen
        if isinstance(screen, GameScreen) and self.records.loaded:
            self._welcome(screen)
            self._bookmark(screen)
        self._wants_intro = False

    def _make(self, address: str, version: str = "", save: str = "") -> ArcadeScreen:
        screen = screens.find(address, self.records, self.dailies)[1]()
        if isinstance(screen, GameScreen):
            game = screen.content
            if save:
                game.open(save.encode(), version=version)
            self.dailies.update(game, begun=False)
            game.subscribe(partial(self._on_event, game))
            if game.computers_turn and not game.undone:
                game.redo()  # It was thinking when the page closed.
            game.observe(lambda _: self._on_game_change(screen))
        self._add(screen)
        return screen

    def _add(self, screen: ArcadeScreen) -> None:
        """Keep a screen, in place of any other at its address. There is one lobby at a time."""
        if old := self._screen_at(FRIEND if isinstance(screen, LobbyScreen) else screen.address):
            self._screens.remove(old)
            self._replaced.append(old)
        self._screens.append(screen)

    def _on_event(self, game: Game[Any, Any], event: Event) -> None:
        if isinstance(event, Change):
            moved = bool(event.steps) and not event.backward
            self.dailies.update(game, begun=moved and len(game.history) == len(event.steps))
        elif isinstance(event, Hint):
            self.dailies.update(game, begun=False)

    def _on_game_change(self, screen: GameScreen) -> None:
        if screen not in self._screens:
            return
        game = screen.content
        if not (screen.is_free_play or (screen.deal and screen.deal.is_played_in(game))):
            self._make_free_play(screen)
        if screen.is_free_play:
            screen.spec.record_free_play(self.records, game)
        screen.lent = False
        self._bookmark(screen)
        self._on_change()

    def _make_free_play(self, screen: GameScreen) -> None:
        """Move a screen to its game's free play, as its board has been given another deal."""
        self._screens.remove(screen)
        screen.address, screen.deal, screen.challenge = screen.spec.address, None, None
        self._add(screen)
        screen.spec.prepare(screen.content, "free play")

    def _bookmark(self, screen: GameScreen) -> None:
        """Remember a screen's game for a reload, and give a daily or a code its one identity."""
        game, daily = screen.content, Daily.played_in(screen.content)
        if screen.is_campaign:
            return
        fixed = daily.address if daily else screen.deal and screen.address
        if fixed and fixed != game.identity.game:
            game.identity = replace(game.identity, game=fixed)
            game.view.refresh()
        self.bookmarks.mark(screen.address, game)

    def _welcome(self, screen: GameScreen) -> None:
        """Start the introduction, on a first visit or if it was asked for; or else the campaign."""
        spec = games.main_spec(screen.spec)
        is_known = spec.name in self._introduced or self.records.get(f"intro/{spec.name}")
        is_first_visit = not (is_known or screen.lent or screen.content.started)
        if spec.intro and (self._wants_intro or is_first_visit):
            # Only free play ends by offering the campaign: elsewhere the visitor has chosen.
            options = {"campaign": screen.is_free_play} if screen.spec.campaign_address else {}
            spec.intro(screen.content, partial(self._end_intro, screen), **options)
            screen.lent = True
        elif screen.is_campaign and not screen.lent:
            self._start_campaign(screen, at_once=False)

    def _end_intro(self, screen: GameScreen, finished: bool) -> None:
        address, view = screen.address, screen.content.view
        self._take_board_back(screen)
        if screen.is_campaign:
            self._start_campaign(screen, at_once=True)
        elif view.view_stack.modes:  # The campaign was chosen, and it has an address of its own.
            address = screen.spec.campaign_address
            view.view_stack.pop_temporary()
            view.refresh()
        self._lead_to(address)

    def _start_campaign(self, screen: GameScreen, at_once: bool) -> None:
        screen.lent = True
        screen.spec.start_campaign(screen.content, partial(self._end_campaign, screen), at_once)

    def _end_campaign(self, screen: GameScreen, solved: bool) -> None:
        self._take_board_back(screen)
        self._lead_to(screen.spec.address)

    def _take_board_back(self, screen: GameScreen) -> None:
        self._introduced.add(games.main_spec(screen.spec).name)
        screen.lent = False

    def _lead_to(self, address: str) -> None:
        """Show an address that a button on a board leads to."""
        self._show(self._screen_at(address) or self._make(address))
        self._on_change()
