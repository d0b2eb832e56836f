"""What every game gets from the board widget."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PANEL, PHONE, at, eventually, near, shows_the_model

PUZZLE = "game = unscramble.new(None, 5, 5, seed=1)\ngame"


def test_code_and_clicks_share_one_model_and_two_displays_agree(lab):
    first = lab.show(PUZZLE, "game")
    with first.filming() as frames:
        lab.run("game.play('ring 2,2 cw')")
        expect(first.status).to_contain_text("1 move")
        first.settle()
    assert len(frames) > 8 and shows_the_model(lab, first)
    second = lab.board(1).click(at((1, 1)))
    assert lab.history() == ["ring 2,2 cw", "ring 1,1 cw"]
    assert first.frame().same_as(second.frame()) and shows_the_model(lab, second)
    expect(first.status).to_contain_text("2 moves")


def test_the_pixel_check_notices_one_wrong_move(lab):
    board = lab.show(PUZZLE)
    lab.run("game = unscramble.new(None, 5, 5, seed=1); game.play('triad 1,1 2,1 1,2 cw')")
    assert not shows_the_model(lab, board)


def test_undo_redo_the_slider_restart_and_a_seed(lab):
    board = lab.show(PUZZLE)
    start = board.frame()
    board.click(at((1, 1))).click(at((2, 2))).click(at((3, 3))).use("Undo").use("Undo").use("Redo")
    assert lab.history() == ["ring 1,1 cw", "ring 2,2 cw"]
    board.use("More").root.get_by_label("History").press("Home")
    assert board.settle().frame().same_as(start)
    board.root.get_by_label("History").press("End")
    assert shows_the_model(lab, board) and len(lab.history()) == 3
    assert board.use("Restart").frame().same_as(start)
    assert not board.use("New game").frame().same_as(start)
    seed = board.root.get_by_label("Seed")
    expect(seed).to_have_value(str(lab.value("game.seed")))
    seed.click()
    board.press("Control+a", "Backspace", " ", "1", "Enter")
    assert board.settle().frame().same_as(start)


def test_the_keyboard_alone_plays_and_leaves_the_notebook_alone(lab):
    board = lab.show(PUZZLE)
    board.stage.focus()
    board.press("ArrowUp", "ArrowUp", "Enter", "2", "ArrowDown", " ", "d", "d", "m")
    assert lab.history() == ["ring 2,1 cw", "even 2,2 ccw"]
    assert lab.page.evaluate(f"{PANEL}.content.widgets[0].model.type") == "code"
    expect(board.part("spoken")).to_have_attribute("aria-live", "polite")
    expect(board.part("spoken")).to_contain_text("even 2,2. 3,2 belongs at")
    expect(board.status).to_have_attribute("role", "status")
    board.press("Tab")
    expect(board.button("Sound")).to_be_focused()


def test_the_panel_takes_keys_and_a_button_that_goes_leaves_the_focus_on_the_board(lab):
    board = lab.show("game = unscramble.new(level=1, seed=1)\ngame")
    board.use("More").button("Peek").hover()
    expect(board.press("x").button("Wrong")).to_have_attribute("aria-pressed", "true")
    board.root.get_by_label("Level").focus()
    board.press("ArrowDown")
    assert lab.value("game.setup.level.name") == "Warm-up"
    lab.run("while not game.over: game.play(game.hint(work=1000))")
    board.button("Next level").press("Enter")
    expect(board.stage).to_be_focused()


def test_shift_enter_reads_on_and_never_restarts_the_game(lab):
    board = lab.show(PUZZLE + "; ran = []\ngame", "ran.append(1)", "ran.append(2)", "pass")
    lab.run("ran.clear()")
    cells = lab.page.locator(".jp-Notebook .jp-Cell")
    board.click(at((2, 2)))
    for following in 1, 2:  # Jupyter moves the focus a frame or two after the key.
        lab.page.keyboard.press("Shift+Enter")
        expect(cells.nth(following)).to_be_focused()
    eventually(lambda: lab.value("ran") == [1])
    board.settle().hover(at((3, 3))).press("Shift+Enter")
    eventually(lambda: lab.value("ran") == [1, 2])
    assert lab.history() == ["ring 2,2 cw"]


@pytest.mark.parametrize("game", ["unscramble", "stack", "vertex"])
def test_a_game_fits_a_laptop_window_with_its_cell(lab, game):
    board = lab.show(f"game = {game}.new()\ngame")
    lab.page.locator(".jp-Notebook .jp-WindowedPanel-outer").evaluate("e => e.scrollTo(0, 0)")
    expect(board.root).to_be_in_viewport(ratio=1)
    expect(lab.page.locator(".jp-InputArea").first).to_be_in_viewport(ratio=1)
    box = board.root.bounding_box()
    expect(board.use("More").button("Download")).to_be_in_viewport(ratio=1)
    assert board.root.bounding_box() == box


def test_the_wheel_scrolls_the_notebook(lab):
    board = lab.show(PUZZLE, "print('\\n' * 60)").hover(at((2, 2)))
    top = board.root.bounding_box()["y"]
    lab.page.mouse.wheel(0, 120)
    eventually(lambda: board.root.bounding_box()["y"] < top - 50)


def test_help_and_full_screen(lab):
    board = lab.show(PUZZLE)
    expect(board.use("Help").part("help")).to_contain_text("right-click to turn them back")
    expect(board.use("Close help").part("help")).to_be_hidden()
    height = board.frame().image.height
    board.use("Full screen")
    eventually(lambda: board.frame().image.height > height * 1.4)
    board.settle().click(at((2, 2))).use("Full screen")
    eventually(lambda: board.frame().image.height == height)
    assert lab.history() == ["ring 2,2 cw"] and shows_the_model(lab, board)


def test_the_dark_theme_and_reduced_motion_are_honoured(lab):
    board = lab.show(PUZZLE)
    assert min(board.color_at((7, 0))) > 220
    lab.page.emulate_media(reduced_motion="reduce")
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    try:
        eventually(lambda: max(board.color_at((7, 0))) < 70)
        lab.page.locator("#jupyterlab-splash").wait_for(state="detached")
        with board.filming() as frames:
            board.click(at((2, 2)))
        assert len(frames) == 2
    finally:
        lab.page.emulate_media(reduced_motion="no-preference")
        lab.command("apputils:change-theme", theme="JupyterLab Light")
        eventually(lambda: min(board.color_at((7, 0))) > 220)
        lab.page.locator("#jupyterlab-splash").wait_for(state="detached")


def test_an_observers_error_shows_as_text_and_the_game_goes_on(lab):
    board = lab.show(PUZZLE)
    lab.run("game.observe(lambda game: int('<b>bold</b>'))")
    board.click(at((1, 1))).click(at((2, 2)))
    expect(board.part("error")).to_contain_text("'<b>bold</b>'")
    assert len(lab.history()) == 2 and shows_the_model(lab, board)
    expect(board.use("Dismiss").part("error")).to_be_hidden()


def test_on_a_phone_in_notebook_7_taps_holds_and_pinches_work(open_notebook):
    phone = open_notebook(app="notebooks", **PHONE)
    board = phone.show(PUZZLE)
    box = board.stage.bounding_box()
    assert box["x"] + box["width"] <= 390
    assert board.frame().image.width == pytest.approx(2 * box["width"], abs=2)
    board.stage.scroll_into_view_if_needed()

    touch = phone.context.new_cdp_session(phone.page)
    x, y = board.on_screen(at((1, 1)))
    # Sent together, so that a busy machine cannot turn the tap into a hold.
    phone.page.touchscreen.tap(x, y)
    eventually(phone.history)
    touch.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    eventually(lambda: len(phone.history()) == 2)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert shows_the_model(phone, board)
    assert not near(board.color_at(at((2, 2))), board.color_at((6, 0)))

    for step, spread in enumerate(range(20, 110, 10)):
        fingers = [{"x": x, "y": y + side * spread, "id": side + 1} for side in (-1, 1)]
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    eventually(lambda: phone.page.evaluate("visualViewport.scale") > 1.5)
    eventually(lambda: board.frame().image.width > 3 * box["width"])
    assert phone.history() == ["ring 1,1 cw", "ring 1,1 ccw"]
