"""How the tray, the tiles and the queue are drawn."""

from collections.abc import Mapping, Sequence

from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import GOLD, PAPER, ink_on, mix
from hexwidgets.drawing.shapes import arc, hex_outline, turned
from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.tiles import BOMB, WILD, Tile
from hexwidgets.grid import Hex, Layout

LAYOUT = Layout("flat", size=1)
WINDOW = Rect(-4.55, -4.85, 7.1, 6.6)
GROUND = "#1a2038"
SLOT = "#2a3254"
CAPTION = "#98a3cc"
ALARM = "#ff6474"
BLAST = "#ff9f43"

# Blue to red by way of pale, so that lightness carries the scale as well as hue.
TILE_COLORS: dict[Tile, str] = {
    1: "#3556c9",
    2: "#2d78d8",
    3: "#58b0ee",
    4: "#a4dcf0",
    5: "#f7efbd",
    6: "#ffd166",
    7: "#fca04a",
    8: "#dd5526",
    9: "#c22440",
    10: "#ffffff",
    WILD: "#8b5cf0",
    BOMB: "#aeb8d6",
}
# Where the tile in hand and those to come wait, and how large they are. The last is off stage.
QUEUE_PLACES = (((5.7, -1.75), 1.12), ((5.7, 1.15), 0.74), ((5.7, 2.65), 0.74), ((5.7, 3.8), 0.0))


def tray(board: Mapping[Hex, int], queue: Sequence[Tile], visible: int) -> Picture:
    """The slots, the tiles on them, and the queue."""
    picture = Picture(background=GROUND, window=WINDOW)
    for cell in CELLS:
        if cell not in board:
            rounded_hex(picture, LAYOUT.to_pixel(cell), 0.93, SLOT)
    for cell, value in board.items():
        draw_tile(picture, LAYOUT.to_pixel(cell), value)
    picture.text((5.7, -3.25), "PLAY", CAPTION, size=0.34, bold=True)
    if visible > 1:
        picture.text((5.7, 0.05), "NEXT", CAPTION, size=0.34, bold=True)
    for tile, (place, size) in zip(queue, QUEUE_PLACES, strict=False):
        draw_tile(picture, place, tile, size)
    return picture


def rounded_hex(picture: Picture, center: Point, radius: float, color: str) -> None:
    """Draw a hexagon with round corners, which a thick stroke with round joins makes cheaply."""
    picture.polygon(hex_outline(center, radius * 0.83), color, color, width=radius * 0.29)


def draw_tile(
    picture: Picture,
    center: Point,
    tile: Tile,
    size: float = 1,
    tint: tuple[str, float] = (PAPER, 0),
) -> None:
    """A tile with some thickness. `tint` is a colour and how far to blend towards it."""
    if size <= 0.02:
        return
    (x, y), color = center, mix(TILE_COLORS[tile], *tint)
    face = x, y - 0.055 * size
    rounded_hex(picture, (x, y + 0.055 * size), 0.89 * size, mix(color, "#141030", 0.4))
    rounded_hex(picture, face, 0.89 * size, color)
    shine = hex_outline(face, 0.73 * size)[3:]
    picture.line(shine, mix(color, PAPER, 0.42), width=0.055 * size)
    if tile == WILD:
        _draw_star(picture, face, 0.55 * size)
    elif tile == BOMB:
        _draw_bomb(picture, face, size)
    else:
        picture.text(
            face, tile, ink_on(color), size=size * (0.74 if tile == 10 else 0.88), bold=True
        )


def draw_badge(picture: Picture, center: Point, text: str, color: str, size: float = 0.4) -> None:
    """Text on a pill."""
    (x, y), reach = center, max(len(text) - 1.2, 0) * size * 0.29
    picture.line([(x - reach, y), (x + reach + 0.001, y)], GROUND, width=size * 1.35 + 0.1)
    picture.line([(x - reach, y), (x + reach + 0.001, y)], color, width=size * 1.35)
    picture.text(center, text, ink_on(color), size=size, bold=True)


def meter(filled: int, coming: int, size: int) -> Picture:
    """A bar with what the drop meter holds, and what the next move adds."""
    picture = Picture(window=Rect(0, 0, 8, 2.4))
    gap = 0.16 if size <= 8 else 0
    count = min(size, 40)
    for part in range(count):
        worth = (part + 1) * size / count
        if worth <= filled:
            color = "#f0762b"
        elif worth <= filled + coming:
            color = "#f0762b66"
        else:
            color = "#8792a844"
        picture.polygon(
            Rect(8 * part / count + gap, 0.5, 8 * (part + 1) / count - gap, 1.9).corners, color
        )
    return picture


def _draw_star(picture: Picture, center: Point, radius: float) -> None:
    reaches = [radius, radius * 0.46] * 5
    points = [turned((center[0], center[1] - r), center, 36 * i) for i, r in enumerate(reaches)]
    picture.polygon(points, PAPER, PAPER, width=radius * 0.12)


def _draw_bomb(picture: Picture, center: Point, size: float) -> None:
    def at(dx: float, dy: float) -> Point:
        return center[0] + dx * size, center[1] + dy * size

    picture.line([at(0.2, -0.2), at(0.3, -0.38), at(0.42, -0.42)], "#6b4a2b", width=0.07 * size)
    picture.line([at(0.1, -0.1), at(0.2, -0.22)], GROUND, width=0.22 * size)
    picture.circle(at(-0.06, 0.12), 0.4 * size, GROUND)
    picture.line(arc(at(-0.06, 0.12), 0.26 * size, 190, 250), PAPER, width=0.06 * size)
    picture.circle(at(0.44, -0.44), 0.11 * size, GOLD, "#f0492b", width=0.06 * size)
