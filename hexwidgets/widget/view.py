"""`View`, which is anything that a board can show, and the values that the two exchange."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Literal

from hexwidgets._common import strict
from hexwidgets.drawing import Animation, Picture, Point
from hexwidgets.grid import Hex, Layout, hexagon
from hexwidgets.widget.controls import Control
from hexwidgets.widget.records import Records

if TYPE_CHECKING:  # It imports ipywidgets, which scripted play does without.
    from hexwidgets.widget.board import BoardWidget

# A function that gives animations. It is called only if there is a screen to play them on.
Motion = Callable[[], Sequence[Animation]]
PrefetchKind = Literal["click", "hover"]


@dataclass(frozen=True, slots=True)
class Hotspot:
    """A place that responds to the pointer, which picks the nearest one within `reach`.

    The browser shows the `highlight` and `caption` without asking the kernel. If `centered`,
    the highlight is drawn about (0, 0) and moved here, so that many hotspots can share one.
    Dragging from a `draggable` one is a click on it with the button "drag", and then a left
    click where it is dropped. `alt(target)` tells a screen reader what is here, in place of what
    the picture says.
    """

    target: Any
    center: Point
    reach: float
    highlight: Picture | None = None
    caption: str = ""
    centered: bool = False
    draggable: bool = False
    alt: Callable[[Any], str] | None = None


class CellHotspots(Sequence[Hotspot]):
    """A hotspot on each of many cells, made only when it is asked for. Its target is the cell.

    `captions` gives each cell the words before and after its coordinates. The `highlight` is drawn
    about (0, 0).
    """

    def __init__(
        self,
        layout: Layout,
        captions: Mapping[Hex, tuple[str, str]],
        reach: float,
        highlight: Picture,
    ) -> None:
        self.layout, self.captions = layout, captions
        self.reach, self.highlight = reach, highlight
        self.cells = tuple(captions)
        self.alt: Callable[[Any], str] | None = None

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, index: Any) -> Any:
        found = self.cells[index]
        return list(map(self._at, found)) if isinstance(index, slice) else self._at(found)

    def near(self, point: Point, steps: int) -> list[Hotspot]:
        """Those within so many steps of the cell that holds a point."""
        middle = self.layout.to_hex(*point)
        return [
            self._at(cell) for step in hexagon(steps) if (cell := middle + step) in self.captions
        ]

    def _at(self, cell: Hex) -> Hotspot:
        center, caption = self.layout.to_pixel(cell), str(cell).join(self.captions[cell])
        return Hotspot(cell, center, self.reach, self.highlight, caption, True, alt=self.alt)


@dataclass(frozen=True)
class Pointer:
    """The mouse, a finger or the keyboard's cursor.

    `target` is that of the hotspot under it, if any. `button` is "left", "right", "drag" or, when
    none is down, None. `seen` is the `view_version` of the picture that the user was looking at.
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
    """Decorations and timers that the browser runs without the kernel.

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
    """An autosave: text that the browser keeps, and offers to `View.resume` later.

    Nothing is stored until it has `started`. Before then, the board offers to resume the latest
    backup of this `name` that is not `finished`. Each `branch` is one entry in the list of its
    `kind`, which shows its `progress` in `unit`s. By default the kind is the name, the branch is
    the `identity`, and without either a new entry begins whenever `started` is false.

    `replaces` is the version of the entry that was resumed. That entry is left alone while the
    backup is `unchanged`.

    If `merges`, resuming adds to what is there, so the offer stays open. It is taken up unasked
    where it must be the same person's: in the tab that stored it, or if the name is `personal`.
    The offer names the `owner`, if there is one.
    """

    name: str
    text: str
    started: bool
    finished: bool = False
    progress: int = 0
    _: KW_ONLY
    identity: str = ""
    branch: str = ""
    replaces: str = ""
    unchanged: bool = False
    kind: str = ""
    unit: str = "move"
    merges: bool = False
    personal: bool = False
    owner: str = ""


class View(ABC):
    """Something that a board shows and passes input to. Only `draw` is required.

    A view holds what is outside undo, such as the chosen tool. The board refreshes after a click
    or a control; call `refresh` after any other change.
    """

    title = ""
    help = ""
    # The last paragraph of the help, which lists the keys. A touch screen leaves it out.
    keys_help = ""
    # Screen pixels to one unit of the picture; None fits the window.
    scale: float | None = None
    # Screen pixels within which hotspots respond, in place of their own reach.
    hit_radius: float | None = None
    # Whether `hover` hears of every movement, or only of a change of hotspot.
    follows_pointer = False
    # Whether a drag paints, by way of `hover`. If not, a drag pans a board that is zoomed in.
    drag_paints = False
    # Whether there is a panel beside the board, for the title, the help and the controls.
    has_panel = True
    # Whether the browser keeps the picture, and can zoom it. None decides by its cells.
    large: bool | None = None
    # Counts the changes that alter what a click means; see `Pointer.seen`.
    view_version = 0
    # Seconds within which a second click on the same spot of the screen is ignored.
    double_click_seconds = 0.0
    # Whether the board has a sound switch, for the cues of its animations.
    audible = False
    # Whether the board holds `lock` during input. A view that thinks for long locks for itself.
    locks_input = True

    def __init__(self, view_stack: "ViewStack | None" = None) -> None:
        # Some front ends deliver input on another thread while a cell runs.
        self.lock = threading.RLock()
        self.hovered: Any = None
        self.view_stack = view_stack or ViewStack(self)
        # What the browser keeps for good, such as best scores.
        self.records = self.view_stack.records
        self._drawing: tuple[int, Picture] | None = None

    @abstractmethod
    def draw(self) -> Picture:
        """The board at rest."""

    def drawing(self, afresh: bool = False) -> Picture:
        """What `draw` gave since the last refresh, as a large board is slow to draw again."""
        with self.lock:
            refreshes = self.view_stack.refreshes
            if afresh or self._drawing is None or self._drawing[0] != refreshes:
                self._drawing = refreshes, self.draw()
            return self._drawing[1]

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

    def headline(self) -> str:
        """One line above the board, shown when there is no prompt."""
        return ""

    def controls(self) -> Sequence[Control]:
        """The panel beside the board, from the top."""
        return ()

    def banner(self) -> Banner | None:
        """The message to show once the board is still, if any."""
        return None

    def effects(self) -> Effects:
        """The decorations and the timer that the browser should run now."""
        return Effects()

    def backup(self) -> Backup | None:
        """What the browser should autosave, if anything."""
        return None

    def still_picture(self) -> Picture:
        """What a reader with no kernel sees in place of the board."""
        return self.draw()

    def click(self, pointer: Pointer) -> None:  # noqa: B027
        """Act on a click, or raise `Refusal`."""

    def hover(self, pointer: Pointer | None) -> None:
        """Follow the pointer, which is None when it has left the board."""
        self.hovered = pointer and pointer.target

    def tick(self) -> None:  # noqa: B027
        """Take the next step of whatever `Effects.tick` is pacing."""

    def resume(self, text: str) -> None:  # noqa: B027
        """Go on from the text of an earlier `backup`."""

    def records_changed(self) -> None:  # noqa: B027
        """React to `records` having been loaded, or changed by another board."""

    def prefetch_kind(self) -> PrefetchKind | None:
        """Which input the browser may ask about before the user acts, so as to answer at once."""
        return None

    def prefetch_click(self, pointer: Pointer) -> Animation | None:
        """The first animation that a click would start. It must change and reveal nothing."""
        return None

    def prefetch_hover(self, target: Any) -> "View":
        """A copy of this view as it would be with the pointer on a hotspot."""
        return self

    def refresh(self, motion: Motion = tuple) -> None:
        """Bring the board up to date, by way of the animations that `motion()` gives."""
        self.view_stack.refresh(motion)

    def report(self, error: BaseException) -> None:
        """Show an exception under the board or, if there is no board, in the log."""
        self.view_stack.on_error(error)

    @property
    def widget(self) -> "BoardWidget":
        """The ipywidgets widget, made when first asked for."""
        return self.view_stack.board

    def close(self) -> None:
        """Remove the widget from every display, and free its memory."""
        self.view_stack.close()

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.title, self.status()]))

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return self.widget.output_for(self)


class ViewStack:
    """The views on one board: its own at the bottom, and any modes in front of that.

    The board shows the `top` one. The stack exists before the widget does, and outlasts it, so that
    scripted play needs no widget.
    """

    def __init__(self, base: View) -> None:
        self.base = base
        self.modes: list[View] = []
        self._temporary: View | None = None
        self.refreshes = 0
        self.records = Records()
        # True while the board acts on real input from a browser, and not on a script's.
        self.by_hand = False
        # During `View.resume`, the version of the stored entry that its text comes from.
        self.resuming = ""
        # The latest animations, which strict mode describes.
        self.last_motion: Motion = tuple
        # Set by whatever shows these views: their board, or a mode on another board.
        self.on_refresh: Callable[[Motion], None] | None = None
        self.on_error: Callable[[BaseException], None] = self.log_error
        self._board: BoardWidget | None = None

    @property
    def top(self) -> View:
        return self.modes[-1] if self.modes else self.base

    @property
    def board(self) -> "BoardWidget":
        """The widget. A new one takes the place of one that was closed."""
        from hexwidgets.widget.board import BoardWidget

        with self.base.lock:
            if self._board is None or self._board.comm is None:
                self._board = BoardWidget(self)
            return self._board

    def push(self, mode: View, *, temporary: bool) -> None:
        """Put a mode on top, in place of any temporary one."""
        self.pop_temporary()
        self.modes.append(mode)
        self._temporary = mode if temporary else None
        self.last_motion = tuple

    def pop_temporary(self) -> None:
        """Remove the top mode if it is a temporary one, such as a review."""
        if self._temporary is not None:
            self.modes.remove(self._temporary)
            self._temporary, self.last_motion = None, tuple

    def refresh(self, motion: Motion = tuple) -> None:
        """Show the top view afresh."""
        self.refreshes += 1
        if strict.on and motion is not tuple:
            self.last_motion = motion
        if self.on_refresh:
            self.on_refresh(motion)

    def log_error(self, error: BaseException) -> None:
        """Report an error that there is no board to show."""
        if strict.errors_are_raised():
            raise error
        log = logging.getLogger("hexwidgets")
        log.error("%s went on after this:", self.base.title, exc_info=error)

    def close(self) -> None:
        """Close the widget, if there is one."""
        if self._board is not None:
            self._board.close()
            self._board = None


def full_help(view: View) -> str:
    """A view's help, with the paragraph about its keys."""
    return f"{view.help}\n\nKeys: {view.keys_help}" if view.keys_help else str(view.help)
