"""The front page's pictures, drawn by the games themselves."""

import base64
import io
from functools import cache

from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import GOLD, PAPER
from hexwidgets.games import unscramble, vertex
from hexwidgets.games.stack import art as stack_art
from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.unscramble import art as unscramble_art
from hexwidgets.games.vertex import art as vertex_art
from hexwidgets.grid import Hex

_WIDTH, _SHAPE = 720, 16 / 10


@cache
def covers() -> list[tuple[str, str]]:
    """Each game's folder, and its picture as a data URL."""
    drawn = {"unscramble": _unscramble(), "stack": _stack(), "vertex": _vertex()}
    return [(folder, _as_url(picture)) for folder, picture in drawn.items()]


def _unscramble() -> Picture:
    """A ring in the middle of its turn."""
    game = unscramble.new("balloons", 10, 6, "rectangle", scramble=0)
    move = game.state.read_move("ring 4,0 cw")
    picture = Picture(background=unscramble_art.BORDER, window=_window((7, 4.3), 13.2))
    swing = unscramble_art.pivot_point(move), 22
    for cell, tile in sorted(game.state.tiles.items(), key=lambda item: item[0] in move.cells):
        turn = swing if cell in move.cells else ((0, 0), 0)
        unscramble_art.draw_tile(picture, game.setup.artwork, cell, tile, None, turn)
    return picture


def _stack() -> Picture:
    """The foot of the tray, with a 4 above the 6 that it will make ten with."""
    tiles = [(-2, 3, 7), (-2, 2, 1), (-1, 3, 5), (-1, 2, 8), (0, 3, 9), (0, 2, 6), (1, 2, 3)]
    tiles += [(1, 1, 2), (2, 1, 9), (2, 0, 5), (-2, 1, 3)]
    picture = Picture(background=stack_art.GROUND, window=_window((0, 3), 11))
    for cell in CELLS:
        stack_art.rounded_hex(picture, stack_art.LAYOUT.to_pixel(cell), 0.93, stack_art.SLOT)
    for q, r, value in tiles:
        stack_art.draw_tile(picture, stack_art.LAYOUT.to_pixel((q, r)), value)
    picture.cells([(0, 2)], None, PAPER, width=0.1)
    stack_art.draw_tile(picture, (0, 1.35), 4, 1.12)
    stack_art.draw_badge(picture, (0, 2.62), "= 10", GOLD)
    return picture


def _vertex() -> Picture:
    """Five in a row."""
    amber = [(-2, 0), (-1, 0), (0, 0), (1, 0), (2, 0), (0, -1), (-1, 2)]
    azure = [(-1, 1), (0, 1), (1, -1), (2, -1), (-1, -1), (1, 1)]
    markers = {Hex(*cell): 0 for cell in amber[1:]} | {Hex(*cell): 1 for cell in azure}
    game = vertex.new("hex", markers=markers)
    game.play(amber[0])
    picture = Picture(background=vertex_art.GROUND, window=_window((0, 0), 7.4))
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
