"""Bad input is refused with an error that names the cause."""

import inspect
from math import inf, nan

import numpy as np
import pytest

from hexwidgets import grid
from hexwidgets.grid import Corner, Edge, FractionalHex, Hex, Layout, Symmetry

H, BOARD, HUGE = Hex(0, 0), grid.hexagon(1), 10**12

TAKES_A_CELL = [
    *(grid.as_hex, H.distance, H.line_to, H.__add__, H.__sub__, H.__rsub__, Symmetry(1)),
    *(Layout().to_pixel, Layout().polygon, Symmetry(1).about),
    lambda cell: H.rotate(1, about=cell),
    lambda cell: H.reflect("q", about=cell),
    lambda cell: Corner.of(cell, 0),
    lambda cell: Edge(H, cell),
    lambda cell: grid.hexagon(1, cell),
    lambda cell: grid.wrap_hexagon(cell, 1),
    lambda cell: grid.wrap_parallelogram(cell, 1, 1),
    lambda cell: grid.cells_touched(H, cell),
    lambda cell: grid.find_path(cell, H, BOARD),
    lambda cell: grid.find_path(H, cell, BOARD),
    lambda cell: grid.find_path(H, H, {cell}),
    lambda cell: grid.reachable(cell, 1, BOARD),
    lambda cell: grid.field_of_view(cell, 1, ()),
    lambda cell: grid.field_of_view(H, 1, [cell]),
    lambda cell: grid.map_to_array({cell: 1}),
    lambda cell: grid.cycles({cell: cell}),
    lambda cell: grid.outline([cell]),
    lambda cell: grid.regions([cell]),
    lambda cell: grid.orbits([cell]),
]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        *((cell, "whole numbers") for cell in [(1.5, 0), (0, nan), (inf, 0), (True, 0), ("1", 0)]),
        *((cell, "pair") for cell in [(1, 0, -1), "10", None, 7, frozenset({0, 1})]),
        (Hex(1, 0).to_offset("odd-r"), "from_offset"),
        (Hex(1, 0).to_doubled("double-width"), "from_doubled"),
    ],
)
def test_nothing_takes_a_bad_cell(bad, cause):
    for function in TAKES_A_CELL:
        with pytest.raises(ValueError, match=cause) as caught:
            function(bad)
        assert isinstance(caught.value, TypeError)


@pytest.mark.parametrize(
    "function",
    [
        *(H.ring, H.spiral, grid.hexagon, grid.triangle),
        lambda size: grid.parallelogram(size, 2),
        lambda size: grid.rectangle(2, size),
        lambda size: grid.field_of_view(H, size, ()),
    ],
)
def test_nothing_takes_a_bad_size(function):
    for size, cause in (-1, "at least 0"), (HUGE, "too large"), (10**5000, "too large"):
        with pytest.raises(ValueError, match=cause):
            function(size)
    with pytest.raises(TypeError, match="whole number"):
        function(1.5)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Hex(1.5, 0), "whole numbers"),
        (lambda: H._replace(q=0.5), "whole numbers"),
        (lambda: Hex.from_cube(1, 1, 1), "add up to 0"),
        (lambda: Hex.from_doubled(1, 0, "double-width"), "even sum"),
        (lambda: Hex.from_spiral(-1), "index must be at least 0"),
        (lambda: H.to_offset("odd"), "'odd-q'"),
        (lambda: H.reflect("x"), "axis"),
        (lambda: H.line_to((HUGE, 0)), "too large"),
        (lambda: grid.cells_touched(H, (HUGE, 0)), "too large"),
        (lambda: FractionalHex(nan, 0), "finite"),
        (lambda: Layout("round"), "'flat', 'pointy'"),
        (lambda: Layout(size=(1, 0)), "above 0"),
        (lambda: Layout(size=1e308), "too extreme"),
        (lambda: Layout(origin=(1e20, 0)), "origin .* too far"),
        (lambda: Layout(origin=(nan, 0)), "origin must be a finite"),
        (lambda: Layout().to_hex(0, nan), "y must be a finite"),
        (lambda: Layout().to_corner(inf, 0), "x must be a finite"),
        (lambda: Layout().to_hex(1e300, 0), "too far"),
        (lambda: Layout().to_pixel((10**400, 0)), "within"),
        (lambda: Layout().to_hexes([[0, 0]] * 9000 + [[0, nan]]), "y must be a finite"),
        (lambda: Layout().to_hexes([[-inf, inf]]), "x must be a finite"),
        (lambda: Layout().to_hexes([[0, -1e300]]), "too far"),
        (lambda: Layout().to_hexes(np.zeros((2, 3))), r"shape \(n, 2\), not \(2, 3\)"),
        (lambda: Layout().to_hexes([1, 2]), "shape"),
        (lambda: Layout().to_hexes([[1, 2], [3]]), "inhomogeneous shape"),
        (lambda: Layout().to_pixels(np.array([[1.5, 0]])), "whole numbers"),
        (lambda: Layout().to_pixels(np.array([[nan, 0]])), "whole numbers"),
        (lambda: Layout().to_pixels(np.array([[inf, 0]])), "within"),
        (lambda: Layout().to_pixels([H.to_offset("odd-q")]), "from_offset"),
        (lambda: Edge(H, H), "neighbours"),
        (lambda: Corner(H, (1, 0), (2, 0)), "neighbours"),
        (lambda: Symmetry(1).about(Corner.of(H, 0)), "off the grid"),
        (lambda: grid.cycles({H: (1, 0), (1, 0): (1, 0)}), r"none goes to Hex\(0, 0\)"),
        (lambda: grid.orbits(grid.triangle(2), [Symmetry(1)]), "not a permutation"),
        (lambda: grid.wrap_parallelogram(H, 0, 1), "width must be at least 1"),
        (lambda: grid.map_to_array({H: 1, (HUGE, 0): 1}), "too large"),
        (lambda: grid.map_from_array(np.zeros(4)), "shape"),
        (lambda: grid.map_from_array([[1]], cells=[(-1, 0)]), "outside"),
        (lambda: grid.find_path(H, (1, 0), BOARD, lambda cell: -1), "cost of .* at least 0"),
        (lambda: grid.find_path(H, (1, 0), BOARD, lambda cell: nan), "cost of .* finite"),
        (lambda: grid.reachable(H, -1, BOARD), "budget must be at least 0"),
    ],
)
def test_bad_values(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: H * 0.5, "multiplier"),
        (lambda: H.rotate(0.5), "steps"),
        (lambda: Layout(size="10"), "a number or a pair"),
        (lambda: Layout().to_hex("1", 0), "x must be a number"),
        (lambda: Layout().to_hexes([["1", "2"]]), "pairs of numbers"),
        (lambda: grid.within(H, 2), "center, radius"),
        (lambda: grid.cycles([H]), "map cells to cells"),
        (lambda: grid.orbits(BOARD, Symmetry(1)), "collection of symmetries"),
        (lambda: grid.distance_field(H, BOARD), "starts must be a collection"),
        (lambda: grid.find_path(H, H, lambda cell: True), "cells must be a collection"),
        (lambda: grid.find_path(H, H, BOARD, cost={}), "function of a cell"),
        (lambda: grid.find_path(H, (1, 0), BOARD, cost={}.get), "cost of .* not None"),
        (lambda: grid.field_of_view(H, 1, None), "walls must be a collection"),
    ],
)
def test_bad_types(call, cause):
    with pytest.raises(TypeError, match=cause):
        call()


def test_everything_public_has_an_example():
    public = {name: getattr(grid, name) for name in grid.__all__ if name != "DIRECTIONS"}
    for owner in filter(inspect.isclass, list(public.values())):
        for name, member in vars(owner).items():
            if not name.startswith("_") and (callable(member) or isinstance(member, property)):
                public[f"{owner.__name__}.{name}"] = member
    assert [name for name, thing in public.items() if ">>>" not in (thing.__doc__ or "")] == []
