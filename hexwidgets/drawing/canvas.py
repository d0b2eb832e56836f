"""The ipycanvas painter. All Python use of ipycanvas's private API is in this module.

Each painter has its own command queue (a "manager"), so boards neither delay nor break one
another. It writes the queue's commands directly: `hold_canvas` is global and not exception-safe,
and `Canvas` validates each colour through traitlets, which is too slow for animation.
"""

import json
import math
import secrets
import weakref
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import ipywidgets
from ipycanvas.canvas import COMMANDS, Canvas, _CanvasManager
from PIL.Image import Image

from hexwidgets.drawing.camera import Camera, Point, Rect
from hexwidgets.drawing.picture import Picture
from hexwidgets.drawing.pillow import encode_image
from hexwidgets.drawing.shapes import BASELINE, FONT, Circle, Path, Sprite, Text

_COMPRESSION = 4  # Higher levels take far longer, and save little more.


@dataclass
class _ImageHolder:
    """A hidden canvas that holds one image; far quicker to draw from than an Image widget."""

    canvas: Canvas
    image: weakref.ref[Image]
    uploaded: bool = False


class CanvasPainter:
    """Paints pictures on `canvas`. Call the painting methods inside `batch`."""

    def __init__(self) -> None:
        self.manager = _CanvasManager()
        self._layout = ipywidgets.Layout()
        self.canvas = self._new_canvas()
        self._backdrop = self._new_canvas()
        self._backdrop_window: Rect | None = None
        self._holders: list[_ImageHolder] = []
        self._target: Canvas | None = None
        self._reset_batch()

    def resize(self, width: int, height: int) -> None:
        """Set the size in pixels. This blanks the canvas."""
        for canvas in self.canvas, self._backdrop:
            _resize(canvas, width, height)

    def forget_uploads(self) -> None:
        """Send every image again, because a page has loaded that has none of them."""
        for holder in self._holders:
            holder.uploaded = False

    @contextmanager
    def batch(self, **labels: Any) -> Iterator[None]:
        """Send all that is painted inside as one message, or nothing if an error is raised."""
        try:
            yield
            data = json.dumps(self._commands, separators=(",", ":"), allow_nan=False).encode()
            # The overlay unpacks the commands. Without one, ipycanvas runs only the first buffer.
            idle = json.dumps([(COMMANDS["switchCanvas"], [_reference(self.canvas)])]).encode()
            buffers = [idle, zlib.compress(data, _COMPRESSION), *self._buffers]
            self.manager.send({"dtype": "uint8", **labels}, buffers=buffers)
        except BaseException:
            self.forget_uploads()
            raise
        finally:
            self._reset_batch()

    def upload_images(self, pictures: Iterable[Picture]) -> None:
        """Send the images that these pictures need, so that their batch can be kept for later."""
        shapes = (shape for picture in pictures for shape in picture.shapes)
        images = {id(shape.image): shape.image for shape in shapes if isinstance(shape, Sprite)}
        missing = [image for image in images.values() if not self._holder_for(image).uploaded]
        if missing:
            with self.batch():
                for image in missing:
                    self.upload(image)

    def upload(self, image: Image) -> str:
        """Send an image unless the page has it, and return the name of the canvas that holds it."""
        if id(image) in self._in_use:
            return self._in_use[id(image)][1]
        holder = self._holder_for(image)
        self._in_use[id(image)] = image, _reference(holder.canvas)
        if not holder.uploaded:
            _resize(holder.canvas, *image.size)
            self._start_on(holder.canvas)
            self._commands.append([COMMANDS["putImageData"], [0, 0], 1])
            self._buffers.append(encode_image(image)[1])
            holder.uploaded = True
        return _reference(holder.canvas)

    def set_backdrop(self, picture: Picture | None, window: Rect) -> None:
        """Paint a picture on a hidden canvas, to be copied under the frames that follow."""
        self._backdrop_window = None
        if picture is not None:
            self._backdrop_window = self._paint(self._backdrop, picture, picture.window or window)

    def paint(self, picture: Picture, window: Rect) -> Rect:
        """Replace what is on the canvas, and return the part of the picture that it shows."""
        return self._paint(self.canvas, picture, window)

    def end_frame(self, **timing: Any) -> None:
        """Mark the end of a frame. The overlay replaces ipycanvas's `sleep`, and gets `timing`."""
        if self._target is not self.canvas:  # Nothing was drawn, but `sleep` needs this canvas.
            self._emit("switchCanvas", _reference(self.canvas))
            self._target = None
        self._emit("sleep", timing)

    def close(self) -> None:
        """Close every widget that this painter made."""
        hidden = [holder.canvas for holder in self._holders]
        for widget in self.canvas, self._backdrop, *hidden, self._layout, self.manager:
            widget.close()

    def _reset_batch(self) -> None:
        self._commands: list[Any] = []
        self._buffers: list[bytes] = []
        self._settings: dict[str, Any] = {}
        self._target = None
        self._camera = Camera(1)
        self._traced: object = None
        # Holding the images keeps their canvases from being reused within the batch.
        self._in_use: dict[int, tuple[Image, str]] = {}

    def _new_canvas(self) -> Canvas:
        return Canvas(
            model_id=secrets.token_hex(6),  # Short, because every sprite drawn names it.
            _canvas_manager=self.manager,
            _send_client_ready_event=False,
            layout=self._layout,
            width=1,
            height=1,
        )

    def _paint(self, canvas: Canvas, picture: Picture, window: Rect) -> Rect:
        shapes = picture.shapes
        for shape in shapes:
            if isinstance(shape, Sprite):
                self.upload(shape.image)
        self._camera = window.fit(canvas.width, canvas.height)
        self._start_on(canvas)
        if under := self._backdrop_window:
            size = self._length(under.width), self._length(under.height)
            self._emit("drawImage", _reference(self._backdrop), *self._pixel(under[:2]), *size)
        for shape in shapes:
            match shape:
                case Path():
                    self._trace(shape.points, shape.closed)
                    self._fill_and_stroke(shape, "fill", "stroke")
                case Circle():
                    self._traced = None
                    circle = *self._pixel(shape.center), self._length(shape.radius)
                    self._fill_and_stroke(shape, "fillCircle", "strokeCircle", *circle)
                case Text():
                    self._text(shape)
                case Sprite():
                    self._sprite(shape)
        return self._camera.seen(canvas.width, canvas.height)

    def _start_on(self, canvas: Canvas) -> None:
        if canvas is not self._target:
            self._emit("switchCanvas", _reference(canvas))
            self._target, self._settings = canvas, {}
            self._set(line_join="round", line_cap="round", text_align="center")
        self._traced = None
        self._set(global_alpha=1)
        self._emit("clearRect", 0, 0, canvas.width, canvas.height)

    def _holder_for(self, image: Image) -> _ImageHolder:
        # Closing a canvas that queued commands still name would stop the queue, so those
        # whose image is gone are reused instead.
        for holder in self._holders:
            if holder.image() is image:
                return holder
        for holder in self._holders:
            if holder.image() is None:
                holder.image = weakref.ref(image)
                holder.uploaded = False
                return holder
        self._holders.append(_ImageHolder(self._new_canvas(), weakref.ref(image)))
        return self._holders[-1]

    def _trace(self, points: tuple[Point, ...], closed: bool) -> None:
        if self._traced == (points, closed):  # Such as a tile's border, just after its clip.
            return
        self._traced = points, closed
        self._emit("beginPath")
        self._commands += [(COMMANDS["lineTo"], self._pixel(point)) for point in points]
        if closed:
            self._emit("closePath")

    def _fill_and_stroke(self, shape: Path | Circle, fill: str, stroke: str, *args: float) -> None:
        if shape.fill:
            self._set(global_alpha=1, fill_style=shape.fill)
            self._emit(fill, *args)
        if shape.stroke and (width := self._length(shape.width)):
            self._set(global_alpha=1, stroke_style=shape.stroke, line_width=width)
            self._emit(stroke, *args)

    def _text(self, text: Text) -> None:
        if not (size := self._length(text.size)):
            return
        place = self._pixel((text.center[0], text.center[1] + text.size * BASELINE))
        self._set(global_alpha=1, font=f"{700 if text.bold else 400} {size}px {FONT}")
        if text.halo:
            self._set(stroke_style=text.halo, line_width=self._length(text.halo_width))
            self._emit("strokeText", text.text, *place)
        self._set(fill_style=text.color)
        self._emit("fillText", text.text, *place)

    def _sprite(self, sprite: Sprite) -> None:
        self._set(global_alpha=round(sprite.opacity, 2))
        x, y = self._pixel(sprite.center)
        width, height = map(self._length, sprite.size)
        if sprite.clip or sprite.angle:
            self._emit("save")
        if sprite.clip:
            self._trace(sprite.clip, closed=True)
            self._emit("clip")
        if sprite.angle:
            self._emit("translate", x, y)
            self._emit("rotate", round(math.radians(sprite.angle), 4))
            x = y = 0
        corner = round(x * 10 - width * 5) / 10, round(y * 10 - height * 5) / 10
        self._emit("drawImage", self._in_use[id(sprite.image)][1], *corner, width, height)
        if sprite.clip or sprite.angle:
            self._emit("restore")

    def _set(self, **settings: Any) -> None:
        """Set the canvas's drawing attributes, skipping those that already have that value."""
        for name, value in settings.items():
            if self._settings.get(name) != value:
                self._settings[name] = value
                self._emit("set", Canvas.ATTRS[name], value)

    def _emit(self, command: str, *args: Any) -> None:
        self._commands.append((COMMANDS[command], args) if args else (COMMANDS[command],))

    def _pixel(self, point: Point) -> Point:
        # Tenths of a pixel. This is the hottest code of a move, and round(x, 1) is far slower.
        scale, x, y = self._camera
        return (point[0] * scale + x + 0.05) // 0.1 / 10, (point[1] * scale + y + 0.05) // 0.1 / 10

    def _length(self, length: float) -> float:
        return round(length * self._camera.scale * 10) / 10


def _reference(widget: ipywidgets.Widget) -> str:
    return f"IPY_MODEL_{widget.model_id}"


def _resize(canvas: Canvas, width: int, height: int) -> None:
    with canvas.hold_sync():
        canvas.width, canvas.height = width, height
