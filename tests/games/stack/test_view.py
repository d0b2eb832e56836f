import random

import numpy as np
import pytest

from hexwidgets.drawing.colors import channels, ink_on
from hexwidgets.drawing.shapes import Text
from hexwidgets.games import stack
from hexwidgets.games.stack.art import TILE_COLORS

CASCADE = {(-2, 3): 9, (0, 0): 4, (0, 3): 8, (1, 2): 6}


def words(picture):
    return [shape.text for shape in picture.shapes if isinstance(shape, Text)]


def numbers_on_top(picture):
    texts = [shape for shape in picture.shapes if isinstance(shape, Text) and shape.text.isdigit()]
    return {tuple(np.round(text.center, 3)): text.text for text in texts}


def story(game, move):
    """The floating words of a move's animations, in order of appearance."""
    animations = game.view.animate(game.state, move, game.state.after(move))
    shown = (word for animation in animations for word in words(animation.frame(0.7)))
    return [word for word in dict.fromkeys(shown) if word and not word.isdigit()]


def test_each_wave_shows_its_points_and_combo_in_turn():
    assert story(stack.new(board=CASCADE, queue=[2]), "0,3") == ["+10", "+20", "COMBO ×2"]
    assert story(stack.new(board={(0, 3): 6}, queue=[4]), "0,2") == ["+10", "BOARD CLEAR", "+100"]
    assert story(stack.new(board={(0, 3): 8}, queue=[7]), "0,3") == ["-5", "DISCARDED"]


@pytest.mark.parametrize("options", [{}, {"preset": "easy", "gravity": "inward", "visible": 1}])
def test_every_animation_can_be_drawn_and_ends_with_the_tiles_of_the_next_position(options):
    game, rng = stack.new(seed=2, **options), random.Random(2)
    while not game.over:
        before, move = game.state, rng.choice(game.legal_moves())
        game.play(move)
        animations = game.view.animate(before, move, game.state)
        frames = [animation.picture(t) for animation in animations for t in (0, 0.3, 0.6, 1)]
        assert numbers_on_top(frames[-1]) == numbers_on_top(game.picture())


@pytest.mark.parametrize(
    ("preset", "tile", "caption"),
    [
        ("normal", 1, "8 + 1 = 9 on 0,3: +1"),
        ("normal", 2, "8 + 2 = 10 on 0,3, clears 3 tiles in 2 waves: +31"),
        ("normal", 7, "8 + 7 is over 10: a rescue discards the 7: -5"),
        ("easy", 7, "8 + 7 is over 10: a rescue caps it, clears 3 tiles in 2 waves: +31"),
        ("hard", 7, "8 + 7 makes 15, which is over 10."),
        ("normal", "bomb", "Blasts 2 tiles: +1"),
    ],
)
def test_hover_says_what_a_move_would_do(preset, tile, caption):
    board = stack.new(preset, board=CASCADE, queue=[tile]).widget
    board.hover((0, 3))
    assert board.caption == caption


def test_hover_gives_away_no_drop():
    def previews(seed):
        game = stack.new(seed=seed, board=CASCADE, queue=[2, 2, 2], meter_size=1)
        return [(spot.caption, spot.highlight.shapes) for spot in game.view.hotspots()]

    assert previews(1) == previews(2)


def test_the_best_final_score_outlives_a_game_and_says_if_it_was_assisted():
    def game():
        return stack.new(board=CASCADE, queue=[2], ten_points=11)

    first = game()
    first.hint(work=1)
    first.play("0,3")
    assert game().best == (0, False)
    first.quit()
    assert game().best == (34, True)
    second = game()
    second.play("0,3")
    second.quit()
    assert game().best == (34, False)


def test_quit_ends_play_on_the_board_until_it_is_taken_back():
    game = stack.new(seed=1, queue=[1])
    game.widget.press("Quit")
    game.widget.click((0, 0))
    assert game.history == () and "quit" in game.widget.message
    game.widget.press("Keep playing")
    game.widget.click((0, 0))
    assert len(game.trace()["steps"]) == 1


def test_every_number_stands_out_from_its_tile():
    def luminance(color):
        return (np.array(channels(color)[:3]) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722) + 0.05

    for color in TILE_COLORS.values():
        dark, light = sorted([luminance(color), luminance(ink_on(color))])
        assert light / dark > 3.5
