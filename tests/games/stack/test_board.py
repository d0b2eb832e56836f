import random

import pytest

from hexwidgets.games.stack import board
from hexwidgets.games.stack.board import CELLS, cells_in_tens, cells_making_no_ten

TOUCHING = [{j for j, other in enumerate(CELLS) if cell.distance(other) == 1} for cell in CELLS]


def brute_force(values):
    """List every connected set worth at most 10, and join those worth exactly 10."""
    sets, found = {frozenset([i]) for i, value in enumerate(values) if value}, set()
    while sets:
        totals = {cells: sum(values[i] for i in cells) for cells in sets}
        found.update(*(cells for cells in sets if totals[cells] == 10))
        sets = {
            cells | {n}
            for cells in sets
            for i in cells
            for n in TOUCHING[i] - cells
            if 0 < values[n] <= 10 - totals[cells]
        }
    return sorted(found)


@pytest.mark.parametrize(
    "pool", [range(11), [0, 0, 1, 1, 2], [0, 2, 3, 3, 3], [0, 1, 6, 7, 8, 8], [0, 0, 0, 1, 1, 1, 9]]
)
def test_tens_match_brute_force(pool):
    chooser = random.Random(1)
    boards = [chooser.choices(pool, k=24) for _ in range(25)]
    found = [cells_in_tens(values) for values in boards]
    assert found == [brute_force(values) for values in boards]
    assert any(found)


def test_cells_making_no_ten_match_brute_force():
    chooser = random.Random(2)
    for _ in range(30):
        values = chooser.choices([0, 0, 0, 0, *range(1, 10)], k=24)
        number = chooser.randint(1, 9)
        assert cells_making_no_ten(values, number) == [
            i
            for i in range(24)
            if not values[i] and i not in brute_force([*values[:i], number, *values[i + 1 :]])
        ]


@pytest.mark.parametrize(
    ("values", "count"),
    [([1] * 24, 24), ([2] * 23 + [1], 23), ([3] * 24, 0), ([0] * 4 + [1] * 9 + [0] * 11, 0)],
)
def test_boards_of_small_tiles_take_few_steps(values, count, monkeypatch):
    steps, grow = [], board._grow
    monkeypatch.setattr(board, "_grow", lambda *args: steps.append(1) or grow(*args))
    assert len(cells_in_tens(values)) == count
    assert 0 < len(steps) < 1000
