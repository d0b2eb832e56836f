"""A painted town on a headland, with a lighthouse and sailing boats."""

from collections.abc import Sequence

import numpy as np

from .scenery import bird, cloud, cypress, sunburst
from .sheet import WHITE, Color, Sheet, arc, bend, between, box, mix, petal, ramp, taper

_SKY = (0xFFF3B0, 0x9FE3E0, 0x55BEEA, 0x3294E0, 0x2468C6, 0x1E4AA0)
_SEA = (0x5FDCD0, 0x1DB0C4, 0x1281B8, 0x15549C, 0x152F6E)
_WALLS = (0xF25C54, 0xFFC145, 0xFFF1D6, 0xF48FB1, 0x3FB8AF, 0xFF9446, 0x9A86D8, 0xFFE08A, 0x5B9BE0)
_ROOFS = (0xC2412D, 0x93303A, 0xDB6234, 0x35457A)
_INK, _CREAM, _RED, _GOLD = 0x20224F, 0xFFF8E8, 0xE5383B, 0xFFC533


def paint(sheet: Sheet) -> None:
    shore = sheet.height * 0.63
    sun = sheet.place((0.68, 0.27), (0.68, 0.2))
    sunburst(sheet, sun, 680, _SKY)
    for radius, color in ((76, 0xFFDD66), (62, 0xFFA82E), (46, _GOLD), (28, 0xFFDD66)):
        sheet.disk(sun, radius, color)
    for across, down, size in (
        (0.1, 0.07, 110),
        (0.52, 0.11, 100),
        (0.94, 0.2, 110),
        (0.72, 0.47, 90),
        (1, 0.56, 90),
    ):
        cloud(sheet, sheet.at(across, down), size, WHITE, 0xA9BDF0)
    for spot in sheet.scatter(100):
        distance = abs(spot - sun)
        if distance > 100:
            bird(sheet, spot, sheet.chance.uniform(14, 23), WHITE if distance > 330 else 0x2B4C8C)
    _town(sheet, shore)
    _lighthouse(sheet, complex(sheet.width * 0.86, shore - 24), sheet.height * 0.16 + 130)
    _quay(sheet, shore)
    _sea(sheet, shore)
    _boat(sheet, sheet.place((0.17, 0.72), (0.1, 0.76)), 80, _GOLD, (_CREAM, 0x1FA79A))
    _boat(sheet, sheet.place((0.91, 0.76), (0.92, 0.8)), 85, _CREAM, (0xFF9446, _GOLD))
    _boat(sheet, sheet.place((0.2, 0.92), (0.3, 0.9)), 120, 0x1FA79A, (0xF48FB1, _CREAM))
    _boat(sheet, sheet.place((0.59, 0.855), (0.62, 0.89)), 205, _RED, (_RED, _CREAM))


def _town(sheet: Sheet, shore: float) -> None:
    uniform = sheet.chance.uniform
    summit, toe = sheet.height * 0.08 + 90, sheet.width * 0.74

    def extent(y: float) -> float:
        return float(toe * (0.3 + 0.7 * (y - summit) / (shore - summit)))

    heights = np.linspace(summit - 30, shore, 20)
    slope = [complex(extent(y) + 25, y) for y in heights]
    sheet.fill([shore * 1j, (summit - 50) * 1j, *slope], 0x2E8B62)
    number = 0
    for row, ground in enumerate(
        np.linspace(summit + 50, shore - 40, round((shore - summit) / 105))
    ):
        x = extent(ground)
        for gap in (22, -4):
            cypress(sheet, complex(x + gap, ground), uniform(85, 125), 0x155A4E)
        while x > 0:
            width = uniform(78, 112)
            x -= width
            number += sheet.chance.choice((1, 2))
            foot = complex(x, ground + uniform(0, 22))
            _house(sheet, foot, width, uniform(96, 126), _WALLS[number % len(_WALLS)])
            if sheet.chance.random() < 0.3:
                x -= 20
                cypress(sheet, complex(x + 10, ground + 20), uniform(100, 130), 0x155A4E)
        if row == 1:
            _bell_tower(sheet, complex(toe * 0.3, ground + 10))


def _house(sheet: Sheet, foot: complex, width: float, height: float, wall: Color) -> None:
    eaves, front = foot - height * 1j, width * 0.8
    roof = sheet.chance.choice(_ROOFS)
    sheet.fill(box(eaves, width, height + 40), mix(wall, 0x45287A, 0.36))
    eaves += width - front
    sheet.fill(box(eaves, front, height + 40), wall)
    if sheet.chance.random() < 0.5:
        apex = front / 2 - 30j
        sheet.fill(eaves + np.array([front - width - 4, apex + front - width, apex, 0]), roof)
        sheet.fill(eaves + np.array([1j, apex, front + 1j]), wall)
        for end in (-3 + 2j, front + 3 + 2j):
            sheet.stroke([eaves + end, eaves + apex], 7, roof)
        sheet.disk(eaves + apex + 21j, 5.5, _INK)
    else:
        sheet.fill(box(eaves + front * 0.6 - 35j, 9, 16), _CREAM)
        sheet.fill(eaves + np.array([front - width - 4, -24j, front - 12 - 24j, front + 4]), roof)
        sheet.fill(box(eaves, front, 6), _INK, 0.25)
    shutters = sheet.chance.choice((0x167A6B, 0x2C5BA8, WHITE))
    for down in np.arange(14, height - 10, 40):
        for across in (0.28, 0.72):
            window = eaves + front * across + down * 1j
            sheet.fill(box(window - 10, 20, 20), shutters)
            sheet.fill(box(window - 5, 10, 20), _GOLD if sheet.chance.random() < 0.15 else _INK)
            sheet.fill(box(window - 11 + 20j, 22, 3), _CREAM)


def _archway(sheet: Sheet, foot: complex, width: float, height: float, color: Color) -> None:
    top = foot - (height - width / 2) * 1j + arc(180, 360, 14) * width / 2
    sheet.fill([foot - width / 2, *top, foot + width / 2], color)


def _bell_tower(sheet: Sheet, foot: complex) -> None:
    top = foot - 220j
    sheet.fill(top + arc(180, 360) * 31, 0x1FA79A)
    sheet.fill(petal(top - 22j, top - 62j, 0.25), _GOLD)
    sheet.fill(box(top - 33, 66, 220), 0xFFE7BF)
    sheet.fill(box(top - 33, 14, 220), 0xC9A0A6)
    for ledge in (0, 56j):
        sheet.fill(box(top - 38 + ledge, 76, 7), _ROOFS[0])
    for x in (-5, 18):
        _archway(sheet, top + x + 50j, 15, 34, _INK)
    clock = top + 7 + 90j
    sheet.disk(clock, 21, _INK)
    sheet.disk(clock, 17, WHITE)
    for hand in (-14j, 9 + 4j):
        sheet.stroke([clock, clock + hand], 3, _INK)


def _lighthouse(sheet: Sheet, foot: complex, height: float) -> None:
    lamp = foot - height * 1j
    for band in range(6):
        low, high = (foot - 1j * (height - 22) * step / 6 for step in (band, band + 1))
        wide, narrow = 54 - 4 * band, 50 - 4 * band
        sheet.fill([low - wide, high - narrow, high + narrow, low + wide], (_RED, _CREAM)[band % 2])
        sheet.fill([low + wide * 0.4, high + narrow * 0.4, high + narrow, low + wide], _INK, 0.22)
        if band % 2:
            _archway(sheet, low - 4 - 12j, 13, 24, _INK)
    sheet.fill(box(lamp - 23 - 22j, 46, 44), _GOLD)
    sheet.disk(lamp - 3j, 12, WHITE)
    for x in (-23, 23):
        sheet.stroke([lamp + x - 22j, lamp + x + 22j], 4, _INK)
    sheet.fill(lamp + np.array([-44 + 17j, 44 + 17j, 32 + 30j, -32 + 30j]), _INK)
    sheet.fill(lamp + np.array([-34 - 21j, -54j, 34 - 21j]), _RED)
    sheet.disk(lamp - 56j, 6, _INK)


def _quay(sheet: Sheet, shore: float) -> None:
    sheet.fill(box((shore - 34) * 1j, sheet.width, 70), 0xE3B583)
    sheet.fill(box((shore - 38) * 1j, sheet.width, 9), 0xFFEBC4)
    for x in np.arange(24, sheet.width + 30, 62):
        _archway(sheet, complex(x, shore + 36), 48, 58, 0xB07C62)
        _archway(sheet, complex(x, shore + 36), 36, 51, 0x33305F)


def _sea(sheet: Sheet, shore: float) -> None:
    uniform = sheet.chance.uniform
    x = np.linspace(-10, sheet.width + 10, 220)
    y, row = shore + 22, 0
    while y < sheet.height + 30:
        nearness = (y - shore) / (sheet.height - shore)
        step = 22 + 26 * nearness
        scallops = np.abs(np.sin(x / (step * 0.85) + uniform(0, 3)))
        crest = x + 1j * (y + step * (0.42 * scallops + 0.2 * np.sin(x / 130 + row)))
        color = ramp(_SEA, nearness + 0.13 * (row % 2) - 0.05)
        sheet.fill(between(crest, x[[0, -1]] + 1j * (y + 2.2 * step)), color)
        sheet.stroke(crest, (1.15 - scallops) * step * 0.2, mix(color, WHITE, 0.75))
        for place in np.arange(uniform(0, 120), sheet.width, 150):
            glint = place + np.linspace(0, uniform(35, 70), 10) + 1j * (y + step * 0.8)
            sheet.stroke(glint, taper(10) * 7, sheet.chance.choice(_WALLS), 0.85)
        y, row = y + step, row + 1


def _boat(sheet: Sheet, deck: complex, size: float, hull: Color, stripes: Sequence[Color]) -> None:
    tilt = size * np.exp(-0.05j)
    for down in (0.27, 0.36, 0.45):
        wake = deck + size * (np.linspace(-1, 1, 14) * (1.05 - down) + down * 1j)
        sheet.stroke(wake, taper(14) * size * 0.05, mix(hull, WHITE, 0.3), 0.7)
    mainsail = np.append(bend(-1.5j, -0.62 - 0.95j, -0.72 - 0.16j), -0.16j)
    with sheet.inside(deck + tilt * mainsail):
        for number, top in enumerate(np.arange(-1.6, 0, 0.19)):
            stripe = box(-0.9 + top * 1j, 1, 0.3) * np.exp(0.12j)
            sheet.fill(deck + tilt * stripe, stripes[number % len(stripes)])
        sheet.fill(deck + tilt * bend(-1.5j, -0.28 - 0.7j, -0.1j), _INK, 0.15)
    luff = bend(0.05 - 1.4j, 0.7 - 0.8j, 0.76 - 0.14j)
    sheet.fill(deck + tilt * between(luff, bend(0.05 - 1.4j, 0.24 - 0.6j, 0.08 - 0.17j)), _CREAM)
    sheet.fill(deck + tilt * between(luff, bend(0.05 - 1.4j, 0.52 - 0.7j, 0.55 - 0.15j)), _GOLD)
    sheet.stroke(deck + tilt * np.array([0.01, 0.01 - 1.66j]), size * 0.03, _INK)
    sheet.stroke(deck + tilt * np.array([-0.14j, -0.76 - 0.14j]), size * 0.026, _INK)
    sheet.fill(deck + tilt * np.array([-1.66j, -0.26 - 1.61j, -1.53j]), _GOLD)
    sheer = bend(-0.8 - 0.05j, 0.05j, 0.9 - 0.11j)
    keel = np.append(bend(0.9 - 0.11j, 0.75 + 0.16j, 0.5 + 0.23j), [-0.66 + 0.23j])
    sheet.fill(deck + tilt * np.append(sheer, keel), hull)
    sheet.stroke(deck + tilt * sheer, size * 0.045, _CREAM)
    for x in (-0.35, -0.05, 0.25):
        sheet.disk(deck + tilt * (x + 0.11j), size * 0.05, _CREAM)
        sheet.disk(deck + tilt * (x + 0.11j), size * 0.032, _INK)
