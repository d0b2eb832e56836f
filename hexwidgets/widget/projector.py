"""Sends a view's animations and its still picture to the canvas."""

import math
import time
from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hexwidgets.drawing import Animation, Picture, Rect
from hexwidgets.drawing.animation import Cue
from hexwidgets.drawing.canvas import CanvasPainter
from hexwidgets.drawing.runs import Layer, cell_count
from hexwidgets.widget.kept import KeptPicture
from hexwidgets.widget.messages import Ahead, BatchHeader, Changes, CueData, FrameTiming
from hexwidgets.widget.scene import hotspot_items
from hexwidgets.widget.view import CellHotspots, Hotspot

_FRAME_MILLISECONDS = 1000 / 60
_MOST_FRAMES = 600
_MOST_PIXELS = 7_000_000
# These go by themselves, so that the browser is already playing while Python draws the rest.
_FIRST_FRAMES = 3
_RENDERS_REMEMBERED = 256
# A board is large if it has more than so many cells, whose radius is under so many pixels.
_LARGE_FROM = {600: math.inf, 200: 12, 30: 7}


class _Frame(NamedTuple):
    """One frame of an animation.

    `left` is the milliseconds from its start to the end of the render.
    """

    animation: Animation
    number: int
    total: int
    lasts: float
    left: float

    def picture(self) -> Picture:
        return self.animation.frame((self.number + 1) / (self.total + 1))

    def cue(self) -> CueData | None:
        cue = self.animation.cue
        if cue and self.number == min(int(cue.at * self.total), self.total - 1):
            return _cue_data(cue)
        return None


class Projector:
    """Paints a view's animations and its still picture on the canvas.

    Python draws every frame at once; the browser times them, and skips those that it is late for.
    Each change is one render, with a `render_id`: `play`, if anything moves, and then `rest`.
    A `large` board's frames are not painted here, but sent as changes to what the browser keeps.
    """

    def __init__(self) -> None:
        self.painter = CanvasPainter()
        self.render_id = 0
        self.large = False
        self._kept = KeptPicture(self.painter.upload)
        self._cell_size = 1.0
        self._backdrop: list[Layer] = []
        self._hotspots: object = None
        self.stage = 640.0, 440.0
        self._window = self._seen = Rect(0, 0, 1, 1)
        self._playing = False
        self._shown: object = None
        self._versions: deque[int] = deque(maxlen=_RENDERS_REMEMBERED)

    def version_in(self, render_id: int) -> int:
        """The `view_version` that a render showed; 0 for a render that is long gone."""
        age = self.render_id - render_id
        return self._versions[-1 - age] if 0 <= age < len(self._versions) else 0

    def fit(self, width: float, height: float, density: float) -> None:
        """Match a stage of this many CSS pixels, each `density` device pixels across."""
        self.stage = width, height
        density = min(density, math.sqrt(_MOST_PIXELS / (width * height)))
        self.painter.resize(max(round(width * density), 1), max(round(height * density), 1))
        self._shown = None

    def start_afresh(self) -> None:
        """Send everything again, because a page has loaded that has none of it."""
        self.painter.forget_uploads()
        self._kept.forget()

    def choose_form(self, drawn: Picture, hotspots: Sequence[Hotspot], large: bool | None) -> None:
        """Decide whether the board is large, unless the view has said."""
        self._cell_size = max(min(drawn.layout.size), float(hotspots[0].reach) if hotspots else 0)
        if large is None:
            cells = max(cell_count(drawn.layers), len(hotspots))
            pixels = self._cell_size * drawn.bounds.fit(*self.stage).scale
            large = any(cells > many and pixels < small for many, small in _LARGE_FROM.items())
        if large != self.large:
            self.large, self._shown = large, None
            self._kept.forget()

    def keep_hotspots(self, hotspots: Sequence[Hotspot], reach: float | None) -> None:
        """Have a large board's hotspots sent with its next still."""
        if reach or hotspots is not self._hotspots or not isinstance(hotspots, CellHotspots):
            self._kept.hotspots, self._hotspots = hotspot_items(hotspots, reach), hotspots

    def play(self, animations: Sequence[Animation], version: int) -> None:
        """Start a render with these animations."""
        if not animations:
            return
        self._start_render(version)
        self._playing, self._shown = True, None
        frames = _frames_of(animations)
        opening = frames[0].total
        # For a browser that shows no frames, because its user wants reduced motion.
        cues = [_cue_data(each.cue) for each in animations if each.cue]
        for start, end in pairwise(sorted({0, min(_FIRST_FRAMES, opening), opening, len(frames)})):
            header = BatchHeader(
                render_id=self.render_id,
                opening=end <= opening,
                cues=[] if start else cues,
                large=self.large,
            )
            with self.painter.batch(**header):
                for frame in frames[start:end]:
                    self._seen = self._paint_frame(frame, frame.picture(), self.render_id)
            if start == 0:
                # The kernel sends from another thread, which would otherwise wait long for the GIL.
                time.sleep(0.002)

    def send_opening_ahead(self, animation: Animation, label: Ahead) -> None:
        """Send the frames with which the next render would start, for the browser to keep."""
        frames, render_id = _frames_of([animation]), self.render_id + 1
        pictures = [frame.picture() for frame in frames]
        self.painter.upload_images([animation.backdrop or Picture(), *pictures])
        with self.painter.batch(**BatchHeader(render_id=render_id, opening=True, ahead=label)):
            for frame, picture in zip(frames, pictures, strict=True):
                self._paint_frame(frame, picture, render_id)

    def send_still_ahead(self, still: Picture, label: Ahead) -> None:
        """Send a still picture for the browser to keep."""
        with self.painter.batch(**BatchHeader(render_id=self.render_id, still=True, ahead=label)):
            self._end_frame(self.render_id, self._paint_still(still))

    def rest(self, still: Picture | None, version: int) -> None:
        """End the render on `still`; with None, because drawing failed, on whatever is showing."""
        layers = still.layers if still else self._kept.layers
        shown = still and (layers, still.bounds, version, self.large and self._kept.hotspots)
        if still and shown == self._shown:
            return
        if not self._playing:
            self._start_render(version)
        self._playing = False
        header = BatchHeader(render_id=self.render_id, still=True, large=self.large)
        with self.painter.batch(**header):
            changes = None
            if still:
                self._window = still.bounds
            if self.large:
                self._seen, changes = self._changes_to(layers, self._window)
            elif still:
                self._seen = self._paint_still(still)
            self._end_frame(self.render_id, self._seen, changes=changes)
        self._shown = shown

    def _start_render(self, version: int) -> None:
        self.render_id += 1
        self._versions.append(version)

    def _paint_still(self, still: Picture) -> Rect:
        self.painter.set_backdrop(None, still.bounds)
        return self.painter.paint(still, still.bounds)

    def _paint_frame(self, frame: _Frame, picture: Picture, render_id: int) -> Rect:
        backdrop, window = frame.animation.backdrop, picture.window or self._window
        if self.large:
            if frame.number == 0:
                self._backdrop = backdrop.layers if backdrop else []
            seen, changes = self._changes_to(self._backdrop + picture.layers, window)
        else:
            if frame.number == 0:
                self.painter.set_backdrop(backdrop, self._window)
            seen, changes = self.painter.paint(picture, window), None
        self._end_frame(render_id, seen, frame.lasts, frame.left, frame.cue(), changes)
        return seen

    def _changes_to(self, layers: Sequence[Layer], window: Rect) -> tuple[Rect, Changes | None]:
        """Return what a large board shows when it is not zoomed, and the changes to send."""
        base, version, edits = self._kept.changes_to(layers)
        size = self.painter.canvas.width, self.painter.canvas.height
        left, top, right, bottom = map(float, window)
        return window.fit(*size).seen(*size), Changes(
            base=base,
            version=version,
            edits=edits,
            window=(left, top, right, bottom),
            scale=float(window.fit(*self.stage).scale),
            cell_size=self._cell_size,
        )

    def _end_frame(
        self,
        render_id: int,
        seen: Rect,
        lasts: float = 0,
        left: float = 0,
        cue: CueData | None = None,
        changes: Changes | None = None,
    ) -> None:
        box = [round(value, 4) for value in (seen.left, seen.top, seen.width, seen.height)]
        timing = FrameTiming(
            render_id=render_id,
            lasts=round(lasts, 2),
            left=round(left),
            box=box,
            cue=cue,
            changes=changes,
        )
        self.painter.end_frame(**timing)


def _frames_of(animations: Sequence[Animation]) -> list[_Frame]:
    seconds = sum(animation.seconds for animation in animations)
    lasts = max(_FRAME_MILLISECONDS, seconds * 1000 / _MOST_FRAMES)
    totals = [max(round(animation.seconds * 1000 / lasts), 1) for animation in animations]
    frames: list[_Frame] = []
    for animation, total in zip(animations, totals, strict=True):
        for number in range(total):
            left = (sum(totals) - len(frames)) * lasts
            frames.append(_Frame(animation, number, total, lasts, left))
    return frames


def _cue_data(cue: Cue) -> CueData:
    return cue.name, int(cue.pitch)
