"""A tournament's result in a notebook, from a click on the cross table to the final."""

import re
import runpy

import psutil
import pytest
from playwright.sync_api import expect

from hexwidgets import lessons
from tests.browser.pages import Board, eventually

pytestmark = pytest.mark.integration

CELL = """\
from hexwidgets import arena
def first(state): return state.legal_moves()[0]
def tired(state):
    return state.legal_moves()[99]
bots = {"<i>Ada": first, "Bo": tired}
result = arena.match(vertex.new, bots, seconds=30, opening=0)
result
"""


def test_interrupting_the_kernel_ends_the_bots(lab):
    kernel = psutil.Process(lab.value("__import__('os').getpid()"))
    lab.run_cells("from hexwidgets import arena")
    lab.page.locator(".jp-Cell .cm-content").first.fill(
        "arena.tournament(stack.new, {'a': lambda s: sum(range(10**15))}, 1, 600)"
    )
    lab.page.keyboard.press("Shift+Enter")
    eventually(lambda: len(kernel.children(recursive=True)) == 3)
    family = kernel.children(recursive=True)
    lab.command("kernelmenu:interrupt")
    eventually(lambda: not any(process.is_running() for process in family))
    error = lab.page.locator("[data-mime-type='application/vnd.jupyter.stderr']").last
    expect(error).to_have_text(re.compile(r"^Stopped after 0 of 1 game\. [^\n]*folder[^\n]*\s*$"))


def test_f_fills_the_screen_after_play_the_final(lab):
    lab.run_cells(CELL)
    lab.page.get_by_text("Play the final").click()
    expect(lab.page.locator(".hexw-stage")).to_be_focused()
    lab.page.keyboard.press("f")
    lab.page.wait_for_function("document.fullscreenElement")


def test_a_downloaded_bot_with_classes_from_other_cells_plays(lab, tmp_path):
    lab.run_cells(
        "import random\nfrom dataclasses import dataclass\nfrom hexwidgets import lessons",
        "@dataclass\nclass Plan:\n    cell: tuple",
        "dice, memo = random.Random(1), {lessons.Connect(): Plan((2, 2))}",
        "def bot(s):\n    return memo[s].cell if s in memo else dice.choice(s.legal_moves())",
        "old_bot = bot\ndef bot(state):\n    return old_bot(state)",
        "lessons.BotFile(bot, 'Ada Quill')",
    )
    with lab.page.expect_download() as download:
        lab.page.get_by_text("Download Ada Quill.py").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert runpy.run_path(file)["bot"](lessons.Connect()) == (2, 2)


def test_long_names_do_not_push_the_ratings_out_of_sight(lab):
    lab.run_cells(CELL.replace('"Bo"', '"A sample of a long name"'))
    standings = lab.page.locator(".hexa-scroll").first
    assert standings.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_the_board_stays_in_view_when_the_result_makes_it_taller(lab):
    lab.run_cells(CELL)
    lab.page.get_by_text("Play the final").click()
    board = Board(lab.page)
    expect(board.part("banner-title")).to_have_text("<i>Ada wins the final!")
    expect(lab.page.locator(".hexw")).to_be_in_viewport(ratio=0.99)


def test_replaying_a_game_and_the_final(lab):
    lab.run_cells(CELL)
    page, board = lab.page.locator(".hexa"), Board(lab.page)
    reason = "(in tired, line 4: return state.legal_moves()[99])"
    expect(page.locator(".hexa-reason")).to_contain_text(reason)
    with lab.page.expect_download() as download:
        page.get_by_text("Download CSV").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].startswith("1,<i>Ada,2,")

    page.get_by_role("button", name="Bo 0 – 2 <i>Ada").click()
    expect(board.part("banner-title")).to_have_text("<i>Ada wins by forfeit")
    expect(board.status).to_contain_text(reason)
    assert lab.value("len(result.widget.replay.game.history)") == 1
    board.choose("Game", "2. Bo v <i>Ada")
    expect(board.part("prompt")).to_contain_text("Game 2 of 2")

    page.get_by_text("Play the final").click()
    expect(board.part("banner-title")).to_have_text("<i>Ada wins the final!")
    expect(board.part("prompt").locator("b")).to_have_text("2 – 0")
