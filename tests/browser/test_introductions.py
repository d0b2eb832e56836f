"""The introductions and the campaign, with a mouse, a finger and a keyboard."""

import pytest
from playwright.sync_api import expect

from hexwidgets.games.unscramble.campaign_levels import LEVELS
from hexwidgets.games.unscramble.campaign_mode import PLACES
from tests.browser.pages import PHONE, at, near

pytestmark = pytest.mark.integration

SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 640}}


def test_a_missed_block_is_punished_and_taken_back_and_the_ending_starts_a_game(lab):
    board = lab.show("intro = vertex.intro()\ngame = intro.game\nintro")
    prompt = board.part("prompt")
    for words, node in [
        ("You are Amber", (0, 0)),
        ("finish your line", (5, 1)),
        ("block it", (2, 3)),
        ("Azure would win", (5, -1)),
        ("add to your three", (0, 1)),
        ("take the other", (4, 1)),
    ]:
        expect(prompt).to_contain_text(words)
        expect(board.part("marks").locator("*").first).to_be_attached()  # The hand.
        board.settle().click(node)
    board.use("Play").click((0, 0))
    assert len(lab.history()) == 2 and lab.value("intro.records.get('intro/vertex')") == "finished"


def test_stars_earned_by_keyboard_show_in_a_new_chooser(lab):
    board = lab.show("first = unscramble.campaign()\nfirst")
    x, y = PLACES[LEVELS[0]]
    third_star = x + 0.42, y + 0.36
    assert not near(board.frame().color_at(third_star), "#ffc933")
    board.use("Play level 1").stage.focus()
    board.press("ArrowRight", "ArrowUp").press("ArrowRight")
    expect(board.part("hover-caption")).to_have_text("ring 3,0")
    board.press("Enter").press("Enter")
    expect(board.part("banner")).to_contain_text("Par is 2")
    lab.run("first.close()")
    lab.run_cell(0)
    expect(board.root).to_contain_text("3 of 36")
    assert near(board.settle().frame().color_at(third_star), "#ffc933")


def test_a_small_phone_is_told_to_tap_and_to_hold(open_notebook):
    phone = open_notebook(app="notebooks", **SMALL_PHONE)
    board = phone.show("intro = unscramble.intro()\nintro")
    expect(board.part("prompt")).to_contain_text("tap the middle tile")
    expect(board.root.get_by_text("Keys: the arrows")).to_be_hidden()
    phone.page.touchscreen.tap(*board.on_screen(at((1, 1))))
    expect(board.part("prompt")).to_contain_text("Hold the middle tile")
    touch, (x, y) = phone.context.new_cdp_session(phone.page), board.settle().on_screen(at((1, 1)))
    for kind, points in ("Start", [{"x": x, "y": y}]), ("End", []):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        expect(board.status).to_contain_text("step 3")
    board.button("Skip").tap()
    expect(board.status).to_contain_text("tiles wrong")
