import io
import math

import numpy as np
import pytest
from PIL import Image, ImageDraw

from hexwidgets.games.unscramble.lookalikes import find_lookalikes
from hexwidgets.grid import Layout, rectangle


def lay_out(cells, radius):
    """The size of the image that just covers flat-top `cells`, and their centres on it."""
    centers = Layout("flat", size=radius).to_pixels(np.array(cells))
    margin = np.array([radius, radius * math.sqrt(3) / 2])
    centers = centers - centers.min(axis=0) + margin
    return tuple(round(side) for side in centers.max(axis=0) + margin), centers.tolist()


def blotches(size, grain, seed=0):
    shape = (size[1] // grain, size[0] // grain, 3)
    coarse = np.random.default_rng(seed).integers(0, 256, shape, dtype=np.uint8)
    return Image.fromarray(coarse).resize(size, Image.Resampling.BICUBIC)


def noisy_sky(size):
    sky = np.linspace((60, 120, 210), (170, 205, 245), size[1])[:, None]
    grainy = sky + np.random.default_rng(0).normal(0, 6, (size[1], size[0], 3))
    file = io.BytesIO()
    Image.fromarray(grainy.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=40)
    return Image.open(file)


def copy_tile(image, source, target, radius, degrees):
    x, y = source
    tile = image.rotate(
        degrees, Image.Resampling.BICUBIC, center=source, translate=(target[0] - x, target[1] - y)
    )
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).regular_polygon((*target, radius), 6, fill=255)
    image.paste(tile, mask=mask)


RADIUS = 30
SIZE, CENTERS = lay_out(rectangle(13, 8), RADIUS)


def test_detailed_tiles_are_all_distinct():
    assert find_lookalikes(blotches(SIZE, 12), CENTERS, RADIUS) == frozenset()


def test_graded_sky_with_jpeg_noise_is_found_and_the_land_is_not():
    image = noisy_sky(SIZE)
    image.paste(blotches(SIZE, 12), (0, 200))
    found = find_lookalikes(image, CENTERS, RADIUS)
    assert {i for i, (_, y) in enumerate(CENTERS) if y + RADIUS < 200} <= found
    assert all(CENTERS[i][1] < 200 for i in found)


def test_one_small_bird_tells_a_tile_of_sky_from_the_rest():
    image = noisy_sky(SIZE)
    x, y = CENTERS[40]
    ImageDraw.Draw(image).line([x + 2, y - 12, x + 7, y - 8, x + 12, y - 12], "black", 2)
    assert find_lookalikes(image, CENTERS, RADIUS) == set(range(len(CENTERS))) - {40}


@pytest.mark.parametrize("degrees", range(0, 360, 60))
def test_a_copy_is_found_at_any_turn(degrees):
    image = blotches(SIZE, 12)
    copy_tile(image, CENTERS[20], CENTERS[75], RADIUS, degrees)
    assert find_lookalikes(image, CENTERS, RADIUS) == {20, 75}


def test_a_copy_turned_by_half_a_step_is_no_lookalike():
    image = blotches(SIZE, 12)
    copy_tile(image, CENTERS[20], CENTERS[75], RADIUS, 30)
    assert find_lookalikes(image, CENTERS, RADIUS) == frozenset()


@pytest.mark.parametrize(
    ("spokes", "alike"),
    [((0, 180), True), ((10, 130, 250), True), ((0,), False), ((0, 120), False)],
)
def test_a_symmetric_tile_looks_like_itself_turned(spokes, alike):
    image = Image.new("RGB", (201, 201), "white")
    for spoke in spokes:
        ImageDraw.Draw(image).pieslice((0, 0, 200, 200), spoke, spoke + 40, "navy")
    assert find_lookalikes(image, [(100.5, 100.5)], 100) == ({0} if alike else set())


def test_the_same_drawing_in_another_hue_is_distinct():
    image = Image.new("RGB", (120, 40), "white")
    # The red and the green are equally bright.
    for x, color in ((20, (200, 60, 60)), (60, (40, 140, 60)), (100, (200, 60, 60))):
        image.paste(color, (x, 5, x + 10, 20))
    assert find_lookalikes(image, [(20, 20), (60, 20), (100, 20)], 20) == {0, 2}


def test_twins_are_found_far_apart_on_a_large_board():
    size, centers = lay_out(rectangle(24, 24), 16)
    image = blotches(size, 8)
    copy_tile(image, centers[30], centers[540], 16, 120)
    assert find_lookalikes(image, centers, 16) == {30, 540}


def test_tiles_smaller_than_a_pixel():
    dot = Image.new("RGB", (1, 1))
    assert find_lookalikes(dot, [(0.2, 0.2), (0.7, 0.7)], 0.2) == {0, 1}
