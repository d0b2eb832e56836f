"""`Arcade`: the widget. Its page is the front page, or else the bar above a screen."""

import json
import os
from importlib.resources import files
from typing import Any, assert_never

import anywidget
import ipywidgets
import traitlets

from hexwidgets._common.checks import one_of
from hexwidgets._common.words import capitalized
from hexwidgets.arcade import messages
from hexwidgets.arcade.bar import bar_for
from hexwidgets.arcade.challenge import Challenge
from hexwidgets.arcade.covers import covers
from hexwidgets.arcade.dailies import read_date
from hexwidgets.arcade.deals import CONTESTS
from hexwidgets.arcade.front import front_page
from hexwidgets.arcade.navigator import Navigator
from hexwidgets.arcade.screens import HOME
from hexwidgets.engine import Game
from hexwidgets.games import GAMES
from hexwidgets.widget.linker import linked
from hexwidgets.widget.messages import Ack, Recall, message_data, read_message
from hexwidgets.widget.overlay import Overlay

FOLDER = files("hexwidgets.arcade") / "web"


class Page(anywidget.AnyWidget):
    """Its traits are described by `messages.Traits`. Setting `value` goes to that address."""

    _esm = linked("arcade.js", FOLDER)
    _css = "\n".join((FOLDER / name).read_text("utf-8") for name in ("front.css", "bar.css"))

    anonymous = traitlets.Bool(Overlay.anonymous.default_value).tag(sync=True)
    first = traitlets.Unicode().tag(sync=True)
    kinds = traitlets.Any(list(CONTESTS)).tag(sync=True)
    covers = traitlets.Any([]).tag(sync=True)
    front = traitlets.Any(None).tag(sync=True)
    place = traitlets.Any(None).tag(sync=True)
    record_changes = traitlets.Any([]).tag(sync=True)
    value = traitlets.Unicode(HOME)


class Arcade(ipywidgets.VBox):  # type: ignore[misc]
    """All the games, with a front page, daily challenges and codes. Each keeps its place.

    It opens on the front page, or on the game named `first`, or on the challenge of a `code`.
    """

    def __init__(self, first: str | None = None, *, code: str | None = None) -> None:
        if first and code is not None:
            raise TypeError("give first or code, not both")
        address = one_of("game", first, GAMES) if first else HOME
        if code is not None:
            address = f"code/{Challenge(code).code}"
        # Voilà starts a kernel for each load of a page, and only the browser knows where it was.
        is_app = "VOILA_APP_PORT" in os.environ
        self._navigator = Navigator(self._refresh, reloads=is_app)
        if not is_app:
            self._navigator.go(address)
        self._page = Page(
            first=address, place=messages.Place(address=address, bar=None, refusal="")
        )
        self._refusal = ""
        super().__init__()
        self.add_class("hexw-arcade")
        self._navigator.records._connect(
            lambda changes: setattr(self._page, "record_changes", changes)
        )
        self._page.on_msg(self._receive)
        self._page.observe(self._follow_value, "value")
        self._refresh()

    @property
    def game(self) -> Game[Any, Any] | None:
        """The game on show; None on the front page."""
        return self._navigator.screen.game if self._navigator.screen else None

    def close(self) -> None:
        """Close this widget and all its boards."""
        if getattr(self, "comm", None) is not None:
            super().close()
            for part in self.layout, self._page.layout, self._page, self._navigator:
                part.close()

    def __repr__(self) -> str:
        return f"Arcade: {', '.join(GAMES.values())}"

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
            case Recall(records, through):
                navigator.records._receive(records, through)
            case messages.Look(today, games):
                navigator.look(read_date(today), json.loads(games))
            case messages.Go(address, entry):
                self._refusal = ""
                if fetch := navigator.go(address, entry):
                    self._page.send(message_data(fetch))
            case messages.Open(address, entry, save):
                navigator.open(address, entry, save)
            case messages.Paint():
                self._page.covers = covers()
            case _:
                assert_never(message)

    def _follow_value(self, change: dict[str, str]) -> None:
        if change["new"] != self._page.place["address"]:
            self._navigator.go(change["new"])
            self._refresh()

    def _refresh(self) -> None:
        navigator, page = self._navigator, self._page
        screen, diary = navigator.screen, navigator.diary
        address, bar = (screen.address, bar_for(screen, diary)) if screen else (HOME, None)
        with page.hold_sync():
            page.place = messages.Place(address=address, bar=bar, refusal=self._refusal)
            page.value = address
            if screen is None and diary.today:
                page.front = front_page(navigator.records, diary, navigator.bookmarks)
        self.children = (page, screen.content.widget) if screen else (page,)
        navigator.close_replaced()
