import pytest

import hexwidgets as hw
from hexwidgets.drawing.shapes import Text
from hexwidgets.games import vertex


def test_scripted_play_needs_no_menu():
    game = vertex.new()
    assert game.view.banner().cover
    game.widget.click((0, 0))
    assert game.view.banner() is None
    assert vertex.new(markers={(0, 0): 0}).view.banner() is None


def test_the_menu_chooses_the_board_the_opponent_and_the_side():
    game = vertex.new()
    for label, value in ("Board", "Hex"), ("Opponent", "Easy"), ("You move", "Second"):
        game.widget.press(label, value)
    assert game.view.banner().cover
    game.widget.press("Enter")
    assert game.view.banner() is None and game.history == ((0, 0),) and len(game.state.nodes) == 6


@pytest.mark.parametrize("lattice", ["square", "hex"])
def test_the_camera_keeps_the_centre_in_the_middle_and_every_node_in_sight(lattice):
    game = vertex.new(lattice, row=12)
    for q in range(20):
        game.play((q, 0))
        points = list(map(game.state.lattice.to_point, game.state.nodes))
        window, around = game.picture().bounds, hw.drawing.Rect.around(points)
        assert window.center == pytest.approx(around.center)
        assert around.width + 1 < window.width <= max(around.width + 2, 7.001)


def test_moves_can_be_numbered():
    game = vertex.new()
    game.play("0,0")
    game.play("1,1")
    game.widget.press("n")
    texts = [shape for shape in game.picture().shapes if isinstance(shape, Text)]
    assert [(text.text, text.center) for text in texts] == [("1", (0, 0)), ("2", (1, 1))]


def test_the_computer_varies_between_games_unless_seeded():
    def replies(seed):
        game, seen = vertex.new(opponent="easy", seed=seed), set()
        for _ in range(30):
            game.restart()
            game.play((0, 0))
            seen.add(game.history[1])
        return seen

    assert len(replies(None)) > 1 and len(replies(4)) == 1


def test_undo_removes_the_nodes_that_a_pair_of_moves_made():
    game = vertex.new(opponent=lambda state: max(state.nodes))
    game.play((0, 0))
    game.undo()
    assert game.state.nodes == {(0, 0)} and not game.state.markers
