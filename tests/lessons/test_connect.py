"""The game of Hex, for which students write bots."""

import random

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from scripts.audit.attempts.bots import has_joined


def test_the_winner_is_whoever_first_joins_their_sides():
    dice = random.Random(1)
    for side in [2, 3, 5, 7] * 10:
        state = lessons.Connect(side)
        while not state.over:
            assert not any(has_joined(state.stones[seat], seat, side) for seat in (0, 1))
            state = state.after(dice.choice(state.legal_moves()))
        assert has_joined(state.stones[state.winner], state.winner, side)
        assert eval(repr(state)) == state
    assert hw.check_rules(lessons.Connect(3)).startswith("No problems")


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: lessons.Connect(3, [(3, 0)]), "not on a board"),
        (lambda: lessons.Connect(3, [(0, 0)], [(0, 0)]), "both players"),
        (lambda: lessons.Connect(3, [], [(0, 0)]), "Orange moves first"),
        (lambda: lessons.Connect(3).after((0, 0)).after(hw.Hex(0, 0)), "0,0 is taken"),
    ],
)
def test_what_cannot_be_is_refused(make, complaint):
    with pytest.raises(ValueError, match=complaint):
        make()
