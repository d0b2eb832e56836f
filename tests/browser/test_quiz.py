"""A teacher's own questions, answered with the mouse and keys."""

from pathlib import Path

from playwright.sync_api import expect

LESSON = (Path(__file__).parents[1] / "lessons" / "own_lesson.py").read_text("utf-8")


def test_choosing_options_and_typing_a_formula_in_a_test(lab):
    board = lab.show(f"{LESSON}\nwork = lessons.Workbook(LESSON, tries=2)\nwork.quiz")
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
    expect(board.part("note")).to_have_text(["Read as 6 × (n + 1)", "✗ Not yet. 1 try left."])
    expect(box).to_have_value("6(n+1)")
