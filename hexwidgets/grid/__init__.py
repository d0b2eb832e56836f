"""Hex-grid maths: cells, pixels, shapes, symmetry, paths and sight."""

from hexwidgets.grid.cell import DIRECTIONS, Hex, as_hex
from hexwidgets.grid.layout import Layout
from hexwidgets.grid.offsets import Doubled, Offset
from hexwidgets.grid.shapes import hexagon, parallelogram, rectangle, triangle, within

__all__ = [
    "DIRECTIONS",
    "Doubled",
    "Hex",
    "Layout",
    "Offset",
    "as_hex",
    "hexagon",
    "parallelogram",
    "rectangle",
    "triangle",
    "within",
]
