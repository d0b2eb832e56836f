"""A GIF's frames, which are painted in patches, are compared with frames painted whole."""

import io
import random

import numpy as np
import pytest
from PIL import Image, ImageSequence

from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.colors import PAPER
from hexwidgets.drawing.gif import GifFrame, looping_gif
from hexwidgets.drawing.pillow import paint_image
from hexwidgets.engine.recording import replay_frames
from hexwidgets.games import stack, unscramble, vertex


def check_against_whole_frames(frames, width):
    with Image.open(io.BytesIO(looping_gif(frames, width))) as gif:
        assert (gif.n_frames, gif.info["loop"]) == (len(frames), 0)
        for (picture, window, lasts), shown in zip(
            frames, ImageSequence.Iterator(gif), strict=True
        ):
            whole = paint_image(picture.shapes, window, gif.size, picture.background or PAPER)
            error = abs(np.asarray(whole, int) - np.asarray(shown.convert("RGB"))).max(axis=2)
            assert shown.info["duration"] == lasts
            assert error.max() < 80 and error.mean() < 6  # What 255 colours cost


@pytest.mark.parametrize("module", [stack, unscramble, vertex])
def test_a_game_leaves_no_trails(module):
    game = module.new(seed=1)
    for _ in range(2):
        game.play(game.legal_moves()[-1])
    check_against_whole_frames(
        list(replay_frames(game.view, game.setup.start, game.steps(), 2)), 160
    )


def test_shapes_may_come_go_repeat_and_change_places():
    chance = random.Random(1)
    discs = [
        ((x, y), color) for x in (-2, 2) for y, color in enumerate(["red", "#0000ff80", "lime"])
    ]
    frames = []
    for number in range(40):
        picture = Picture(background="black" if number == 20 else "white")
        for center, color in chance.choices(discs, k=chance.randrange(5)):
            picture.circle(center, 1.2, color)
        picture.text(
            (0, -2), "W" * chance.randrange(1, 7), "navy", size=0.8, bold=True, halo="gold"
        )
        frames.append(GifFrame(picture, Rect(-4, -3, 4, 4), 40))
    check_against_whole_frames([*frames, frames[-1]], 120)
