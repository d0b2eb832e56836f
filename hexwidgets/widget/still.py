"""The still picture that stands in for a board until its cell is run."""

import base64
import io

from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import PAPER, ink_on

_WIDTH, _HEIGHT, _CAPTION = 460, 300, 32


def still_png(board: Picture) -> str:
    """The board above a caption, as base64. Without one it would look like a broken widget."""
    camera = board.bounds.fit(_WIDTH, _HEIGHT)
    window, pixel = camera.seen(_WIDTH, _HEIGHT + _CAPTION), 1 / camera.scale
    x, y = window.center[0], window.bottom - _CAPTION / 2 * pixel
    still = Picture(background=board.background or "#f3f5f9", window=window).add(board)
    caption = "Run this cell to play: click its code, then Shift+Enter"
    still.text((x, y), caption, ink_on(still.background or PAPER), size=13 * pixel, bold=True)
    file = io.BytesIO()
    # A palette keeps saved notebooks small.
    still.to_image(_WIDTH).quantize(128).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()
