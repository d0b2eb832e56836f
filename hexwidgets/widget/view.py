"""`View`: what the board widget asks of anything that it shows."""

from __future__ import annotations

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hexwidgets.drawing import Animation, Picture, Point
from hexwidgets.widget.controls import Control
from hexwidgets.widget.still import still_png

if TYPE_CHECKING:
    from hexwidgets.widget.board import Board


@dataclass(frozen=True, slots=True)
class Hotspot:
    """A place that responds: the pointer picks the nearest one that is within `reach`.

    The browser shows the `highlight` and `caption` without asking the kernel. If `centered`,
    the highlight is drawn about (0, 0) and moved here, so that many hotspots can share one.
    """

    target: Any
    center: Point
    reach: float
    highlight: Picture | None = None
    caption: str = ""
    centered: bool = False


@dataclass(frozen=True)
class Pointer:
    """The mouse, a finger or the keyboard's cursor.

    `target` is that of the hotspot under it, if any. `button` is "left", "right" or, when none
    is down, None. `seen` is the view's `stamp` in the picture that the user had before them.
    """

    point: Point
    target: Any
    button: str | None
    seen: int


@dataclass(frozen=True)
class Banner:
    """A message shown once the board is still: beside it or, if `cover`, as a menu over it."""

    title: str
    text: str = ""
    controls: Sequence[Control] = ()
    cover: bool = False
    confetti: bool = False


@dataclass(frozen=True)
class Effects:
    """What the browser does by itself.

    `pulse` is a picture that throbs. `sparks` is the colour of a particle cursor. `busy` shows
    a spinner. `tick` asks for `View.tick` so many seconds after the board has come to rest.
    """

    pulse: Picture | None = None
    sparks: str | None = None
    busy: bool = False
    tick: float | None = None


@dataclass(frozen=True)
class Backup:
    """Text that the browser keeps under `name`, and offers to `View.resume` later.

    Until `started` nothing is stored, and what was stored before is on offer. Once `finished`
    there is nothing to resume, and the browser forgets it. A backup with more `progress` is kept
    beside the one that displaces it.
    """

    name: str
    text: str
    started: bool
    finished: bool = False
    progress: int = 0


class View(ABC):
    """Something to show and touch. Only `draw` is required.

    A view holds what is outside undo, such as the chosen tool. The board refreshes after a click
    or a control; call `refresh` after any other change.
    """

    title = ""
    help = ""
    # Screen pixels to one unit of the picture; None fits the window.
    scale: float | None = None
    # Screen pixels within which hotspots respond, in place of their own reach.
    hit_radius: float | None = None
    # Whether `hover` hears of every movement, or only of a change of hotspot.
    follows_pointer = False
    # Counts the changes that matter to a click's meaning; see `Pointer.seen`.
    stamp = 0

    def __init__(self) -> None:
        # Some front ends deliver input on another thread while a cell runs.
        self.lock = threading.RLock()
        self.hovered: Any = None
        self._widget: Board | None = None

    @abstractmethod
    def draw(self) -> Picture:
        """The board at rest."""

    def hotspots(self) -> Sequence[Hotspot]:
        """The places that respond to the pointer."""
        return ()

    def locate(self, target: Any) -> Point:
        """The point that `widget.click(target)` and `widget.hover(target)` mean."""
        return self.draw().layout.to_pixel(target)

    def status(self) -> str:
        """The line under the board. Screen readers announce it when it changes."""
        return ""

    def controls(self) -> Sequence[Control]:
        """The panel beside the board, from the top."""
        return ()

    def banner(self) -> Banner | None:
        return None

    def effects(self) -> Effects:
        return Effects()

    def backup(self) -> Backup | None:
        return None

    def click(self, pointer: Pointer) -> None:  # noqa: B027
        """Act on a click, or raise `Refusal`."""

    def hover(self, pointer: Pointer | None) -> None:
        """Follow the pointer; None when it has left the board."""
        self.hovered = pointer and pointer.target

    def tick(self) -> None:  # noqa: B027
        """Take the next step of whatever `Effects.tick` is pacing."""

    def resume(self, text: str) -> None:  # noqa: B027
        """Go on from the text of an earlier `backup`."""

    def refresh(self, motion: Callable[[], Sequence[Animation]] = tuple) -> None:
        """Bring the board up to date, by way of the animations that `motion()` gives."""
        if self._widget is not None:
            with self.lock:
                self._widget._display.refresh(motion)

    def report(self, error: BaseException) -> None:
        """Show an exception under the board or, if there is none, in the log."""
        if self._widget is not None and self._widget.comm is not None:
            self._widget._display.report(error)
        else:
            logging.getLogger("hexwidgets").error(
                "%s went on after this:", self.title, exc_info=error
            )

    @property
    def widget(self) -> Board:
        """The ipywidgets widget, made when first asked for."""
        from hexwidgets.widget.board import Board

        with self.lock:
            if self._widget is None or self._widget.comm is None:
                self._widget = Board(self)
            return self._widget

    def close(self) -> None:
        """Remove the widget from every display, and free its memory."""
        if self._widget is not None:
            self._widget.close()
            self._widget = None

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.title, self.status()]))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """The live board; a still for readers with no kernel; and text that nbval can compare."""
        with self.lock:
            bundle: dict[str, Any] = self.widget._repr_mimebundle_()
            try:
                bundle["text/plain"] = repr(self)
                bundle["image/png"] = still_png(self.draw())
            except Exception as error:
                self.report(error)
                bundle["text/plain"] = f"{self.title} cannot be drawn: {error!r}"
            return bundle
