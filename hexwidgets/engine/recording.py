"""A game's moves as an animated GIF, from the same pictures as the live board."""

import io
import math
from collections.abc import Iterable, Iterator

from PIL import Image

from hexwidgets._checks import whole_number
from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.colors import PAPER
from hexwidgets.drawing.pillow import paint_image
from hexwidgets.engine.game_view import GameView
from hexwidgets.model.events import Step
from hexwidgets.model.state import State

# Pillow holds every frame in memory. Long games lose animation first, and then positions.
MOST_FRAMES = 900
_LONG_GAME = 10
_FRAME, _REST, _ENDS = 40, 300, 1500  # Milliseconds


def record_gif(
    view: GameView, start: State, steps: Iterable[Step], count: int, width: int
) -> bytes:
    """The bytes of a looping GIF of `count` steps."""
    from tqdm.auto import tqdm

    first = view.picture(start)
    width = whole_number("width", width, 16, 1600)
    size = width, max(round(width * min(first.bounds.height / first.bounds.width, 2)), 1)
    steps = tqdm(steps, "Recording", count, leave=False, unit="move", disable=count < _LONG_GAME)

    def paint(picture: Picture, window: Rect, milliseconds: int) -> Image.Image:
        image = paint_image(picture.shapes, window, size, picture.background or PAPER)
        image = image.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        image.info["duration"] = milliseconds
        return image

    def frames() -> Iterator[Image.Image]:
        spare, stride = MOST_FRAMES // max(count, 1) - 1, math.ceil(count / MOST_FRAMES)
        for number, step in enumerate(steps, 1):
            if (count - number) % stride:
                continue
            still = view.picture(step.after)
            animations = view.animate(*step) if spare > 1 else ()
            wanted = sum(animation.seconds for animation in animations) * 1000 / _FRAME
            for animation in animations:
                shots = int(animation.seconds * 1000 / _FRAME * min(spare / (wanted or 1), 1))
                for shot in range(shots):
                    picture = animation.picture((shot + 1) / (shots + 1))
                    yield paint(picture, picture.window or still.bounds, _FRAME)
            rest = _REST if spare > 1 else 2 * _FRAME
            yield paint(still, still.bounds, _ENDS if number == count else rest)

    file = io.BytesIO()
    opening = paint(first, first.bounds, _ENDS)
    opening.save(file, "GIF", save_all=True, append_images=frames(), loop=0)
    return file.getvalue()
