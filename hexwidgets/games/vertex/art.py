"""How markers and nodes are drawn, and what the camera sees."""

from functools import cache

import numpy as np
from PIL import Image

from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import INK, PAPER, channels, mix
from hexwidgets.games.vertex.rules import Position

GROUND = "#10141f"
NODE = "#3b445f"
# Orange and blue stay apart under every common kind of colour blindness.
PLAYER_COLORS = ("#ffab2e", "#3aa0ff")
NODE_RADIUS, MARKER_RADIUS = 0.15, 0.42
_SMALLEST_VIEW = 7.0


def window(state: Position) -> Rect:
    """What the camera shows: centred on the board, and far enough out to hold all of it."""
    around = Rect.around(map(state.lattice.to_point, state.nodes)).padded(0.7)
    return Rect.around(
        [*around.corners, *Rect.around([around.center]).padded(_SMALLEST_VIEW / 2).corners]
    )


def draw_board(state: Position, numbered: bool) -> Picture:
    """The nodes and the markers."""
    seen, place = window(state), state.lattice.to_point
    picture = Picture(background=GROUND, window=seen)
    for node in sorted(state.nodes):
        picture.circle(place(node), NODE_RADIUS, NODE)
    faces = [marker_image(player, seen) for player in (0, 1)]
    for cell, player in state.markers.items():
        picture.sprite(faces[player], place(cell), 2 * MARKER_RADIUS)
    for number, cell in enumerate(state.markers if numbered else (), 1):
        picture.text(place(cell), number, INK, size=0.36 if number < 100 else 0.28, bold=True)
    return picture


def draw_glow(picture: Picture, center: Point, player: int) -> None:
    """Light on and around a winning marker."""
    bright = mix(PLAYER_COLORS[player], PAPER, 0.55)
    for radius, opacity in (0.66, 0.1), (0.58, 0.14), (0.5, 0.22):
        picture.circle(center, radius, PLAYER_COLORS[player], opacity=opacity)
    picture.circle(center, MARKER_RADIUS + 0.02, bright + "a0", PAPER, width=0.05)


@cache
def badge(player: int, active: bool) -> Picture:
    """A marker for the panel, ringed when it is that player's turn."""
    picture = Picture(window=Rect(-0.62, -0.62, 0.62, 0.62))
    if active:
        picture.circle((0, 0), 0.54, None, PLAYER_COLORS[player], width=0.07)
    radius = MARKER_RADIUS if active else 0.3
    color = PLAYER_COLORS[player]
    picture.circle((0, 0), radius, color)
    if player == 1:
        picture.circle((0, 0), radius * 0.68, None, mix(color, GROUND, 0.5), width=radius * 0.12)
    return picture.circle((-0.26 * radius, -0.36 * radius), radius * 0.17, PAPER + "90")


def marker_image(player: int, seen: Rect) -> Image.Image:
    """A marker's image. A canvas shrinks images crudely, so far-off markers get a smaller one."""
    across = max(seen.width, seen.height)
    if across < 14:
        return _marker_image(player, 160)
    return _marker_image(player, 72 if across < 40 else 24)


@cache
def _marker_image(player: int, pixels: int) -> Image.Image:
    """A glossy dome. Player 1's has a groove, so that colour is not the only difference."""
    side = np.linspace(-1.01, 1.01, pixels * 3)
    x, y = np.meshgrid(side, side)
    radius = np.hypot(x, y)
    height = np.sqrt(np.clip(1 - radius**2, 0, 1))
    light = 0.6 + 0.46 * np.clip(-0.35 * x - 0.5 * y + 0.8 * height, 0, 1)
    if player == 1:
        light *= 1 - 0.5 * np.exp(-(((radius - 0.68) / 0.065) ** 4))
    reflection = 0.62 * np.exp(-((((x + 0.26) / 0.3) ** 2 + ((y + 0.42) / 0.2) ** 2) ** 1.3))
    rim = 0.26 * np.exp(-(((radius - 0.9) / 0.09) ** 2)) * np.clip(0.5 * x + 0.85 * y, 0, 1) ** 2
    color = np.array(channels(PLAYER_COLORS[player])[:3]) * light[..., None]
    color += (255 - color) * (reflection + rim)[..., None]
    pixels_rgba = np.dstack([np.clip(color, 0, 255), 255 * (radius <= 1)]).astype(np.uint8)
    return Image.fromarray(pixels_rgba).reduce(3)
