"""The five small games of notebooks/examples.ipynb, played with real input."""

import pytest
from playwright.sync_api import expect

import hexwidgets as hw
from tests.browser.pages import PHONE, at, eventually, near, shows_the_model
from tests.engine.examples import notebook_cells

pytestmark = pytest.mark.integration

CELLS = notebook_cells()
ACCENT, ORANGE = "#4257d6", "#f59e2e"


def show(lab, tag):
    lab.run(CELLS["imports"] + "\n" + CELLS[tag])
    return lab.show("game")


def own_moves(lab):
    return lab.value("[tuple(map(tuple, move)) for move in game.history[::2]]")


def test_hexxagon_by_click_by_drag_and_by_keys(lab):
    board = show(lab, "hexxagon")
    board.click(at((0, -3))).hover(at((0, 0)))
    assert near(board.color_at(at((0, -1))), ACCENT) and not near(
        board.color_at(at((0, 1))), ACCENT
    )
    expect(board.click(at((0, 0))).part("toast")).to_have_text("A piece goes two cells at most.")
    board.click(at((0, -2))).drag(at((3, 0)), at((2, 0)))
    board.hover(at((-3, 3))).press("Enter", "ArrowUp", "Enter")
    assert own_moves(lab) == [((0, -3), (0, -2)), ((3, 0), (2, 0)), ((-3, 3), (-3, 2))]
    board.click(at((0, -2))).use("Undo")
    expect(board.part("marks").locator("circle")).to_have_count(0)
    expect(board.use("Hint").part("pulse").locator("> *")).not_to_have_count(0)
    expect(board.use("Help").part("help").get_by_role("listitem")).to_have_count(2)
    assert shows_the_model(lab, board)


def test_a_finger_drags_a_piece_without_scrolling_the_page(open_notebook):
    phone = open_notebook(app="notebooks", **PHONE)
    board = show(phone, "hexxagon")
    touch = phone.context.new_cdp_session(phone.page)
    (x, top), (_, bottom) = (board.on_screen(at(cell)) for cell in [(0, -3), (0, -1)])
    for kind, y in ("Start", top), ("Move", (top + bottom) / 2), ("Move", bottom), ("End", None):
        points = [] if y is None else [{"x": x, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    eventually(lambda: own_moves(phone) == [((0, -3), (0, -1))])


def test_dots_and_boxes(lab):
    board = show(lab, "boxes")
    for edge in hw.edges_of([(0, 0)]):
        board.click(at(edge))
    assert lab.value("[list(map(tuple, own)) for own in game.state.owned]") == [[], [(0, 0)]]
    expect(board.click(at(edge)).part("toast")).to_have_text("That line is drawn already.")
    expect(board.part("selected")).to_contain_text("Blue")
    assert shows_the_model(lab, board)


def test_2048_by_button_and_by_key(lab):
    board = show(lab, "slide")
    board.use("S").press("w", "d").use("NW")
    assert lab.history() == ["S", "N", "SE", "NW"] and shows_the_model(lab, board)
    board = lab.show("game = hw.Game(deal_slide, seed=1, keys={'S': 'ArrowDown', 'N': 'F'})\ngame")
    board.use("NW").press("ArrowDown", "f")
    assert lab.history() == ["NW", "S", "N"] and not lab.page.evaluate("document.fullscreenElement")


def test_minesweeper(lab):
    board = show(lab, "mines")
    mine, other = lab.value("sorted(map(tuple, game.state.mines))[:2]")
    board.click(at(mine), "right").click(at((0, 0))).click(at(mine))
    expect(board.part("toast")).to_have_text("Take the flag off first.")
    expect(board.button("Undo")).to_have_count(0)
    board.press("z").click(at(other))
    assert lab.value("[word for word, _ in game.history]") == ["flag", "open", "open"]
    expect(board.part("banner")).to_contain_text("Boom!")
    lab.run("mines = game.state.mines")
    board.use("Play again")
    assert lab.value("game.state.mines != mines") and shows_the_model(lab, board)


def test_three_seats_and_then_a_match_between_players(lab):
    board = show(lab, "trio").click(at((0, 0)))
    assert lab.value("list(map(len, game.state.stones))") == [1, 1, 1]
    assert near(board.frame().color_at(at((0, 0))), ORANGE) and shows_the_model(lab, board)

    # Hex, because it lasts long enough to be paused on however slow a machine.
    lab.run("from hexwidgets.lessons import Connect\nbots = [players.Random(1), players.Random(2)]")
    board = lab.show("game = hw.Game(Connect(6), players=bots)\ngame")
    eventually(lambda: len(lab.history()) >= 2)
    expect(board.use("Pause").status).to_contain_text("Paused.")
    board.choose("Pace", "Quick").button("Play").click()
    expect(board.part("banner")).to_contain_text("wins!")
    assert lab.value("game.over") and shows_the_model(lab, board)


def test_a_review_of_ones_own_game(lab):
    lab.run(CELLS["imports"] + "\n" + CELLS["trio"] + "\ngame = hw.Game(Trio())")
    board = lab.show("game")
    # The first seat could make three in a row with its third move, and lets the second win.
    for cell in (0, 0), (0, 2), (-3, 0), (1, 0), (1, 2), (3, -3), (0, -3), (-1, 2):
        board.click(at(cell))
    expect(board.use("Review").status).to_contain_text("Review: ")
    expect(board.root).to_contain_text("Move 7: blunder")
    board.use("Try again from here")
    assert len(lab.history()) == 6


def test_two_seats_boards_side_by_side(lab):
    lab.run("game = vertex.new(players={'Ada': None, 'Bo': None})")
    ada, bo = lab.show("game.widget_for(0)", "game.widget_for(1)"), lab.board(1)
    expect(bo.click((0, 0)).part("toast")).to_have_text("It is Ada's turn, not yours.")
    ada.settle().click((0, 0))
    bo.settle().click((1, 1))
    assert lab.history() == ["0,0", "1,1"]
    assert shows_the_model(lab, ada) and shows_the_model(lab, bo)
