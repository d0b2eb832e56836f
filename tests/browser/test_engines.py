"""The three games, a quiz and a map in Firefox and in WebKit, with real mouse and key events."""

import os

import pytest
from selenium.webdriver import Keys

from hexwidgets import lessons
from hexwidgets.games.unscramble import Move
from tests.browser import engines
from tests.browser.pages import at, eventually, shows_the_model
from tests.browser.test_stack import CASCADE
from tests.browser.test_unscramble import play_by_mouse

pytestmark = pytest.mark.integration


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit], ids=["firefox", "webkit"])
def notebook(request, server):
    if missing := engines.missing_programs():
        reason = f"{', '.join(missing)} not found: see scripts/install-browsers"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with request.param() as page:
        yield engines.OtherNotebook(page, server)


@pytest.fixture
def lab(notebook):
    yield notebook
    assert not notebook.board_errors()


def test_unscramble_is_solved_with_both_buttons_and_the_number_keys(lab):
    board = lab.show("game = unscramble.new('koi', 5, 5, scramble=4, seed=5)\ngame")
    scramble = lab.value("[str(move) for move in game.setup.scramble]")
    solution = [Move.parse(text).inverse for text in reversed(scramble)]
    assert {move.clockwise for move in solution} == {True, False}
    for move in solution:
        play_by_mouse(board, move)
    assert board.says("Solved in 4 moves!") and shows_the_model(lab, board)


def test_stack_previews_and_plays_a_cascade(lab):
    board = lab.show(f"game = stack.new('hard', seed=1, {CASCADE}, queue=[2])\ngame")
    assert board.hover(at((0, 3))).says("8 + 2 = 10 on 0,3")
    board.click(at((0, 3)))
    assert lab.value("game.state.score") == 31 and shows_the_model(lab, board)


def test_vertex_is_resumed_after_a_restart_and_won_by_keyboard(lab):
    board = lab.show("game = vertex.new()\ngame").click_on("button", "Start Game")
    for q in range(4):
        board.click((q, 0)).click((q, 1))
    assert board.click((2, 1)).says("Azure already has 2,1")
    lab.restart_kernel()
    lab.command("notebook:run-all-cells")
    board = lab.board().click_on("button", "Resume")
    eventually(lambda: len(lab.history()) == 8)
    board.settle().hover((4, 1)).press(Keys.ARROW_UP).press(Keys.ENTER)
    assert board.says("Amber wins!") and shows_the_model(lab, board)


def test_a_quiz_takes_clicked_and_typed_answers(lab):
    questions = lessons.Workbook("coordinates", "Ada Quill").questions
    board = lab.show(
        "from hexwidgets import lessons\n"
        "lessons.Workbook(['find_cells', 'name_the_cell'], 'Ada Quill').quiz"
    )
    for cell in questions["find_cells"].answer:
        board.click(at(cell))
    board.click_on("button", "Check").click_on("button", "Next").click_on("input", "Answer 2")
    board.press("{}, {}".format(*questions["name_the_cell"].answer) + Keys.ENTER)
    assert board.says("Both are right. Well done!")


def test_a_large_map_is_zoomed_and_painted(lab):
    board = lab.show(
        "board = hw.HexBoard(hw.hexagon(80), lambda c: ['teal', 'gold'][c.distance() // 20 % 2])\n"
        "board.on_click(lambda cell: board.paint(cell, 'navy', 'A'))\n"
        "game = board.view_stack.base\nboard"
    )
    assert shows_the_model(lab, board)
    for _ in range(4):
        board.click_on("button", "Zoom in")
    board.click(at((2, 1)))
    assert lab.value("tuple(board.clicked)") == (2, 1) and shows_the_model(lab, board)
