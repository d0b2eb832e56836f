"""Sends a view's animations and its still picture to the canvas, each change as one batch."""

import math
from collections.abc import Sequence

from hexwidgets.drawing import Animation, Picture, Rect
from hexwidgets.drawing.canvas import CanvasPainter

FRAME_MILLISECONDS = 1000 / 60
_MOST_FRAMES = 600
_MOST_PIXELS = 7_000_000


class Projector:
    """Python draws every frame at once; the browser times them, and skips those it is late for."""

    def __init__(self) -> None:
        self.painter = CanvasPainter()
        self.batches = 0
        self.stage = 640.0, 440.0
        self._shown: object = None

    def fit(self, width: float, height: float, density: float) -> None:
        """Match a stage of this many CSS pixels, each `density` device pixels across."""
        self.stage = width, height
        density = min(density, math.sqrt(_MOST_PIXELS / (width * height)))
        self.painter.resize(max(round(width * density), 1), max(round(height * density), 1))
        self._shown = None

    def show(self, still: Picture, animations: Sequence[Animation], stamp: int) -> None:
        """Play the animations and come to rest on `still`."""
        window = still.bounds
        shown = still.shapes, window, stamp
        if shown == self._shown and not animations:
            return
        number, seconds = self.batches + 1, sum(animation.seconds for animation in animations)
        step = max(FRAME_MILLISECONDS, seconds * 1000 / _MOST_FRAMES)
        counts = [max(round(animation.seconds * 1000 / step), 1) for animation in animations]
        left = sum(counts)
        with self.painter.batch(batch=number, stamp=stamp):
            for animation, count in zip(animations, counts, strict=True):
                self.painter.set_backdrop(animation.backdrop, window)
                for index in range(count):
                    frame = animation.frame((index + 1) / (count + 1))
                    self._frame(frame, frame.window or window, number, step, left * step)
                    left -= 1
            self.painter.set_backdrop(None, window)
            self._frame(still, window, number, 0, 0)
        self.batches, self._shown = number, shown

    def _frame(self, picture: Picture, window: Rect, batch: int, lasts: float, left: float) -> None:
        seen = self.painter.paint(picture, window)
        box = [round(value, 4) for value in (seen.left, seen.top, seen.width, seen.height)]
        self.painter.end_frame(batch=batch, lasts=round(lasts, 2), left=round(left), box=box)
