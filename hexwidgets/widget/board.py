"""`BoardWidget`: carries input to the top view. Its `Display` shows the result."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any, assert_never

import ipywidgets

from hexwidgets._common import strict
from hexwidgets._common.checks import one_of, short_repr
from hexwidgets._common.words import capitalized
from hexwidgets.drawing import Point
from hexwidgets.model.errors import Refusal
from hexwidgets.widget import aiming, messages
from hexwidgets.widget.controls import (
    Active,
    Button,
    Choice,
    Entry,
    Slider,
    Upload,
    active,
    by_id,
    key_name,
)
from hexwidgets.widget.display import Display
from hexwidgets.widget.fallback import MimeBundle, WithStill, widget_output
from hexwidgets.widget.interrupts import run_interruptibly
from hexwidgets.widget.scene import BANNER
from hexwidgets.widget.view import Hotspot, Pointer, View, ViewStack

_CLICK_KEYS = {"Enter": "left", "Space": "right"}
_PLAY = messages.Click | messages.Key | messages.Use | messages.Tick


class BoardWidget(WithStill, ipywidgets.GridBox):  # type: ignore[misc]
    """An ipycanvas under a transparent overlay. Display it as often as you like.

    `hover`, `click` and `press` take the same path as real input, so a refusal is not raised:
    it appears on the board and in `message`.
    """

    def __init__(self, view_stack: ViewStack) -> None:
        self.view_stack = view_stack
        self._display = Display(view_stack)
        self._overlay = self._display.overlay
        super().__init__([self._display.projector.painter.canvas, self._overlay])
        self.add_class("hexw")
        if not view_stack.top.has_panel:  # The page must know before it measures the stage.
            self.add_class("hexw-bare")
        self._overlay.audible = view_stack.base.audible
        self._overlay.on_msg(self._receive)
        self._aim: Point | None = None
        self._steered = False  # Whether the arrow keys put the aim where it is.
        self._hovered: Any = None
        self._lane: tuple[str, Point] = ("", (0, 0))
        self._pieces: list[bytes] = []
        view_stack.on_refresh, view_stack.on_error = self._display.refresh, self._display.report
        if self._overlay.is_trusted:
            view_stack.records.connect(partial(setattr, self._overlay, "record_changes"))

    def hover(self, target: Any) -> None:
        """Move the pointer to a cell or other target; None takes it off the board."""
        self._point_at(None if target is None else self._view.locate(target))

    def click(self, target: Any, button: str = "left") -> None:
        """Click on a cell or other target, with the "left" or "right" button."""
        button = one_of("button", button, ("left", "right"))
        self._click(self._view.locate(target), button, self._view.view_version)

    def press(self, key: str, value: Any = None) -> None:
        """Use the control with this label or id, or else press this key.

        `value` is for a control that takes one.
        """
        key, controls = str(key), self._controls()
        control = next((each for each in controls.values() if each.label == key), controls.get(key))
        if control is not None:
            if value is None and not isinstance(control, Button):
                raise TypeError(f"{key!r} takes a value: press({key!r}, value)")
            self._use(control, value)
        elif not self._press_key(key_name(key), self._view.view_version):
            labels = ", ".join(repr(each.label) for each in controls.values())
            raise ValueError(
                f"{short_repr(key)} is not a key or a control here; there are {labels}"
            )

    @property
    def status(self) -> str:
        """The line under the board."""
        return self._view.status()

    @property
    def caption(self) -> str:
        """What the board says about the place under the pointer."""
        spot = self._aim and self._hotspot_at(self._aim)
        return spot.caption if spot else ""

    @property
    def spoken(self) -> str:
        """What a screen reader is told about the place that the arrow keys have reached."""
        return str(self._overlay.spoken)

    @property
    def message(self) -> str:
        """Why the last input was refused; empty if it was not."""
        return str(self._overlay.notice["text"]) if self._overlay.notice else ""

    @property
    def error(self) -> str:
        """The traceback shown under the board; empty if there is none."""
        self._display.catch_up()
        return str(self._overlay.error)

    def close(self) -> None:
        """Close this widget and all that it is made of."""
        if getattr(self, "comm", None) is not None:
            super().close()
            self.layout.close()
            self._display.close()
            self.view_stack.on_refresh, self.view_stack.on_error = None, self.view_stack.log_error

    def output_for(self, view: View) -> MimeBundle:
        """The cell output that displays `view`: this widget, a still picture, and text."""
        return widget_output(self, self._display.stand_ins(view))

    def __repr__(self) -> str:
        return f"<Board: {self._view.title}>"

    def _repr_mimebundle_(self, **_: Any) -> MimeBundle:
        data, metadata = self.output_for(self.view_stack.base)
        return data if strict.on else data | {"text/plain": repr(self)}, metadata

    @property
    def _view(self) -> View:
        return self.view_stack.top

    def _receive(self, _: object, data: dict[str, Any], buffers: list[memoryview]) -> None:
        self._display.time_to_draw.refill()
        try:
            with strict.answering_the_browser(), self._display.reporting():
                message = messages.read_message(data)
                self.view_stack.by_hand = isinstance(message, _PLAY)
                run_interruptibly(lambda: self._dispatch(message, buffers))
        except KeyboardInterrupt:
            self._show_refusal("The kernel was interrupted, so that was not finished.")
        finally:
            self.view_stack.by_hand = False
        self._overlay.tell(messages.Ack(str(data.get("serial"))))

    def _dispatch(self, message: messages.ToKernel, buffers: list[memoryview]) -> None:
        match message:
            case messages.Stage(size, density, fresh):
                self._display.set_stage(*size, density, fresh)
            case messages.Hover(point, button):
                self._overlay.aim = None
                self._hover(point, button)
            case messages.Prefetch(points, token):
                version = self._view.view_version
                self._display.prefetch(
                    [self._pointer((x, y), None, version) for x, y in points], token
                )
            case messages.Click(point, button, render_id, backlog):
                self._aim, self._overlay.aim = point, None
                with self._display.behind_by(backlog):
                    self._click(point, button, self._display.projector.version_in(render_id))
            case messages.Key(key, render_id):
                self._press_key(key_name(key), self._display.projector.version_in(render_id))
            case messages.Use(control_id, value):
                self._use_by_id(control_id, value)
            case messages.Piece():
                self._receive_piece(message, bytes(buffers[0]))
            case messages.Tick(render_id):
                if render_id == self._display.projector.render_id:
                    with self._acting(clears_notice=False):
                        self._view.tick()
            case messages.CatchUp():
                self._display.catch_up()
            case messages.Dismiss():
                self._overlay.error = ""
            case messages.RecordsLoaded(records, through):
                self._load_records(records, through)
            case _:
                assert_never(message)

    def _load_records(self, text: str, through: int) -> None:
        stack = self.view_stack
        was_loaded = stack.records.loaded
        if not stack.records.receive(text, through):
            return
        for view in stack.base, *stack.modes:
            with _input_lock(view):
                view.records_changed()
        # A lesson's many boards need not be drawn again whenever a game ends.
        if stack.records.was_read or not was_loaded:
            stack.refresh()

    def _receive_piece(self, piece: messages.Piece, data: bytes) -> None:
        self._pieces = [data] if piece.first else [*self._pieces, data]
        if not piece.last:
            return
        whole = b"".join(self._pieces)
        self._pieces = []
        if piece.purpose == "upload":
            self._use_by_id(piece.id, whole)
        elif self._overlay.is_trusted:
            with self._acting(refusals=ValueError), self._display.resuming(piece.id):
                self._view.resume(whole.decode())

    def _hover(self, point: Point | None, button: str | None = None) -> None:
        self._aim = point
        with _input_lock(self._view), self._display.reporting(), self._display.hovering(button):
            pointer = point and self._pointer(point, button, self._view.view_version)
            self._hovered = pointer and pointer.target
            self._view.hover(pointer)

    def _point_at(self, point: Point | None, steered: bool = False) -> None:
        self._steered = steered
        self._overlay.aim = point and list(point)
        self._hover(point)
        self._speak()

    def _speak(self) -> None:
        """Tell a screen reader what is under the keyboard's cursor."""
        with self._view.lock, self._display.reporting():
            spot = self._steered and self._overlay.aim and self._hotspot_at(self._overlay.aim)
            self._overlay.spoken = aiming.spoken(self._view, spot) if spot else ""

    def _click(self, point: Point, button: str, seen: int) -> None:
        with self._acting(point):
            self._view.click(self._pointer(point, button, seen))

    def _use_by_id(self, control_id: str, value: Any) -> None:
        # It may have gone while the message was on its way, as after a double click.
        control = self._controls().get(control_id)
        # An upload's action might take text for the name of a file on this computer.
        if control is not None and isinstance(control, Upload) == isinstance(value, bytes):
            self._use(control, value)

    def _use(self, control: Active, value: Any) -> None:
        with self._acting(refusals=ValueError if isinstance(control, Entry | Upload) else Refusal):
            _run(control, value)

    def _press_key(self, key: str, seen: int) -> bool:
        """Act on a key, and return whether it means anything here."""
        for control in self._controls().values():
            if isinstance(control, Button) and control.key and key_name(control.key) == key:
                self._use(control, None)
                return True
        if key not in aiming.ARROWS and key not in _CLICK_KEYS:
            return False
        self._steer(key, seen)
        return True

    def _steer(self, key: str, seen: int) -> None:
        """Play by keyboard. From nowhere, the first key only brings the cursor into sight."""
        banner, hotspots = self._view.banner(), self._display.hotspots
        # Only a menu: one Enter too many must not press "Play again".
        if key == "Enter" and banner and banner.cover:
            if isinstance(first := next(active(banner.controls), None), Button):
                self._use(first, None)
            return
        spot = self._aim and self._hotspot_at(self._aim)
        if spot and key in _CLICK_KEYS:
            self._click(spot.center, _CLICK_KEYS[key], seen)
        elif self._aim and key in aiming.ARROWS:
            start = spot.center if spot else self._aim
            self._lane = self._lane if self._lane[0] == key else (key, start)
            self._point_at(aiming.toward(hotspots, start, key, self._lane[1]), steered=True)
        else:
            self._steer_to_nearest(self._aim or self._view.drawing().bounds.center)

    def _steer_to_nearest(self, point: Point) -> None:
        if closest := aiming.nearest(self._display.hotspots, point):
            self._point_at(closest.center, steered=True)

    @contextmanager
    def _acting(
        self,
        at: Point | None = None,
        refusals: type[Exception] = Refusal,
        clears_notice: bool = True,
    ) -> Iterator[None]:
        """Run a user's action: show its refusal or its error, and refresh if it did not."""
        self._display.refreshed = False
        try:
            with _input_lock(self._view):
                yield
            if clears_notice:
                self._overlay.notice = None
        except refusals as refusal:
            self._show_refusal(str(refusal), at)
        except Exception as error:
            self._overlay.notice = None
            self._display.report(error)
        if not self._display.refreshed:
            self.view_stack.refresh()
        with self._display.reporting():
            # After Restart or Undo, the keyboard's cursor may be where there is no longer a board.
            if at is None and self._steered and self._overlay.aim and self._aim:
                self._steer_to_nearest(self._aim)
            # The action may have changed what lies under a pointer that has not moved.
            if self._aim and self._pointer(self._aim, None, 0).target != self._hovered:
                self._hover(self._aim)
        self._speak()

    def _show_refusal(self, text: str, at: Point | None = None) -> None:
        sentence = capitalized(text)
        self._overlay.notice = messages.Notice(text=sentence, at=at, time=time.time())

    def _controls(self) -> dict[str, Active]:
        with self._view.lock:
            banner, panel = self._view.banner(), by_id(self._view.controls())
        on_banner = by_id(banner.controls if banner else ())
        return {BANNER + name: control for name, control in on_banner.items()} | panel

    def _hotspot_at(self, point: Point) -> Hotspot | None:
        return aiming.under(self._display.hotspots, point, self._display.reach)

    def _pointer(self, point: Point, button: str | None, seen: int) -> Pointer:
        spot = self._hotspot_at(point)
        return Pointer(point, spot and spot.target, button, seen)


def _input_lock(view: View) -> AbstractContextManager[Any]:
    return view.lock if view.locks_input else nullcontext()


def _run(control: Active, value: Any) -> None:
    match control:
        case Button(enabled=False):
            raise Refusal(f"{control.label} is not possible now.")
        case Button():
            control.action()
        case Choice() if value not in control.options:
            raise Refusal(f"{control.label} cannot be {short_repr(value)}.")
        case Slider():
            control.action(min(max(int(value), control.low), control.high))
        case Entry():
            control.action(str(value))
        case _:
            control.action(value)
