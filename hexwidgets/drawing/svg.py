"""The SVG painter. Text is escaped, and every other value is a checked number or colour."""

import base64
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from hexwidgets.drawing.camera import Camera, Point, Rect
from hexwidgets.drawing.pillow import encode_image
from hexwidgets.drawing.shapes import BASELINE, FONT, Circle, Path, Shape, Sprite, Text

_DEFAULTS = (
    f'fill="none" stroke-linejoin="round" stroke-linecap="round" text-anchor="middle" '
    f'font-family="{FONT}" xml:space="preserve"'
)


def svg_document(
    shapes: Sequence[Shape], window: Rect, size: tuple[int, int], background: str | None
) -> str:
    """A whole SVG document that shows `window` in `size` pixels."""
    width, height = size
    ground = f'<rect width="{width}" height="{height}" rx="6" fill="{background}"/>\n'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}">\n{ground if background else ""}'
        f"<g {_DEFAULTS}>\n{svg_elements(shapes, window.fit(width, height))}\n</g>\n</svg>"
    )


def svg_elements(shapes: Sequence[Shape], camera: Camera) -> str:
    """The shapes as SVG elements. Their parent must set `_DEFAULTS`, as `.hexw-sheet` does."""
    painter = _SvgPainter(camera)
    return "\n".join(
        [
            painter.element(shape) if isinstance(shape, Sprite) else _element(shape, camera)
            for shape in shapes
        ]
    )


@lru_cache(maxsize=8192)
def _element(shape: Path | Circle | Text, camera: Camera) -> str:
    """One shape as an SVG element, cached because worksheets draw the same boards many times."""
    return _SvgPainter(camera).element(shape)


class _SvgPainter:
    """Writes shapes as SVG elements, and embeds each image only once."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._image_names: dict[int, str] = {}

    def element(self, shape: Shape) -> str:
        match shape:
            case Path():
                tag = "polygon" if shape.closed else "polyline"
                return f'<{tag} points="{self._points(shape.points)}"{self._paint(shape)}/>'
            case Circle():
                x, y = self._pixel(shape.center)
                radius = self._length(shape.radius)
                return f'<circle cx="{x}" cy="{y}" r="{radius}"{self._paint(shape)}/>'
            case Text():
                return self._text(shape)
            case Sprite():
                return self._sprite(shape)

    def _paint(self, shape: Path | Circle) -> str:
        fill = f' fill="{shape.fill}"' if shape.fill else ""
        return fill + self._stroke(shape.stroke, shape.width)

    def _stroke(self, color: str | None, width: float) -> str:
        return f' stroke="{color}" stroke-width="{self._length(width)}"' if color else ""

    def _text(self, text: Text) -> str:
        x, y = self._pixel((text.center[0], text.center[1] + text.size * BASELINE))
        style = ' font-weight="700"' if text.bold else ""
        if text.halo:
            style += f'{self._stroke(text.halo, text.halo_width)} paint-order="stroke"'
        return (
            f'<text x="{x}" y="{y}" font-size="{self._length(text.size)}" fill="{text.color}"'
            f"{style}>{escape(text.text)}</text>"
        )

    def _sprite(self, sprite: Sprite) -> str:
        # Names come from the content, so that several pictures can share one HTML page.
        image, definitions, clip = sprite.image, "", ""
        if id(image) not in self._image_names:
            kind, data = encode_image(image)
            self._image_names[id(image)] = name = f"i{zlib.crc32(data):x}"
            definitions = (
                f'<image id="{name}" x="{-image.width / 2}" y="{-image.height / 2}" '
                f'width="{image.width}" height="{image.height}" '
                f'href="data:image/{kind};base64,{base64.b64encode(data).decode()}"/>'
            )
        if sprite.clip:
            points = self._points(sprite.clip)
            name = f"c{zlib.crc32(points.encode()):x}"
            definitions += f'<clipPath id="{name}"><polygon points="{points}"/></clipPath>'
            clip = f' clip-path="url(#{name})"'
        x, y = self._pixel(sprite.center)
        scale = sprite.size[0] * self._camera.scale / image.width
        return (
            f'<defs>{definitions}</defs><g{clip} opacity="{sprite.opacity:.3g}">'
            f'<use href="#{self._image_names[id(image)]}" '
            f'transform="translate({x} {y}) rotate({sprite.angle:.6g}) scale({scale:.6g})"/></g>'
        )

    def _points(self, points: Iterable[Point]) -> str:
        return " ".join([",".join(self._pixel(point)) for point in points])

    def _pixel(self, point: Point) -> tuple[str, str]:
        x, y = self._camera.to_pixel(point)
        return _number(x), _number(y)

    def _length(self, length: float) -> str:
        return _number(length * self._camera.scale)


def _number(value: float) -> str:
    # The nudge keeps exact halves from rounding differently on another machine's sine.
    return f"{value + 1e-6:z.1f}".removesuffix(".0")
