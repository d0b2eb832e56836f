"""Sends a view's animations and its still picture to the canvas."""

import math
import time
from collections import deque
from collections.abc import Sequence

from hexwidgets.drawing import Animation, Picture, Rect
from hexwidgets.drawing.animation import Cue
from hexwidgets.drawing.canvas import CanvasPainter

_FRAME_MILLISECONDS = 1000 / 60
_MOST_FRAMES = 600
_MOST_PIXELS = 7_000_000
# These are sent ahead, so that the browser is already playing while Python draws the rest.
_FIRST_FRAMES = 3
_TAKES_REMEMBERED = 256


class Projector:
    """Python draws every frame at once; the browser times them, and skips those it is late for.

    Each change is a numbered take: `play`, if anything moves, and then always `rest`.
    """

    def __init__(self) -> None:
        self.painter = CanvasPainter()
        self.takes = 0
        self.stage = 640.0, 440.0
        self._window = self._seen = Rect(0, 0, 1, 1)
        self._playing = False
        self._shown: object = None
        self._stamps: deque[int] = deque(maxlen=_TAKES_REMEMBERED)

    def stamp_of(self, take: int) -> int:
        """The view's stamp in a take; 0 for one that is long gone."""
        age = self.takes - take
        return self._stamps[-1 - age] if 0 <= age < len(self._stamps) else 0

    def fit(self, width: float, height: float, density: float) -> None:
        """Match a stage of this many CSS pixels, each `density` device pixels across."""
        self.stage = width, height
        density = min(density, math.sqrt(_MOST_PIXELS / (width * height)))
        self.painter.resize(max(round(width * density), 1), max(round(height * density), 1))
        self._shown = None

    def play(self, animations: Sequence[Animation], stamp: int) -> None:
        """Start a take with these animations."""
        if not animations:
            return
        self._start_take(stamp)
        self._playing, self._shown = True, None
        seconds = sum(animation.seconds for animation in animations)
        step = max(_FRAME_MILLISECONDS, seconds * 1000 / _MOST_FRAMES)
        counts = [max(round(animation.seconds * 1000 / step), 1) for animation in animations]
        frames = [
            (animation, index, count)
            for animation, count in zip(animations, counts, strict=True)
            for index in range(count)
        ]
        left = len(frames)
        # For a browser that shows no frames, because its user wants reduced motion.
        cues = [_cue_data(each.cue) for each in animations if each.cue]
        for part in filter(None, [frames[:_FIRST_FRAMES], frames[_FIRST_FRAMES:]]):
            with self.painter.batch(take=self.takes, cues=cues if left == len(frames) else []):
                for animation, index, count in part:
                    if index == 0:
                        self.painter.set_backdrop(animation.backdrop, self._window)
                    frame = animation.frame((index + 1) / (count + 1))
                    self._seen = self.painter.paint(frame, frame.window or self._window)
                    self._end_frame(step, left * step, _cue_of_frame(animation.cue, index, count))
                    left -= 1
            # The kernel sends from another thread, which would otherwise wait long for the GIL.
            time.sleep(0.002 if len(part) <= _FIRST_FRAMES else 0)

    def rest(self, still: Picture | None, stamp: int) -> None:
        """End the take on `still`; with None, because drawing failed, on whatever is showing."""
        shown = still and (still.shapes, still.bounds, stamp)
        if still and shown == self._shown:
            return
        if not self._playing:
            self._start_take(stamp)
        self._playing = False
        with self.painter.batch(take=self.takes, still=True):
            if still:
                self._window = still.bounds
                self.painter.set_backdrop(None, self._window)
                self._seen = self.painter.paint(still, self._window)
            self._end_frame(0, 0)
        self._shown = shown

    def _start_take(self, stamp: int) -> None:
        self.takes += 1
        self._stamps.append(stamp)

    def _end_frame(self, lasts: float, left: float, cue: Cue | None = None) -> None:
        seen = self._seen
        box = [round(value, 4) for value in (seen.left, seen.top, seen.width, seen.height)]
        sound = {"cue": _cue_data(cue)} if cue else {}
        self.painter.end_frame(
            take=self.takes, lasts=round(lasts, 2), left=round(left), box=box, **sound
        )


def _cue_of_frame(cue: Cue | None, index: int, count: int) -> Cue | None:
    return cue if cue and index == min(int(cue.at * count), count - 1) else None


def _cue_data(cue: Cue) -> tuple[str, int]:
    return cue.name, int(cue.pitch)
