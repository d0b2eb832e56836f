"""Random inputs shared by the grid's property tests."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from hexwidgets.grid import Hex, Layout, Symmetry, hexagon


def for_all(*strategies):
    """`given`, with fewer examples than usual, because the grid has so many laws."""
    return lambda test: settings(max_examples=30)(given(*strategies)(test))


def cells_within(reach):
    return st.builds(Hex, st.integers(-reach, reach), st.integers(-reach, reach))


near = cells_within(12)
anywhere = cells_within(10**18)
shapes = st.sets(st.sampled_from(hexagon(3)), min_size=1)
motions = st.builds(Symmetry, st.integers(-7, 7), st.booleans(), near)
lengths = st.floats(0.5, 50)
coordinates = st.floats(-500, 500)
layouts = st.builds(
    Layout,
    st.sampled_from(["flat", "pointy"]),
    lengths | st.tuples(lengths, lengths),
    st.tuples(coordinates, coordinates),
)


def scattered(cells, share, seed):
    return set(random.Random(seed).sample(cells, round(len(cells) * share)))


class Where:
    """A map that can only be asked `in`, and insists on being given a Hex."""

    def __init__(self, test):
        self.test = test

    def __contains__(self, cell):
        assert type(cell) is Hex
        return self.test(cell)
