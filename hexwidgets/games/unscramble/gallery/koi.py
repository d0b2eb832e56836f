"""Koi circling among water lilies, seen from above."""

import numpy as np

from .sheet import (
    WHITE,
    Color,
    Curve,
    Sheet,
    arc,
    bend,
    between,
    heading,
    mix,
    normals,
    petal,
    ramp,
    taper,
)

_WATER = (0x7FE3D2, 0x2BBCC0, 0x108CAD, 0x125E98, 0x173B7A, 0x161F55)
_DEEP, _PEARL, _SCARLET, _AMBER, _GOLD = 0x081A3C, 0xFFF6E8, 0xEA3A23, 0xFF8A1E, 0xFFC83D
_SHADOW = 12 + 18j


def paint(sheet: Sheet) -> None:
    middle = sheet.at(0.5, 0.5)
    _water(sheet, middle)
    for tall, wide, length, course, curl, skin, patches in (
        ((0.2, 0.1), (0.1, 0.4), 250, -20, 50, _GOLD, _AMBER),
        ((0.8, 0.9), (0.9, 0.6), 270, 165, 55, _SCARLET, _PEARL),
        ((0.16, 0.8), (0.3, 0.9), 220, -130, -40, _PEARL, _DEEP),
        ((0.85, 0.22), (0.72, 0.1), 220, 60, -45, _AMBER, _SCARLET),
        ((0.3, 0.36), (0.36, 0.36), 620, -48, 92, _PEARL, _SCARLET),
        ((0.71, 0.64), (0.64, 0.65), 600, 132, 92, _GOLD, 0xF2611D),
    ):
        _fish(sheet, sheet.place(tall, wide), length, course, curl, skin, patches)
    for tall, wide, radius in (
        ((0.04, 0.2), (0.05, 0.1), 92),
        ((0.5, 0.06), (0.21, 0.1), 74),
        ((0.86, 0.05), (0.92, 0.12), 110),
        ((0.93, 0.42), (0.86, 0.34), 88),
        ((0.78, 0.36), (0.72, 0.3), 52),
        ((0.05, 0.6), (0.13, 0.72), 90),
        ((0.22, 0.665), (0.27, 0.72), 54),
        ((0.97, 0.78), (0.95, 0.88), 84),
        ((0.52, 0.92), (0.78, 0.93), 76),
        ((0.12, 0.95), (0.04, 0.93), 105),
    ):
        _lily_pad(sheet, sheet.place(tall, wide), radius)
    for tall, wide, radius in (
        ((0.09, 0.235), (0.12, 0.16), 72),
        ((0.5, 0.5), (0.5, 0.5), 84),
        ((0.92, 0.755), (0.88, 0.85), 76),
        ((0.13, 0.625), (0.18, 0.76), 58),
        ((0.89, 0.4), (0.89, 0.27), 60),
    ):
        _lily(sheet, sheet.place(tall, wide), radius)


def _water(sheet: Sheet, middle: complex) -> None:
    uniform = sheet.chance.uniform
    reach = abs(middle) + 90

    def ripple(radius: float, start: float, end: float, points: int) -> Curve:
        way = arc(start, end, points)
        sway = 0.045 * np.sin(5 * np.angle(way) + radius / 70)
        return np.asarray(middle + way * radius * (1 + sway))

    radii = np.arange(0, reach, 34)
    for ring, radius in enumerate(radii):
        color = ramp(_WATER, (radius + ring % 2 * 85) / 800)
        sheet.fill(between(ripple(radius, 0, 360, 140), ripple(radius + 38, 0, 360, 140)), color)
    for radius in radii[2:]:
        sweep = np.degrees(170 / radius)
        for start in np.arange(0, 360, sweep * 1.7) + uniform(0, 360):
            glint = ripple(radius, start, start + sweep * uniform(0.6, 1.2), 18)
            sheet.stroke(glint, taper(18) * uniform(4, 9), 0xC8FFF2, uniform(0.35, 0.8))
    for spot in sheet.scatter(92):
        if sheet.chance.random() < 0.5:
            fallen = petal(spot, spot + 32 * heading(uniform(0, 360)), 0.55)
            sheet.fill(fallen + _SHADOW / 3, _DEEP, 0.3)
            sheet.fill(fallen, mix(0xFF8FB4, _PEARL, uniform(0, 0.7)))
        else:
            for step in arc(spot.real, spot.real + 250, 3):
                sheet.disk(spot + 10 * step, uniform(4, 8), mix(0x63C267, 0xD2EE7A, uniform(0, 1)))


def _fish(
    sheet: Sheet,
    middle: complex,
    length: float,
    course: float,
    curl: float,
    skin: Color,
    patches: Color,
) -> None:
    """A fish that heads along `course` and bends through `curl`, both in degrees."""
    along = np.linspace(0, 1, 90) ** 1.5
    spine = -np.cumsum(np.gradient(along) * np.exp(1j * np.radians(course + curl * (0.4 - along))))
    spine = middle + length * 0.8 * (spine - np.interp(0.55, along, spine))
    side = normals(spine)
    girth = length * (0.108 * np.sqrt(np.sin(np.pi * along**0.68).clip(0)) ** 1.15)
    girth = girth * (1 - 0.55 * along**2) + length * 0.012 * along

    def on_body(back: float | Curve, across: float | Curve) -> Curve:
        return np.asarray(
            np.interp(back, along, spine) + across * np.interp(back, along, side * girth)
        )

    body = between(spine + side * girth, spine - side * girth)
    sheet.fill(body + _SHADOW * length / 400, _DEEP, 0.35)
    for back, across, size, splay in (
        (0.24, 0.8, 0.19, 52),
        (0.58, 0.7, 0.11, 36),
        (0.96, 0.1, 0.26, 17),
    ):
        tailward = complex(np.interp(back, along, side)) / 1j
        for hand in (-1, 1):
            root = complex(on_body(back, hand * across))
            reach = tailward * heading(hand * splay) * size * length
            _fin(sheet, root, reach, hand, mix(skin, WHITE, 0.4), patches)
    with sheet.inside(body):
        sheet.fill(body, skin)
        for back, across, size in (
            (0.1, 0, 0.055),
            (0.33, 0.4, 0.1),
            (0.45, -0.5, 0.07),
            (0.68, 0.1, 0.075),
            (0.88, -0.3, 0.035),
        ):
            way = arc(0, 360, 50)
            wobble = 1 + 0.13 * np.sin(3 * np.angle(way) + back * 40) + 0.07 * (way**5).real
            sheet.fill(on_body(back, across) + way * wobble * size * length * 0.9, patches)
        scale = arc(-90, 90, 7)
        for row, back in enumerate(np.arange(0.23, 0.92, 0.036) if length > 300 else ()):
            for across in np.arange(-1 + row % 2 * 0.2, 1.01, 0.4):
                rim = on_body(back + 0.028 * scale.real, across + 0.2 * scale.imag)
                sheet.stroke(rim, 1.8, 0x8A2A1E, 0.3)
        sheet.fill(between(on_body(along, 0.62), on_body(along, 1.1)), 0x53204F, 0.2)
        gill = np.linspace(-1, 1, 14)
        sheet.stroke(on_body(0.21 - 0.04 * gill**2, gill), length / 200, 0x8A2A1E, 0.45)
    sheet.stroke(on_body(np.linspace(0.33, 0.75, 20), 0), taper(20) * length / 55, _PEARL, 0.85)
    for hand in (-1, 1):
        eye = complex(on_body(0.085, hand * 0.76))
        sheet.disk(eye, length * 0.017, WHITE)
        sheet.disk(eye, length * 0.012, _DEEP)
        lip = complex(on_body(0.012, hand * 0.8))
        outward = hand * side[0] * length
        whisker = bend(lip, lip + outward * 0.04, lip + outward * (0.055 - 0.035j * hand))
        sheet.stroke(whisker, np.linspace(length / 130, 0.5, 16), skin)


def _fin(sheet: Sheet, root: complex, reach: complex, hand: int, web: Color, ribs: Color) -> None:
    spread = np.linspace(-1, 1, 9)
    tips = np.exp(0.42j * spread * hand) * (0.86 + 0.16 * spread - 0.12 * spread**2)
    rays = [root + reach * bend(0, tip * (0.55 + 0.14j * hand), tip) for tip in tips]
    sheet.fill(np.concatenate([rays[0], root + reach * tips, rays[-1][::-1]]), web, 0.88)
    for ray in rays[::2]:
        sheet.stroke(ray, np.linspace(abs(reach) / 26, 0.6, 16), ribs, 0.6)


def _lily_pad(sheet: Sheet, center: complex, radius: float) -> None:
    notch = sheet.chance.uniform(0, 360)
    green = mix(0x2E9A58, 0x8CCB4E, sheet.chance.random())
    rim = arc(notch + 11, notch + 349, 66)
    rim = rim * radius * (1 + 0.022 * (rim**4).real)
    sheet.fill(center + _SHADOW + np.append(rim, 0), _DEEP, 0.4)
    sheet.fill(center + np.append(rim, 0), mix(green, 0xF2F58A, 0.5))
    for number in range(13):
        wedge = rim[5 * number : 5 * number + 6] * 0.93
        color = mix(green, 0x0B5A48, 0.2 * (number % 2) + 0.3 * wedge[2].imag.clip(0) / radius)
        sheet.fill(center + np.append(wedge, 0), color)
        sheet.stroke([center, center + wedge[0]], np.array([3.5, 1]), 0xDDF2A0, 0.7)


def _lily(sheet: Sheet, center: complex, radius: float) -> None:
    twist = sheet.chance.uniform(0, 360)
    sheet.disk(center + _SHADOW / 2, radius * 0.85, _DEEP, 0.3)
    for size, count, color in ((1, 11, 0xE8488A), (0.8, 9, 0xFF8FB8), (0.56, 7, 0xFFDDE6)):
        twist += 17
        for way in arc(twist, twist + 360, count + 1)[:-1]:
            leaf = petal(center, center + way * radius * size, 0.46)
            sheet.fill(leaf, mix(color, WHITE, 0.25))
            sheet.fill(leaf[: len(leaf) // 2], color)
    sheet.disk(center, radius * 0.19, _AMBER)
    for way in arc(0, 360, 10)[:-1]:
        sheet.disk(center + way * radius * 0.17, radius * 0.05, _GOLD)
    sheet.disk(center, radius * 0.09, 0xFFE98A)
