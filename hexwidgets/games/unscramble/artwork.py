"""The puzzle's picture, laid over its board."""

import io
import math
from functools import cached_property, lru_cache

from hexwidgets.drawing import Rect
from hexwidgets.games.unscramble import gallery
from hexwidgets.games.unscramble.lookalikes import find_lookalikes
from hexwidgets.games.unscramble.photos import ImageSource, load_image
from hexwidgets.games.unscramble.rules import Board
from hexwidgets.grid import Hex, Layout

LAYOUT = Layout("flat", size=1)
LONGEST_SIDE = 1600
_GALLERY_SIDE = 1300


class Photo:
    """A user's photo, shrunk. Play and saves share these very bytes."""

    def __init__(self, jpeg: bytes) -> None:
        self.jpeg = jpeg
        self.image = load_image(jpeg, LONGEST_SIDE)

    @classmethod
    def read(cls, source: ImageSource) -> "Photo":
        file = io.BytesIO()
        load_image(source, LONGEST_SIDE).save(file, "JPEG", quality=90)
        return cls(file.getvalue())


def choose_source(image: ImageSource | None) -> str | Photo:
    """The name of a built-in picture, or a photo."""
    if image is None:
        return gallery.NAMES[0]
    if isinstance(image, str) and image.strip().lower() in gallery.NAMES:
        return image.strip().lower()
    return Photo.read(image)


def rectangle_for(photo: Photo, tiles: int) -> tuple[int, int]:
    """The width and height of a rectangle of about so many tiles, in the photo's proportions."""

    def misfit(size: tuple[int, int]) -> float:
        width, height = size
        aspect = (1.5 * width + 0.5) / (math.sqrt(3) * (height + 0.5))
        stretch = math.log(aspect * photo.image.height / photo.image.width)
        return abs(stretch) + 3 * math.log(width * height / tiles) ** 2

    return min(((width, height) for width in range(3, 21) for height in range(3, 21)), key=misfit)


class Artwork:
    """A picture scaled uniformly to cover a board, centred on `bounds` and `width` units wide."""

    def __init__(self, source: str | Photo, board: Board) -> None:
        self._board = board
        self.bounds = Rect.around(point for cell in board.cells for point in LAYOUT.polygon(cell))
        if isinstance(source, Photo):
            self.image = source.image
        else:
            scale = _GALLERY_SIDE / max(self.bounds.width, self.bounds.height)
            size = round(self.bounds.width * scale), round(self.bounds.height * scale)
            self.image = _painted(source, size)
        self.width = max(
            self.bounds.width, self.bounds.height * self.image.width / self.image.height
        )

    @cached_property
    def lookalikes(self) -> frozenset[Hex]:
        """The homes of the tiles that need a number and an up-mark to be told apart."""
        radius = self.image.width / self.width
        middle_x, middle_y = self.bounds.center
        centers = [
            (
                self.image.width / 2 + (x - middle_x) * radius,
                self.image.height / 2 + (y - middle_y) * radius,
            )
            for x, y in map(LAYOUT.to_pixel, self._board.cells)
        ]
        return frozenset(self._board.cells[i] for i in find_lookalikes(self.image, centers, radius))


_painted = lru_cache(maxsize=4)(gallery.paint)
