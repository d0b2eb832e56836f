"""`Announcer`: tells a game's listeners and observers what has happened."""

import logging
import threading
import weakref
from collections.abc import Callable
from inspect import ismethod
from typing import Any

from hexwidgets.model.events import Event, Failure

Listener = Callable[[Event], object]
Observer = Callable[[Any], object]


class Announcer:
    """Listeners hear each event at once and in order, under the game's lock.

    Observers run afterwards, with no lock held, so they may take their time or play.
    """

    def __init__(self) -> None:
        self.observers: list[Observer] = []
        self._listeners: list[Callable[[], Listener | None]] = []
        self._rounds_owed = 0
        self._counting = threading.Lock()

    def subscribe(self, listener: Listener) -> None:
        # A view that nobody holds any longer must not be kept alive by its game.
        reference = weakref.WeakMethod(listener) if ismethod(listener) else lambda: listener
        self._listeners = [*(each for each in self._listeners if each()), reference]

    def unsubscribe(self, listener: Listener) -> None:
        self._listeners = [each for each in self._listeners if each() not in (None, listener)]

    def announce(self, event: Event) -> None:
        """Every listener hears it, even if one raises. The first error is raised at the end."""
        errors = []
        for listener in filter(None, [reference() for reference in self._listeners]):
            try:
                listener(event)
            except Exception as error:
                errors.append(error)
        if errors:
            raise errors[0]

    def call_observers(self, game: object) -> None:
        with self._counting:
            self._rounds_owed += 1
            if self._rounds_owed > 1:  # An observer has moved. The loop below will get to it.
                return
        try:
            while True:
                for observer in tuple(self.observers):
                    self._call(observer, game)
                with self._counting:
                    self._rounds_owed -= 1
                    if not self._rounds_owed:
                        return
        except BaseException:
            self._rounds_owed = 0
            raise

    def _call(self, observer: Observer, game: object) -> None:
        try:
            observer(game)
        except Exception as error:
            if any(reference() for reference in self._listeners):
                self.announce(Failure(error))
            else:
                logging.getLogger("hexwidgets").error("An observer failed:", exc_info=error)
