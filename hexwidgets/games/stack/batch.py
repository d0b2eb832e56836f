"""The rules of Stack in numpy, on thousands of boards at once, for the adviser.

`Boards` has a row for each cell and a column for each board. One thing is left out for speed:
a ten of more than `LARGEST_TEN` tiles goes unnoticed.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwidgets.games.stack.board import CELLS, COLUMNS, INWARD_STEPS, NEIGHBORS, TEN
from hexwidgets.games.stack.options import Options
from hexwidgets.games.stack.tiles import BOMB, NUMBERS, WILD, Tile

Boards = NDArray[np.uint8]
Integers = NDArray[np.int64]
Values = NDArray[np.float64]

LARGEST_TEN = 4
# An empty cell counts as this, so that a sum tells how many of its cells are empty.
_EMPTY = 50
# Indexed by a cell, and the cell that the bomb lands on.
_SPARED_BY_BOMB = np.array([[a.distance(b) > 1 for b in CELLS] for a in CELLS])
_BOTTOM_OF_CELL = np.array([column[-1] for column in COLUMNS for _ in column])


class Successors(NamedTuple):
    """The boards that some moves lead to, each with its parent board's column and its points."""

    boards: Boards
    parents: Integers
    points: Integers


def play_all(boards: Boards, tile: Tile, options: Options) -> Successors:
    """Play `tile` in every way that needs no rescue, on each board. The drops are not made."""
    if tile == BOMB:
        parents, cells = np.divmod(np.arange(boards.size), len(CELLS))
        before = boards.take(parents, axis=1)
        after = before * _SPARED_BY_BOMB.take(cells, axis=1)
        hit = np.flatnonzero((after != before).any(axis=0))
        after[:, hit] = _fall(after.take(hit, axis=1), options.gravity)
    else:
        numbers = np.array(NUMBERS if tile == WILD else [tile], np.uint8)
        parents, cells, choices = np.nonzero(boards.T[:, :, None] + numbers <= TEN)
        after = boards.take(parents, axis=1)
        after[cells, np.arange(len(cells))] += numbers[choices]
    points = options.place_points + _cascade(after, options)
    points += options.clear_points * (boards.any(axis=0).take(parents) & ~after.any(axis=0))
    return Successors(after, parents, points)


def drop(boards: Boards, numbers: NDArray[np.uint8], priorities: NDArray[np.uint8]) -> None:
    """Add a number to each board, on the cell of highest priority where it makes no ten.

    A 0 adds nothing.
    """
    quiet = (boards == 0) & ~_in_groups(boards, _EMPTY + TEN - numbers)
    cells = (quiet * priorities).argmax(axis=0)
    columns = np.arange(len(cells))
    boards[cells, columns] += numbers * quiet[cells, columns]


def best_of_each(parents: Integers, values: Values, count: int) -> Integers:
    """The places of the `count` highest values for each parent. `parents` must be sorted."""
    ranks = np.arange(len(parents)) - np.searchsorted(parents, parents)
    # One sort on a joint key is several times quicker than lexsort.
    spread = np.abs(values).max(initial=0) * 2 + 1
    return np.argsort(parents * spread - values, kind="stable")[ranks < count]


def _cascade(boards: Boards, options: Options) -> Integers:
    """Play every wave, in place, and give each board's points."""
    points = np.zeros(boards.shape[1], np.int64)
    columns = np.arange(len(points))
    live = boards
    multiplier = 1
    while len(columns):
        removed = live * _in_groups(live, TEN)
        tens = removed.sum(axis=0, dtype=np.uint8) // TEN
        clearing = np.flatnonzero(tens)
        columns = columns[clearing]
        points[columns] += tens[clearing].astype(np.int64) * options.ten_points * multiplier
        live = _fall((live - removed).take(clearing, axis=1), options.gravity)
        boards[:, columns] = live
        multiplier += options.combo_step
    return points


def _in_groups(boards: Boards, total: int | NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Which cells are in a connected group that adds up to `total`."""
    growth, groups_of_cell = _connected_groups()
    # One block, filled in place: the allocator hands several large ones back to the system
    # after each call, and fetching them again takes longer than the sums do.
    sums = np.empty((growth[-1][0].stop, boards.shape[1]), np.uint8)
    sums[: len(CELLS)] = boards + (boards == 0) * np.uint8(_EMPTY)
    for rows, smaller, added in growth:
        sums[rows] = sums[smaller]
        sums[rows] += sums[added]
    hits = np.packbits(np.equal(sums, total, out=sums.view(np.bool_)), axis=1)
    del sums
    by_cell = np.bitwise_or.reduce(hits[groups_of_cell], axis=0)
    return np.unpackbits(by_cell, axis=1, count=boards.shape[1]).view(np.bool_)


def _fall(boards: Boards, gravity: str) -> Boards:
    return _fall_down(boards) if gravity == "down" else _fall_inward(boards)


def _fall_down(boards: Boards) -> Boards:
    """Move each tile down by the number of gaps below it."""
    gaps_so_far = (boards == 0).cumsum(axis=0, dtype=np.uint8)
    gaps_below = gaps_so_far[_BOTTOM_OF_CELL] - gaps_so_far
    tiles = np.flatnonzero(boards != 0)
    fallen = np.zeros(boards.size, np.uint8)
    fallen[tiles + gaps_below.take(tiles) * np.int64(boards.shape[1])] = boards.take(tiles)
    return fallen.reshape(boards.shape)


def _fall_inward(boards: Boards) -> Boards:
    """Move tiles towards the centre until none can move."""
    while True:
        before, boards = boards, boards.copy()
        for cell, nearer in INWARD_STEPS:
            for target in nearer:
                moving = boards[cell] * (boards[target] == 0)
                boards[target] += moving
                boards[cell] -= moving
        if np.array_equal(before, boards):
            return boards


@cache
def _connected_groups() -> tuple[list[tuple[slice, Integers, Integers]], Integers]:
    """Number the connected groups by size, single cells first.

    Returns, for each larger size, their numbers and how each is made from a group one smaller and
    an added cell; and a column for each cell, of the groups that hold it.
    """
    cells = range(len(CELLS))
    groups = [frozenset([cell]) for cell in cells]
    growth = []
    for size in range(1, LARGEST_TEN):
        larger = {
            group | {added}: (i, added)
            for i, group in enumerate(groups)
            if len(group) == size
            for cell in group
            for added in NEIGHBORS[cell]
            if added not in group
        }
        smaller, added = np.array(list(larger.values())).T
        growth.append((slice(len(groups), len(groups) + len(larger)), smaller, added))
        groups += larger
    holding = [[i for i, group in enumerate(groups) if cell in group] for cell in cells]
    longest = max(map(len, holding))
    # Repeating a group is harmless, and makes the lists equally long.
    return growth, np.array([np.resize(found, longest) for found in holding]).T
