"""Hot-air balloons at sunrise, over mountains and fields of flowers."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .scenery import bird, cloud, cypress, sunburst
from .sheet import WHITE, Color, Curve, Sheet, arc, between, box, heading, mix, petal, ramp, taper

_SKY = (0xFFF3B8, 0xFFD062, 0xFF9A55, 0xF2667A, 0xA9539F, 0x5A4CA6, 0x27479A, 0x14306E)
_CREAM, _GOLD, _ORANGE, _RED, _PLUM = 0xFFF4DC, 0xFFC533, 0xFF8424, 0xE8323F, 0x8E2472
_MINT, _TEAL, _NAVY, _PINK, _INK = 0x7FE0C3, 0x0FA7A6, 0x1B3F8B, 0xFF8FB1, 0x261647

# Each hill's crops, from the farthest hill to the nearest: the ground's colour and the rows'.
_CROPS = (
    ((0x3F9C8F, 0x66B898), (0x8FC486, 0xC4DA8B), (0x2F8388, 0x4AA191), (0xD9CB76, 0xF6E497)),
    ((0xF2B233, 0xFFDC69), (0x2C8A5E, 0x6DBB5F), (0x6B4BB0, 0xAE88E0), (0x8DBE45, 0xCBE06B)),
    ((0x1B6B54, 0xF0474C), (0x257A52, 0xFFC93C), (0x175C55, 0xFF93B5), (0x3E9450, 0xFFF0D0)),
)


def paint(sheet: Sheet) -> None:
    sun = sheet.place((0.66, 0.585), (0.6, 0.56))
    rainbow = (_GOLD, _RED, _ORANGE, _GOLD, _CREAM, _MINT, _TEAL, _NAVY, _RED, _GOLD)
    fleet = [
        (sheet.place(tall, wide), radius * min(1, sheet.height / 1050), colors, zigzag)
        for tall, wide, radius, colors, zigzag in (
            ((0.45, 0.545), (0.47, 0.47), 36, (_TEAL, _CREAM), False),
            ((0.92, 0.52), (0.93, 0.47), 44, (_PLUM, _CREAM), True),
            ((0.86, 0.12), (0.55, 0.13), 66, (_GOLD, _ORANGE, _CREAM), True),
            ((0.13, 0.51), (0.08, 0.47), 70, (_RED, _CREAM), False),
            ((0.76, 0.365), (0.78, 0.22), 112, (_TEAL, _CREAM, _NAVY, _CREAM), False),
            ((0.32, 0.245), (0.28, 0.25), 200, rainbow, True),
        )
    ]
    sunburst(sheet, sun, 900, _SKY)
    for radius, color in ((104, 0xFFC94D), (92, 0xFFE88F), (72, 0xFFF6C4), (48, 0xFFFEF2)):
        sheet.disk(sun, radius, color)
    for spot in sheet.scatter(76):
        if all(
            abs(spot - center - 0.25j * radius) > 1.3 * radius + 16 for center, radius, *_ in fleet
        ):
            _star_or_bird(sheet, spot, abs(spot - sun))
    bird(sheet, sun + 4 - 6j, 30, _PLUM)
    _clouds(sheet, sun)
    _mountains(sheet, sun)
    for depth in range(len(_CROPS)):
        _hill(sheet, depth)
    _flowers(sheet)
    for center, size, colors, zigzag in fleet:
        _balloon(sheet, center, size, colors, zigzag=zigzag)


def _star_or_bird(sheet: Sheet, spot: complex, from_sun: float) -> None:
    if from_sun > 520:
        rays = arc(0, 360, 9) * np.resize((1, 0.3), 9) * sheet.chance.uniform(7, 15)
        sheet.fill(spot + rays, 0xFFE9A8)
    elif 70 < from_sun < 420 and spot.imag < 0.58 * sheet.height:
        bird(sheet, spot, sheet.chance.uniform(15, 24), 0x5B2560)


def _clouds(sheet: Sheet, sun: complex) -> None:
    for across, down, size in (
        (0.1, 0.095, 105),
        (0.66, 0.06, 90),
        (0.7, 0.265, 135),
        (0.05, 0.39, 125),
        (0.97, 0.44, 100),
        (0.3, 0.575, 85),
    ):
        base = sheet.at(across, down)
        sky = ramp(_SKY, abs(base - sun) / 900)
        cloud(sheet, base, size, mix(_CREAM, _PINK, 0.1), mix(_PINK, sky, 0.35))


def _mountains(sheet: Sheet, sun: complex) -> None:
    foot = sheet.height * 0.76
    for lit, shaded, height, start in (
        (0xEE8E9C, 0xB4649F, 0.16, 20),
        (0x9866B4, 0x54489A, 0.11, -70),
    ):
        for x in np.arange(start, sheet.width + 150, 170):
            # The range dips where the sun rises.
            openness = min(1, abs(x - sun.real) / 280)
            rise = (
                sheet.height * height * (0.8 + 0.35 * openness) * sheet.chance.uniform(0.92, 1.08)
            )
            peak = complex(x, foot - rise)
            sunward = 1 if x < sun.real else -1
            crease = np.array([0, 0.1 + 0.2j, -0.06 + 0.36j, 0.2 + 0.62j, 0.05 + 1j])
            cap = np.array([0, 0.36 + 0.27j, 0.2 + 0.22j, 0.12 + 0.33j, 0.2j, -0.17 + 0.3j])
            for shape, color, opacity in (
                (np.array([0, 1.35 + 1j, -1.35 + 1j]), lit, 1),
                (np.append(cap, [-0.2 + 0.21j, -0.33 + 0.245j]), _CREAM, 0.9),
                (np.append(crease, -1.35 + 1j), shaded, 0.72),
            ):
                sheet.fill(peak + rise * (shape.real * sunward + shape.imag * 1j), color, opacity)


class _Hill(NamedTuple):
    """The shape of one row of hills, and of its fields."""

    level: float  # As a share of the sheet's height
    swell: float
    phase: float
    lean: int
    rows_in_field: int
    hedge: int


_HILLS = (
    _Hill(0.715, 20, 0.6, -1, 7, 0x24707A),
    _Hill(0.785, 34, 3.6, 1, 6, 0x17584F),
    _Hill(0.87, 40, 0.9, -1, 3, 0x0F4544),
)


def _hill(sheet: Sheet, depth: int) -> None:
    level, swell, phase, lean, rows_in_field, hedge = _HILLS[depth]
    x = np.linspace(-300, sheet.width + 300, 90)
    ridge = x + 1j * (sheet.height * level + swell * np.sin(x / (120 + 45 * depth) + phase))
    drop = np.linspace(0, 1, 12)
    row_width = 15 + 8 * depth

    def furrow(top: float) -> Curve:
        spread = (top - sheet.width * 0.6) * 0.7 * drop + lean * 260 * drop**0.75
        return np.asarray(np.interp(top, x, ridge) + spread + 1j * sheet.height * 0.2 * drop**1.4)

    for row, left in enumerate(np.arange(-300, sheet.width + 300, row_width)):
        ground, crop = _CROPS[depth][row // rows_in_field % 4]
        start, middle, end = (furrow(left + row_width * share) for share in (0, 0.55, 1.05))
        sheet.fill(between(start, middle), crop)
        sheet.fill(between(middle, end), ground)
    sheet.stroke(ridge, 5 + 2 * depth, hedge)

    size = 0.62 + 0.36 * depth
    for number, place in enumerate(np.arange(25, sheet.width, 44 * size)):
        foot = complex(np.interp(place, x, ridge)) + 4j
        kind = (number + 4 * depth) % 9
        if kind in (0, 1, 3):
            cypress(sheet, foot, size * sheet.chance.uniform(55, 85), 0x12474E)
        elif kind == 2:
            _cottage(sheet, foot + 6j, 25 * size)
        elif kind in (6, 7):
            _round_tree(
                sheet, foot, size * sheet.chance.uniform(15, 21), (_ORANGE, _TEAL)[kind % 2]
            )


def _cottage(sheet: Sheet, foot: complex, size: float) -> None:
    for shape, color in (
        (box(-1 - 0.9j, 1.2, 0.9), 0xE6BBB4),
        ([0.1, 0.1 - 0.9j, 0.55 - 1.45j, 1 - 0.9j, 1], _CREAM),
        ([-1.15 - 0.82j, -0.7 - 1.5j, 0.57 - 1.5j, 0.08 - 0.82j], 0xD23B3B),
        (box(0.4 - 0.6j, 0.3, 0.6), _INK),
        (box(-0.8 - 0.6j, 0.22, 0.3), _INK),
        (box(-0.35 - 0.6j, 0.22, 0.3), _INK),
    ):
        sheet.fill(foot + size * np.asarray(shape), color)


def _round_tree(sheet: Sheet, foot: complex, radius: float, color: Color) -> None:
    crown = foot - 1.5j * radius
    sheet.disk(crown, radius, mix(color, _INK, 0.3))
    sheet.disk(crown + radius * (0.14 - 0.14j), radius * 0.8, color)
    sheet.stroke([foot, crown], np.array([0.3, 0.08]) * radius, _INK)


def _flowers(sheet: Sheet) -> None:
    uniform = sheet.chance.uniform
    for x in np.arange(0, sheet.width + 20, 17):
        root = complex(x, sheet.height + 25)
        leaf = petal(root, root + uniform(65, 125) * heading(uniform(-120, -60)), 0.22)
        sheet.fill(leaf, mix(0x0A3340, 0x1B7A62, uniform(0, 1)))
    for number, x in enumerate(np.arange(30, sheet.width, 72)):
        heart = complex(x, sheet.height - uniform(25, 80))
        color = (_RED, _CREAM, _ORANGE, _PINK)[number % 4]
        radius = uniform(26, 35)
        sheet.stroke([heart, heart + 8 + 90j], 4, 0x3E9450)
        for step, tip in enumerate(arc(x, x + 360, 9)[:-1]):
            sheet.fill(petal(heart, heart + radius * tip, 0.65), mix(color, _PLUM, step % 2 * 0.15))
        sheet.disk(heart, radius * 0.26, _GOLD if color == _CREAM else _INK)


def _envelope(longitude: float, down: Curve) -> Curve:
    """Points on a balloon of radius 1, seen from a little below; `down` is 1 at its mouth."""
    polar = np.minimum(down, 0.72) / 0.72 * np.radians(124)
    cone = np.maximum(down - 0.72, 0) / 0.28
    girth = np.sin(polar) - 0.63 * cone
    y = 0.8 * cone - np.cos(polar) * (1 - 0.06 * np.cos(polar))
    return np.asarray(girth * np.sin(longitude) + 1j * (y - 0.13 * girth * np.cos(longitude)))


def _balloon(
    sheet: Sheet, center: complex, radius: float, colors: Sequence[Color], *, zigzag: bool
) -> None:
    _basket(sheet, center, radius)
    seams = np.linspace(-np.pi / 2, np.pi / 2, 21 if radius > 100 else 13)
    down = np.linspace(0, 1, 51)
    notch = 0.05 * zigzag * np.sqrt(4 * down * (1 - down))
    lines = [
        center + radius * _envelope(seam, down + notch * (number % 2))
        for number, seam in enumerate(seams)
    ]
    for strip, (left, right) in enumerate(pairwise(lines)):
        # Two strips make a gore. One is a little darker, so that the cloth seems to billow.
        shadow = 0.5 * (1 - strip / len(seams)) ** 3.5 + 0.08 * (1 - strip % 2)
        for band in range(10):
            rows = slice(5 * band, 5 * band + 6)
            color = colors[(band if zigzag else strip // 2 + (band == 5)) % len(colors)]
            sheet.fill(between(left[rows], right[rows]), mix(color, 0x4A1A5E, shadow))
    for line in lines[::2]:
        sheet.stroke(line, 0.6 + radius / 200, _INK, 0.3)
    gleam = center + radius * _envelope(0.8, np.linspace(0.16, 0.5, 20))
    sheet.stroke(gleam, radius * 0.1 * taper(20), WHITE, 0.4)


def _basket(sheet: Sheet, center: complex, radius: float) -> None:
    mouth = arc()
    sheet.fill(center + radius * (1.37j + 0.2 * mouth.real + 0.05j * mouth.imag), 0x5A1C3C)
    for x in (-1, 1):
        rope = center + radius * np.array([0.19 * x + 1.37j, 0.12 * x + 1.63j])
        sheet.stroke(rope, 0.7 + radius / 110, _INK)
    for shape, color in (
        (petal(1.48j, 1.31j, 0.55), _RED),
        (petal(1.48j, 1.37j, 0.5), _CREAM),
        (-0.055 + 1.53j + 0.026 * mouth, _INK),
        (-0.055 + 1.615j + 0.045 * mouth.real + 0.06j * mouth.imag, _NAVY),
        (0.055 + 1.55j + 0.024 * mouth, _INK),
        (0.055 + 1.625j + 0.04 * mouth.real + 0.052j * mouth.imag, _RED),
        ([-0.135 + 1.62j, 0.135 + 1.62j, 0.11 + 1.82j, -0.11 + 1.82j], 0xB86B2E),
        ([-0.135 + 1.62j, -0.03 + 1.62j, -0.025 + 1.82j, -0.11 + 1.82j], 0x7E4128),
        (box(-0.125 + 1.72j, 0.25, 0.015), 0x5A2A22),
        (box(-0.15 + 1.61j, 0.3, 0.04), 0x4A2024),
    ):
        sheet.fill(center + radius * np.asarray(shape), color)
