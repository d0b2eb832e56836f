from playwright.sync_api import expect

from hexwidgets.games.stack.art import SLOT, TILE_COLORS
from tests.browser.pages import at, near, shows_the_model

CASCADE = "board={(-2, 3): 9, (0, 0): 4, (0, 3): 8, (1, 2): 6}"


def face(cell):
    """A point on a tile that its number does not cover."""
    x, y = at(cell)
    return x + 0.45, y - 0.05


def test_a_cascade_plays_wave_by_wave_and_the_game_is_played_to_its_end(lab):
    board = lab.show(
        f"game = stack.new('hard', seed=1, {CASCADE}, queue=[2], bag=[9], drop_bag=[9], "
        "meter_size=2, moves_per_level=1)\ngame"
    )
    board.hover(at((0, 3)))
    expect(board.part("hover-caption")).to_have_text(
        "8 + 2 = 10 on 0,3, clears 3 tiles in 2 waves: +31"
    )
    assert near(board.color_at((0.62, at((0, 3))[1] - 0.05)), TILE_COLORS[10])

    with board.filming() as frames:
        board.click(at((0, 3)))
    story = iter(frames)
    for cell, color in [
        ((0, 3), TILE_COLORS[10]),  # the stack makes ten
        ((0, 3), SLOT),  # and pops
        ((0, 1), TILE_COLORS[4]),  # the 4 passes on its way down
        ((0, 3), TILE_COLORS[4]),  # lands beside the 6
        ((1, 2), SLOT),  # and both pop
    ]:
        assert any(near(frame.color_at(face(cell)), color) for frame in story), (cell, color)
    expect(board.part("readout").first).to_contain_text("31")

    while moves := lab.value("[tuple(move.cell) for move in game.legal_moves()]"):
        board.click(at(moves[0]))
    score = lab.value("game.state.score")
    expect(board.part("banner")).to_contain_text(f"Final score {score}")
    assert shows_the_model(lab, board)
    board.use("Play again")
    assert lab.value("(game.over, game.state.score)") == (False, 0)


def test_an_illegal_placement_is_previewed_and_refused(lab):
    board = lab.show("game = stack.new('hard', board={(0, 3): 8}, queue=[7])\ngame")
    expect(board.hover(at((0, 3))).part("hover-caption")).to_contain_text("over 10")
    expect(board.click(at((0, 3))).part("toast")).to_contain_text("8 + 7 makes 15")
    assert lab.history() == []


def test_a_wild_takes_its_number_from_a_key_or_a_button(lab):
    board = lab.show("game = stack.new(seed=1, queue=['wild', 'wild'])\ngame")
    board.hover(at((0, 0))).press("7").click(at((0, 0)))
    board.use("2").click(at((2, 0)))
    assert lab.history() == ["0,0 as 7", "2,0 as 2"]
    assert near(board.frame().color_at(face((0, 0))), TILE_COLORS[7])
    expect(board.use("Undo").part("readout").first).to_contain_text("assisted")
    expect(board.use("Quit").part("banner")).to_contain_text("Final score 1 (assisted)")
