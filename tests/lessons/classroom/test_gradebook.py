"""From sheets to scores: reading, matching, marking again, and which sheet counts."""

import io
import os
import random
import shutil
import zipfile
from datetime import date

import openpyxl
import pytest

from hexwidgets import lessons
from hexwidgets.cli import main
from hexwidgets.lessons.classroom import gradebook
from hexwidgets.lessons.classroom.sheets import read_sheets
from hexwidgets.reading import submissions
from tests.lessons.hand_ins import QUIZ, RELEASED, TITLE, edit, records, worked, write
from tests.lessons.own_lesson import LESSON, RIGHT, price
from tests.reading.test_tables import as_ods

CLASS = ["Ada Quill", "Bo O'Neil", "Cy Sample", "José García", "Łucja Przykład"]
RELEASED_SCORES = {
    "Ada Quill": {TITLE: 6},
    "Bo O'Neil": {"Pixels and rounding": 6},
    "Cy Sample": {TITLE: 3},
    "José García": {TITLE: 5},
    "Łucja Przykład": {},
}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def test_released_sheets_are_borne_out_whichever_name_dealt_them():
    book = lessons.Gradebook(RELEASED, CLASS, due="2000-01-01")
    assert (book.scores, book.flagged, book.unmatched, book.late) == (RELEASED_SCORES, [], [], [])
    assert ("Łucja Przykład", TITLE) in book.missing and len(book.missing) == 6
    assert "These sheets have no dates: Bo O'Neil" in repr(book)
    marks = book.lessons[TITLE].grades["Cy Sample"].marks
    assert marks["count_steps"].mistakes[0].startswith("Count the steps, not the cells")


@pytest.mark.parametrize("how", ["semicolons", "utf-16", "xlsx", "ods", "pasted together"])
def test_a_spreadsheet_may_have_saved_them_again(folder, how):
    worked("Łucja Przykład", ["cell_height"], "pixels", seed=3).save(folder / "new.csv")
    shutil.copytree(RELEASED, folder, dirs_exist_ok=True)
    for file in sorted(folder.iterdir()):
        text = file.read_text("utf-8")
        rows = records(text)
        file.unlink()
        if how == "semicolons":
            for row in rows:
                row["score"] += ",0" if row["score"] else ""
                if "(" not in row["answer"]:
                    row["answer"] = row["answer"].replace(".", ",")
            write(file, rows, delimiter=";")
        elif how == "utf-16":
            write(file, [dict(reversed(row.items())) for row in rows[::-1]], how, delimiter="\t")
        elif how == "xlsx":
            cells = openpyxl.Workbook()
            for row in [["My results"], [], list(rows[0]), *(row.values() for row in rows)]:
                cells.active.append([int(c) if c.isdigit() else c or None for c in row])
            cells.save(file.with_suffix(".xlsx"))
        elif how == "ods":
            table = [list(rows[0]), *(row.values() for row in rows)]
            file.with_suffix(".ods").write_bytes(as_ods(table))
        else:
            with (folder / "all.csv").open("a", encoding="utf-8") as together:
                together.write(text)
    book = lessons.Gradebook(folder, CLASS)
    new = {"Łucja Przykład": {"Pixels and rounding (second edition)": 1}}
    assert book.scores == RELEASED_SCORES | new
    assert (book.flagged, book.skipped) == ([], [])


def test_a_sheet_that_is_not_utf8_counts_once_its_encoding_is_given(folder, monkeypatch, capsys):
    encodings = {"José García": "cp1252", "Łucja Przykład": "utf-8", "Zoë Test": "utf-8-sig"}
    files = {
        f"{encoding}.csv": worked(name).to_csv()[1:].encode(encoding, "replace")
        for name, encoding in encodings.items()
    }
    (folder / "all.zip").write_bytes(zipped(files))
    [(file, why)] = lessons.Gradebook(folder).skipped
    assert file == "all.zip/cp1252.csv" and "not UTF-8" in why and "--encoding" in why
    for students in None, "\n".join(encodings).encode():
        book = lessons.Gradebook(folder, students, encoding="cp1252")
        assert book.scores == {name: {TITLE: 6} for name in encodings}
    monkeypatch.chdir(folder.parent)
    assert main(["grade", "in", "--encoding", "cp1252"]) == 0
    assert "3 handed in" in capsys.readouterr().out
    with pytest.raises(ValueError, match="no encoding called 'runes'"):
        lessons.Gradebook(folder, encoding="runes")


def test_decisions_that_are_not_utf8_are_kept_until_their_encoding_is_given(folder, tmp_path):
    worked("Pepé").save(folder / "a.csv")
    matches = tmp_path / "in-matches.csv"
    matches.write_text("written on the sheet;student\nPepé;José García\n", "cp1252")
    with pytest.raises(ValueError, match=r'in-matches\.csv: .*"CSV UTF-8", or .*--encoding'):
        lessons.Gradebook(folder, CLASS)
    assert lessons.Gradebook(folder, CLASS, encoding="cp1252").scores["José García"] == {TITLE: 6}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-be"])
def test_a_copy_of_a_list_that_is_not_utf8_replaces_only_an_earlier_copy(folder, encoding):
    worked("Zoë").save(folder / "a.csv")
    book = lessons.Gradebook(folder, "Name,ID\nZoë,1".encode(encoding), encoding=encoding)
    for _ in range(2):
        book.fill_in(folder.parent / "copy.csv")
    for other in "Café,Tea\n1,2".encode(encoding), b"\xff\0\xff":
        (folder.parent / "other.csv").write_bytes(other)
        with pytest.raises(ValueError, match="exists and is not"):
            book.fill_in(folder.parent / "other.csv")


def test_a_download_is_read_with_its_zips_and_strays_are_listed(tmp_path):
    sheet = worked("Ada Quill").to_csv()
    files = {
        "Ada Quill_7_file/work.zip": zipped({"results.csv": sheet}),
        "Cy Sample_8_file/results.csv": worked("").to_csv(),
        "__MACOSX/._results.csv": "\0",
        "cut.csv": sheet[: sheet.index("count_steps")],
        "deep.zip": zipped({"deeper.zip": zipped({"a.csv": sheet})}),
        "empty.csv": "",
        "half.zip": zipped({"a.csv": sheet})[:99],
        "photo.png": b"\x89PNG\0exercise",
        "work.ipynb": '{"cells": ["exercise"]}',
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    book = lessons.Gradebook(tmp_path / "all.zip", CLASS)
    assert book.scores["Ada Quill"] == {TITLE: 6}
    assert list(map(book.offers, book.unmatched)) == [["Cy Sample"]]
    assert [name.partition("/")[0] for name, _ in book.skipped] == list(files)[3:]
    assert dict(book.skipped)["cut.csv"] == "it is damaged. Row 2 was left out: it has no exercise"


@pytest.mark.skipif(os.name != "posix", reason="Windows has no pipes in folders")
def test_links_pipes_and_huge_files_stop_nothing(folder, monkeypatch):
    monkeypatch.setattr(submissions, "_LARGEST_FILE", 2**20)
    worked("Ada").save(folder / "a.csv")
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "pipe.csv")
    (folder / "big.csv").write_bytes(bytes(2**20 + 1))
    (folder / "bomb.zip").write_bytes(zipped({"b.csv": bytes(2**20 + 1)}))
    book = lessons.Gradebook(folder)
    assert book.scores == {"Ada": {TITLE: 6}}
    assert list(dict(book.skipped)) == ["big.csv", "bomb.zip/b.csv", "loop", "pipe.csv"]


@pytest.mark.parametrize(
    ("written", "sure", "offers"),
    [
        ("García, José", "José García", None),
        ("jose  garcia", "José García", None),
        ("PRZYKLAD Lucja", "Łucja Przykład", None),
        ("bo oneil", "Bo O'Neil", None),
        ("Morgan, Lee", "Lee Morgan", None),
        ("Zoe Test", "Zoe Test", None),
        ("zoe test", None, ["Zoe Test", "Zoë Test"]),
        ("Ada Quil", None, ["Ada Quill"]),
        ("ada", None, ["Ada Quill"]),
        ("A. Quill", None, ["Ada Quill"]),
        ("adaquill", None, ["Ada Quill"]),
        ("José García López", None, ["José García"]),
        ("Kuill, Adda", None, ["Ada Quill"]),
        ("Ada Sample", None, []),
        ("Nobody Known", None, []),
        ("?", None, []),
    ],
)
def test_a_sure_match_is_taken_and_a_doubtful_one_is_only_offered(folder, written, sure, offers):
    worked(written, ["far_apart"], "far_apart").save(folder / "a.csv")
    book = lessons.Gradebook(folder, [*CLASS, "Lee Morgan", "Morgan Lee", "Zoe Test", "Zoë Test"])
    assert {name: s for name, s in book.scores.items() if s} == (
        {sure: {"Far apart": 1}} if sure else {}
    )
    assert list(map(book.offers, book.unmatched)) == ([] if sure else [offers])


def test_decisions_are_remembered_and_namesakes_are_settled_sheet_by_sheet(folder, tmp_path):
    (students := tmp_path / "7b.csv").write_text("Name,ID\nAda Quill,1\nAda Quill,2\nBo Reed,3\n")
    for number, name in enumerate(["Ada Quill", "Ada Quill", "B Read", "Teacher", ""], 1):
        worked(name, QUIZ[:number]).save(folder / f"{'abcde'[number - 1]}.csv")
    book = lessons.Gradebook(folder, students)
    assert len(book.unmatched) == 5
    book.match(book.unmatched[0], "2")
    assert len(book.unmatched) == 4
    book.match("b.csv", "Ada Quill (1)")
    book.match("b read", "bo reed")
    book.match("Teacher", None)
    for written, student in ("e.csv", "Ada Quill"), ("e.csv", "Zed"), ("f.csv", "Bo Reed"):
        with pytest.raises(ValueError, match=r"no one student|no sheet is signed"):
            book.match(written, student)
    worked("B Read", ["far_apart"], "far_apart").save(folder / "next week.csv")
    again = lessons.Gradebook(folder, students)
    assert again.scores == {
        "Ada Quill (1)": {TITLE: 2},
        "Ada Quill (2)": {TITLE: 1},
        "Bo Reed": {TITLE: 3},
    }
    assert [sheet.file for sheet in again.unmatched] == ["e.csv", "next week.csv"]
    assert list(dict(again.skipped)) == ["d.csv"]
    (folder / "next week.csv").unlink()
    (folder / "c.csv").rename(folder / "moved.csv")
    worked("Ada Quill").save(folder / "a.csv")
    assert again.refresh() and [sheet.file for sheet in again.unmatched] == ["a.csv", "e.csv"]
    assert again.scores["Bo Reed"] == {TITLE: 3}


@pytest.mark.parametrize(
    ("exercise", "cells", "score", "flag"),
    [
        ("wrap_around", {"score": "1"}, 2, "there is no answer"),
        ("wrap_around", {"score": "1", "attempts": "1", "answer": "(9, 9)"}, 2, "is not right"),
        ("wrap_around", {"score": "1", "attempts": "1", "answer": "x", "built_in": "no"}, 2, "not"),
        ("ring", {"score": "1", "attempts": "1", "answer": "fails on ring()"}, 2, "is not right"),
        ("far_apart", {"score": "50"}, 2, "which is no score"),
        ("far_apart", {"score": "0"}, 2, "the answer is right"),
        ("far_apart", {"exercise": "count_steps"}, 1, "more than once"),
        ("far_apart", {"attempts": "lots"}, 1, "Row 4 was left out"),
    ],
)
def test_an_edited_sheet_gains_nothing_and_is_flagged(folder, exercise, cells, score, flag):
    worked("Ada", QUIZ[:2]).save(folder / "a.csv")
    edit(folder / "a.csv", exercise, **cells)
    book = lessons.Gradebook(folder)
    assert book.scores == {"Ada": {TITLE: score}}
    assert flag in book.flagged[0][2]


def test_a_friends_sheet_under_ones_own_name_does_not_count(folder):
    questions = ["far_apart", "mark_an_overlap"]
    for file, name in ("copied", "Ada Quill"), ("mended", "Cy Sampel"):
        worked(name, questions).save(folder / f"{file}.csv")
    edit(folder / "copied.csv", student="Bo O'Neil")
    edit(folder / "mended.csv", student="Cy Sample")
    book = lessons.Gradebook(folder, CLASS)
    assert (book.scores["Bo O'Neil"], book.scores["Cy Sample"]) == ({TITLE: 0}, {TITLE: 2})
    assert "dealt to Ada Quill" in book.flagged[0][2]


def test_invented_rows_and_another_seed_are_flagged(folder):
    for name, seed in ("Ada", 0), ("Bo", 0), ("Cy", 9):
        worked(name, QUIZ[:1], seed=seed).save(folder / f"{name}.csv")
    rows = records((folder / "Bo.csv").read_text("utf-8"))
    write(folder / "Bo.csv", [*rows, rows[0] | {"exercise": "bonus"}])
    book = lessons.Gradebook(folder)
    assert [scores[TITLE] for scores in book.scores.values()] == [1, 1, 1]
    [(bo, _, bonus), (cy, _, seed)] = book.flagged
    assert (bo, cy, book.lessons[TITLE].out_of) == ("Bo", "Cy", 10)
    assert "bonus" in bonus and "seed 9" in seed


def test_drills_single_exercises_and_a_signed_sheet_are_marked_again(folder):
    right = ["far_apart_1", "far_apart_3", "same_s"]
    work = worked("", right, [lessons.Drill("far_apart", 3), "same_s"], title="Mix", seed=5)
    work.summary.widget.press("Name", "Ada")
    work.save(folder / "a.csv")
    edit(folder / "a.csv", "far_apart_2", score="1", attempts="1", answer="99")
    book = lessons.Gradebook(folder)
    assert (book.scores, len(book.flagged)) == ({"Ada": {"Mix": 3}}, 1)


def test_a_teachers_own_exercises_are_marked_again_only_when_given(folder):
    def far_apart(dice):
        return lessons.ShortAnswer("Not the built-in one?", "yes")

    work = lessons.Workbook([*LESSON, far_apart], "Ada")
    for name, answer in (RIGHT | {"far_apart": "yes", "why": "They cancel."}).items():
        work.answer(name, answer)
    work.save(folder / "a.csv")
    edit(folder / "a.csv", "price", answer="12")
    trusting = lessons.Gradebook(folder)
    assert (trusting.scores["Ada"]["Exercises"], trusting.flagged) == (6, [])
    assert trusting.lessons["Exercises"].out_of == 7
    checking = lessons.Gradebook(folder, exercises=[*LESSON, far_apart])
    assert (checking.scores["Ada"]["Exercises"], len(checking.flagged)) == (5, 1)


def test_a_test_is_a_lesson_apart_from_its_practice(folder):
    worked("Ada Apart", ["price"], price).save(folder / "a.csv")
    worked("Ada Apart", [], price, tries=1).save(folder / "b.csv")
    scores = lessons.Gradebook(folder).scores
    assert scores == {"Ada Apart": {"Exercises": 1, "Exercises (test)": 0}}


def test_code_in_a_sheet_is_never_run(folder):
    worked("Ada").save(folder / "a.csv")
    code = f"__import__('pathlib').Path({str(folder / 'ran')!r}).touch()"
    edit(folder / "a.csv", code=code, answer=code, score="1", attempts="1")
    book = lessons.Gradebook(folder)
    book.save("report.html")
    assert book.scores == {"Ada": {TITLE: 0}} and not (folder / "ran").exists()


def test_the_best_sheet_counts_and_of_equals_the_one_on_time(folder):
    for file, right, day in ("a", 2, 4), ("b", 4, 5), ("c", 4, 6), ("d", 0, 7):
        worked("Ada", QUIZ[:right]).save(folder / f"{file}.csv")
        edit(folder / f"{file}.csv", when=f"2027-03-0{day}T23:59:00")
    book = lessons.Gradebook(folder, due="2027-03-05")
    assert (book.scores, book.twice, book.late) == ({"Ada": {TITLE: 4}}, [("Ada", TITLE)], [])
    assert "Counted b.csv (4 points), and not c.csv (4 points), a.csv (2 points)" in repr(book)


@pytest.mark.parametrize(
    ("due", "late"),
    [
        ("2027-03-05 10:00Z", False),
        ("2027-03-05 9:59+00:00", True),
        (date(2027, 3, 3), True),
        ({"distance": "2027-03-03", "lines": "2027-03-09"}, True),
        ({"lines": "2027-03-03"}, False),
    ],
)
def test_deadlines(folder, due, late):
    worked("Ada", QUIZ[:1]).save(folder / "a.csv")
    edit(folder / "a.csv", QUIZ[0], when="2027-03-05T12:00:00+02:00")
    assert bool(lessons.Gradebook(folder, due=due).late) == late


@pytest.mark.parametrize("due", ["03/05/2027", "Friday", "2027-13-01", 5])
def test_a_deadline_that_could_be_misread_is_refused(folder, due):
    with pytest.raises((TypeError, ValueError), match="2027-03-05"):
        lessons.Gradebook(folder, due=due)


def test_lessons_can_be_chosen_before_anyone_has_handed_them_in():
    book = lessons.Gradebook(RELEASED, CLASS[:2], lessons=["pixels", "lines"])
    assert book.missing == [
        ("Ada Quill", "Pixels and rounding"),
        ("Ada Quill", "Lines and sight"),
        ("Bo O'Neil", "Lines and sight"),
    ]


def test_refreshing_reads_only_what_has_changed(folder, monkeypatch):
    work = worked("Ada", QUIZ[:1], hand_in=folder)
    worked("Bo").save(folder / "bo.csv")
    read = []

    def counting(*given, **options):
        read.append(1)
        return read_sheets(*given, **options)

    monkeypatch.setattr(gradebook, "read_sheets", counting)
    book = lessons.Gradebook(folder)
    read.clear()
    assert not book.refresh()
    work.answer(QUIZ[1], work.questions[QUIZ[1]].answer)
    assert book.refresh() and read == [1]
    assert book.scores == {"Ada": {TITLE: 2}, "Bo": {TITLE: 6}}
    (folder / "bo.csv").unlink()
    assert book.refresh() and list(book.scores) == ["Ada"]


def test_a_simulated_class_of_every_lesson_is_borne_out(tmp_path):
    students, folder = lessons.simulate_class(tmp_path, 3, lessons.TOPICS, untidy=False)
    book = lessons.Gradebook(folder, students)
    rows = [row for file in folder.iterdir() for row in records(file.read_text("utf-8"))]
    claimed = sum(int(row["points"]) for row in rows if row["score"] == "1")
    assert sum(sum(scores.values()) for scores in book.scores.values()) == claimed > 0
    assert (book.flagged, book.missing, len(book.lessons)) == ([], [], len(lessons.TOPICS))
    with pytest.raises(FileExistsError):
        lessons.simulate_class(tmp_path)


def test_a_file_that_could_not_be_read_is_tried_again(folder, monkeypatch):
    def fail(*_):
        raise OSError(116, "Stale file handle")

    worked("Ada").save(folder / "a.csv")
    with monkeypatch.context() as drive:
        drive.setattr(submissions.SharedFolder, "read", fail)
        book = lessons.Gradebook(folder)
        assert book.skipped == [("a.csv", "it cannot be read: Stale file handle")]
        assert not book.refresh()
    assert book.refresh() and book.scores == {"Ada": {TITLE: 6}}


def test_a_strangers_lesson_is_missed_by_nobody(folder):
    for name, exercise in ("Ada Quill", "far_apart"), ("Ada Quil", "same_s"), ("Zed", "find_cells"):
        worked(name, [exercise], exercise).save(folder / f"{exercise}.csv")
    assert lessons.Gradebook(folder, ["Ada Quill"]).missing == [("Ada Quill", "Same s")]


@pytest.mark.parametrize("column", ["tries", "assignment", "points", "round", "history", "seed"])
def test_no_value_in_a_cell_stops_the_grading(folder, column):
    ancient = '[{"id": 1, "when": "1971-01-01", "right": 1}]'
    for number, text in enumerate(["9" * 90, "0", "", "[[]]", "[{}]", "\0'", "nan", ancient]):
        work = worked("Ada", ["far_apart"], "far_apart", tries=2, title=f"Test {number}")
        work.save(folder / f"{number}.csv")
        edit(folder / f"{number}.csv", **{column: text})
    book = lessons.Gradebook(folder, ["Ada"])
    for file in "marks.csv", "report.html":
        book.save(file)
    assert len(book.lessons) + len(book.skipped) == 8


def test_no_damage_to_a_sheet_stops_the_grading_or_gains_a_point(folder):
    sheet, dice = worked("Ada", QUIZ[:3]).to_csv().encode(), random.Random(1)
    junk = b'"', b",", b"\n", b"\0", b"\xff", b"9" * 5000, b"$\\frac{$", b"-", b"1e999"
    for number in range(60):
        cut = dice.randrange(len(sheet))
        rest = sheet[cut + dice.choice([0, 1, 30, 9999]) :]
        (folder / f"{number}.csv").write_bytes(sheet[:cut] + dice.choice(junk) + rest)
    book = lessons.Gradebook(folder, ["Ada"])
    book.save("report.html")
    assert max(book.scores["Ada"].values()) == 3 and book.skipped
