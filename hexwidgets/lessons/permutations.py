"""Sequences of Unscramble's moves, seen as permutations of the cells."""

import math
from collections.abc import Iterable, Mapping

from hexwidgets.drawing import Picture, Point
from hexwidgets.games.unscramble.moves import Move
from hexwidgets.grid import Hex, cycles
from hexwidgets.lessons import style

_TINTS = ("#bcc7ff", "#b5ecd3", "#ffd0ec", "#ffe8b3", "#bfe9f7", "#e0d0ff")
_INKS = ("#4257d6", "#0b7d56", "#b5308f", "#b36b00", "#0f7c9c", "#7b3fc4")


def net_effect(moves: Iterable[Move]) -> tuple[dict[Hex, Hex], dict[Hex, int]]:
    """Return where each tile that the moves touch ends, and its turn in sixths, by its home."""
    home_of: dict[Hex, Hex] = {}
    turns: dict[Hex, int] = {}
    for move in moves:
        arrivals = {to: home_of.get(cell, cell) for cell, to in move.destinations.items()}
        home_of |= arrivals
        turns |= {home: (turns.get(home, 0) + move.steps) % 6 for home in arrivals.values()}
    return {home: cell for cell, home in home_of.items()}, turns


def order(onward: Mapping[Hex, Hex], turns: Mapping[Hex, int]) -> int:
    """Return how often a sequence must be played to bring every tile home and upright."""
    loops = [*cycles(onward), *((cell,) for cell in onward if onward[cell] == cell)]
    # Once round its cycle, a tile has picked up the turn of every cell in it.
    laps = (6 // math.gcd(6, sum(turns[cell] for cell in loop)) for loop in loops)
    return math.lcm(*(len(loop) * lap for loop, lap in zip(loops, laps, strict=True)))


def draw_cycles(picture: Picture, onward: Mapping[Hex, Hex]) -> Picture:
    """Colour each cycle, and join its cells with arrows that bow outwards."""
    loops = cycles(onward)
    for number, loop in enumerate(loops):
        style.paint(picture, loop, _TINTS[number % len(_TINTS)])
    for number, loop in enumerate(loops):
        # Twice the loop's signed area, which is negative if it runs anticlockwise.
        area = sum(cell[0] * onward[cell][1] - cell[1] * onward[cell][0] for cell in loop)
        for cell in loop:
            start, end = map(picture.layout.to_pixel, (cell, onward[cell]))
            curve = _curve(end, start)[::-1] if area < 0 else _curve(start, end)
            picture.line(curve, _INKS[number % len(_INKS)], width=0.09, arrow=True)
    return picture


def _curve(start: Point, end: Point) -> list[Point]:
    """Return a curve that stops short of both ends. Straight arrows would hide each other."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    gap = 0.42 / math.hypot(dx, dy)
    shares = (gap + (1 - 2 * gap) * i / 12 for i in range(13))
    bows = ((t, 0.75 * t * (1 - t)) for t in shares)
    return [(x + dx * t + dy * bow, y + dy * t - dx * bow) for t, bow in bows]
