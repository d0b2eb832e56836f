"""The class's report in a notebook: live, and with the teacher's decisions."""

import pytest
from playwright.sync_api import expect

from hexwidgets import lessons
from tests.browser.pages import PHONE
from tests.lessons.hand_ins import QUIZ, TITLE, worked

CLASS = ["Ada Quill", "Bo Reed", "Cy Sample"]


def test_a_live_report_takes_in_answers_and_decisions(lab, tmp_path):
    (folder := tmp_path / "in").mkdir()
    lab.run_cells(
        f"from hexwidgets import lessons\nlessons.Gradebook({str(folder)!r}, {CLASS}).live()"
    )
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
    scores = lessons.Gradebook(folder, CLASS).scores
    assert [scores[name][TITLE] for name in CLASS] == [3, 2, 1]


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
