"""The front page's pictures, drawn by the games themselves."""

import base64
import io
from collections.abc import Sequence
from functools import cache

from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import GOLD, PAPER
from hexwidgets.drawing.shapes import arc, hex_outline
from hexwidgets.games import unscramble, vertex
from hexwidgets.games.stack import art as stack_art
from hexwidgets.games.stack.tiles import WILD, Tile
from hexwidgets.games.unscramble import art as unscramble_art
from hexwidgets.games.vertex import art as vertex_art
from hexwidgets.grid import Hex

_WIDTH, _SHAPE = 720, 16 / 10
_STACK_COLUMNS: Sequence[Sequence[Tile]] = (
    (9, 3, 8),
    (5, WILD),
    (8, 7),
    (9,),
    (5, 9),
    (8, 3),
    (4, 9, 2),
)


@cache
def covers() -> list[tuple[str, str]]:
    """Each game's folder, and its picture as a data URL."""
    drawn = {"unscramble": _unscramble(), "stack": _stack(), "vertex": _vertex()}
    return [(folder, _as_url(picture)) for folder, picture in drawn.items()]


def _unscramble() -> Picture:
    """A ring in the middle of its turn."""
    game = unscramble.new("balloons", 10, 6, "rectangle", scramble=0)
    move = game.state.read_move("ring 4,0 cw")
    artwork = game.setup.artwork
    picture = Picture(background=unscramble_art.BORDER, window=_window((6.4, 3.9), 12))
    for cell in game.state.tiles.keys() - move.cells:
        unscramble_art.draw_tile(picture, artwork, cell, game.state.tiles[cell], None)
    picture.cells(game.state.tiles, unscramble_art.BORDER + "2c", None)
    swing = unscramble_art.pivot_point(move), 24
    for cell in move.cells:
        unscramble_art.draw_tile(picture, artwork, cell, game.state.tiles[cell], None, swing)
    center = unscramble_art.pivot_point(move)
    picture.circle(center, 0.62, unscramble_art.BORDER)
    return picture.line(arc(center, 0.35, -30, 275), GOLD, width=0.1, arrow=True)


def _stack() -> Picture:
    """A 4 and a 6 that have just met."""
    picture = Picture(background=stack_art.GROUND, window=_window((0, 0), 10.6))
    for column, tiles in enumerate(_STACK_COLUMNS):
        for row in range(-1, 5):
            stack_art.rounded_hex(picture, _stack_place(column, row), 0.93, stack_art.SLOT)
        for row, tile in enumerate(tiles):
            stack_art.draw_tile(picture, _stack_place(column, row), tile)
    pair = {6: _stack_place(3, 1), 4: _stack_place(3, 2)}
    for radius, color in (1.3, PAPER + "22"), (1.12, PAPER):
        for center in pair.values():
            picture.polygon(hex_outline(center, radius), color)
    for tile, center in pair.items():
        stack_art.draw_tile(picture, center, tile, 1.08)
    return picture.text((0, -2.15), "+10", GOLD, size=1.05, bold=True, halo=stack_art.GROUND)


def _stack_place(column: int, row: int) -> Point:
    """Counted from the left and from the foot."""
    x, y = stack_art.LAYOUT.to_pixel((column - 3, -row - column // 2))
    return x, y + 4.9


def _vertex() -> Picture:
    """Five in a row."""
    amber = [(-2, 0), (-1, 0), (0, 0), (1, 0), (2, 0), (0, -1), (-1, 2)]
    azure = [(-1, 1), (0, 1), (1, -1), (2, -1), (-1, -1), (1, 1)]
    markers = {Hex(*cell): 0 for cell in amber[1:]} | {Hex(*cell): 1 for cell in azure}
    game = vertex.new("hex", markers=markers)
    game.play(amber[0])
    picture = Picture(background=vertex_art.GROUND, window=_window((0, 0), 7))
    for cell in game.state.winning_line:
        vertex_art.draw_glow(picture, game.state.lattice.to_point(cell), 0)
    return picture.add(game.picture())


def _window(center: Point, width: float) -> Rect:
    (x, y), across, down = center, width / 2, width / _SHAPE / 2
    return Rect(x - across, y - down, x + across, y + down)


def _as_url(picture: Picture) -> str:
    file = io.BytesIO()
    picture.to_image(_WIDTH).convert("RGB").save(file, "JPEG", quality=88, subsampling=0)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
