import pytest

import hexwidgets as hw
from hexwidgets.games import stack, unscramble, vertex
from hexwidgets.games.stack.art import TILE_COLORS
from tests.engine.examples import example
from tests.widget.page import Page


def four_and_a_three(preset="normal", held=4):
    return stack.new(preset, seed=1, board={(0, 3): held, (2, 1): 8}, queue=[3, 5, 9])


def numbers(picture):
    """The numbers written on the left half and on the right."""
    texts = [each for each in picture.shapes if getattr(each, "text", "").isdecimal()]
    return [sorted(int(t.text) for t in texts if t.center[0] * side > 0) for side in (-1, 1)]


def test_before_is_on_the_left_and_after_on_the_right():
    demo = hw.Demo(four_and_a_three(), show="score").click((0, 3))
    coming = [tile for tile in demo.after.queue if isinstance(tile, int)]
    assert numbers(demo.view.draw()) == [[3, 4, 5, 8, 9], sorted([7, 8, *coming])]
    assert "Click: 4 + 3 = 7 on 0,3: +1" in repr(demo) and repr(demo).endswith("Score: 0 → 1")


def test_the_still_has_both_boards_and_the_words():
    demo = hw.Demo(four_and_a_three("hard", held=9), show="score").click((0, 3))
    assert demo.after == demo.before
    words = [getattr(shape, "text", "") for shape in demo.picture().shapes]
    expected = {"Before", "After", "Refused: 9 + 3 makes 12, which is over 10.", "Score 0 → 0"}
    assert expected <= set(words)
    assert demo.view.still_picture().shapes == demo.picture().shapes


def test_the_game_and_the_demo_leave_each_other_alone():
    game = four_and_a_three()
    demo = hw.Demo(game)
    game.play("0,0")
    longer = demo.play("0,3")
    assert [str(move) for move in game.history] == ["0,0"]
    assert demo.after == demo.before == four_and_a_three().state
    assert dict(longer.after.board) == {(0, 3): 7, (2, 1): 8}


def test_a_pointer_leaves_nothing_on_the_board_unless_pointing_is_the_point():
    def sevens(demo):
        return sum(getattr(s, "fill", None) == TILE_COLORS[7] for s in demo.view.draw().shapes)

    pointing = hw.Demo(four_and_a_three()).hover((0, 3))
    assert sevens(pointing) == 1 and pointing.after == pointing.before
    assert sevens(pointing.click((0, 0))) == 0


def test_a_reader_tries_a_move_with_the_scripts_tool_and_replay_comes_back():
    solved = unscramble.new(width=3, height=3, scramble=0)
    demo = hw.Demo(solved, show="wrong").press("4").click([(0, 0), (1, 0), (0, 1)])
    scripted, page = (repr(demo), demo.view.draw().shapes), Page(demo.widget)
    for _ in range(2):
        page.click(demo.view.locate([(1, 2), (2, 1), (2, 2)]), "right")
        assert str(solved.state.after("triad 1,2 2,1 2,2 ccw")) in repr(demo)
    assert demo.after == solved.state.after("triad 0,0 1,0 0,1 cw")
    sent = len(page.batches)
    demo.widget.press("Replay")
    assert (repr(demo), demo.view.draw().shapes) == scripted
    assert len(page.batches) > sent + 1 and not demo.widget.error


def test_a_replay_moves_only_the_right_board_even_when_the_camera_glides():
    demo = hw.Demo(vertex.new(markers={(x, 0): x % 2 for x in range(6)})).play((6, 0), (7, 0))

    def half(picture, side):
        return [shape for shape in picture.shapes if shape.bounds.center[0] * side > 1]

    frames = [each.picture(t) for each in demo.view._animations() for t in (0, 0.5, 1)]
    assert all(half(frame, -1) == half(demo.view.draw(), -1) for frame in frames)
    assert half(frames[0], 1) != half(frames[-1], 1)
    assert all(demo.view.draw().bounds == frame.bounds for frame in frames)


def test_a_game_of_ones_own_with_two_clicks_a_move_and_a_computer():
    game = example("hexxagon").game
    (start, end), other = game.legal_moves()[0], game.legal_moves()[-1]
    demo = hw.Demo(game, show="score").click(start).click(end)
    for place in other:
        demo.widget.click(place)
    tried = repr(demo)
    game.play((start, end))
    assert demo.after == game.state
    game.undo()
    game.play(other)
    assert repr(game).partition("\n")[2] in tried and "Reply: " in tried


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda game: hw.Demo(game.state), TypeError, "needs a game"),
        (lambda game: hw.Demo(game, show="scor"), ValueError, "'scor'"),
        (lambda game: hw.Demo(game, show=3), TypeError, "show takes names"),
        (lambda game: hw.Demo(game).play("9,9"), hw.IllegalMove, "not on the board"),
        (lambda game: hw.Demo(game).press("Fly"), ValueError, "'Fly' is not a key or a button"),
        (lambda game: hw.Demo(game).click((0, 3), "middle"), ValueError, "button must be"),
    ],
)
def test_an_authors_slip_is_named(make, error, words):
    with pytest.raises(error, match=words):
        make(four_and_a_three())
