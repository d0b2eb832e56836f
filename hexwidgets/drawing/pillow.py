"""The Pillow painter, for PNG and GIF files."""

import io
import math
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont

from hexwidgets.drawing.camera import Camera, Point, Rect
from hexwidgets.drawing.colors import channels
from hexwidgets.drawing.runs import (
    TILE,
    CellRun,
    LabelRun,
    Layer,
    Run,
    cell_count,
    expanded,
    tile_of,
    tiled,
)
from hexwidgets.drawing.shapes import BASELINE, Circle, Path, Shape, Sprite, Text
from hexwidgets.grid import Hex

_FONT_FILES = {
    False: ("segoeui.ttf", "Arial.ttf", "DejaVuSans.ttf", "LiberationSans-Regular.ttf"),
    True: ("segoeuib.ttf", "Arial Bold.ttf", "DejaVuSans-Bold.ttf", "LiberationSans-Bold.ttf"),
}
_MANY_CELLS = 1500

Box = tuple[int, int, int, int]  # Left, top, right and bottom, in pixels


def paint_image(
    layers: Sequence[Layer],
    window: Rect,
    size: tuple[int, int],
    background: str,
    part: Box | None = None,
) -> Image.Image:
    """An RGB image that shows `window` in `size` pixels, or just a `part` of that image."""
    is_large = cell_count(layers) > _MANY_CELLS
    # Pillow draws hard edges, so draw large and shrink.
    oversample = 3 if max(size) <= 700 and not is_large else 2
    left, top, right, bottom = (edge * oversample for edge in part or (0, 0, *size))
    scale, x, y = window.fit(size[0] * oversample, size[1] * oversample)
    image = Image.new("RGB", (right - left, bottom - top), channels(background)[:3])
    painter = _PillowPainter(image, Camera(scale, x - left, y - top), size[1] * oversample)
    for layer in tiled(layers) if is_large else expanded(layers):
        painter.paint(layer)
    return image.reduce(oversample)


def pixel_box(shape: Shape, camera: Camera, size: tuple[int, int]) -> Box | None:
    """The pixels of an image that a shape can touch, or None if it is out of sight."""
    area = shape.bounds
    if isinstance(shape, Text):  # Fonts differ, so text gets a margin.
        x, y = shape.center
        half_width = shape.size * (0.3 + 0.7 * len(shape.text))
        area = Rect(x - half_width, y - shape.size, x + half_width, y + shape.size)
    left, top = camera.to_pixel((area.left, area.top))
    right, bottom = camera.to_pixel((area.right, area.bottom))
    box = (
        max(int(left) - 1, 0),
        max(int(top) - 1, 0),
        min(int(right) + 2, size[0]),
        min(int(bottom) + 2, size[1]),
    )
    return box if box[0] < box[2] and box[1] < box[3] else None


def encode_image(image: Image.Image) -> tuple[str, bytes]:
    """The format and bytes in which to send an image: JPEG, unless it has transparency."""
    file = io.BytesIO()
    if image.has_transparency_data:
        image.convert("RGBA").save(file, "PNG")
        return "png", file.getvalue()
    image.convert("RGB").save(file, "JPEG", quality=88)
    return "jpeg", file.getvalue()


@lru_cache(maxsize=64)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    for name in _FONT_FILES[bold]:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    from font_source_sans_pro import font_files_ttf

    return ImageFont.truetype(
        font_files_ttf["SourceSansProBold" if bold else "SourceSansPro"], size
    )


class _PillowPainter:
    """Paints shapes on a Pillow image, with hard edges."""

    def __init__(self, image: Image.Image, camera: Camera, largest_text: int) -> None:
        self.image, self._camera, self._largest_text = image, camera, largest_text
        self._pen = ImageDraw.Draw(image, "RGBA")

    def paint(self, shape: Layer) -> None:
        scale = self._camera.scale
        match shape:
            case CellRun(style=(_, width)) if width * scale < 1.5:
                self._small_cells(shape)
            case LabelRun() if min(shape.layout.size) * scale < 8:
                pass  # Nobody could read them.
            case Run():
                for each in shape.shapes:
                    self.paint(each)
            case Path():
                self._path(shape)
            case Circle():
                self._circle(shape)
            case Text():
                self._text(shape)
            case Sprite():
                self._sprite(shape)

    def _small_cells(self, tile: CellRun) -> None:
        """Paint one tile of a run by asking which cell each pixel lies in."""
        first = Hex(*tile_of(tile.cells[0])) * TILE - (1, 1)
        ends = [first + (q, r) for q in (0, TILE + 1) for r in (0, TILE + 1)]
        outline = Path(tuple(map(tile.layout.to_pixel, ends)), True, None, None, 0)
        if not (box := self._box(outline)):
            return
        scale, x, y = self._camera
        columns, rows = np.arange(box[0], box[2]) + 0.5, np.arange(box[1], box[3]) + 0.5
        points = np.stack(np.meshgrid((columns - x) / scale, (rows - y) / scale), axis=-1)
        # The table has a blank border, for the pixels outside the tile.
        table = np.zeros((TILE + 2, TILE + 2), np.intp)
        cells = np.fromiter(chain.from_iterable(tile.cells), np.int64).reshape(-1, 2) - first
        table[cells[:, 0], cells[:, 1]] = range(1, len(cells) + 1)
        q, r = (tile.layout.to_hexes(points.reshape(-1, 2)) - first).clip(0, TILE + 1).T
        numbers = table[q, r].reshape(points.shape[:2])
        codes = (f"{fill or '#00000000'}ff"[1:9] for fill in (None, *tile.values))
        colors = bytes.fromhex("".join(codes))
        patch = Image.fromarray(np.frombuffer(colors, np.uint8).reshape(-1, 4)[numbers])
        self.image.paste(patch, box, patch)
        stroke, width = tile.style
        if stroke:
            *color, alpha = channels(stroke)
            edges = (numbers != np.roll(numbers, 1, 0)) | (numbers != np.roll(numbers, 1, 1))
            mask = edges * np.uint8(alpha * min(width * scale, 1))
            self.image.paste(tuple(color), box, Image.fromarray(mask))

    def _path(self, path: Path) -> None:
        points = [self._camera.to_pixel(point) for point in path.points]
        if path.fill and len(points) > 2:
            self._pen.polygon(points, channels(path.fill))
        if not path.stroke or not (box := self._box(path)):
            return
        # Through a mask, so that a translucent line is no darker at its joints.
        *color, alpha = channels(path.stroke)
        mask, points = self._mask(box), _shifted(points, box)
        pen, width = ImageDraw.Draw(mask), path.width * self._camera.scale
        pen.line(points + points[: path.closed], alpha, max(round(width), 1))
        for point in points:
            pen.circle(point, max(width / 2 - 0.5, 0), alpha)
        self.image.paste(tuple(color), box, mask)

    def _circle(self, circle: Circle) -> None:
        center = self._camera.to_pixel(circle.center)
        scale = self._camera.scale
        if circle.fill:
            self._pen.circle(center, circle.radius * scale, channels(circle.fill))
        if circle.stroke:
            radius, width = (circle.radius + circle.width / 2) * scale, circle.width * scale
            self._pen.circle(center, radius, None, channels(circle.stroke), max(round(width), 1))

    def _text(self, text: Text) -> None:
        scale = self._camera.scale
        size = min(round(text.size * scale), self._largest_text)
        if size < 2 or not (box := self._box(text)):
            return
        x, y = self._camera.to_pixel(text.center)
        for color, spread in (text.halo, text.halo_width * scale / 2), (text.color, 0):
            if color:
                *rgb, alpha = channels(color)
                mask = self._mask(box)
                place = (x - box[0], y - box[1] + size * BASELINE)
                ImageDraw.Draw(mask).text(
                    place, text.text, alpha, _font(size, text.bold), "ms", stroke_width=spread
                )
                self.image.paste(tuple(rgb), box, mask)

    def _sprite(self, sprite: Sprite) -> None:
        if not (box := self._box(sprite)):
            return
        source = sprite.image if sprite.image.mode == "RGB" else sprite.image.convert("RGBA")
        # The affine transform maps each pixel of the patch back into the source.
        zoom = source.width / (sprite.size[0] * self._camera.scale)
        cos, sin = (zoom * f(math.radians(sprite.angle)) for f in (math.cos, math.sin))
        [(x, y)] = _shifted([self._camera.to_pixel(sprite.center)], box)
        matrix = (
            *(cos, sin, source.width / 2 - cos * x - sin * y),
            *(-sin, cos, source.height / 2 + sin * x - cos * y),
        )
        mask = self._mask(box)
        patch = source.transform(
            mask.size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR
        )
        pixels = [self._camera.to_pixel(point) for point in sprite.clip or sprite.outline]
        ImageDraw.Draw(mask).polygon(_shifted(pixels, box), round(255 * sprite.opacity))
        if patch.mode == "RGBA":
            mask = ImageChops.multiply(mask, patch.getchannel("A"))
        self.image.paste(patch, box, mask)

    def _box(self, shape: Shape) -> Box | None:
        return pixel_box(shape, self._camera, self.image.size)

    @staticmethod
    def _mask(box: Box) -> Image.Image:
        return Image.new("L", (box[2] - box[0], box[3] - box[1]))


def _shifted(points: Sequence[Point], box: Box) -> list[Point]:
    return [(x - box[0], y - box[1]) for x, y in points]
