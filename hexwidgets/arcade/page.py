"""`Arcade`: the widget that holds the front page and the games."""

import json
import os
from importlib.resources import files
from typing import Any, assert_never

import ipywidgets
import traitlets

from hexwidgets import games
from hexwidgets._common.checks import one_of
from hexwidgets._common.words import capitalized
from hexwidgets.arcade import messages
from hexwidgets.arcade.bar import bar_for
from hexwidgets.arcade.challenge import Challenge
from hexwidgets.arcade.dailies import read_date
from hexwidgets.arcade.front import cover_url, front_page
from hexwidgets.arcade.navigator import Navigator
from hexwidgets.arcade.screens import HOME, GameScreen
from hexwidgets.engine import Game
from hexwidgets.widget.messages import Ack, RecordsLoaded, message_data, read_message
from hexwidgets.widget.overlay import Overlay
from hexwidgets.widget.script_widget import ScriptWidget

FOLDER = files("hexwidgets.arcade") / "web"


class ArcadePage(ScriptWidget):
    """The front page, or else the bar above a board. `ArcadeTraits` describes its traits."""

    folder, script, stylesheet = FOLDER, "arcade.js", "arcade.css"

    anonymous = traitlets.Bool(Overlay.anonymous.default_value).tag(sync=True)
    first = traitlets.Unicode().tag(sync=True)
    kinds = traitlets.Any([]).tag(sync=True)
    covers = traitlets.Any([]).tag(sync=True)
    front = traitlets.Unicode().tag(sync=True)
    location = traitlets.Any(None).tag(sync=True)
    record_changes = traitlets.Any([]).tag(sync=True)


class Arcade(ipywidgets.VBox):  # type: ignore[misc]
    """All the games, with a front page, daily challenges and codes. Each keeps its place.

    It opens on the front page, or on the game named `first`, or on the challenge of a `code`.
    """

    def __init__(self, first: str | None = None, *, code: str | None = None) -> None:
        if first and code is not None:
            raise TypeError("give first or code, not both")
        address = HOME
        if first:
            address = games.get_spec(one_of("game", first, games.spec_names())).address
        if code is not None:
            address = f"code/{Challenge(code).code}"
        # Voilà starts a kernel for each load of a page, and only the browser knows where it was.
        is_app = "VOILA_APP_PORT" in os.environ
        self._navigator = Navigator(self._refresh, reloads=is_app)
        if not is_app:
            self._navigator.go(address)
        self._page = ArcadePage(
            first=address,
            kinds=[spec.name for spec in games.all_specs()],
            location=messages.ArcadeLocation(address=address, bar=None, refusal=""),
        )
        self._refusal = ""
        super().__init__()
        self.add_class("hexw-arcade")
        self._navigator.records.connect(
            lambda changes: setattr(self._page, "record_changes", changes)
        )
        self._page.on_msg(self._receive)
        self._refresh()

    @property
    def game(self) -> Game[Any, Any] | None:
        """The game on show; None on the front page."""
        screen = self._navigator.screen
        return screen.content if isinstance(screen, GameScreen) else None

    def close(self) -> None:
        """Close this widget and all its boards."""
        if getattr(self, "comm", None) is not None:
            super().close()
            for part in self.layout, self._page.layout, self._page, self._navigator:
                part.close()

    def __repr__(self) -> str:
        return f"Arcade: {', '.join(spec.title for spec in games.main_specs().values())}"

    def _receive(self, _: object, data: dict[str, Any], buffers: object) -> None:
        try:
            self._dispatch(read_message(data, messages.ToKernel))
        except (ValueError, OSError) as error:
            self._refusal = capitalized(str(error))
        finally:
            self._refresh()
            self._page.send(message_data(Ack(str(data.get("serial")))))

    def _dispatch(self, message: messages.ToKernel) -> None:
        navigator = self._navigator
        match message:
            case RecordsLoaded(records, through):
                navigator.records.receive(records, through)
            case messages.BrowserState(today, stored):
                navigator.dailies.today = read_date(today)
                navigator.bookmarks.stored = json.loads(stored)
            case messages.Go(address, entry):
                self._refusal = ""
                if fetch := navigator.go(address, entry):
                    self._page.send(message_data(fetch))
            case messages.Open(address, version, save):
                navigator.open(address, version, save)
            case messages.DrawCovers():
                specs = games.main_specs()
                self._page.covers = [(name, cover_url(spec)) for name, spec in specs.items()]
            case _:
                assert_never(message)

    def _refresh(self) -> None:
        navigator, page = self._navigator, self._page
        screen, dailies = navigator.screen, navigator.dailies
        address, bar = (screen.address, bar_for(screen, dailies)) if screen else (HOME, None)
        with page.hold_sync():
            page.location = messages.ArcadeLocation(address=address, bar=bar, refusal=self._refusal)
            if screen is None and dailies.today:
                page.front = front_page(navigator.records, dailies, navigator.bookmarks)
        self.children = (page, screen.content.widget) if screen else (page,)
        navigator.close_replaced()
