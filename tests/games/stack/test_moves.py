import random

import numpy as np
import pytest

from hexwidgets.games.stack.moves import Move
from hexwidgets.grid import Hex
from hexwidgets.model.errors import IllegalMove
from tests.games.stack.boards import start


def test_a_plain_move_is_its_cell():
    move = Move(Hex(0, 3))
    assert move == (0, 3) == move == Hex(0, 3) == move
    assert {move: "found"}[0, 3] == "found"
    assert len({move, Move((0, 3), 2), Move((0, 3), 2), Move((0, 3), 3)}) == 3
    assert Move((0, 3), 2) != (0, 3)


@pytest.mark.parametrize(
    "given", ["-1,3", " (-1, 3)\n", "\u22121 3", "[-1;3]", (-1, 3), [-1, 3], np.array([-1, 3])]
)
def test_ways_to_name_a_cell(given):
    assert str(start(queue=[4]).read_move(given)) == "-1,3"


@pytest.mark.parametrize("given", ["0,3 as 2", "(0, 3) AS 2", "0 3as2", Move((0, 3), np.int8(2))])
def test_ways_to_play_a_wild(given):
    assert str(start(queue=["wild"]).read_move(given)) == "0,3 as 2"


@pytest.mark.parametrize(
    ("tile", "move", "words"),
    [
        (4, "3,3", "3,3 is not on the board"),
        (4, "", "is not a move"),
        (4, "0.5,3", "is not a move"),
        (4, "0,3 as 2", "Only a wild"),
        ("bomb", "0,3 as 2", "Only a wild"),
        ("wild", "0,3", "Choose a number"),
        ("wild", "0,3 as 0", "1 to 9, not 0"),
        ("wild", "0,3 as 10", "1 to 9, not 10"),
        ("wild", "0,3 as 3", r"8 \+ 3 makes 11"),
    ],
)
def test_refusals_give_the_reason(tile, move, words):
    state = start("0,3=8", [tile], "hard")
    for attempt in state.read_move, state.preview, state.outcome, state.after:
        with pytest.raises(IllegalMove, match=words):
            attempt(move)


@pytest.mark.parametrize("move", [None, 3, object()])
def test_wrong_types(move):
    with pytest.raises(TypeError):
        start().read_move(move)


def test_any_text_is_a_legal_move_or_is_refused():
    chooser = random.Random(3)
    pieces = [*"0012,,, -(\u2212\u0663\u00b2\0\ud800.", " as ", " as 2", "0,1", "wild", "9" * 90]
    for state in start("0,1=9", [4], "hard"), start("0,1=9", ["wild"], "hard"):
        legal, accepted = set(state.legal_moves()), 0
        for _ in range(2000):
            text = list(chooser.choice(["", "0,1", "-1,3", "0,1 as 1", "2,-2 as 9"]))
            for piece in chooser.choices(pieces, k=chooser.randint(1, 3)):
                at = chooser.randint(0, len(text))
                text[at : at + chooser.randint(0, 1)] = piece
            try:
                move = state.read_move("".join(text))
            except IllegalMove:
                continue
            accepted += 1
            assert move in legal
            assert state.read_move(str(move)) == move
        assert 0 < accepted < 2000
