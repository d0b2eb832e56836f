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
    image_names: dict[int, str] = {}
    return "\n".join(
        _sprite(shape, camera, image_names)
        if isinstance(shape, Sprite)
        else _element(shape, camera)
        for shape in shapes
    )


@lru_cache(maxsize=8192)
def _element(shape: Path | Circle | Text, camera: Camera) -> str:
    """One shape as an SVG element, cached because worksheets draw the same boards many times."""
    if isinstance(shape, Text):
        return _text(shape, camera)
    style = f' fill="{shape.fill}"' if shape.fill else ""
    style += _stroke(shape.stroke, shape.width * camera.scale)
    if isinstance(shape, Circle):
        x, y = _pixel(shape.center, camera)
        return f'<circle cx="{x}" cy="{y}" r="{_number(shape.radius * camera.scale)}"{style}/>'
    tag = "polygon" if shape.closed else "polyline"
    return f'<{tag} points="{_points(shape.points, camera)}"{style}/>'


def _text(text: Text, camera: Camera) -> str:
    x, y = _pixel((text.center[0], text.center[1] + text.size * BASELINE), camera)
    style = ' font-weight="700"' if text.bold else ""
    if text.halo:
        style += f'{_stroke(text.halo, text.halo_width * camera.scale)} paint-order="stroke"'
    return (
        f'<text x="{x}" y="{y}" font-size="{_number(text.size * camera.scale)}" '
        f'fill="{text.color}"{style}>{escape(text.text)}</text>'
    )


def _sprite(sprite: Sprite, camera: Camera, image_names: dict[int, str]) -> str:
    """A sprite as SVG. Its image is embedded unless `image_names` has it already, by its id."""
    # Names come from the content, so that several pictures can share one HTML page.
    image, definitions, clip = sprite.image, "", ""
    if id(image) not in image_names:
        kind, data = encode_image(image)
        image_names[id(image)] = name = f"i{zlib.crc32(data):x}"
        definitions = (
            f'<image id="{name}" x="{-image.width / 2}" y="{-image.height / 2}" '
            f'width="{image.width}" height="{image.height}" '
            f'href="data:image/{kind};base64,{base64.b64encode(data).decode()}"/>'
        )
    if sprite.clip:
        points = _points(sprite.clip, camera)
        name = f"c{zlib.crc32(points.encode()):x}"
        definitions += f'<clipPath id="{name}"><polygon points="{points}"/></clipPath>'
        clip = f' clip-path="url(#{name})"'
    x, y = _pixel(sprite.center, camera)
    scale = sprite.size[0] * camera.scale / image.width
    return (
        f'<defs>{definitions}</defs><g{clip} opacity="{sprite.opacity:.3g}">'
        f'<use href="#{image_names[id(image)]}" '
        f'transform="translate({x} {y}) rotate({sprite.angle:.6g}) scale({scale:.6g})"/></g>'
    )


def _stroke(color: str | None, pixels: float) -> str:
    return f' stroke="{color}" stroke-width="{_number(pixels)}"' if color else ""


def _points(points: Iterable[Point], camera: Camera) -> str:
    return " ".join([",".join(_pixel(point, camera)) for point in points])


def _pixel(point: Point, camera: Camera) -> tuple[str, str]:
    x, y = camera.to_pixel(point)
    return _number(x), _number(y)


def _number(value: float) -> str:
    # The nudge keeps exact halves from rounding differently on another machine's sine.
    return f"{value + 1e-6:z.1f}".removesuffix(".0")
