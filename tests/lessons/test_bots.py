"""Lesson 9's game, its explorer, and the file that a student hands in."""

import random
import subprocess
import sys

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from tests.lessons.attempts.bots import has_joined
from tests.lessons.course import run_cells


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
        (lambda: lessons.GameTree(lessons.Connect(4)), "from 1 to 9 moves"),
    ],
)
def test_what_cannot_be_is_refused(make, complaint):
    with pytest.raises(ValueError, match=complaint):
        make()


def test_the_tree_finds_the_five_winning_openings_of_three_by_three():
    values = lessons.GameTree(lessons.Connect(3)).values
    assert {move for move in values if values[move] == 1} == {
        (1, 0),
        (1, 1),
        (1, 2),
        (0, 2),
        (2, 0),
    }


@pytest.mark.parametrize("show", ["Moves", "Minimax", "Playouts"])
def test_the_tree_can_be_walked_to_a_leaf_and_back(show, tmp_path):
    tree = lessons.GameTree(lessons.Connect(3))
    tree.widget.press(show)
    while tree.board:
        assert max(map(len, tree.formula().splitlines())) <= 30
        tree.widget.hover(tree.board[-1])
        tree.widget.click(tree.board[-1])
    *earlier, last = tree.moves
    tree.widget.press("Back")
    assert (list(tree.moves), tree.cell, tree.widget.error) == (earlier, last, "")
    tree.record(tmp_path / "tree.gif", width=64)


def test_a_bot_file_runs_by_itself_with_all_that_the_bot_uses(tmp_path):
    names = run_cells(
        "import functools, math as m\nfrom random import Random, choice\nimport hexwidgets as hw",
        "LIKED = {hw.Hex(2, 2): 1.5, (0, 0): 1}\nUNUSED = object()",
        "@functools.cache\ndef worth(cell, base=m.pi):\n    return base + LIKED.get(cell, 0)",
        "def greedy(state):\n    return choice([max(state.legal_moves(), key=lambda c: worth(c))])",
    )
    file = lessons.BotFile(names["greedy"], "Zoë <O'Neil>/..")
    file.save(path := tmp_path / file.filename)
    script = f"{file.text}\nfrom hexwidgets import lessons\nprint(bot(lessons.Connect()))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "2,2\n"
    assert path.name == "Zoë O'Neil.py" and "UNUSED" not in path.read_text("utf-8")


def test_what_a_file_cannot_hold_is_named():
    names = run_cells("import random\nDICE = random.Random()", "def bot(state):\n    return DICE")
    with pytest.raises(ValueError, match="uses DICE, a Random"):
        lessons.BotFile(names["bot"])
    with pytest.raises(TypeError, match="made with def"):
        lessons.BotFile(hw.players.Random())
