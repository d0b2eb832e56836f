"""What a gradebook writes: its table, the school's export, its report, and the command."""

import os
import re
import shutil
from html import unescape

import openpyxl
import pytest

from hexwidgets import lessons
from hexwidgets.cli import grade, main
from tests.lessons.hand_ins import QUIZ, TITLE, edit, records, worked
from tests.lessons.own_lesson import LESSON

EXPORT = (
    "Student,ID,SIS Login ID,Quiz 1 (7)\n    Points Possible,,,18\n"
    '"Quill, Ada",101,aquill,\n"Reed, Bo",102,breed,\n"Sample, Cy",103,cs,4\n=1+1,104,eq,\n'
)
GRADE = ["grade", "in", "--students", "class.csv"]


@pytest.fixture
def book(tmp_path, folder):
    """Ada has all of the quiz. Bo has two, and both of them forgot the centre."""
    (tmp_path / "class.csv").write_text(EXPORT)
    for name, right in ("Ada Quill", QUIZ), ("bo reed", QUIZ[:2]):
        work = lessons.Workbook("distance", name)
        work.answer("size_of_a_range", work.questions["size_of_a_range"].answer - 1)
        for each in right:
            work.answer(each, work.questions[each].answer)
        work.save(f"in/{name}.csv")
    return lessons.Gradebook("in", "class.csv")


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def test_the_table_keeps_text_as_text(book, tmp_path):
    for name in ["marks.csv", "marks.xlsx"] * 2:
        book.save(name)
    assert (tmp_path / "marks.csv").read_text("utf-8-sig").splitlines() == [
        "Student,ID,Distance and ranges,Total,Out of,Notes",
        "Ada Quill,101,6,6,10,",
        "Bo Reed,102,2,2,10,",
        "Cy Sample,103,,0,10,",
        "'=1+1,104,,0,10,",
    ]
    cells = openpyxl.load_workbook("marks.xlsx").active
    assert (cells["C2"].value, cells["A5"].value, cells["A5"].data_type) == (6, "=1+1", "s")


def test_the_schools_export_is_filled_in_and_scaled(book, tmp_path):
    for _ in range(2):
        book.fill_in("upload.csv", {"distance": "Quiz 1"})
    rows = records((tmp_path / "upload.csv").read_text("utf-8"))
    assert [row["Quiz 1 (7)"] for row in rows] == ["18", "10.8", "3.6", "4", ""]


@pytest.mark.parametrize("name", ["class.csv", "another class.csv", "a sheet.csv"])
def test_nothing_of_the_teachers_is_overwritten(book, tmp_path, name):
    (tmp_path / "another class.csv").write_text("Student,ID\nDi Test,101\nEd Test,102\n")
    shutil.copy("in/bo reed.csv", "a sheet.csv")
    before = (tmp_path / name).read_bytes()
    for save in book.save, book.fill_in:
        with pytest.raises(ValueError, match="choose another name"):
            save(name)
    assert (tmp_path / name).read_bytes() == before


def test_a_lessons_page_has_the_rates_the_mistakes_and_what_to_teach(book):
    page = words(book.report("distance").html)
    assert "2 of 4 handed in 4.0 of 10 on average" in page
    assert "3 Far apart 100%" in page and "7 Size of a range 50% 8 Mark an overlap 50%" in page
    assert "2 The centre counts too. 7 Size of a range" in page
    assert "Teach again 7 Size of a range Of 2 who tried, 1 not right yet , and 1 right" in page
    assert "Help Bo Reed" in page and "Ada Quill ✓ ✓ ✓ 2 ✓ ✓ 6" in page


def test_answers_in_words_go_to_the_teacher(folder):
    lessons.Workbook(LESSON, "Ada", hand_in=folder).answer("why", "They cancel.")
    page = words(lessons.Gradebook(folder).report("Exercises").html)
    assert re.search("To mark: Why 1 waiting .* Ada They cancel.", page)


def test_an_unread_extra_leaves_no_note_that_the_score_may_rise(folder):
    lessons.Workbook("coordinates", "Ada", hand_in=folder).answer("explain_a_step", "They cancel.")
    assert lessons.Gradebook(folder).table()[1] == ["Ada", 0, 0, 10, ""]


def test_feedback_starts_with_the_latest_work(book, tmp_path):
    work = lessons.Workbook("symmetry", "Ada Quill")
    work.answer("turn_by_numbers", "0, 0")
    work.save(file := tmp_path / "in" / "later.csv")
    edit(file, "turn_by_numbers", when="2099-01-01T09:00:00+00:00")
    book.refresh()
    [page] = [each.read_text("utf-8") for each in book.save_feedback("out") if "Ada" in each.name]
    assert page.index("Symmetry") < page.index("Distance and ranges")


@pytest.mark.skipif(os.name != "posix", reason="no file on Windows has a tag in its name")
def test_a_students_text_stays_text_on_every_page(book, tmp_path):
    tag, listed = '"><img src=x>\x1b[2J', "'><img src=x> Sample"
    cells = dict.fromkeys(["workbook", "answer", "question", "mistakes", "code"], tag)
    for number, name in enumerate([tag, listed, f"{listed}s"]):
        worked(name).save(file := tmp_path / "in" / f"{number}<img src=x>.csv")
        edit(file, **cells)
        edit(file, "ring", exercise=tag)
    lessons.Workbook(LESSON, listed, hand_in="in", title="<img>").answer("why", tag)
    book = lessons.Gradebook("in", [listed, "Ada Quill"], due={"<img src=y>": "2001-01-01"})
    book.set_mark(listed, "<img>", 1, exercise="why", comment=tag)
    book.set_mark(listed, "<img>", None, comment=tag)
    assert "<img" not in book.save_feedback("returned")[0].read_text("utf-8")
    book.save("report.html")
    report = book.report()
    pages = [
        (tmp_path / "report.html").read_text("utf-8"),
        report._repr_mimebundle_()[0]["text/html"],
    ]
    for page in re.findall('<main id="(.*?)"', pages[0]):
        report._receive(None, {"page": page}, [])
        pages.append(report.html)
    assert len(pages) == 2 + 1 + 3 + 2  # The class, its lessons and its students.
    for html in pages:
        assert "<img" not in html and "&lt;img" in html
        assert not re.search("&lt;/?(a|b|bdi|i|p|small|span|math)\\b", html), "escaped twice"
    assert "\x1b" not in repr(book)


def test_hidden_names_are_nowhere_in_what_the_browser_gets(book, tmp_path):
    worked("Ada Quil").save("in/ada.csv")
    book.refresh()
    book.save("projector.html", hide_names=True)
    for text in (
        (tmp_path / "projector.html").read_text("utf-8"),
        book.live()._repr_mimebundle_()[0],
    ):
        assert "Size of a range" in str(text)
        assert not re.search(r"(?i)\b(ada|quill?|reed|sample)\b", str(text))


def test_a_live_report_outlasts_its_folder(book, tmp_path):
    live = book.live()
    (tmp_path / "in").rename(tmp_path / "away")
    live._receive(None, {}, [])
    assert "Not up to date" in live.html and "2 of 4" in live.html
    assert "is no longer there" in live.html and "Errno" not in live.html
    (tmp_path / "away").rename(tmp_path / "in")
    worked("Cy Sample", hand_in="in")
    live._receive(None, {}, [])
    assert "Not up to date" not in live.html and "3 of 4" in live.html


def test_the_command_offers_a_match_and_remembers_the_answer(book, tmp_path, capsys):
    worked("Cy Sampel", QUIZ[:3]).save("in/late.csv")
    assert main([*GRADE, "--due", "distance=2001-01-01"]) == 0
    said = capsys.readouterr().out
    assert "Is it Cy Sample?" in said and f"Late\n  Ada Quill: {TITLE}" in said
    for more in ["--match", "Cy Sampel=Cy Sample"], ["--fill-in", "upload.csv"]:
        assert main([*GRADE, *more]) == 0
        assert records((tmp_path / "gradebook.csv").read_text("utf-8"))[2][TITLE] == "3"
    assert records((tmp_path / "upload.csv").read_text("utf-8"))[3][TITLE] == "3"
    assert "Cy Sample" in (tmp_path / "gradebook.html").read_text("utf-8")


@pytest.mark.parametrize(("reply", "scores"), [("1", {TITLE: 6}), ("", {})])
def test_the_command_can_ask(book, monkeypatch, reply, scores):
    worked("Cy Sampel").save("in/late.csv")
    monkeypatch.setattr("builtins.input", lambda prompt: reply)
    assert main([*GRADE, "--ask"]) == 0
    assert lessons.Gradebook("in", "class.csv").scores["Cy Sample"] == scores


def test_watching_keeps_the_files_up_to_date(book, tmp_path, monkeypatch):
    seen = []

    def wait(seconds):
        seen.append((tmp_path / "gradebook.html").read_text("utf-8"))
        if len(seen) == 2:
            raise KeyboardInterrupt
        worked("Cy Sample", hand_in="in")

    monkeypatch.setattr(grade.time, "sleep", wait)
    assert main([*GRADE, "--watch", "--hide-names"]) == 0
    assert ["3 of 4" in html for html in seen] == [False, True] and "reload" in seen[1]
    assert "reload" not in (tmp_path / "gradebook.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["grade", "nowhere"], "there is no folder or zip file 'nowhere'"),
        (["grade", "class.csv"], "there is no results sheet"),
        ([*GRADE, "-o", "marks.pdf"], "saved as .csv, .xlsx or .html"),
        ([*GRADE, "--match", "Bo"], "needs an ="),
        ([*GRADE, "--fill-in", "upload.xlsx"], "must be too"),
        ([*GRADE, "--lesson", "distanse"], "no sheet is for"),
        ([*GRADE, "-o", "in/marks.csv"], "cannot go in the hand-in folder"),
        ([*GRADE, "--fill-in", "in/upload.csv"], "cannot go in the hand-in folder"),
        ([*GRADE, "--timezone", "Paris"], "such as Europe/Berlin"),
        (["grade", "in", "--fill-in", "upload.csv"], "needs --students"),
    ],
)
def test_the_command_names_a_slip_and_writes_nothing(book, tmp_path, capsys, words, complaint):
    assert main(words) == 1
    assert complaint in capsys.readouterr().err
    assert {file.name for file in tmp_path.iterdir()} <= {"class.csv", "in", "class-record.sqlite"}
