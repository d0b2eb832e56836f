"""What is sent ahead shows while the kernel cannot answer, and then gives way to the truth."""

from contextlib import contextmanager

from playwright.sync_api import expect

from hexwidgets.games.stack.art import TILE_COLORS
from tests.browser.pages import at, eventually, near, shows_the_model
from tests.browser.test_stack import face

HOLD = """
import pathlib, time
flag = pathlib.Path("held")
flag.touch()
while flag.exists():
    time.sleep(0.02)
"""


@contextmanager
def kernel_held(lab, afterwards=""):
    flag = lab.server.root / "held"
    lab.start(HOLD + afterwards)
    eventually(flag.exists)
    try:
        yield
    finally:
        flag.unlink()


def test_a_move_starts_without_the_kernel_and_is_not_played_twice(lab):
    board = lab.show("game = stack.new('hard', seed=1, board={}, queue=[4])\ngame").hover(
        at((0, 3))
    )
    with kernel_held(lab):
        lab.page.mouse.click(*board.on_screen(at((0, 3))))
        eventually(lambda: near(board.frame().color_at(face((0, 3))), TILE_COLORS[4]))
        lab.page.wait_for_timeout(300)
        filming = board.filming()
        frames = filming.__enter__()
    board.settle()
    filming.__exit__(None, None, None)
    assert len(frames) > 1
    assert all(near(frame.color_at(face((0, 3))), TILE_COLORS[4]) for frame in frames)
    assert len(lab.history()) == 1 and shows_the_model(lab, board)


def test_a_move_that_is_then_refused_goes_back(lab):
    board = lab.show("game = unscramble.new('koi', 4, 4, seed=1)\ngame").hover(at((1, 1)))
    before = board.frame()
    refuse = "def refuse(pointer): raise hw.IllegalMove('Not now.')\ngame.view.click = refuse"
    with kernel_held(lab, refuse):
        lab.page.mouse.click(*board.on_screen(at((1, 1))), button="right")
        eventually(lambda: not board.frame().same_as(before))
    expect(board.settle().part("toast")).to_have_text("Not now.")
    assert board.frame().same_as(before) and lab.history() == []
    lab.run("del game.view.click")
    board.hover(at((2, 2))).click(at((2, 2)))
    assert lab.history() == ["ring 2,2 cw"] and shows_the_model(lab, board)


def test_a_long_run_of_unanswered_clicks_is_all_played_and_shown(lab):
    board = lab.show("game = unscramble.new('koi', 5, 5, seed=1)\ngame")
    cells = [(1, 1), (2, 2), (3, 3), (1, 3), (3, 1), (2, 1), (1, 2)]
    with kernel_held(lab):
        for cell in cells:
            lab.page.mouse.click(*board.on_screen(at(cell)))
        lab.page.mouse.move(0, 0)
    assert shows_the_model(lab, board)
    assert lab.history() == [f"ring {q},{r} cw" for q, r in cells]
    with board.filming() as frames:
        board.click(at((2, 2)))
    assert len(frames) > 5


def test_an_explorer_answers_without_the_kernel_until_its_scene_changes(lab):
    board = lab.show("from hexwidgets import lessons\ngame = lessons.Distance(anchor=(0, 0))\ngame")
    formula = board.hover(at((1, 0))).part("note")
    with kernel_held(lab):
        for cell, text in ((2, 0), "(2, 0, −2)"), ((2, -1), "(2, −1, −1)"), ((0, 1), "(0, 1, −1)"):
            before = board.frame()
            lab.page.mouse.move(*board.on_screen(at(cell)))
            expect(formula).to_contain_text(f"B = {text}")
            eventually(lambda before=before: not board.frame().same_as(before))
        guessed = board.frame()
    assert board.settle().frame().same_as(guessed) and lab.value("tuple(game.cell)") == (0, 1)

    board.click(at((0, 1)), "right")
    with kernel_held(lab):
        lab.page.mouse.move(*board.on_screen(at((1, 0))))
        expect(formula).to_contain_text("A = (0, 1, −1)\nB = (1, 0, −1)")
    lab.page.mouse.move(0, 0)
    expect(formula).to_contain_text("B = (1, 2, −3)")
    assert shows_the_model(lab, board)
