"""Symmetries, orbits and cycles."""

from itertools import product

import pytest
from hypothesis import strategies as st

from hexwidgets.grid import (
    Corner,
    Edge,
    Hex,
    Symmetry,
    cycles,
    hexagon,
    orbits,
    parallelogram,
    rectangle,
    symmetries,
    triangle,
)
from tests.grid.strategies import anywhere, for_all, motions, near


def test_the_twelve_form_a_group_of_turns_and_mirrors():
    twelve, h = Symmetry.all(), Hex(3, 1)
    assert {a @ b for a, b in product(twelve, repeat=2)} == set(twelve)
    assert [turn(h) for turn in twelve[:6]] == [h.rotate(i) for i in range(6)]
    assert [twelve[i](h) for i in (11, 9, 7)] == [h.reflect(axis) for axis in "qrs"]
    assert all(mirror @ mirror == Symmetry() for mirror in twelve[6:])


@for_all(motions, motions, anywhere, anywhere)
def test_symmetries_compose_invert_and_keep_distance(a, b, h, other):
    assert (a @ b)(h) == a(b(h))
    assert a @ a.inverse() == a.inverse() @ a == Symmetry()
    assert a(h).distance(a(other)) == h.distance(other)
    assert eval(repr(a)) == a


@for_all(near, near, st.integers(0, 5))
def test_turning_about_a_cell_a_corner_or_an_edge_keeps_it_still(h, center, i):
    corner, edge = Corner.of(center, i), Edge.of(center, i)
    assert Symmetry(i).about(center)(h) == h.rotate(i, about=center)
    assert Symmetry(2).about(corner)(corner) == corner
    assert Symmetry(3).about(edge)(edge) == edge


@pytest.mark.parametrize(
    ("shape", "count"),
    [
        (hexagon(2, (7, -3)), 12),
        (triangle(2), 6),
        (triangle(4), 6),
        (parallelogram(10, 10), 4),
        (parallelogram(4, 3), 2),
        (rectangle(5, 3), 2),
        ([(0, 0), (1, 0), (2, 0), (2, 1)], 1),
    ],
)
def test_how_symmetric_the_usual_shapes_are(shape, count):
    assert len(symmetries(shape)) == count


@for_all(st.sets(st.sampled_from(hexagon(1)), min_size=1), motions)
def test_symmetries_agree_with_trying_every_shift_and_orbits_with_burnside(cells, motion):
    shape = set(map(motion, cells))
    tried = [Symmetry(shift=c - s(min(shape))) @ s for s in Symmetry.all() for c in shape]
    group = symmetries(shape)
    assert set(group) == {s for s in tried if set(map(s, shape)) == shape}
    assert len(orbits(shape)) * len(group) == sum(s(c) == c for s in group for c in shape)


def test_orbits_under_a_generator_are_those_of_its_whole_group():
    assert [len(orbit) for orbit in orbits(hexagon(3))] == [6, 12, 6, 6, 6, 1]
    assert sorted(map(len, orbits(hexagon(3), under=[Symmetry(1)]))) == [1] + [6] * 6


@for_all(st.permutations(hexagon(2)))
def test_cycles_rebuild_their_permutation(images):
    moved = {a: b for a, b in zip(hexagon(2), images, strict=True) if a != b}
    found = cycles(dict(zip(hexagon(2), images, strict=True)))
    assert {cycle[i - 1]: c for cycle in found for i, c in enumerate(cycle)} == moved
    assert all(cycle[0] == min(cycle) for cycle in found)


@pytest.mark.parametrize("under", ["abc", 5, [Symmetry(1), None]])
def test_orbits_refuses_what_is_not_a_collection_of_motions(under):
    with pytest.raises(TypeError, match="under must be a collection of symmetries"):
        orbits(hexagon(1), under)
