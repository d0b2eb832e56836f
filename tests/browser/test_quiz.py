"""The quiz, answered with the mouse and keys."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.games.stack.board import CELLS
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
    board = sign(lab.show(first_cell, "work.ask('find_cells', 'name_the_cell')"), "Ada")
    board.click(at(min(shown))).use("Check").use("Show me")
    lab.run("def neighbors(cell): return cell.neighbors()\nwork.check(neighbors)")
    board.settle()

    lab.restart_kernel()
    lab.command("notebook:run-all-cells")
    board = sign(lab.board(), "Bo")
    assert lab.value("work.score, sum(work.attempts.values())") == (0, 0)
    expect(board.button("Resume")).to_be_hidden()
    board.use("3").hover((0, 0)).press("1", "3")
    expect(board.root.get_by_label("Answer 3")).to_have_value("13")

    lab.command("notebook:run-all-cells")
    board = sign(lab.board(), "Ada")
    eventually(lambda: lab.value("work.score") == 1)
    fresh = lab.value("sorted(map(tuple, work.questions['find_cells'].answer))")
    assert set(fresh) != shown
    for cell in fresh:
        board.settle().click(at(cell))
    expect(board.use("Check").status).to_have_text("Right! That makes 1 of 2.")


@pytest.mark.integration
def test_a_question_is_done_with_only_the_keyboard_and_what_is_read_out(lab):
    board = lab.show(
        "from hexwidgets import lessons\nlessons.Workbook('distance', 'Ada').ask('place_the_bomb')"
    )
    spoken = board.root.locator(".hexw-spoken[aria-live]")

    def press(key):
        said = board.press(key) and spoken.text_content()
        q, r, there = re.fullmatch(r"Cell (-?\d), (-?\d): (.+)", said).groups()
        return hw.Hex(int(q), int(r)), there

    def go_to(goal):
        cell, there = press("ArrowDown")
        while cell.q != goal.q:
            cell, there = press("ArrowLeft" if cell.q > goal.q else "ArrowRight")
        while cell != goal:
            cell, there = press("ArrowUp" if cell.r > goal.r else "ArrowDown")
        return there

    board.stage.focus()
    first, second = (cell for cell in CELLS if go_to(cell) == "9")
    for cell in CELLS:
        if cell.distance(first) <= 1 and cell.distance(second) <= 1:
            go_to(cell)
            assert "marked" in press("Enter")[1]
    expect(board.press("c").root.get_by_role("status").first).to_have_text("Right. Well done!")


@pytest.mark.integration
def test_a_lessons_boards_take_the_name_once_and_keep_one_autosave(lab):
    cells = (
        "from hexwidgets import lessons\nwork = lessons.Workbook('distance', python=False)",
        *("work.ask('far_apart')", "work.ask('explain_a_distance')", "work.summary"),
    )
    lab.show(*cells)
    words = sign(lab.board(1), "Ada").root.get_by_label("Answer 4")
    words.fill("One step changes both q and r.")
    words.press("Enter")
    right = lessons.Workbook("far_apart", "Ada").questions["far_apart"].answer
    lab.board(0).root.get_by_label("Answer 3").fill(str(right))
    lab.board(0).press("Enter")
    expect(lab.board(2).status).to_contain_text("1 of 7 right. 1 of 1 written")

    lab.restart_kernel()
    lab.command("notebook:run-all-cells")
    sign(lab.board(0), "Ada")
    expect(lab.board(1).root.get_by_label("Answer 4")).to_have_value(
        "One step changes both q and r."
    )
    expect(lab.board(2).status).to_contain_text("1 of 7 right")
    expect(lab.page.get_by_role("button", name="Resume")).to_have_count(0)
    expect(lab.board(2).use("Saved work").part("saved-card")).to_have_count(1)
