"""The three games' boards, drawn by the games' own art, as pictures for questions.

Each has cells to click, and `alt` texts that say what is on them.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache

from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.camera import Camera
from hexwidgets.games.stack import art as stack_art
from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.tiles import Tile
from hexwidgets.games.unscramble import art as unscramble_art
from hexwidgets.games.unscramble import gallery
from hexwidgets.games.unscramble import rules as unscramble
from hexwidgets.games.unscramble.artwork import Artwork, Photo
from hexwidgets.games.vertex import art as vertex_art
from hexwidgets.games.vertex import rules as vertex
from hexwidgets.grid import Hex

_PIXELS_A_UNIT = 50


def stack_board(tiles: Mapping[Hex, int], queue: Sequence[Tile]) -> Picture:
    """Draw Stack's tray with these tiles, and the queue beside it."""
    return stack_art.tray(tiles, queue, len(queue)).cells(CELLS, None, None)


def vertex_board(position: vertex.Position) -> Picture:
    """Draw a position of Vertex on the hex lattice. Its markers and free nodes are the cells."""
    picture = Picture(background=vertex_art.GROUND)
    picture.add(vertex_art.draw_board(position, numbered=False), Camera(math.sqrt(3), 0, 0))
    owners = {cell: vertex.PLAYER_NAMES[player] for cell, player in position.markers.items()}
    words = dict.fromkeys(position.nodes, "free") | owners
    return picture.cells(sorted(words), None, None, alt=words)


def unscramble_board(position: unscramble.Position, labels: Mapping[Hex, object]) -> Picture:
    """Draw a position of Unscramble. Each cell's label is on a disc, to show on the art."""
    board, artwork = position.board, _artwork(position.board)
    picture = Picture(window=artwork.bounds.padded(0.2))
    for cell, tile in position.tiles.items():
        unscramble_art.draw_tile(picture, artwork, cell, tile, None)
        center = picture.layout.to_pixel(cell)
        picture.circle(center, 0.48, "white").text(center, labels[cell], size=0.4, bold=True)
    said = {cell: f"rotated {60 * tile.rot}°" for cell, tile in position.tiles.items() if tile.rot}
    return picture.cells(board.cells, None, None, alt=said)


@cache
def _artwork(board: unscramble.Board) -> Artwork:
    """Paint a smaller picture than the game's, since every student's worksheet holds a copy."""
    box = Rect.around(map(Picture().layout.to_pixel, board.cells)).padded(1)
    size = round(box.width * _PIXELS_A_UNIT), round(box.height * _PIXELS_A_UNIT)
    return Artwork(Photo.read(gallery.paint("harbor", size)), board)
