"""The explorer of Hex's game tree."""

import pytest

from hexwidgets import lessons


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


def test_a_tree_too_wide_to_draw_is_refused():
    with pytest.raises(ValueError, match="from 1 to 9 moves"):
        lessons.GameTree(lessons.Connect(4))
