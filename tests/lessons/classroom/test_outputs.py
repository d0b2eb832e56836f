"""Nothing that a teacher or the school put in a file is lost when we write it again."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import openpyxl
import pytest

from hexwidgets import lessons
from hexwidgets.cli import main
from tests.common.open_files import held_open, locks_files
from tests.lessons.hand_ins import QUIZ, TITLE, records, worked, write, write_list


@pytest.fixture(autouse=True)
def handed_in(folder):
    write_list("Ada Quill,101", "Bo Reed,102", "Cy Sample,103")
    worked("Ada Quill", QUIZ[:2], hand_in="in")
    worked("Bo Reed", QUIZ[:3], hand_in="in")


def grade(*words):
    assert main(["grade", "in", "--students", "class.csv", *words]) == 0


def column(file, heading):
    return [row[heading] for row in records(Path(file).read_text("utf-8"))]


def export(file, marks):
    rows = zip(["Bo Reed,102", "Ada Quill,101", "Cy Sample,103"], marks, "789", strict=True)
    lines = ["Student,ID,Section," + TITLE + " (5),Essay (6)", "Points Possible,,,10,10"]
    Path(file).write_text("\n".join([*lines, *(f"{s},A,{m},{essay}" for s, m, essay in rows)]))


def test_another_export_of_the_class_keeps_its_marks():
    export("marks.csv", ["", "", "4"])
    for _ in range(2):
        grade("--fill-in", "marks.csv")
        assert column("marks.csv", "Essay (6)") == ["10", "7", "8", "9"]
        assert column("marks.csv", f"{TITLE} (5)") == ["10", "3", "2", "4"]


def test_a_mark_of_ours_is_updated_and_the_schools_is_kept_unless_replaced(capsys):
    export("class.csv", ["", "", ""])
    grade("--fill-in", "upload.csv")
    export("class.csv", ["8", "2.00", ""])  # It was imported, and then Bo's was changed there.
    worked("Ada Quill", QUIZ[:5], hand_in="in")
    capsys.readouterr()
    grade("--fill-in", "upload.csv")
    assert column("upload.csv", f"{TITLE} (5)")[1:] == ["8", "5", ""]
    assert "Bo Reed" in capsys.readouterr().out
    grade("--fill-in", "upload.csv", "--replace")
    assert column("upload.csv", f"{TITLE} (5)")[1:] == ["3", "5", ""]


def test_a_spreadsheet_gives_csv_when_that_is_the_name():
    cells = openpyxl.Workbook()
    for row in ["Name", "ID"], ["Ada Quill", 101], ["Bo Reed", 102]:
        cells.active.append(row)
    cells.save("class.xlsx")
    lessons.Gradebook("in", "class.xlsx").fill_in("upload.csv")
    assert column("upload.csv", TITLE) == ["2", "3"]


def test_marks_and_columns_typed_into_the_table_are_never_lost():
    grade()
    ada, bo, cy = (
        row | {"Effort": "B+"} for row in records(Path("gradebook.csv").read_text("utf-8"))
    )
    write(
        Path("gradebook.csv"), [cy | {TITLE: "7.5"}, bo | {TITLE: "ill"}, ada | {"Effort": "007"}]
    )
    typed = Path("gradebook.csv").read_bytes()
    worked("Ada Quill", QUIZ[:5], hand_in="in")
    for _ in range(2):
        grade("--fill-in", "upload.csv")
        assert column("gradebook.csv", TITLE) == column("upload.csv", TITLE) == ["5", "3", "7.5"]
        assert column("gradebook.csv", "Effort") == ["007", "B+", "B+"]
    assert [file.read_bytes() for file in Path().glob("gradebook-*")] == [typed]


def test_a_mark_typed_into_a_spreadsheet_is_taken_too():
    grade("-o", "marks.xlsx")
    cells = openpyxl.load_workbook("marks.xlsx")
    cells.active["C2"] = 9
    cells.save("marks.xlsx")
    grade("-o", "marks.xlsx")
    assert lessons.Gradebook("in", "class.csv").scores["Ada Quill"] == {TITLE: 9}


def type_in(student, mark):
    rows = records(Path("gradebook.csv").read_text("utf-8"))
    typed = [row | {TITLE: mark} if row["Student"] == student else row for row in rows]
    write(Path("gradebook.csv"), typed)


@locks_files
@pytest.mark.parametrize("others_may_read", [True, False])
def test_files_that_are_open_are_named_and_all_others_are_written(others_may_read, capsys):
    words = ["--fill-in", "upload.csv", "--feedback", "returned", "-o", "gradebook.csv"]
    words += ["-o", "marks.xlsx", "-o", "gradebook.html"]
    grade(*words)
    locked = [Path("upload.csv"), Path("gradebook.csv"), Path("returned/Ada Quill.html")]
    others = [Path("marks.xlsx"), Path("gradebook.html"), Path("returned/Bo Reed.html")]
    before = {file: file.read_bytes() for file in locked + others}
    for student in "Ada Quill", "Bo Reed":
        worked(student, QUIZ[:5], hand_in="in")
    capsys.readouterr()
    with ExitStack() as excel:
        for file in locked:
            excel.enter_context(held_open(file, others_may_read))
        assert main(["grade", "in", "--students", "class.csv", *words]) == 1
    said = capsys.readouterr()
    assert "Wrote marks.xlsx, gradebook.html\n" in said.out and "Close them" in said.err
    assert [file for file in before if file.name in said.err] == locked
    assert [file for file in before if file.read_bytes() == before[file]] == locked
    # The 5 never reached the table, so a 5 that is typed there is the teacher's own.
    type_in("Ada Quill", "5")
    worked("Ada Quill", QUIZ, hand_in="in")
    grade(*words)
    assert column("gradebook.csv", TITLE) == column("upload.csv", TITLE) == ["5", "5", ""]


@locks_files
def test_watching_waits_for_an_open_table_and_counts_its_saved_marks(monkeypatch, capsys):
    grade()
    type_in("Cy Sample", "7")
    excel, uploads = ExitStack(), []
    excel.enter_context(held_open("gradebook.csv"))

    def wait(seconds):
        uploads.append(column("upload.csv", TITLE))
        if len(uploads) == 1:
            worked("Ada Quill", QUIZ[:5], hand_in="in")
        elif len(uploads) == 3:
            excel.close()
        elif len(uploads) == 4:
            assert column("gradebook.csv", TITLE) == ["5", "3", "7"]
            raise KeyboardInterrupt

    monkeypatch.setattr(time, "sleep", wait)
    grade("--watch", "--fill-in", "upload.csv")
    assert uploads[:2] == [["2", "3", "7"], ["5", "3", "7"]]
    assert capsys.readouterr().out.count("'gradebook.csv' is open") == 1
    assert [file.name for file in Path().glob("gradebook-*")] == ["gradebook-edited-1.csv"]


def test_a_typed_mark_is_taken_once_even_if_the_table_is_not_written_again():
    grade()
    type_in("Ada Quill", "7")
    book = lessons.Gradebook("in", "class.csv")
    book.take_marks_from("gradebook.csv")
    assert book.scores["Ada Quill"] == {TITLE: 7}
    book.set_mark("Ada Quill", TITLE, 8)
    grade()
    assert column("gradebook.csv", TITLE) == ["8", "3", ""]


@locks_files
def test_a_class_list_that_cannot_be_read_while_it_is_open_is_named(capsys):
    with held_open("class.csv", others_may_read=False):
        assert main(["grade", "in", "--students", "class.csv"]) == 1
    assert "'class.csv' is open in another program" in capsys.readouterr().err


def test_the_command_prints_any_name_to_a_western_european_pipe():
    write_list("Łucja 王,101", "Zoë Reed,102")
    worked("Łucja 王", QUIZ[:2], hand_in="in")
    worked("Łucja Unlisted", QUIZ[:2], hand_in="in")
    command = [sys.executable, "-m", "hexwidgets", "grade", "in", "--students", "class.csv"]
    said = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Zoë Reed" in said.decode("cp1252") and rb"\u0141ucja Unlisted" in said
    assert column("gradebook.csv", "Student") == ["Łucja 王", "Zoë Reed"]


def test_a_table_that_the_record_does_not_know_is_kept_beside_the_new_one():
    old = f"Student,ID,{TITLE},Total,Out of,Notes\nAda Quill,101,8,8,9,\n"
    Path("gradebook.csv").write_text(old)
    grade()
    assert Path("gradebook-edited-1.csv").read_text() == old
    assert column("gradebook.csv", TITLE) == ["2", "3", ""]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_all_that_is_written_is_private():
    Path("gradebook.csv").touch(0o666)
    Path("class-matches.csv").write_text("written on the sheet,student\nAdda,Ada Quill\n")
    grade("--fill-in", "upload.csv", "--feedback", "returned")
    files = {*Path().glob("*.*"), *Path("returned").iterdir()} - {Path("class.csv")}
    assert len(files) == 8 and {file.stat().st_mode & 0o777 for file in files} == {0o600}


def test_the_record_stays_out_of_the_hand_in_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)
    with pytest.raises(ValueError, match="cannot go in the hand-in folder"):
        lessons.Gradebook(".", "../class.csv", record="record.sqlite")
    book = lessons.Gradebook(".", "../class.csv")
    with pytest.raises(ValueError, match="cannot go in the hand-in folder"):
        book.save_feedback("returned")
    assert len(list(folder.iterdir())) == 2


def test_a_title_cannot_steer_the_terminal(capsys):
    worked("Ada Quill", title="\x1b[2Jwiped\x9b", hand_in="in")
    grade("--fill-in", "upload.csv")
    said = capsys.readouterr().out
    assert said.count("wiped") > 1 and all(line.isprintable() for line in said.split("\n"))
