"""The still picture that stands in for a board until its cell is run."""

import base64
import io
import math
import textwrap
from collections.abc import Sequence

from PIL import Image

from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.colors import PAPER, ink_on

_WIDTH, _HEIGHT, _CAPTION = 460, 300, 32


def still_png(board: Picture) -> str:
    """Draw the board as a base64 PNG, with a caption so that it does not look like a broken widget.

    The caption must be true in an exported page too, where nothing can be run.
    """
    camera = board.bounds.fit(_WIDTH, _HEIGHT)
    window = camera.seen(_WIDTH, _HEIGHT + _CAPTION)
    pixel = 1 / camera.scale
    x, y = window.center[0], window.bottom - _CAPTION / 2 * pixel
    still = Picture(background=board.background or "#f3f5f9", window=window).add(board)
    caption = "This is a picture. To play, run the notebook in Jupyter."
    still.text((x, y), caption, ink_on(still.background or PAPER), size=13 * pixel, bold=True)
    return _encoded(still.to_image(_WIDTH))


def under_words(board: Picture, paragraphs: Sequence[str]) -> Picture:
    """Return the board with text above it, such as the question that a live one would show."""
    lines = [line for text in paragraphs for line in textwrap.wrap(text, 60, max_lines=4)][:9]
    box, room = board.bounds, 15 * len(lines) + 14  # In the still's pixels
    pixel = max(box.height / (_HEIGHT - room), box.width / _WIDTH)
    window = Rect(box.left, box.top - room * pixel, box.right, box.bottom)
    ink = ink_on(board.background or PAPER)
    middle = (box.center[0], box.top - room / 2 * pixel)
    still = Picture(background=board.background, window=window).add(board)
    return still.text(middle, "\n".join(lines), ink, size=13 * pixel)


def side_by_side(stills: Sequence[str], columns: int) -> str:
    """Join base64 PNGs into one, in rows of at most `columns`."""
    images = [Image.open(io.BytesIO(base64.b64decode(still))) for still in stills]
    rows, height = math.ceil(len(images) / columns), _HEIGHT + _CAPTION
    sheet = Image.new("RGB", (_WIDTH * min(columns, len(images)), height * rows), PAPER)
    for number, image in enumerate(images):
        sheet.paste(image, (_WIDTH * (number % columns), height * (number // columns)))
    return _encoded(sheet)


def _encoded(image: Image.Image) -> str:
    file = io.BytesIO()
    image.quantize(128).save(file, "PNG")  # A palette keeps saved notebooks small.
    return base64.b64encode(file.getvalue()).decode()
