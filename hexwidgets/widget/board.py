"""`Board`: the widget. It carries input to a view; its `Display` carries the changes back."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets

from hexwidgets._checks import one_of, shown
from hexwidgets.drawing import Point
from hexwidgets.model.errors import Refusal
from hexwidgets.widget import aiming
from hexwidgets.widget.controls import Active, Button, Choice, Entry, Slider, Upload, active
from hexwidgets.widget.display import Display
from hexwidgets.widget.view import Hotspot, Pointer, View

_CLICK_KEYS = {"Enter": "left", " ": "right"}


class Board(ipywidgets.GridBox):  # type: ignore[misc]
    """An ipycanvas under a transparent overlay. Display it as often as you like.

    `hover`, `click` and `press` take the same path as real input, so a refusal is not raised:
    it appears on the board and in `message`.
    """

    def __init__(self, view: View) -> None:
        self._view = view
        self._display = Display(view)
        self._overlay = self._display.overlay
        super().__init__([self._display.projector.painter.canvas, self._overlay])
        self.add_class("hexw")
        self._overlay.on_msg(self._receive)
        self._aim: Point | None = None
        self._hovered: Any = None
        self._lane: tuple[str, Point] = ("", (0, 0))
        self._upload: list[bytes] = []

    def hover(self, target: Any) -> None:
        """Move the pointer to a cell or other target; None takes it off the board."""
        with self._view.lock:
            point = None if target is None else self._view.locate(target)
            self._point_at(point)

    def click(self, target: Any, button: str = "left") -> None:
        """Click on a cell or other target, with the "left" or "right" button."""
        button = one_of("button", button, ("left", "right"))
        with self._view.lock:
            self._click(self._view.locate(target), button, self._view.stamp)

    def press(self, key: str, value: Any = None) -> None:
        """Press a key, or use the control with this label; `value` is for one that takes it."""
        key = str(key)
        with self._view.lock:
            needs_value = any(
                key == c.label and not isinstance(c, Button) for c in self._controls()
            )
            if needs_value and value is None:
                raise TypeError(f"{key!r} takes a value: press({key!r}, value)")
            if not self._press(key, value, self._view.stamp):
                labels = ", ".join(repr(control.label) for control in self._controls())
                raise ValueError(f"{shown(key)} is not a key or a control here; there are {labels}")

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
    def message(self) -> str:
        """Why the last input was refused; empty if it was not."""
        return str(self._overlay.notice["text"]) if self._overlay.notice else ""

    @property
    def error(self) -> str:
        """The traceback shown under the board; empty if there is none."""
        with self._view.lock:
            self._display.catch_up()
        return str(self._overlay.error)

    def close(self) -> None:
        """Close this widget and all that it is made of."""
        if getattr(self, "comm", None) is not None:
            super().close()
            self.layout.close()
            self._display.close()

    def __repr__(self) -> str:
        return f"<Board: {self._view.title}>"

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        with self._view.lock:
            self._display.allowance.refill()
            with self._display.reporting():
                self._dispatch(message, buffers)
            self._overlay.send({"type": "ack", "serial": message.get("serial")})

    def _dispatch(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        match message:
            case {"type": "stage", "size": [width, height], "density": density, "fresh": fresh}:
                self._display.set_stage(width, height, density, fresh)
            case {"type": "hover", "point": point, "button": button}:
                self._overlay.aim = None
                self._hover(point and tuple(point), button)
            case {"type": "click", "point": [x, y], "button": button, "seen": seen}:
                self._aim, self._overlay.aim = (x, y), None
                self._click((x, y), button, seen)
            case {"type": "key", "key": key, "seen": seen}:
                self._press(key, None, seen)
            case {"type": "control", "label": label}:
                self._press(label, message.get("value"), self._view.stamp)
            case {"type": "file", "label": label, "first": first, "last": last}:
                self._upload = [*([] if first else self._upload), bytes(buffers[0])]
                if last:
                    data, self._upload = b"".join(self._upload), []
                    self._receive_file(label, data)
            case {"type": "tick", "refresh": refresh} if refresh == self._display.refreshes:
                with self._acting():
                    self._view.tick()
            case {"type": "wake"}:
                self._display.catch_up()
            case {"type": "dismiss"}:
                self._overlay.error = ""

    def _receive_file(self, label: str | None, data: bytes) -> None:
        if label is not None:
            self._press(label, data, self._view.stamp)
            return
        with self._acting(refusals=ValueError):
            self._view.resume(data.decode())

    def _hover(self, point: Point | None, button: str | None = None) -> None:
        self._aim = point
        with self._display.reporting():
            pointer = point and self._pointer(point, button, self._view.stamp)
            self._hovered = pointer and pointer.target
            self._view.hover(pointer)

    def _point_at(self, point: Point | None) -> None:
        self._overlay.aim = point and list(point)
        self._hover(point)

    def _click(self, point: Point, button: str, seen: int) -> None:
        with self._acting(point):
            self._view.click(self._pointer(point, button, seen))

    def _press(self, key: str, value: Any, seen: int) -> bool:
        if key in aiming.ARROWS or key in _CLICK_KEYS:
            self._steer(key, seen)
            return True
        for control in self._controls():
            if key == control.label or (isinstance(control, Button) and key.lower() == control.key):
                refusals = ValueError if isinstance(control, Entry | Upload) else Refusal
                with self._acting(refusals=refusals):
                    _use(control, value)
                return True
        return False

    def _steer(self, key: str, seen: int) -> None:
        """Play by keyboard. From nowhere, the first key only brings the cursor into sight."""
        banner, hotspots = self._view.banner(), self._display.hotspots
        if banner and key == "Enter" and (banner.cover or not hotspots):
            for control in active(banner.controls):
                self._press(control.label, None, seen)
                return
        spot = self._aim and self._hotspot_at(self._aim)
        if spot and key in _CLICK_KEYS:
            self._click(spot.center, _CLICK_KEYS[key], seen)
        elif self._aim and key in aiming.ARROWS:
            start = spot.center if spot else self._aim
            self._lane = self._lane if self._lane[0] == key else (key, start)
            self._point_at(aiming.toward(hotspots, start, key, self._lane[1]))
        elif first := aiming.nearest(hotspots, self._aim or self._view.draw().bounds.center):
            self._point_at(first.center)

    @contextmanager
    def _acting(
        self, at: Point | None = None, refusals: type[Exception] = Refusal
    ) -> Iterator[None]:
        """Run a user's action: show its refusal or its error, and refresh if it did not."""
        refreshes, notice = self._display.refreshes, None
        try:
            yield
        except refusals as refusal:
            text = str(refusal)
            notice = {"text": text[:1].upper() + text[1:], "at": at, "time": time.time()}
        except Exception as error:
            self._display.report(error)
        self._overlay.notice = notice
        if refreshes == self._display.refreshes:
            self._display.refresh()
        with self._display.reporting():
            # The action may have changed what lies under a pointer that has not moved.
            if self._aim and self._pointer(self._aim, None, 0).target != self._hovered:
                self._hover(self._aim)

    def _controls(self) -> list[Active]:
        banner = self._view.banner()
        return [*active(banner.controls if banner else ()), *active(self._view.controls())]

    def _hotspot_at(self, point: Point) -> Hotspot | None:
        return aiming.under(self._display.hotspots, point, self._display.reach)

    def _pointer(self, point: Point, button: str | None, seen: int) -> Pointer:
        spot = self._hotspot_at(point)
        return Pointer(point, spot and spot.target, button, seen)


def _use(control: Active, value: Any) -> None:
    match control:
        case Button(enabled=False):
            raise Refusal(f"{control.label} is not possible now.")
        case Button():
            control.action()
        case Choice() if value not in control.options:
            raise Refusal(f"{control.label} cannot be {shown(value)}.")
        case Slider():
            control.action(min(max(int(value), control.low), control.high))
        case Entry():
            control.action(str(value))
        case _:
            control.action(value)
