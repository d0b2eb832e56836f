"""The Matplotlib painter. Import it only when it is needed, because Matplotlib is optional."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from hexwidgets._common.checks import check_kind
from hexwidgets.drawing.camera import Rect
from hexwidgets.drawing.colors import channels
from hexwidgets.drawing.shapes import BASELINE, Circle, Path, Shape, Sprite, Text

try:
    from matplotlib import colormaps, path, pyplot
    from matplotlib.axes import Axes
    from matplotlib.collections import PathCollection
    from matplotlib.font_manager import FontProperties
    from matplotlib.image import AxesImage
    from matplotlib.textpath import text_to_path
    from matplotlib.transforms import Affine2D
except ModuleNotFoundError as error:
    error.add_note("Plots and named color maps need Matplotlib: pip install matplotlib")
    raise

_HAIRLINE = 0.3  # In points.


class _Outline(NamedTuple):
    """A shape as Matplotlib draws it. Text is outlines too, so that it scales with the cells."""

    path: path.Path
    fill: str | None
    stroke: str | None
    width: float


class _Outlines(PathCollection):
    """Outlines whose line widths are in the picture's units, at whatever size the axes end up."""

    def __init__(self, outlines: Sequence[_Outline]) -> None:
        paths, fills, strokes, widths = zip(*outlines, strict=True)
        super().__init__(
            paths,
            facecolors=[fill or "none" for fill in fills],
            edgecolors=[stroke or "none" for stroke in strokes],
            joinstyle="round",
            capstyle="round",
            snap=False,
        )
        self._widths = np.array(widths)

    def draw(self, renderer: Any) -> None:
        pixels = abs(self.get_transform().get_affine().get_matrix()[0, 0])
        widths = self._widths * pixels / renderer.points_to_pixels(1)
        self.set_linewidth(np.where(widths, widths, _HAIRLINE).tolist())
        super().draw(renderer)


def plot_shapes(shapes: list[Shape], window: Rect, background: str | None, ax: Any) -> Axes:
    """Draw the shapes on `ax`, or on the current axes, and fit those to `window`."""
    axes: Axes = pyplot.gca() if ax is None else ax
    check_kind("ax", axes, Axes, "one Matplotlib Axes")
    ground = [Path(window.corners, True, background, None, 0)] if background else []
    letters = cache(_letters)
    # Only a sprite interrupts a collection, since an artist for each shape would be slow.
    for _, group in groupby([*ground, *shapes], lambda shape: isinstance(shape, Sprite)):
        outlines: list[_Outline] = []
        for shape in group:
            if isinstance(shape, Sprite):
                _add_sprite(axes, shape)
            else:
                outlines += _outlines(shape, letters)
        if outlines:
            axes.add_collection(_Outlines(outlines), autolim=False)
    axes.set(xlim=(window.left, window.right), ylim=(window.bottom, window.top), aspect="equal")
    axes.set_axis_off()
    return axes


def color_map(name: str) -> Callable[[float], Any]:
    """Return Matplotlib's color map of this name."""
    return colormaps.get_cmap(name)


def _outlines(shape: Path | Circle | Text, letters: Callable[..., Any]) -> Iterator[_Outline]:
    if isinstance(shape, Text):
        points, codes = letters(shape.text, shape.bold)
        outline = path.Path(points * shape.size + shape.center, codes)
        if shape.halo:
            yield _Outline(outline, None, shape.halo, shape.halo_width)
        yield _Outline(outline, shape.color, None, 0)
        return
    if isinstance(shape, Circle):
        outline = path.Path.circle(shape.center, shape.radius)
    else:
        outline = path.Path(shape.points + shape.points[: shape.closed], closed=shape.closed)
    if shape.stroke and shape.width:
        yield _Outline(outline, shape.fill, shape.stroke, shape.width)
    elif shape.fill:  # A hairline of its own color closes the pale seam between two cells.
        yield _Outline(
            outline, shape.fill, shape.fill if channels(shape.fill)[3] == 255 else None, 0
        )


def _letters(text: str, bold: bool) -> tuple[Any, Any]:
    """The points and codes of the text's outline in the figure's font, of size 1 and centered."""
    size = text_to_path.FONT_SCALE
    font = FontProperties(weight="bold" if bold else "normal", size=size)
    points, codes = text_to_path.get_text_path(font, text, ismath=False)
    width, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
    upright = (np.reshape(points, (-1, 2)) - (width / 2, 0)) / (size, -size)
    return upright + (0, BASELINE), np.array(codes, path.Path.code_type)


def _add_sprite(axes: Axes, sprite: Sprite) -> None:
    source = sprite.image
    place = Affine2D().translate(-source.width / 2, -source.height / 2)
    place.scale(sprite.size[0] / source.width).rotate_deg(sprite.angle).translate(*sprite.center)
    # Only the part that shows, or each tile of a puzzle would put the whole photo in a PDF.
    seen = Rect.around(place.inverted().transform(sprite.clip or sprite.outline)).padded(2)
    left, top, right, bottom = np.clip(seen, 0, source.size * 2).astype(int).tolist()
    if left == right or top == bottom:
        return
    # With no interpolation, a PDF gets the image at its own resolution.
    image = AxesImage(axes, extent=(left, right, bottom, top), origin="upper", interpolation="none")
    image.set_data(np.asarray(source.crop((left, top, right, bottom)).convert("RGBA")))
    image.set(transform=place + axes.transData, alpha=sprite.opacity, zorder=1)
    axes.add_image(image)
    if sprite.clip:
        image.set_clip_path(path.Path(sprite.clip + sprite.clip[:1], closed=True), axes.transData)
