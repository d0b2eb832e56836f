"""A move's `Outcome` as animations: the landing, the blast, each wave, and the drops."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from hexwidgets.drawing import Animation, Picture, Point
from hexwidgets.drawing.animation import Cue, between, ease_out, overshoot, smooth
from hexwidgets.drawing.colors import GOLD, PAPER, mix
from hexwidgets.drawing.shapes import turned
from hexwidgets.games.stack import art
from hexwidgets.games.stack.art import LAYOUT, QUEUE_PLACES, draw_tile
from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.outcome import Fall, Placement, Wave
from hexwidgets.games.stack.rules import Position
from hexwidgets.games.stack.tiles import BOMB, Tile
from hexwidgets.grid import Hex

# Draws something over a frame, given how far its own story has gone.
Flourish = Callable[[Picture, float], None]
# Each wave of a cascade rings a step higher than the last, up to here.
_HIGHEST_WAVE = 6


def landing(before: Position, placement: Placement) -> Animation:
    """A move's first animation: the tile lands and the queue moves up. No chance is in it."""
    x, y = LAYOUT.to_pixel(placement.cell)
    tile = placement.number or placement.tile
    result: Tile | None = None if placement.kind == "discard" else placement.value or BOMB

    def frame(t: float) -> Picture:
        picture, slid = Picture(), smooth(t)
        for index, waiting in enumerate(before.queue[1:]):
            (start, was), (end, size) = QUEUE_PLACES[index + 1], QUEUE_PLACES[index]
            draw_tile(picture, _along(start, end, slid), waiting, was + (size - was) * slid)
        falling, settling = between(t, 0, 0.55), between(t, 0.55, 1)
        if not settling:
            draw_tile(picture, (x, y - 0.75 * (1 - falling**2)), tile, 1.16 - 0.16 * falling)
        elif result:
            draw_tile(picture, (x, y), result, 1 + 0.1 * math.sin(math.pi * settling))
        else:
            draw_tile(picture, (x + 0.5 * settling, y - settling), tile, 1 - settling)
        return picture

    backdrop = art.tray(before.board, (), len(before.queue))
    return Animation(0.2, frame, backdrop, Cue("place" if result else "miss", 0.55))


class Playback:
    """The animations of one move. It tracks the board, to know which tiles stay still."""

    def __init__(self, before: Position, move: Move, after: Position) -> None:
        self._outcome = replace(before.preview(move), drops=after.last_drops)
        self._before = before
        self._board = dict(before.board)
        self._queue = after.queue

    def animations(self) -> Iterator[Animation]:
        outcome = self._outcome
        cell = outcome.placement.cell
        yield landing(self._before, outcome.placement)
        if outcome.placement.value:
            self._board[cell] = outcome.placement.value
        yield self._deal()
        if outcome.placement.kind == "discard":
            label = _floating([cell], f"{outcome.placement.points:+}", "DISCARDED", art.ALARM)
            yield self._fall((), label, seconds=0.55)
        if outcome.blast:
            yield from self._clear(
                outcome.blast.removed, outcome.blast.falls, _shock_wave(cell), Cue("blast")
            )
        for number, wave in enumerate(outcome.waves):
            cue = Cue("ten", 0.3, pitch=min(number, _HIGHEST_WAVE))
            yield from self._clear(wave.removed, wave.falls, _points(wave), cue)
        if outcome.cleared:
            yield Animation(
                1.1, lambda t: _celebration(t, outcome.bonus), self.still_picture(), Cue("clear")
            )
        if landed := {drop.cell: drop.value for drop in outcome.drops if drop.cell}:
            yield self._drop(landed)

    def still_picture(self) -> Picture:
        return art.tray(self._board, self._queue, len(self._queue))

    def _deal(self) -> Animation:
        *waiting, new = self._queue
        place, size = QUEUE_PLACES[len(waiting)]

        def frame(t: float) -> Picture:
            picture = Picture()
            draw_tile(picture, place, new, size * ease_out(t))
            return picture

        return Animation(0.08, frame, art.tray(self._board, waiting, len(self._queue)))

    def _clear(
        self, removed: Mapping[Hex, int], falls: Sequence[Fall], flourish: Flourish, cue: Cue
    ) -> Iterator[Animation]:
        """The animations of a clear: tiles pop and the rest fall, under one flourish."""

        def frame(t: float) -> Picture:
            picture = Picture()
            swell = between(t, 0, 0.45)
            burst = between(t, 0.45, 1)
            for cell, value in removed.items():
                center = LAYOUT.to_pixel(cell)
                size = (1 + 0.14 * ease_out(swell)) * (1 - burst**2)
                draw_tile(picture, center, value, size, (PAPER, 0.55 * swell))
                for shard in range(6 if burst else 0):
                    place = turned(
                        (center[0] + 0.5 + ease_out(burst), center[1]), center, 60 * shard
                    )
                    picture.circle(place, 0.17 * (1 - burst), art.TILE_COLORS[value])
            flourish(picture, t / 2)
            return picture

        for cell in removed:
            del self._board[cell]
        yield Animation(0.36, frame, self.still_picture(), cue)
        yield self._fall(falls, lambda picture, t: flourish(picture, (1 + t) / 2))

    def _fall(self, falls: Sequence[Fall], flourish: Flourish, seconds: float = 0.36) -> Animation:
        def frame(t: float) -> Picture:
            picture = Picture()
            for fall in falls:
                start, end = LAYOUT.to_pixel(fall.source), LAYOUT.to_pixel(fall.target)
                draw_tile(
                    picture, _along(start, end, _bounce(t, math.dist(start, end))), fall.value
                )
            flourish(picture, t)
            return picture

        for fall in falls:
            del self._board[fall.source]
        backdrop = self.still_picture()
        self._board.update({fall.target: fall.value for fall in falls})
        return Animation(seconds, frame, backdrop)

    def _drop(self, landed: Mapping[Hex, int]) -> Animation:
        def frame(t: float) -> Picture:
            picture = Picture()
            for cell, value in landed.items():
                x, y = LAYOUT.to_pixel(cell)
                picture.circle((x, y), 0.6 + 0.7 * t, None, art.BLAST, width=0.1, opacity=1 - t)
                draw_tile(picture, (x, y - 1.3 * (1 - ease_out(t))), value, overshoot(t, 1.2))
            return picture

        return Animation(0.32, frame, self.still_picture(), Cue("drop", 0.5))


def _along(start: Point, end: Point, t: float) -> Point:
    return start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t


def _bounce(t: float, distance: float) -> float:
    """The share of a fall that is done: gravity, and then one small hop."""
    return between(t, 0, 0.7) ** 2 - 0.16 / distance * math.sin(math.pi * between(t, 0.7, 1))


def _points(wave: Wave) -> Flourish:
    combo = f"COMBO ×{wave.multiplier}" if wave.combo > 1 else ""
    return _floating(wave.removed, f"{wave.points:+}", combo, GOLD)


def _floating(cells: Collection[Hex], points: str, note: str, color: str) -> Flourish:
    xs, ys = zip(*map(LAYOUT.to_pixel, cells), strict=True)
    x, y = min(max(sum(xs) / len(xs), -2.6), 2.6), max(sum(ys) / len(ys), -2)

    def draw(picture: Picture, t: float) -> None:
        size, top = overshoot(between(t, 0.1, 0.4)), y - 0.3 - 1.3 * t
        opacity = 1 - between(t, 0.85, 1)
        if size > 0:
            _draw_banner_text(picture, (x, top), points, color, 1.1 * size, opacity)
            _draw_banner_text(picture, (x, top + 0.85), note, PAPER, 0.52 * size, opacity)

    return draw


def _shock_wave(cell: Hex) -> Flourish:
    center = LAYOUT.to_pixel(cell)

    def draw(picture: Picture, t: float) -> None:
        if (spread := between(t, 0, 0.6)) < 1:
            radius = 0.5 + 2 * ease_out(spread)
            picture.circle(
                center, radius, art.BLAST + "90", GOLD, width=0.22, opacity=(1 - spread) ** 2
            )

    return draw


def _celebration(t: float, bonus: int) -> Picture:
    """The animation for an emptied board: rings of gold run out over the slots."""
    picture, middle = Picture(), (0, 0.87)
    for center in map(LAYOUT.to_pixel, CELLS):
        if (glow := 1 - abs(math.dist(center, middle) / 4.6 - (t * 1.9 - 0.3)) * 3) > 0:
            art.rounded_hex(picture, center, 0.93, mix(art.SLOT, GOLD, glow))
    size = max(overshoot(between(t, 0, 0.25)), 0)
    opacity = 1 - between(t, 0.88, 1)
    _draw_banner_text(picture, (0, 0.2), "BOARD CLEAR", PAPER, 0.9 * size, opacity)
    _draw_banner_text(picture, (0, 1.5), f"{bonus:+}", GOLD, 1.4 * size, opacity)
    return picture


def _draw_banner_text(
    picture: Picture, place: Point, text: str, ink: str, size: float, opacity: float
) -> None:
    picture.text(place, text, ink, size=size, bold=True, halo=art.GROUND, opacity=opacity)
