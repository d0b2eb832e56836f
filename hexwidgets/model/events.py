"""The events that a game announces, and the `Announcer` that delivers them."""

import logging
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from inspect import ismethod
from typing import Any, NamedTuple


class Step(NamedTuple):
    """A move, and the positions on either side of it."""

    before: Any
    move: Any
    after: Any


@dataclass(frozen=True)
class Change:
    """A change of position: by these steps, played or taken back; or with none, by a jump."""

    steps: tuple[Step, ...] = ()
    backward: bool = False


@dataclass(frozen=True)
class Hint:
    """A move suggested to the seat whose turn it is."""

    move: Any


@dataclass(frozen=True)
class Activity:
    """A change of `thinking`, `watching` or `has_quit`, with the position unchanged."""


@dataclass(frozen=True)
class Failure:
    """An error that an observer raised. The game went on."""

    error: Exception


Event = Change | Hint | Activity | Failure


Listener = Callable[[Event], object]
Observer = Callable[[Any], object]


class Announcer:
    """Tells a game's listeners and observers what has happened.

    Listeners hear each event at once and in order, under the game's lock. Observers run afterwards,
    with no lock held, so they may take their time or play.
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
        """Pass an event to every listener. If any raise, the first error is raised at the end."""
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
