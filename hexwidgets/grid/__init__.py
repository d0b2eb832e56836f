"""Hex-grid maths: cells, pixels, shapes, symmetry, paths and sight. See docs/build/grid.md."""

from hexwidgets.grid.arrays import map_from_array, map_to_array
from hexwidgets.grid.boundaries import Corner, Edge, corners_of, edges_of, outline
from hexwidgets.grid.cell import DIRECTIONS, Doubled, Hex, Offset, as_hex
from hexwidgets.grid.fractional import FractionalHex, cells_touched
from hexwidgets.grid.layout import Layout
from hexwidgets.grid.paths import find_path
from hexwidgets.grid.search import Search, distance_field, reachable, regions
from hexwidgets.grid.shapes import (
    hexagon,
    parallelogram,
    rectangle,
    triangle,
    within,
    wrap_hexagon,
    wrap_parallelogram,
)
from hexwidgets.grid.sight import field_of_view
from hexwidgets.grid.symmetry import Symmetry, cycles, orbits, symmetries

__all__ = [
    "DIRECTIONS",
    "Corner",
    "Doubled",
    "Edge",
    "FractionalHex",
    "Hex",
    "Layout",
    "Offset",
    "Search",
    "Symmetry",
    "as_hex",
    "cells_touched",
    "corners_of",
    "cycles",
    "distance_field",
    "edges_of",
    "field_of_view",
    "find_path",
    "hexagon",
    "map_from_array",
    "map_to_array",
    "orbits",
    "outline",
    "parallelogram",
    "reachable",
    "rectangle",
    "regions",
    "symmetries",
    "triangle",
    "within",
    "wrap_hexagon",
    "wrap_parallelogram",
]
