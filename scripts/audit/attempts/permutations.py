import math

import hexwidgets as hw
from scripts.audit import geometry
from scripts.audit.attempts.exercise import Exercise, disc, same_number, same_truth


def _shuffled(chance, cells):
    return dict(zip(*(chance.sample(cells, len(cells)) for _ in range(2)), strict=True))


def _groups(chance, count, most):
    return [chance.sample(disc(3), chance.randint(1, most)) for _ in range(count)]


def _composed(first, second):
    return {a: d for a, b in first.items() for c, d in second.items() if b == c}


def _positions(chance):
    for _ in range(3000):
        board = list(hw.parallelogram(chance.randint(3, 6), chance.randint(3, 5)))
        homes = chance.choice([_shuffled(chance, board), {cell: cell for cell in board}])
        turns = {cell: chance.randrange(6) for cell in chance.sample(board, chance.randint(0, 9))}
        turns = chance.choice([turns, {cell: chance.randrange(6) for cell in board}])
        yield ({cell: (home, turns.get(cell, 0)) for cell, home in homes.items()},)


def _comes_full_circle(tiles):
    return abs(math.prod(geometry.turning(60 * turn) for _, turn in tiles.values()) - 1) < 1e-6


compose = Exercise(
    _composed,
    lambda value, truth: value == truth,
    lambda c: [(_shuffled(c, cells), _shuffled(c, cells)) for cells in _groups(c, 2000, 19)],
)
order = Exercise(
    geometry.repeats_until_home,
    same_number,
    lambda c: [(_shuffled(c, cells),) for cells in _groups(c, 2000, 19)],
)
can_be_solved = Exercise(_comes_full_circle, same_truth, _positions)


@compose.right
def in_a_loop(first, second):
    both = {}
    for cell, middle in first.items():
        both[cell] = second[middle]
    return both


@compose.right
def backwards(first, second):
    came_from = {there: here for here, there in first.items()}
    return {came_from[middle]: second[middle] for middle in second}


@compose.slip
def by_position(first, second):
    places = list(first)
    return {cell: list(second.values())[places.index(first[cell])] for cell in first}


@compose.slip
def zips_the_keys(first, second):
    return dict(zip(second, (second[middle] for middle in first.values()), strict=True))


@compose.slip
def sorts_the_keys(first, second):
    return dict(zip(sorted(first), (second[middle] for middle in first.values()), strict=True))


@compose.slip
def drops_what_stays(first, second):
    return {cell: there for cell, there in in_a_loop(first, second).items() if cell != there}


@compose.slip
def skips_what_first_leaves(first, second):
    return {cell: cell if first[cell] == cell else second[first[cell]] for cell in first}


@order.right
def by_repeating(permutation):
    now, count = permutation, 1
    while any(now[cell] != cell for cell in now):
        now = in_a_loop(now, permutation)
        count += 1
    return count


@order.right
def by_following(permutation):
    result = 1
    for start in permutation:
        cell, length = permutation[start], 1
        while cell != start:
            cell, length = permutation[cell], length + 1
        result = result * length // math.gcd(result, length)
    return result


def _lengths(permutation):
    return [len(cycle) for cycle in hw.cycles(permutation)] or [1]


@order.slip
def product_over_gcd(permutation):
    lengths = _lengths(permutation)
    return math.prod(lengths) // math.gcd(*lengths) ** (len(lengths) - 1)


@order.slip
def product_of_different_lengths(permutation):
    return math.prod(set(_lengths(permutation)))


@order.slip
def three_longest(permutation):
    return math.lcm(*sorted(_lengths(permutation))[-3:])


@order.slip
def shortest_and_longest(permutation):
    return math.lcm(min(_lengths(permutation)), max(_lengths(permutation)))


@order.slip
def gives_up_at_a_hundred(permutation):
    return min(math.lcm(*_lengths(permutation)), 100)


@order.slip
def zero_if_nothing_moves(permutation):
    return math.lcm(*_lengths(permutation)) if hw.cycles(permutation) else 0


@can_be_solved.right
def running_total(tiles):
    total = 0
    for cell in tiles:
        total = (total + tiles[cell][1]) % 6
    return total == 0


@can_be_solved.right
def in_degrees(tiles):
    return not sum(60 * turn for _, (_, turn) in tiles.items()) % 360


def _turns(tiles):
    return [turn for _, turn in tiles.values()]


@can_be_solved.slip
def a_few_multiples(tiles):
    return sum(_turns(tiles)) in (0, 6, 12, 18, 24, 30, 36)


@can_be_solved.slip
def only_tiles_at_home(tiles):
    return sum(turn for cell, (home, turn) in tiles.items() if cell == home) % 6 == 0


@can_be_solved.slip
def even_swaps_too(tiles):
    loops = hw.cycles({cell: home for cell, (home, _) in tiles.items()})
    return running_total(tiles) and sum(len(loop) - 1 for loop in loops) % 2 == 0


@can_be_solved.slip
def each_turn_once(tiles):
    return sum(set(_turns(tiles))) % 6 == 0


@can_be_solved.slip
def three_by_three(tiles):
    return sum(tiles[q, r][1] for q in range(3) for r in range(3)) % 6 == 0


@compose.slip
def on_seven_cells(first, second):
    return {cell: second[first[cell]] for cell in hw.hexagon(1) if cell in first}


@order.slip
def first_four_cycles(permutation):
    return math.lcm(*map(len, hw.cycles(permutation)[:4]))


@can_be_solved.slip
def first_twenty_tiles(tiles):
    return sum(turn for _, turn in list(tiles.values())[:20]) % 6 == 0
