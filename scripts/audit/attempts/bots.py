from functools import cache
from itertools import product

from hexwidgets import Hex, lessons
from scripts.audit import geometry
from scripts.audit.attempts.exercise import Exercise, same_number


def has_joined(stones, seat, side):
    reached = {cell for cell in stones if cell[seat] == 0}
    for _ in stones:
        reached |= {near for cell in reached for near in geometry.touching(cell) if near in stones}
    return any(cell[seat] == side - 1 for cell in reached)


def _cells(side):
    return [Hex(q, r) for q, r in product(range(side), repeat=2)]


def _empty(state):
    return [cell for cell in _cells(state.side) if cell not in state.stones[0] | state.stones[1]]


def _winning_cells(state):
    seat = len(state.stones[0]) - len(state.stones[1])
    return [c for c in _empty(state) if has_joined(state.stones[seat] | {c}, seat, state.side)]


@cache
def _orange_wins(orange, blue, side):
    """On a full board, as no later stone changes the winner."""
    empty = set(_cells(side)) - orange - blue
    if not empty:
        return has_joined(orange, 0, side)
    if len(orange) == len(blue):
        return any(_orange_wins(orange | {cell}, blue, side) for cell in empty)
    return all(_orange_wins(orange, blue | {cell}, side) for cell in empty)


def _winner_of_the_filled_board(state, order):
    rest = [cell for cell in order if cell in _empty(state)]
    orange = state.stones[0] | set(rest[len(state.stones[0]) - len(state.stones[1]) :: 2])
    return 0 if has_joined(orange, 0, state.side) else 1


def _positions(chance, sides, most_empty=99):
    for side in sides:
        state = lessons.Connect(side)
        for _ in range(chance.randint(max(side**2 - most_empty, 0), side**2)):
            if not state.over:
                state = state.after(chance.choice(state.legal_moves()))
        yield state


win_now = Exercise(
    _winning_cells,
    lambda value, truth: tuple(value) in truth if truth else value is None,
    lambda chance: [(s,) for s in _positions(chance, [2, 3, 4, 5, 6] * 300) if not s.over],
)
minimax = Exercise(
    lambda state: 1 if _orange_wins(*state.stones, state.side) else -1,
    same_number,
    lambda chance: [
        (s,) for s in _positions(chance, [2, 3, 3, 4] * 150, 5) if not s.over or s.side < 4
    ],
)
play_out = Exercise(
    _winner_of_the_filled_board,
    same_number,
    lambda chance: [
        (state, chance.sample(_cells(state.side), state.side**2))
        for state in _positions(chance, [2, 3, 4, 5, 6] * 100)
    ],
)


@win_now.right
def the_last_that_ends_it(state):
    ending = [move for move in state.legal_moves() if state.after(move).over]
    return ending[-1] if ending else None


@win_now.right
def no_moves_after_it(state):
    return next((m for m in state.legal_moves() if not state.after(m).legal_moves()), None)


@win_now.slip
def orange_is_false(state):
    return next((move for move in state.legal_moves() if state.after(move).winner), None)


@win_now.slip
def the_next_seat(state):
    return next((m for m in state.legal_moves() if (s := state.after(m)).winner == s.turn), None)


@win_now.slip
def any_move_rather_than_none(state):
    return the_last_that_ends_it(state) or state.legal_moves()[0]


@win_now.slip
def playing_on_in_the_loop(state):
    for move in state.legal_moves():
        state = state.after(move)
        if state.over:
            return move
    return None


@minimax.right
def by_negation(state):
    def mover_wins(state):
        return any(not mover_wins(state.after(move)) for move in state.legal_moves())

    return 1 if mover_wins(state) == (state.turn == 0) else -1


@minimax.right
def stopping_early(state):
    if state.over:
        return [1, -1][state.winner]
    wanted = [1, -1][state.turn]
    for move in state.legal_moves():
        if stopping_early(state.after(move)) == wanted:
            return wanted
    return -wanted


@minimax.slip
def always_the_max(state):
    if state.over:
        return [1, -1][state.winner]
    return max(always_the_max(state.after(move)) for move in state.legal_moves())


@minimax.slip
def the_first_move_only(state):
    while not state.over:
        state = state.after(state.legal_moves()[0])
    return [1, -1][state.winner]


@minimax.slip
def four_moves_deep(state, depth=4):
    if state.over or depth == 0:
        return 1 if state.winner == 0 else -1
    values = [four_moves_deep(state.after(move), depth - 1) for move in state.legal_moves()]
    return min(values) if state.turn else max(values)


@minimax.slip
def not_for_a_finished_game(state):
    values = [by_negation(state.after(move)) for move in state.legal_moves()]
    return min(values) if state.turn else max(values)


@play_out.right
def until_it_is_over(state, order):
    while not state.over:
        cell = order.pop(0)
        if cell in state.legal_moves():
            state = state.after(cell)
    return state.winner


@play_out.right
def the_earliest_each_time(state, order):
    while state.legal_moves():
        state = state.after(min(state.legal_moves(), key=order.index))
    return 1 - state.turn


@play_out.slip
def without_skipping(state, order):
    for cell in order:
        if not state.over:
            state = state.after(cell)
    return state.winner


@play_out.slip
def from_the_wrong_end(state, order):
    return until_it_is_over(state, order[::-1])


@play_out.slip
def from_an_empty_board(state, order):
    return until_it_is_over(lessons.Connect(state.side), order)


@play_out.slip
def only_after_a_move(state, order):
    for cell in order:
        if cell in state.legal_moves():
            state = state.after(cell)
            if state.over:
                return state.winner
    return None


@win_now.slip
def the_first_ten_moves(state):
    return next((move for move in state.legal_moves()[:10] if state.after(move).over), None)


@minimax.slip
def five_moves_wide(state):
    if state.over:
        return [1, -1][state.winner]
    values = [five_moves_wide(state.after(move)) for move in state.legal_moves()[:5]]
    return min(values) if state.turn else max(values)


@play_out.slip
def on_five_by_five(state, order):
    return until_it_is_over(state, order[:25])
