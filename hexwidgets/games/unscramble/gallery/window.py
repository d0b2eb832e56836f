"""A stained-glass rose window. Its hue goes once round, so no two of its petals are the same."""

import cmath

import numpy as np

from .sheet import Color, Curve, Sheet, arc, bend, between, heading, mix, petal, ramp

_HUES = (0xFFC21F, 0xFF7A1A, 0xE8283C, 0xD12B8F, 0x7B3FD1, 0x2563E0, 0x12AEC9, 0x2DB85C, 0xFFC21F)
_LEAD, _NIGHT, _LIGHT, _GOLD = 0x150F2B, 0x1A1660, 0xFFF6D8, 0xF5B83D
_PETALS = 12


def paint(sheet: Sheet) -> None:
    center = sheet.at(0.5, 0.5)
    sheet.fill([0, sheet.width, sheet.at(1, 1), sheet.at(0, 1)], _LEAD)
    _lattice(sheet, center)
    _band(sheet, center, 432, 474, 60)
    sheet.disk(center, 429, 0x1F2385)
    for number in range(_PETALS):
        way = heading(360 * number / _PETALS - 90)
        _lancet(sheet, center, way)
        way *= heading(180 / _PETALS)
        _roundel(sheet, center + 378 * way, 46, 5, _hue(-way), way)
    _band(sheet, center, 118, 146, 24)
    _roundel(sheet, center, 116, 8, None, -1j)


def _hue(way: complex) -> Color:
    return ramp(_HUES, (cmath.phase(way) / cmath.tau + 0.36) % 1)


def _glass(sheet: Sheet, pane: Curve, color: Color, lead: float) -> None:
    """A pane that glows towards its middle, no two quite the same shade."""
    color = mix(color, sheet.chance.choice((_LIGHT, _NIGHT)), sheet.chance.uniform(0, 0.1))
    middle = pane.mean()
    sheet.fill(pane, mix(color, _NIGHT, 0.12))
    sheet.fill(middle + (pane - middle) * 0.8, color)
    sheet.fill(middle + (pane - middle) * 0.5, mix(color, _LIGHT, 0.14))
    sheet.edge(pane, lead, _LEAD)


def _lattice(sheet: Sheet, center: complex) -> None:
    """Diamond panes that spiral outwards from the rose to the edges of the sheet."""
    count, growth = 40, 1.085
    half_turn = heading(180 / count)
    diamond = np.array([1 / growth, half_turn, growth, 1 / half_turn])
    radius, ring = 470.0, 0
    while radius < abs(center) * growth:
        for number in range(count):
            way = half_turn ** (2 * number + ring)
            hue = _hue(way * heading(10 * ring))
            color = (mix(hue, 0x3A1C9E, 0.3), hue, mix(hue, _LIGHT, 0.5))[ring % 3]
            _glass(sheet, center + radius * way * diamond, color, 3.5)
        radius, ring = radius * growth, ring + 1


def _band(sheet: Sheet, center: complex, inner: float, outer: float, panes: int) -> None:
    for number in range(panes):
        span = arc(360 * number / panes, 360 * (number + 1) / panes, 5)
        pane = center + between(span * inner, span * outer)
        _glass(sheet, pane, _GOLD if number % 2 else _LIGHT, 4)
        if number % 2 == 0:
            jewel = center + span[2] * (inner + outer) / 2
            sheet.disk(jewel, (outer - inner) * 0.32, _LEAD)
            sheet.disk(jewel, (outer - inner) * 0.24, _hue(span[2]))
    for radius in (inner, outer):
        sheet.stroke(center + radius * arc(0, 361, 120), 8, _LEAD)


def _lancet(sheet: Sheet, center: complex, way: complex) -> None:
    flank = np.append(np.linspace(140 + 33j, 290 + 71j, 8), bend(300 + 73j, 375 + 82j, 428))
    outline = center + way * between(flank, flank.conj())
    hue = _hue(way)
    with sheet.inside(outline):
        for step, start in enumerate(range(370, 50, -62)):
            chevron = start + np.array([60 - 90j, 0, 60 + 90j, 122 + 90j, 62, 122 - 90j])
            sheet.fill(center + way * chevron, mix(hue, _LIGHT, 0.09 * step * (step % 2 + 0.4)))
            sheet.edge(center + way * chevron, 2.5, mix(hue, _LEAD, 0.7))
    sheet.edge(outline, 7, _LEAD)
    for hand in (-1, 1):
        leaf = petal(250, 335 + 50j * hand, 0.36)
        _glass(sheet, center + way * leaf, mix(hue, _LIGHT, 0.55), 3)
    _glass(sheet, center + way * petal(250, 392, 0.32), _LIGHT, 3)
    sheet.disk(center + way * 250, 17, _LEAD)
    sheet.disk(center + way * 250, 13, _hue(-way))


def _roundel(
    sheet: Sheet, center: complex, radius: float, petals: int, color: Color | None, up: complex
) -> None:
    """A flower in a ring; with no `color`, its petals take the hues of the window."""
    sheet.disk(center, radius + 4, _LEAD)
    sheet.disk(center, radius - 2, 0x2B3AA8 if color is None else _LIGHT)
    for way in up * arc(0, 360, petals + 1)[:-1]:
        leaf = petal(center, center + way * radius, 3.4 / petals)
        _glass(sheet, leaf, _hue(way) if color is None else color, 2.5)
    sheet.disk(center, radius * 0.25, _LEAD)
    sheet.disk(center, radius * 0.25 - 3.5, _GOLD)
