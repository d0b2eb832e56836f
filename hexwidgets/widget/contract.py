"""What the board widget asks of anything that it shows, and the values that they exchange."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, Literal

from hexwidgets.drawing import Animation, Picture, Point
from hexwidgets.widget.controls import Control
from hexwidgets.widget.records import Records


@dataclass(frozen=True, slots=True)
class Hotspot:
    """A place that responds: the pointer picks the nearest one that is within `reach`.

    The browser shows the `highlight` and `caption` without asking the kernel. If `centered`,
    the highlight is drawn about (0, 0) and moved here, so that many hotspots can share one.
    Dragging from a `draggable` one is a click on it with the button "drag", and then a left
    click where it is dropped.
    """

    target: Any
    center: Point
    reach: float
    highlight: Picture | None = None
    caption: str = ""
    centered: bool = False
    draggable: bool = False


@dataclass(frozen=True)
class Pointer:
    """The mouse, a finger or the keyboard's cursor.

    `target` is that of the hotspot under it, if any. `button` is "left", "right", "drag" or, when
    none is down, None. `seen` is the view's `stamp` in the picture that the user had before them.
    """

    point: Point
    target: Any
    button: str | None
    seen: int


@dataclass(frozen=True)
class Banner:
    """A message shown once the board is still: beside it or, if `cover`, as a menu over it.

    `stars`, from 1 to 3, are shown under the title.
    """

    title: str
    text: str = ""
    controls: Sequence[Control] = ()
    cover: bool = False
    confetti: bool = False
    stars: int = 0


@dataclass(frozen=True)
class Effects:
    """What the browser does by itself.

    `pulse` is a picture that throbs. `sparks` is the colour of a particle cursor. `busy` shows
    a spinner. `tick` asks for `View.tick` so many seconds after the board has come to rest.
    `marks` lie over the board while it is at rest, and are no part of its picture.
    """

    pulse: Picture | None = None
    sparks: str | None = None
    busy: bool = False
    tick: float | None = None
    marks: Picture | None = None


@dataclass(frozen=True)
class Backup:
    """Text that the browser keeps, and offers to `View.resume` later.

    Until `started` nothing is stored, and the latest one of this `name` that is not `finished` is
    on offer. Each `identity` is one entry in the list of its `kind`, which shows its `progress` in
    `unit`s. By default the kind is the name, and the identity changes whenever `started` is false.

    If `merges`, resuming adds to what is there, so the offer stays open. It is taken up unasked
    where it must be the same person's: in the tab that stored it, or if the name is `personal`.
    """

    name: str
    text: str
    started: bool
    finished: bool = False
    progress: int = 0
    _: KW_ONLY
    identity: str = ""
    kind: str = ""
    unit: str = "move"
    merges: bool = False
    personal: bool = False


class Showable(ABC):
    """The half of a `View` that its author writes."""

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
    # Seconds within which a second click on the same spot of the screen is a slip, and ignored.
    double_click_seconds = 0.0
    # Whether the board has a sound switch, for the cues of its animations.
    audible = False
    # True while the view acts on real input from a browser, and not on a script's.
    _by_hand = False
    # Another view that has taken over this one's board for the time being.
    _inset: "Showable | None" = None
    # The latest animations, kept in strict mode only.
    _last_motion: Callable[[], Sequence[Animation]] = tuple

    def __init__(self) -> None:
        # Some front ends deliver input on another thread while a cell runs.
        self.lock = threading.RLock()
        self.hovered: Any = None
        self._records = Records()

    # A view of your own may already use the name for something else, so the board never reads it.
    @cached_property
    def records(self) -> Records:
        """What the browser keeps for good, such as best scores."""
        return self._records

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

    def prompt_html(self) -> str:
        """HTML for a card above the board. It is trusted, so escape any text that goes in it."""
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

    def records_changed(self) -> None:  # noqa: B027
        """`records` has been loaded, or changed by another board."""

    def _goal_line(self) -> str:
        """A line above the board, when there is no prompt."""
        return ""

    def _foresees(self) -> Literal["click", "hover"] | None:
        """Which of the next two may be asked before the user acts. Neither changes anything."""
        return None

    def _foreseen_opening(self, pointer: Pointer) -> Animation | None:
        """The first animation that this click would start. It must give nothing away."""
        return None

    def _foreseen_hover(self, target: Any) -> "Showable":
        """A likeness of this view, as it would be with the pointer on a hotspot."""
        return self

    def _still(self) -> Picture:
        """What a reader with no kernel sees in place of the board."""
        return self.draw()

    def _input_lock(self) -> AbstractContextManager[Any]:
        """What the board holds while this view acts on a click or a control."""
        return self.lock
