import math

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import hexwidgets as hw
from hexwidgets.games.unscramble import Move
from tests.browser.pages import at, eventually, near, shows_the_model

GOLD = "#ffc933"
KEYS = {"ring": "1", "even": "2", "odd": "3", "triad": "4"}


def middle(cells):
    return tuple(np.mean([at(cell) for cell in cells], axis=0))


def play_by_mouse(board, move):
    board.hover(middle(move.pivot)).press(KEYS[move.operator])
    board.click(middle(move.pivot), "left" if move.clockwise else "right")


@pytest.fixture
def photo(server):
    """Stored on its side, as phones do; upright, its top half is red and its bottom half blue."""
    pixels = np.random.default_rng(1).integers(0, 90, (30, 40, 3), dtype=np.uint8)
    pixels[:15, :, 0] += 160
    pixels[15:, :, 2] += 160
    exif = Image.Exif()
    exif[0x0112] = 6
    path = server.root / "my-photo.jpg"
    Image.fromarray(pixels).resize((800, 600)).rotate(90, expand=True).save(path, exif=exif)
    return path


def test_a_photo_is_played_to_the_win_with_the_mouse(lab, photo):
    board = lab.show('game = unscramble.new(image="my-photo.jpg", scramble=4, seed=5)\ngame')
    scrambled = board.frame()
    for text in reversed(lab.value("[str(move) for move in game.setup.scramble]")):
        play_by_mouse(board, Move.parse(text).inverse)
    assert lab.value("game.over")
    expect(board.part("banner")).to_contain_text("in 4 moves")
    expect(board.status).to_have_text("Solved in 4 moves!")
    solved = board.frame()
    assert not solved.same_as(scrambled) and shows_the_model(lab, board)
    assert solved.color_at(at((6, -2)))[0] > 150 and solved.color_at(at((6, 3)))[2] > 150


@pytest.mark.parametrize("text", ["ring 2,2 cw", "odd 1,2 cw", "triad 1,1 2,1 1,2 cw"])
def test_hover_outlines_exactly_the_tiles_that_turn(lab, text):
    board = lab.show("game = unscramble.new('koi', 4, 4, scramble=0)\ngame")
    move, cells = Move.parse(text), hw.parallelogram(4, 4)
    screenshot = board.hover(middle(move.pivot)).press(KEYS[move.operator]).screenshot()
    outlined = set(hw.edges_of(move.cells))
    for edge in set(hw.edges_of(cells)) - outlined:
        assert not near(board.color_at(at(edge), screenshot), GOLD), edge
    for edge in outlined:
        assert near(board.color_at(at(edge), screenshot), GOLD), edge
    assert lab.value("str(game.view.hovered)") == text


def test_a_turn_is_a_rigid_rotation_and_undo_runs_it_backwards(lab):
    lab.run(
        "import numpy as np; spot = np.zeros((660, 450, 3), np.uint8); spot[325:345, 340:360] = 255"
    )
    board = lab.show("game = unscramble.new(spot * [0, 1, 0], 3, 3, scramble=0)\ngame")
    pivot = at((1, 1))

    def polar(frame):
        red, green, _, _ = np.moveaxis(np.asarray(frame.image, int), -1, 0)
        y, x = np.argwhere(green - red > 200).mean(axis=0) * frame.width / frame.image.width
        x, y = x + frame.left - pivot[0], y + frame.top - pivot[1]
        return math.hypot(x, y), math.degrees(math.atan2(y, x))

    with board.filming() as frames:
        board.click(pivot)
    radii, angles = zip(*map(polar, frames), strict=True)
    assert len(frames) > 8 and max(radii) - min(radii) < 0.08
    assert min(np.diff(angles)) > -1 and angles[-1] - angles[0] == pytest.approx(60, abs=2)
    with board.filming() as frames:
        board.press("z")
    angles = [polar(frame)[1] for frame in frames]
    assert max(np.diff(angles)) < 1 and angles[-1] - angles[0] == pytest.approx(-60, abs=2)


def test_right_click_turns_back_with_no_menu_and_an_edge_is_refused(lab):
    board = lab.show("game = unscramble.new(seed=1)\ngame")
    board.click(at((3, 4)), "right")
    assert lab.page.locator(".lm-Menu").count() == 0
    board.click(at((0, 4)))
    expect(board.part("toast")).to_contain_text("0,4 is too near the edge")
    assert lab.history() == ["ring 3,4 ccw"]


def test_tile_size_and_hit_radius_are_in_screen_pixels(lab):
    board = lab.show("game = unscramble.new(None, 3, 3, tile_size=100, hit_radius=10)\ngame")
    (x, y), (next_x, _) = board.on_screen(at((1, 1))), board.on_screen(at((2, 1)))
    assert next_x - x == pytest.approx(75, abs=0.5)
    for offset in 14, 7:
        lab.page.mouse.click(x + offset, y)
        board.settle()
        assert len(lab.history()) == (offset < 10)


def test_an_upload_starts_a_puzzle_and_a_bad_one_keeps_the_game(lab, photo, tmp_path):
    board = lab.show("game = unscramble.new(seed=1)\ngame").click(at((3, 4)))
    (cut := tmp_path / "cut.jpg").write_bytes(photo.read_bytes()[:3000])
    board.upload("Use my photo", cut)
    expect(board.part("toast")).to_contain_text("truncated")
    assert lab.history() == ["ring 3,4 cw"]
    # Larger than one message to the kernel may be.
    (large := tmp_path / "large.jpg").write_bytes(photo.read_bytes() + bytes(12_000_000))
    board.upload("Use my photo", large)
    eventually(lambda: lab.value("game.state.board.shape") == "rectangle")
    assert lab.value("(game.state.board.width, game.state.board.height)") == (13, 8)
    assert shows_the_model(lab, board)


def test_peek_hint_and_watch(lab):
    board = lab.show("game = unscramble.new(level=1, seed=2)\ngame")
    scrambled = board.frame()
    assert not board.use("Peek").frame().same_as(scrambled)
    assert board.use("Peek").frame().same_as(scrambled)
    board.use("Hint")
    expect(board.status).to_contain_text("the marked pivot")
    assert board.part("pulse").locator("polygon").count() >= 3 and lab.history() == []
    board.use("Watch")
    board.use("Next level")
    assert lab.value("game.setup.level.name") == "Warm-up"
