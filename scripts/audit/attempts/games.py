from itertools import combinations

import hexwidgets as hw
from scripts.audit import geometry
from scripts.audit.attempts.exercise import Exercise, anywhere, disc, same_cells, same_truth


def _has_row(stones):
    """Two that touch the same stone, and are as far apart as such cells can be."""
    for stone in stones:
        around = [geometry.center(cell) for cell in geometry.touching(stone) if cell in stones]
        if any(abs(a - b) > 3.4 for a, b in combinations(around, 2)):
            return True
    return False


def _boards(chance):
    for radius in [1, 2, 2, 3, 4] * 700:
        middle = chance.choice([hw.Hex(0, 0), anywhere(chance, 2)])
        board = [middle + cell for cell in disc(radius)]
        yield board, set(chance.sample(board, chance.randint(0, 4 * radius)))


def _open_positions(chance):
    for board, stones in _boards(chance):
        free = [cell for cell in board if cell not in stones]
        if not _has_row(stones):
            yield stones, set(chance.sample(free, chance.randint(0, len(free))))


three_in_a_row = Exercise(_has_row, same_truth, lambda c: [(s,) for _, s in _boards(c)])
winning_moves = Exercise(
    lambda stones, empty: [cell for cell in empty if _has_row(stones | {cell})],
    same_cells,
    _open_positions,
)


@three_in_a_row.right
def from_one_end(stones):
    for q, r in stones:
        for dq, dr in (1, 0), (0, 1), (1, -1):
            if (q + dq, r + dr) in stones and (q + 2 * dq, r + 2 * dr) in stones:
                return True
    return False


@three_in_a_row.right
def every_three(stones):
    return any(b - a == c - b and a.distance(b) == 1 for a, b, c in combinations(sorted(stones), 3))


@three_in_a_row.right
def counting_runs(stones):
    longest = 0
    for stone in stones:
        for step in hw.DIRECTIONS[:3]:
            run = 1
            while stone + run * step in stones:
                run += 1
            longest = max(longest, run)
    return longest >= 3


@three_in_a_row.slip
def gaps_allowed(stones):
    return any(
        len({cell.to_cube()[axis] for cell in three}) == 1
        for three in combinations(stones, 3)
        for axis in range(3)
    )


@three_in_a_row.slip
def bends_allowed(stones):
    return any(len(stones.intersection(cell.neighbors())) >= 2 for cell in stones)


@three_in_a_row.slip
def evenly_spaced(stones):
    threes = combinations(sorted(stones), 3)
    return any(b - a == c - b and 0 in (b - a).to_cube() for a, b, c in threes)


@three_in_a_row.slip
def as_on_squares(stones):
    steps = (1, 0), (0, 1), (1, 1), (1, -1)
    return any(c + step in stones and c - step in stones for c in stones for step in steps)


@three_in_a_row.slip
def next_in_sorted_order(stones):
    line = sorted(stones)
    return any(from_one_end(set(line[i : i + 5])) for i in range(len(line)))


@three_in_a_row.slip
def exactly_three(stones):
    return any(
        {c - d, c + d} <= stones and stones.isdisjoint({c - 2 * d, c + 2 * d})
        for c in stones
        for d in hw.DIRECTIONS
    )


@three_in_a_row.slip
def exactly_one_row(stones):
    return sum({c - d, c + d} <= stones for c in stones for d in hw.DIRECTIONS[:3]) == 1


@three_in_a_row.slip
def on_the_small_board(stones):
    return from_one_end(stones & set(hw.hexagon(2)))


@winning_moves.right
def try_and_take_back(stones, empty):
    wins = []
    for cell in empty:
        stones.add(cell)
        if from_one_end(stones):
            wins.append(cell)
        stones.remove(cell)
    return wins


@winning_moves.right
def from_the_pairs(stones, empty):
    wins = set()
    for stone in stones:
        for step in hw.DIRECTIONS:
            if stone + step in stones:
                wins.add(stone - step)
            if stone + 2 * step in stones:
                wins.add(stone + step)
    return wins & empty


@winning_moves.slip
def once_for_each_row(stones, empty):
    rows = [(d, 2 * d) for d in hw.DIRECTIONS] + [(d, -d) for d in hw.DIRECTIONS[:3]]
    return [cell for cell in empty for a, b in rows if {cell + a, cell + b} <= stones]


@winning_moves.slip
def first_only(stones, empty):
    return try_and_take_back(stones, empty)[:1]


@winning_moves.slip
def any_cell_of_the_board(stones, empty):
    return try_and_take_back(stones, set(hw.hexagon(2)) - stones)


@winning_moves.slip
def none_for_no_move(stones, empty):
    return try_and_take_back(stones, empty) or None


@winning_moves.slip
def not_four(stones, empty):
    return [cell for cell in empty if exactly_three(stones | {cell})]


@winning_moves.slip
def not_two_rows(stones, empty):
    return [cell for cell in empty if exactly_one_row(stones | {cell})]


@winning_moves.slip
def within_the_small_board(stones, empty):
    return try_and_take_back(stones, empty & set(hw.hexagon(2)))


@three_in_a_row.slip
def only_the_ends_of_each_line(stones):
    lines = [
        sorted(c for c in stones if c.to_cube()[i] == s.to_cube()[i])
        for s in stones
        for i in range(3)
    ]
    return any(from_one_end(set(line[:3])) or from_one_end(set(line[-3:])) for line in lines)
