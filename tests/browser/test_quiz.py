"""The quiz, answered with the mouse and keys."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from hexwidgets import lessons
from tests.browser.pages import at, eventually

LESSON = (Path(__file__).parents[1] / "lessons" / "own_lesson.py").read_text("utf-8")


def test_choosing_options_and_typing_a_formula_in_a_test(lab):
    board = lab.show(f"{LESSON}\nwork = lessons.Workbook(LESSON, 'Ada', tries=2)\nwork.quiz")
    board.click((-1.25, 0)).use("Check")
    expect(board.status).to_have_text("Right! That makes 1 of 5.")
    board.click((0, 3)).press("2", "b", "d").use("Check")
    expect(board.status).to_have_text("Right! That makes 2 of 5.")

    box = board.use("Next").root.get_by_label("Answer 3")
    box.fill("6n or so")
    board.press("Enter")
    expect(board.part("toast")).to_contain_text("'or' has no meaning here")
    box.fill("6(n+1)")
    board.press("Enter")
    expect(board.part("note")).to_contain_text(["Read as 6 × (n + 1)", "✗ Not yet. 1 try left."])
    expect(box).to_have_value("6(n+1)")


def sign(board, name):
    board.root.get_by_label("Name").fill(name)
    expect(board.press("Enter").root).to_contain_text(f"Working as {name}")
    return board


@pytest.mark.integration
def test_two_students_take_turns_at_one_browser(lab):
    shown = lessons.Workbook("coordinates", "Ada").questions["find_cells"].answer
    first_cell = "from hexwidgets import lessons\nwork = lessons.Workbook('coordinates')"
    board = sign(lab.show(first_cell, "work.quiz"), "Ada")
    board.click(at(min(shown))).use("Check").use("Show me")
    lab.run("def neighbors(cell): return cell.neighbors()\nwork.check(neighbors)")
    board.settle()

    lab.restart_kernel()
    lab.command("notebook:run-all-cells")
    board = sign(lab.board(), "Bo")
    assert lab.value("work.score, sum(work.attempts.values())") == (0, 0)
    expect(board.button("Resume")).to_be_hidden()
    board.use("2").hover((0, 0)).press("1", "3")
    expect(board.root.get_by_label("Answer 2")).to_have_value("13")

    lab.command("notebook:run-all-cells")
    board = sign(lab.board(), "Ada")
    eventually(lambda: lab.value("work.score") == 1)
    fresh = lab.value("sorted(map(tuple, work.questions['find_cells'].answer))")
    assert set(fresh) != shown
    for cell in fresh:
        board.settle().click(at(cell))
    expect(board.use("Check").status).to_have_text("Right! That makes 1 of 6.")
