"""The shapes, such as an open three or a four, that a marker on an empty cell would make.

A line is bytes: `X` and `O` for markers, a dot for an empty cell and `#` for a wall. The names
are those of five in a row. With another row length a "four" is still one marker short of a win.
"""

from enum import IntEnum
from functools import lru_cache
from itertools import combinations

MARKERS = (b"X", b"O")
EMPTY, WALL = b".", b"#"
# Translations to one player's view, in which `X` is that player and the other is a wall.
VIEWS = (bytes.maketrans(b"O", b"#"), bytes.maketrans(b"XO", b"#X"))

Changes = tuple[tuple[int, int], ...]
"""Pairs of a distance along a line, and how much the shape of the cell there goes up."""


class Shape(IntEnum):
    """What a player has on one line.

    An open shape can grow into an open four; a wide one can do so in several ways.
    """

    NONE = 0
    TWO = 1
    OPEN_TWO = 2
    WIDE_TWO = 3
    THREE = 4
    OPEN_THREE = 5
    WIDE_THREE = 6
    FOUR = 7
    OPEN_FOUR = 8
    FIVE = 9


# By the number of markers still missing: the closed, the open and the wide shape.
_SHAPES = (
    (Shape.FIVE, Shape.FIVE, Shape.FIVE),
    (Shape.FOUR, Shape.OPEN_FOUR, Shape.OPEN_FOUR),
    (Shape.THREE, Shape.OPEN_THREE, Shape.WIDE_THREE),
    (Shape.TWO, Shape.OPEN_TWO, Shape.WIDE_TWO),
)

# What a cell threatens, with all its lines taken together. The search reads these so often
# that they are plain numbers. A linked four also makes an open two or a three on another line.
QUIET, THREE, DOUBLE_THREE, FOUR, LINKED_FOUR, FOUR_THREE, DOUBLE_FOUR, FIVE = range(8)


def threat_of(best: int, second: int) -> int:
    """The threat of a cell with these two best shapes. An open four counts as a double four."""
    if best == Shape.FIVE:
        return FIVE
    if best == Shape.OPEN_FOUR or second == Shape.FOUR:
        return DOUBLE_FOUR
    if best == Shape.FOUR:
        if second >= Shape.OPEN_THREE:
            return FOUR_THREE
        return LINKED_FOUR if second >= Shape.OPEN_TWO else FOUR
    if second >= Shape.OPEN_THREE:
        return DOUBLE_THREE
    return THREE if best >= Shape.OPEN_THREE else QUIET


@lru_cache(maxsize=1 << 14)
def gaps(view: bytes) -> tuple[frozenset[int], ...]:
    """The shortest ways to a full row once X has the middle cell, as distances from that cell.

    `view` holds every cell that can share a row with the middle one: nine, for five in a row.

    >>> [sorted(way) for way in gaps(b"#.XX.....")]
    [[-3, 1], [1, 2]]
    """
    middle = len(view) // 2
    rows = {start: view[start : start + middle + 1] for start in range(middle + 1)}
    missing = {start: row.count(EMPTY) for start, row in rows.items() if WALL not in row}
    fewest = min(missing.values(), default=0)
    ways = (
        frozenset(i - middle for i, sign in enumerate(rows[start], start) if sign in EMPTY) - {0}
        for start in missing
        if missing[start] == fewest
    )
    return tuple(dict.fromkeys(ways))


@lru_cache(maxsize=1 << 15)
def shape_of(view: bytes) -> int:
    """The shape that X makes by taking the middle cell of `view`.

    >>> [Shape(shape_of(view)).name for view in (b"..XX.....", b".X.X.....", b".#XX.....")]
    ['WIDE_THREE', 'OPEN_THREE', 'THREE']
    """
    middle = len(view) // 2
    if view[middle] not in EMPTY or middle - view.count(b"X") >= len(_SHAPES):
        return Shape.NONE.value
    ways = gaps(view)
    if not ways or len(ways[0]) >= len(_SHAPES):
        return Shape.NONE.value
    closed, open_, wide = _SHAPES[len(ways[0])]
    # Two ways that differ in one cell become an open four when the cells they share are filled.
    if not any(len(one - other) == 1 for one, other in combinations(ways, 2)):
        return closed.value
    return wide.value if len(ways) > 2 else open_.value


@lru_cache(maxsize=1 << 16)
def shape_changes(line: bytes, player: int) -> tuple[Changes, Changes]:
    """How `player` taking the middle of `line` changes their own shapes, and the other's.

    `line` reaches twice as far as a view: it holds the whole view of each cell that can change.
    """
    own, other = line.translate(VIEWS[player]), line.translate(VIEWS[1 - player])
    return _changes(_walled_in(own), b"X"), _changes(_walled_in(other), WALL)


def _walled_in(line: bytes) -> bytes:
    """Turn everything behind a wall into wall too, so that more lines share a cache entry."""
    middle = len(line) // 2
    left, right = line[:middle].rpartition(WALL)[2], line[middle:].partition(WALL)[0]
    return left.rjust(middle, WALL) + right.ljust(middle + 1, WALL)


@lru_cache(maxsize=1 << 15)
def _changes(before: bytes, placed: bytes) -> Changes:
    middle = len(before) // 2
    reach = middle // 2
    after = before[:middle] + placed + before[middle + 1 :]
    changes = []
    for start in range(middle + 1):
        if start != reach and before[start + reach] in EMPTY:
            view = slice(start, start + middle + 1)
            if change := shape_of(after[view]) - shape_of(before[view]):
                changes.append((start - reach, change))
    return tuple(changes)
