"""The class's report in a notebook: live, and with the teacher's decisions."""

import pytest
from playwright.sync_api import expect

from hexwidgets import lessons
from tests.browser.pages import PHONE
from tests.lessons.hand_ins import QUIZ, TITLE, worked
from tests.lessons.own_lesson import price, why

CLASS = ["Ada Quill", "Bo Reed", "Cy Sample"]


def opening(folder):
    arguments = f"{str(folder)!r}, {CLASS}, record={str(folder.parent / 'record')!r}"
    return f"from hexwidgets import lessons\nlessons.Gradebook({arguments})"


def test_a_live_report_takes_in_answers_and_decisions(lab, tmp_path):
    (folder := tmp_path / "in").mkdir()
    lab.run_cells(f"{opening(folder)}.live()")
    report = lab.page.locator(".hexr-widget")
    expect(report).to_contain_text("Nothing has been handed in yet.")
    for name, right in ("Ada Quill", 3), ("Bo Read", 2), ("", 1):
        worked(name, QUIZ[:right], hand_in=folder)
    expect(report.locator(".hexr-heat .hexr-first")).to_have_count(3)
    assert "Ada" not in report.inner_html()

    report.get_by_role("button", name="Show names").click()
    report.get_by_role("link", name="Ada Quill").click()
    expect(report.locator(".hexr-answers")).to_contain_text("How many steps is it from A to B?")
    report.get_by_role("link", name="Class", exact=True).click()
    report.get_by_role("button", name="It is Bo Reed").click()
    expect(report.get_by_label("Whose it is")).to_have_count(1)
    report.get_by_label("Whose it is").select_option("Cy Sample")
    expect(report).to_contain_text("3 of 3 handed in")
    scores = lessons.Gradebook(folder, CLASS, record=tmp_path / "record").scores
    assert [scores[name][TITLE] for name in CLASS] == [3, 2, 1]


@pytest.mark.integration
def test_a_teacher_marks_corrects_extends_and_returns_work(open_notebook, tmp_path):
    (folder := tmp_path / "in").mkdir()
    for name in CLASS:
        work = worked(name, ["price"], [price, why], title="Homework", hand_in=folder)
        work.answer("why", f"Each step adds one and takes one away, says {name}.")
    lab = open_notebook()
    lab.run_cells(f"import os; os.chdir({str(tmp_path)!r})\n{opening(folder)}")
    report, keys = lab.page.locator(".hexr-widget"), lab.page.keyboard
    expect(report.locator(".hexr-waiting")).to_have_count(3)
    report.get_by_role("link", name="Homework").first.click()
    ada, bo, cy = (report.locator(".hexr-to-mark form").nth(n) for n in range(3))
    ada.get_by_label("Give 1").click()
    expect(report).to_contain_text("2 waiting")
    bo.get_by_label("Mark", exact=True).click()
    keys.type("7\n")
    expect(report.get_by_role("alert")).to_contain_text("at most 1")
    keys.press("Backspace")
    keys.type("0,25")
    keys.press("Tab")
    keys.type("Say why.")
    cy.get_by_label("Comment").click()  # Leaving a form saves it, while typing goes on in the next.
    keys.type("Half of it is there.", delay=30)
    cy.get_by_label("Give 0.5").click(delay=200)
    expect(report).to_contain_text("none waiting")

    report.get_by_text("Deadline and points").click()
    report.get_by_label("Due").fill("2001-03-05")
    report.get_by_label("Time zone").fill("Asia/Tokyo")
    report.get_by_role("button", name="Set deadline").click()
    expect(report).to_contain_text("3 late, after 5 Mar 2001, 23:59 JST")
    report.get_by_label("Price").fill("2")
    report.get_by_role("link", name="Ada Quill").first.click(delay=300)
    report.get_by_text("Change the mark").click()
    report.get_by_label("Give 0", exact=True).first.click()
    expect(report).to_contain_text("0 of 2 by you")
    report.get_by_text("Total, comment or extension").click()
    report.get_by_label("Extend to").fill("2999-01-01")
    report.get_by_role("button", name="Extend").click()
    expect(report).to_contain_text("extended to 1 Jan 2999")

    report.get_by_role("link", name="Class", exact=True).click()
    report.get_by_role("button", name="Export by exercise").click()
    expect(report.get_by_role("status")).to_contain_text("scores-by-exercise.csv")
    report.get_by_role("button", name="Write feedback pages").click()
    expect(report.get_by_role("status")).to_contain_text("Wrote 3 pages")
    book = lessons.Gradebook(folder, CLASS, record=tmp_path / "record")
    assert [book.scores[name]["Homework"] for name in CLASS] == [1, 2.25, 2.5]
    assert [name for name, _ in book.late] == CLASS[1:]
    for name, comment in ("Bo Reed", "Say why."), ("Cy Sample", "Half of it is there."):
        assert comment in (tmp_path / "returned" / f"{name}.html").read_text("utf-8")


@pytest.mark.integration
def test_notebook_7_shows_a_tall_report_whole(open_notebook, tmp_path):
    phone = open_notebook(app="notebooks", **PHONE)
    phone.run_cells(
        "from hexwidgets import lessons\n"
        f"students, hand_ins = lessons.simulate_class({str(tmp_path / 'c')!r}, topics='lines')\n"
        "lessons.Gradebook(hand_ins, students).live()"
    )
    cell = phone.page.locator(".jp-mod-outputsScrolled:has(.hexr-heat)")
    assert cell.bounding_box()["height"] > cell.locator(".hexr").bounding_box()["height"] > 1000
