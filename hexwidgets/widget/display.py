"""`Display`: the output half of a board."""

import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from hexwidgets._common import strict
from hexwidgets.drawing import Picture
from hexwidgets.drawing.description import point_text
from hexwidgets.widget.description import describe_motion, describe_view, draw_everything
from hexwidgets.widget.messages import Behind, Prefetched
from hexwidgets.widget.overlay import Overlay
from hexwidgets.widget.prefetch import send_ahead
from hexwidgets.widget.projector import Projector
from hexwidgets.widget.scene import controls_data, hotspots_data, scene_data
from hexwidgets.widget.still import still_png
from hexwidgets.widget.view import Hotspot, Motion, Pointer, View, ViewStack

# A page with so many clicks unanswered gets no frames, and then no picture until it asks.
_BACKLOG_FOR_STILLS, _BACKLOG_FOR_NOTHING = 3, 4


class Display:
    """Keeps the browser up to date with the top view. It draws once a page has given its size."""

    def __init__(self, view_stack: ViewStack) -> None:
        self.projector = Projector()
        self.overlay = Overlay(canvas_id=self.projector.painter.canvas.model_id)
        self.time_to_draw = TimeToDraw()
        self.refreshed = False
        self._stack = view_stack
        self._on_screen = False
        self._stale = True
        self._epoch = 0
        self._hovering = False
        self._backlog = 0
        self._hotspots: Sequence[Hotspot] | None = None

    @property
    def hotspots(self) -> Sequence[Hotspot]:
        with self._view.lock:
            if self._hotspots is None:
                self._hotspots = self._view.hotspots()
            return self._hotspots

    @property
    def reach(self) -> float | None:
        """The view's `hit_radius`, in the picture's units."""
        if self._view.hit_radius is None:
            return None
        fitted = self._view.drawing().bounds.fit(*self.projector.stage).scale
        return self._view.hit_radius / (fitted if self._on_screen else self._view.scale or fitted)

    def set_stage(self, width: float, height: float, density: float, fresh: bool) -> None:
        """Repaint at a new size. A `fresh` page has nothing that was sent before."""
        with self._view.lock:
            self._on_screen = True
            self.projector.fit(width, height, density)
            if fresh:
                self.projector.start_afresh()
                self.overlay.forget_backup()
            self._update()

    def refresh(self, motion: Motion = tuple) -> None:
        """Show a change of the view, by way of the animations that `motion()` gives."""
        with self._view.lock:
            self.refreshed, self._hotspots = True, None
            was_stale, self._stale = self._stale, True
            keeps_up = self._backlog < _BACKLOG_FOR_NOTHING
            if self._on_screen and keeps_up and self.time_to_draw.remains():
                with self.time_to_draw.spending():
                    self._update(motion if self._backlog < _BACKLOG_FOR_STILLS else tuple)
            elif self._on_screen and not was_stale:
                self.overlay.tell(Behind())
            if strict.errors_are_raised():
                draw_everything(self._view, motion())

    def stand_ins(self, displayed: View) -> dict[str, str]:
        """A still picture for readers with no kernel, and the text of `displayed` for nbval."""
        with self._view.lock:
            try:
                drawn = self._description() if strict.on else ()
                text = "\n".join([repr(displayed), *drawn])
                return {"text/plain": text, "image/png": still_png(self._view.still_picture())}
            except Exception as error:
                self.report(error)
                return {"text/plain": f"{displayed.title} cannot be drawn: {error!r}"}

    def catch_up(self) -> None:
        """Show any change that was put off."""
        with self._view.lock:
            if self._stale:
                self._update()

    def prefetch(self, pointers: Sequence[Pointer], token: str) -> None:
        """Send ahead what input at these places would show."""
        with self._view.lock:
            self.catch_up()
            count = send_ahead(self._view, self.projector, pointers, token)
        self.overlay.tell(Prefetched([pointer.point for pointer in pointers[:count]], token))

    @contextmanager
    def hovering(self, button: str | None) -> Iterator[None]:
        """Mark changes as those of a hover, which leave prefetched pictures valid."""
        self._hovering = button is None
        try:
            yield
        finally:
            self._hovering = False

    @contextmanager
    def behind_by(self, clicks: int) -> Iterator[None]:
        """Draw less while a page has clicks unanswered, as every picture puts it further behind."""
        self._backlog = clicks
        try:
            yield
        finally:
            self._backlog = 0

    @contextmanager
    def resuming(self, entry: str) -> Iterator[None]:
        """Make the next backup take the place of the stored entry that is being resumed."""
        self.overlay.replaces = self._stack.resuming = entry
        try:
            yield
            if self.overlay.replaces:
                self.overlay.forget_backup()
                self.refresh()
        finally:
            self.overlay.replaces = self._stack.resuming = ""

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show an exception under the board, and go on."""
        try:
            yield
        except Exception as error:
            self.report(error)

    def report(self, error: BaseException) -> None:
        summary = traceback.format_exception_only(error)[-1].strip()
        details = "".join(traceback.format_exception(error, limit=-6))
        if not self.overlay.is_trusted:  # Either of those may give an answer away.
            summary, details = f"This board had an error ({type(error).__name__}).", ""
        self.overlay.error = f"{summary}\n{details}".encode(errors="replace").decode()
        if strict.errors_are_raised():
            raise error

    def close(self) -> None:
        self._on_screen = False
        for part in self.overlay.layout, self.overlay, self.projector.painter:
            part.close()

    @property
    def _view(self) -> View:
        return self._stack.top

    def _description(self) -> list[str]:
        lines = describe_view(self._view) + describe_motion(self._stack.last_motion())
        if self.overlay.aim:
            lines.append(f"Pointer at {point_text(self.overlay.aim)}")
        if self.overlay.notice:
            lines.append(f"Refused: {self.overlay.notice['text']}")
        return lines

    def _update(self, motion: Motion = tuple) -> None:
        """Send the canvas first, because the player is waiting for it, and then the rest.

        Each part is tried by itself, so that Undo is still there when `draw` fails.
        """
        self._stale = False
        view, overlay, still = self._view, self.overlay, None
        before = self.projector.render_id, overlay.controls, overlay.hotspots
        with self.reporting():
            self.projector.play(motion(), view.view_version)
        with self.reporting():
            drawn = view.drawing(afresh=True)
            framed = Picture(drawn.layout, background=drawn.background, window=drawn.bounds)
            still = framed.add(drawn)
            spots = () if view.large is False else self.hotspots
            self.projector.choose_form(still, spots, view.large)
        large = self.projector.large
        if self._on_screen:
            with self.reporting():
                if large:
                    self.projector.keep_hotspots(self.hotspots, self.reach)
            with self.reporting():
                self.projector.rest(still, view.view_version)
        with overlay.hold_sync():
            with self.reporting():
                overlay.controls = controls_data(view.controls())
            with self.reporting():
                overlay.hotspots = hotspots_data(() if large else self.hotspots, self.reach)
            after = self.projector.render_id, overlay.controls, overlay.hotspots
            if after != before and not self._hovering:
                self._epoch += 1
            with self.reporting():
                scene = scene_data(view, still, self.projector.render_id, self._epoch)
                overlay.scene = scene | {"prefetch": None} if large else scene
        with self.reporting():
            overlay.send_backup(view.backup())


class TimeToDraw:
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
