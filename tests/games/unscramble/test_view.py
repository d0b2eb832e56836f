import numpy as np
import pytest
from PIL import Image

from hexwidgets.drawing.shapes import Sprite, Text
from hexwidgets.games import unscramble


def noise(width, height):
    pixels = np.random.default_rng(1).integers(0, 256, (height // 20, width // 20, 3), np.uint8)
    return Image.fromarray(pixels).resize((width, height))


def shapes(game, kind):
    return [shape for shape in game.view.draw().shapes if isinstance(shape, kind)]


@pytest.mark.parametrize(("size", "board"), [((800, 600), (13, 8)), ((600, 800), (9, 10))])
def test_a_photo_gets_a_rectangle_in_its_proportions_and_is_never_stretched(size, board):
    game = unscramble.new(noise(*size))
    assert (game.state.board.width, game.state.board.height) == board
    width, height = shapes(game, Sprite)[0].size
    bounds = game.setup.artwork.bounds
    assert width / height == pytest.approx(size[0] / size[1])
    assert min(width - bounds.width, height - bounds.height) == pytest.approx(0)


def test_a_turn_starts_and_ends_on_the_positions_either_side():
    game = unscramble.new(None, 4, 4, seed=1)
    for move in game.legal_moves()[::9]:
        before, after = game.state, game.state.after(move)
        [animation] = game.view.animate(before, move, after)
        for t, state, other in (0.001, before, after), (0.999, after, before):
            frame, same, different = (
                np.asarray(picture.to_image(60), int)
                for picture in (animation.picture(t), *map(game.view.picture, (state, other)))
            )
            assert np.median(abs(frame - same)[abs(same - different) > 40]) < 10


def test_only_lookalike_tiles_are_numbered_until_all_are_asked_for():
    photo = noise(800, 600)
    photo.paste("skyblue", (0, 0, 800, 150))
    game = unscramble.new(photo, scramble=0)
    numbers = {int(text.text) for text in shapes(game, Text)}
    assert numbers >= set(range(1, 14)) and max(numbers) <= 26
    game.widget.press("n")
    assert len(shapes(game, Text)) == 104


def test_keys_choose_the_operator_and_buttons_the_direction():
    game = unscramble.new(scramble=0, operators=["even", "triad"])
    game.widget.click((3, 4), button="right")
    game.widget.press("4")
    game.widget.click((3, 4))
    assert "about a corner" in game.widget.message
    game.widget.click([(4, 4), (3, 5), (3, 4)])
    assert list(map(str, game.history)) == ["even 3,4 ccw", "triad 3,4 4,4 3,5 cw"]


def test_the_ladder_climbs_from_a_three_move_4_by_4_to_a_mixed_board():
    game = unscramble.new(level=1, seed=1)
    assert (len(game.state.tiles), len(game.setup.scramble)) == (16, 3)
    for level in unscramble.LEVELS:
        game.widget.press("Level", level.name)
        assert game.setup.level == level
    assert len(game.state.wrong) > 90


def test_another_built_in_picture_keeps_the_position():
    game = unscramble.new(level=1, seed=1)
    game.play("ring 1,1 cw")
    before = game.state
    game.widget.press("Picture", "Koi")
    assert (game.setup.source, game.state, len(game.history)) == ("koi", before, 1)


def test_a_faint_background_is_an_option():
    faint = [s for s in shapes(unscramble.new(background=True), Sprite) if s.opacity < 1]
    assert len(faint) == 1 and all(s.opacity == 1 for s in shapes(unscramble.new(), Sprite))


@pytest.mark.parametrize("operators", [("ring", "triad"), ("even", "odd")])
def test_following_hints_solves_the_puzzle_after_a_detour(operators):
    game = unscramble.new(None, 4, 4, scramble=4, seed=1, operators=operators)
    game.play(game.legal_moves()[2])
    for _ in range(5):
        if not game.over:
            game.play(game.hint(work=200))
    assert game.over


def test_a_hint_for_an_impossible_position_is_refused_on_the_board():
    game = unscramble.new(None, 3, 3, tiles={(0, 0): ((0, 0), 1)})
    game.widget.press("Hint")
    assert "sum" in game.widget.message or "add up" in game.widget.message
    assert game.widget.error == ""
