"""Positions for the tests, drawn as text or played at random."""

import random

from hexwidgets.games.vertex.rules import Options, Position


def drawn(diagram, **options):
    """The set-up in a diagram of X, O and dots, whose top left cell is 0,0. X moves."""
    markers = {
        (q, r): "XO".index(sign)
        for r, line in enumerate(diagram.split())
        for q, sign in enumerate(line)
        if sign != "."
    }
    return with_x_to_move(markers, **options)


def with_x_to_move(markers, **options):
    """The set-up, with lone markers added far away until the two players have as many."""
    lead = len(markers) - 2 * sum(markers.values())
    spare = {(-40 - 20 * i, -40): int(lead > 0) for i in range(abs(lead))}
    return Position.start(Options(**options), spare | markers)


def played(moves, **options):
    state = Position.start(Options(**options))
    for move in moves:
        state = state.after(move)
    return state


def random_game(seed, length, **options):
    """Every position of a random game of at most `length` moves."""
    rng, states = random.Random(seed), [Position.start(Options(**options))]
    while len(states) <= length and not states[-1].over:
        states.append(states[-1].after(rng.choice(states[-1].legal_moves())))
    return states
