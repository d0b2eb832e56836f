"""How tiles, turns and operators are drawn."""

from collections.abc import Iterable
from functools import cache

from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import GOLD, PAPER
from hexwidgets.drawing.shapes import arc, hex_outline, turned
from hexwidgets.games.unscramble.artwork import LAYOUT, Artwork
from hexwidgets.games.unscramble.moves import Move, pivots_at
from hexwidgets.games.unscramble.rules import Tile
from hexwidgets.grid import Hex, hexagon

BORDER = "#161c2e"
WRONG = "#ff4d5e"


def pivot_point(move: Move) -> Point:
    xs, ys = zip(*map(LAYOUT.to_pixel, move.pivot), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def draw_tile(
    picture: Picture,
    artwork: Artwork,
    cell: Hex,
    tile: Tile,
    number: int | None,
    swing: tuple[Point, float] = ((0, 0), 0),
) -> None:
    """The tile on `cell`, swung by some degrees about a point. A number comes with an up-mark."""
    center = turned(LAYOUT.to_pixel(cell), *swing)
    outline = [turned(point, *swing) for point in LAYOUT.polygon(cell)]
    angle = 60 * tile.rot + swing[1]

    def on_tile(dx: float, dy: float) -> Point:
        return turned((center[0] + dx, center[1] + dy), center, angle)

    home_x, home_y = LAYOUT.to_pixel(tile.home)
    middle_x, middle_y = artwork.bounds.center
    middle = on_tile(middle_x - home_x, middle_y - home_y)
    picture.sprite(artwork.image, middle, artwork.width, angle=angle, clip=outline)
    if swing[1]:
        picture.polygon(outline, stroke=GOLD, width=0.11)
    else:
        # Light under dark, so that the border shows on the darkest photo too.
        picture.polygon(outline, stroke=PAPER + "38", width=0.12)
        picture.polygon(outline, stroke=BORDER, width=0.055)
    if number is not None:
        mark = [on_tile(0, -0.8), on_tile(0.32, -0.58), on_tile(-0.32, -0.58)]
        picture.polygon(mark, PAPER, BORDER, width=0.05)
        picture.text(center, number, PAPER, size=0.54, bold=True, halo=BORDER)


def outline_cells(picture: Picture, cells: Iterable[Hex], color: str, width: float = 0.16) -> None:
    """Outline cells with a bright line on a dark one, which shows on any photo."""
    cells = list(cells)
    picture.cells(cells, None, BORDER, width=width + 0.14).cells(cells, None, color, width=width)


def draw_turn(picture: Picture, move: Move, color: str) -> Picture:
    """The tiles that a move turns, its pivot, and an arrow for its direction."""
    picture.cells(move.cells, PAPER + "24", BORDER + "40", width=0.42)
    if move.operator != "triad":  # The pivot's own tile stays where it is.
        picture.cells(move.pivot, BORDER + "90", None)
    outline_cells(picture, move.cells, color)
    x, y = pivot_point(move)
    center = x + picture.layout.origin[0], y + picture.layout.origin[1]
    radius = 0.46 if move.operator == "triad" else 0.56
    sweep = arc(center, radius * 0.58, *((-30, 275) if move.clockwise else (210, -95)))
    picture.circle(center, radius, BORDER + "e0")
    return picture.line(sweep, color, width=radius * 0.16, arrow=True)


@cache
def operator_icon(operator: str) -> Picture:
    """A small diagram of the tiles that an operator turns."""
    move = Move(operator, pivots_at(Hex(0, 0), operator)[0])
    reach = 2.3 if operator == "triad" else 2.75
    icon = Picture(window=Rect.around([pivot_point(move)]).padded(reach))
    cells = move.cells if operator == "triad" else hexagon(1)
    for cell in cells:
        icon.polygon(
            hex_outline(LAYOUT.to_pixel(cell), 0.88),
            "#5f74f0" if cell in move.cells else "#8792a844",
        )
    return icon.circle(pivot_point(move), 0.36, GOLD, BORDER, width=0.12)
