import random

import numpy as np
import pytest

from hexwidgets.games.unscramble.gallery import NAMES, paint
from hexwidgets.games.unscramble.gallery.sheet import Sheet, box
from hexwidgets.games.unscramble.lookalikes import find_lookalikes
from hexwidgets.grid import parallelogram, rectangle
from tests.games.unscramble.test_lookalikes import lay_out

BOARDS = {
    "10 x 10": (parallelogram(10, 10), 55.7),
    "4 x 4": (parallelogram(4, 4), 100),
    "13 x 8": (rectangle(13, 8), 50),
}


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("name", NAMES)
def test_every_tile_can_be_told_from_the_others(name, board):
    cells, radius = BOARDS[board]
    size, centers = lay_out(cells, radius)
    assert find_lookalikes(paint(name, size), centers, radius) == frozenset()


@pytest.mark.parametrize("size", [(100, 200), (200, 100)])
@pytest.mark.parametrize("name", NAMES)
def test_paint_covers_the_tallest_and_widest_sheets(name, size):
    image = paint(name, size)
    assert (image.mode, image.size) == ("RGB", size)
    # A sheet starts black, and no picture uses anything near that.
    assert np.asarray(image).max(axis=2).min() > 30


@pytest.mark.parametrize("size", [(150, 7), (1, 1)])
def test_strips_and_specks_have_the_size_asked_for(size):
    assert paint(NAMES[0], size).size == size


def test_pictures_differ_but_each_is_the_same_every_time():
    before = random.getstate()
    first, second = ([paint(name, (60, 90)).tobytes() for name in NAMES] for _ in range(2))
    assert first == second
    assert len(set(first)) == len(NAMES) >= 3
    assert random.getstate() == before


@pytest.mark.parametrize("size", [(200, 400), (400, 200)])
def test_a_disk_is_round_and_smooth_on_any_sheet(size):
    sheet = Sheet(size)
    sheet.disk(sheet.at(0.5, 0.5), 200, 0xFFFFFF)
    image = sheet.finished()
    left, top, right, bottom = image.getbbox()
    assert right - left == bottom - top == pytest.approx(0.4 * 80_000**0.5, abs=2)
    assert len(image.getcolors()) > 8


def test_paint_stays_inside_an_outline():
    sheet = Sheet((100, 100))
    with sheet.inside(box(200 + 300j, 398, 198)):
        sheet.disk(500 + 500j, 900, 0xFFFFFF)
    assert sheet.finished().getbbox() == pytest.approx((20, 30, 60, 50), abs=1)


def test_bad_requests_are_refused():
    with pytest.raises(ValueError, match=r"'balloons'.*'kittens'"):
        paint("kittens", (10, 10))
    with pytest.raises(ValueError, match="at least 1"):
        paint("koi", (0, 10))
