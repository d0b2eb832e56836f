"""Scenery that the outdoor pictures share: a sunny sky, clouds, birds and trees."""

from collections.abc import Sequence

import numpy as np

from .sheet import Color, Sheet, arc, bend, between, heading, mix, ramp, taper


def sunburst(sheet: Sheet, sun: complex, reach: float, colors: Sequence[Color]) -> None:
    """Paint a sky of rings and rays round `sun`, which has the last colour `reach` units away."""
    rays, ring_width = 44, 52
    farthest = max(abs(sheet.at(x, y) - sun) for x in (0, 1) for y in (0, 1))
    spans = [arc(360 * ray / rays, 360 * (ray + 1) / rays, 5) * heading(3) for ray in range(rays)]
    for radius in np.arange(0, farthest, ring_width):
        plain = ramp(colors, radius / reach)
        bright = mix(ramp(colors, (radius - 1.5 * ring_width) / reach), colors[0], 0.1)
        for ray, span in enumerate(spans):
            patch = sun + between(span * radius, span * (radius + ring_width + 2))
            sheet.fill(patch, bright if ray % 2 else plain)


def cloud(sheet: Sheet, base: complex, size: float, light: Color, shade: Color) -> None:
    """Paint a cloud with a flat underside, about `2 * size` wide."""
    dome = arc(180, 360, 24)
    lean = sheet.chance.choice((-1, 1))
    puffs = [(-0.05, 0.5), (0.42, 0.36), (-0.52, 0.3), (0.8, 0.2), (-0.86, 0.16), (0.08, 0.24)]
    for offset, radius in puffs:
        center = base + lean * offset * size
        sheet.fill(center + dome * radius * size, mix(light, shade, 0.55))
        sheet.fill(center + (dome * 0.88 - 0.12) * radius * size, light)
    sheet.stroke(base + np.linspace(-1.3, 1.3, 20) * size, taper(20) ** 0.5 * size * 0.09, shade)


def bird(sheet: Sheet, body: complex, span: float, color: Color) -> None:
    size = span * heading(sheet.chance.uniform(-22, 22))
    for side in (-1, 1):
        wing = bend(0, side * 0.35 - 0.62j, side - 0.3j, 10)
        sheet.stroke(body + size * wing, np.linspace(0.27, 0.03, 10) * span, color)
    sheet.disk(body, span * 0.15, color)


def cypress(sheet: Sheet, foot: complex, height: float, color: Color) -> None:
    rise = np.linspace(0, 1, 14)
    girth = 0.17 * height * np.sin(np.pi * (0.03 + 0.97 * rise) ** 0.65)
    trunk = foot - 1j * height * rise
    sheet.fill(between(trunk - girth, trunk + girth), color)
    sheet.fill(between(trunk + girth * 0.15, trunk + girth), mix(color, 0x7BD968, 0.3))
