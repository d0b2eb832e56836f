"""`Board`: the widget. It carries input to a view, and the view's changes to the browser."""

import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets

from hexwidgets._checks import one_of, shown
from hexwidgets.drawing import Animation, Picture, Point
from hexwidgets.widget import aiming
from hexwidgets.widget.controls import Active, Button, Choice, Entry, Slider, Upload, active
from hexwidgets.widget.overlay import Overlay
from hexwidgets.widget.projector import Projector
from hexwidgets.widget.scene import controls_data, hotspots_data, scene_data
from hexwidgets.widget.view import Hotspot, Pointer, Refusal, View

_CLICK_KEYS = {"Enter": "left", " ": "right"}


class Board(ipywidgets.GridBox):  # type: ignore[misc]
    """An ipycanvas under a transparent overlay. Display it as often as you like.

    `hover`, `click` and `press` take the same path as real input, so a refusal is not raised:
    it appears on the board and in `message`.
    """

    def __init__(self, view: View) -> None:
        self._view = view
        self._projector = Projector()
        canvas = self._projector.painter.canvas
        self._overlay = Overlay(canvas_id=canvas.model_id)
        super().__init__([canvas, self._overlay])
        self.add_class("hexw")
        self._overlay.on_msg(self._receive)
        self._displayed = False
        self._stale = True
        self._refreshes = 0
        self._allowance = _Allowance()
        self._known_hotspots: Sequence[Hotspot] | None = None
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
            if self._stale:
                self._update()
        return str(self._overlay.error)

    def close(self) -> None:
        """Close this widget and all that it is made of."""
        if getattr(self, "comm", None) is not None:
            self._displayed = False
            super().close()
            for widget in self.layout, self._overlay.layout, self._overlay, self._projector.painter:
                widget.close()

    def __repr__(self) -> str:
        return f"<Board: {self._view.title}>"

    # Input

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        with self._view.lock:
            self._allowance.refill()
            with self._reporting():
                self._dispatch(message, buffers)
            self._overlay.send({"type": "ack", "serial": message.get("serial")})

    def _dispatch(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        match message:
            case {"type": "stage", "size": [width, height], "density": density, "fresh": fresh}:
                self._displayed = True
                self._projector.fit(width, height, density)
                if fresh:
                    self._projector.painter.forget_uploads()
                self._update(whole=fresh)
            case {"type": "hover", "point": point, "button": button}:
                self._overlay.aim = None
                self._hover(point and tuple(point), button)
            case {"type": "click", "point": [x, y], "button": button, "seen": seen}:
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
            case {"type": "tick", "refresh": refresh} if refresh == self._refreshes:
                with self._acting():
                    self._view.tick()
            case {"type": "wake"} if self._stale:
                self._update()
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
        with self._reporting():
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
        banner, hotspots = self._view.banner(), self._hotspots()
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
        refreshes, notice = self._refreshes, None
        try:
            yield
        except refusals as refusal:
            text = str(refusal)
            notice = {"text": text[:1].upper() + text[1:], "at": at, "time": time.time()}
        except Exception as error:
            self._report(error)
        self._overlay.notice = notice
        if refreshes == self._refreshes:
            self._refresh(tuple)
        with self._reporting():
            # The action may have changed what lies under a pointer that has not moved.
            if self._aim and self._pointer(self._aim, None, 0).target != self._hovered:
                self._hover(self._aim)

    def _controls(self) -> list[Active]:
        banner = self._view.banner()
        return [*active(banner.controls if banner else ()), *active(self._view.controls())]

    def _hotspots(self) -> Sequence[Hotspot]:
        if self._known_hotspots is None:
            self._known_hotspots = self._view.hotspots()
        return self._known_hotspots

    def _reach(self) -> float | None:
        if self._view.hit_radius is None:
            return None
        fitted = self._view.draw().bounds.fit(*self._projector.stage).scale
        return self._view.hit_radius / (fitted if self._displayed else self._view.scale or fitted)

    def _hotspot_at(self, point: Point) -> Hotspot | None:
        return aiming.under(self._hotspots(), point, self._reach())

    def _pointer(self, point: Point, button: str | None, seen: int) -> Pointer:
        spot = self._hotspot_at(point)
        return Pointer(point, spot and spot.target, button, seen)

    # Output

    def _refresh(self, motion: Callable[[], Sequence[Animation]]) -> None:
        with self._view.lock:
            self._refreshes += 1
            self._known_hotspots = None
            was_stale, self._stale = self._stale, True
            if self._displayed and self._allowance.remains():
                with self._allowance.spending():
                    self._update(motion)
            elif self._displayed and not was_stale:
                # A script is outrunning the screen. The browser asks for the end result.
                self._overlay.send({"type": "wake"})

    def _update(
        self, motion: Callable[[], Sequence[Animation]] = tuple, whole: bool = False
    ) -> None:
        """Send the canvas first, because the player is waiting for it, and then the rest."""
        self._stale = False
        view, overlay, still = self._view, self._overlay, None
        # Each part is tried by itself, so that Undo is still there when `draw` fails.
        with self._reporting():
            self._projector.play(motion(), view.stamp)
        with self._reporting():
            drawn = view.draw()
            still = Picture(background=drawn.background, window=drawn.bounds).add(drawn)
        if self._displayed:
            with self._reporting():
                self._projector.rest(still, view.stamp)
        with overlay.hold_sync():
            with self._reporting():
                counters = {"take": self._projector.takes, "refresh": self._refreshes}
                overlay.scene = {**scene_data(view, still), **counters}
            with self._reporting():
                overlay.controls = controls_data(view.controls())
            with self._reporting():
                overlay.hotspots = hotspots_data(self._hotspots(), self._reach())
        with self._reporting():
            overlay.send_backup(view.backup(), whole=whole)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._report(error)

    def _report(self, error: BaseException) -> None:
        summary = traceback.format_exception_only(error)[-1].strip()
        details = "".join(traceback.format_exception(error, limit=-6))
        self._overlay.error = f"{summary}\n{details}".encode(errors="replace").decode()


class _Allowance:
    """Keeps drawing to a fraction of a script's time, while letting short bursts through."""

    _BURST, _SHARE, _LEAST = 0.6, 0.25, 0.03

    def __init__(self) -> None:
        self.refill()

    def refill(self) -> None:
        self._seconds, self._checked = self._BURST, time.monotonic()

    def remains(self) -> bool:
        now = time.monotonic()
        self._seconds = min(self._seconds + (now - self._checked) * self._SHARE, self._BURST)
        self._checked = now
        return self._seconds > 0

    @contextmanager
    def spending(self) -> Iterator[None]:
        yield
        self._seconds -= max(time.monotonic() - self._checked, self._LEAST)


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
