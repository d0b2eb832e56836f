"""What a results sheet records, and workbooks that hand in by themselves."""

import json
import os
import threading
from datetime import UTC, datetime

import pytest

from hexwidgets import lessons
from hexwidgets._common import folder as _folder
from hexwidgets.lessons.exercises import records as kept
from hexwidgets.widget import Note
from tests.lessons.cells import run_cells
from tests.lessons.hand_ins import QUIZ, TITLE, records, worked
from tests.lessons.own_lesson import price

SQUARES = "def gap(a, b):\n    return abs(a - b)\n\ndef unused(): ..."
DISTANCE = "def distance(a, b):\n    return sum(gap(x, y) for x, y in zip(a, b))"


def row(work, name):
    return next(each for each in records(work.to_csv()) if each["exercise"] == name)


def notes(view):
    return " ".join(control.text for control in view.controls() if isinstance(control, Note))


def test_a_sheet_has_the_time_the_question_and_the_mistakes_on_the_way(monkeypatch):
    work = lessons.Workbook("distance", "Ada")
    question = work.questions["size_of_a_range"]
    cells = question.answer
    for seconds, answer in enumerate([cells - 1, 2, cells - 1, cells, cells]):
        monkeypatch.setattr(kept.time, "time", lambda seconds=seconds: 10**9 + seconds)
        work.answer("size_of_a_range", answer)
    found = row(work, "size_of_a_range")
    assert datetime.fromisoformat(found["when"]) == datetime(2001, 9, 9, 1, 46, 43, tzinfo=UTC)
    assert (found["question"], found["mistakes"]) == (question.prompt, "The centre counts too.")
    assert row(work, "far_apart")["when"] == ""


def test_a_sheet_has_the_code_with_its_helpers():
    work = lessons.Workbook("distance", "Ada")
    work.check(run_cells(SQUARES, DISTANCE)["distance"])
    found = row(work, "distance")
    assert found["code"] == f"{DISTANCE}\n\ndef gap(a, b):\n    return abs(a - b)"
    assert found["mistakes"].startswith("|dq| + |dr| is the distance on squares.")


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        ("def distance(a): return 1", "The function takes the wrong arguments."),
        ("def distance(a, b): print(a.q)", "It prints, and does not return."),
        ("def distance(a, b): a.q + b.q", "A return is missing."),
        ("def distance(a, b): return dq", "It raises NameError."),
        ("def distance(a, b): return [a]", "It does not return a number."),
        ("def distance(a, b):\n    while True: a = b", "A loop never ends."),
        ("def distance(a, b): return 7", ""),
    ],
)
def test_slips_in_any_function_are_named(code, mistake):
    work = lessons.Workbook("distance.distance")
    work.check(run_cells(code)["distance"])
    assert row(work, "distance")["mistakes"] == mistake


def test_mistakes_and_times_come_back_with_the_answers(monkeypatch):
    before = lessons.Workbook("distance", "Ada")
    cells = before.questions["size_of_a_range"].answer
    before.answer("size_of_a_range", cells - 1)
    before.answer("size_of_a_range", cells)
    before.check(run_cells(SQUARES, DISTANCE)["distance"])
    monkeypatch.setattr(kept.time, "time", lambda: 2**33)
    after = worked("Ada", ["size_of_a_range"])
    after.quiz.resume(before.quiz.backup().text)
    assert row(after, "size_of_a_range") == row(before, "size_of_a_range")
    assert row(after, "distance")["mistakes"] == row(before, "distance")["mistakes"] != ""


@pytest.mark.parametrize("history", [{"when": 1e99}, {"when": "noon"}, {"mistakes": 4}, []])
def test_a_damaged_history_does_not_spoil_the_sheet(history):
    work = lessons.Workbook([price, "far_apart"])
    work.quiz.resume(json.dumps({"far_apart": ["1", 1, history], "price": ["11", 1]}))
    assert [each["score"] for each in records(work.to_csv())] == ["1", "0"]


def test_a_tests_sheet_gives_no_advice_but_the_teacher_gets_it(tmp_path):
    work = lessons.Workbook("size_of_a_range", "Ada", tries=2, hand_in=tmp_path)
    work.answer("size_of_a_range", work.questions["size_of_a_range"].answer - 1)
    assert "centre" not in work.to_csv()
    [lesson] = lessons.Gradebook(tmp_path).lessons.values()
    assert lesson.grades["Ada"].marks["size_of_a_range"].mistakes == ("The centre counts too.",)


def test_each_answer_is_handed_in_and_a_private_umask_does_not_hide_it(tmp_path):
    umask = os.umask(0o077)
    try:
        work = lessons.Workbook("distance", "../Ada", hand_in=tmp_path)
        assert not list(tmp_path.iterdir())
        for name in QUIZ[:2]:
            work.answer(name, work.questions[name].answer)
            [file] = tmp_path.iterdir()
            assert file.read_bytes().decode() == work.to_csv()
    finally:
        os.umask(umask)
    assert file.stat().st_mode & 0o777 == (0o644 if os.name == "posix" else 0o666)
    assert "Handed in" in notes(work.quiz) and "Handed in" in notes(work.summary)


def test_workbooks_of_one_student_add_up_and_none_takes_anything_away(tmp_path):
    first = worked("Ada", QUIZ[:3], hand_in=tmp_path)
    first.answer("distance", lambda a, b: a.distance(b))
    second = worked("Ada", QUIZ[3:5], hand_in=tmp_path)
    second.answer(QUIZ[0], 99)
    lessons.Workbook("distance", "Ada", hand_in=tmp_path).answer(QUIZ[1], 99)
    book = lessons.Gradebook(tmp_path)
    assert (book.scores, book.twice, book.flagged) == ({"Ada": {TITLE: 6}}, [], [])


@pytest.mark.parametrize(("before", "score"), [([1], 1), ([1, 2], 0)])
def test_another_browser_gives_no_tries_back(tmp_path, monkeypatch, before, score):
    for seconds, answers in (10**9, before), (10**9 + 60, [11]):
        monkeypatch.setattr(kept.time, "time", lambda seconds=seconds: seconds)
        work = lessons.Workbook(price, "Ada", tries=2, hand_in=tmp_path)
        for answer in answers:
            work.answer("price", answer)
    assert lessons.Gradebook(tmp_path).scores == {"Ada": {"Exercises": score}}


def test_signing_renames_the_sheet_that_was_handed_in(tmp_path):
    work = worked("", hand_in=tmp_path)
    work.summary.widget.press("Name", "Ada")
    book = lessons.Gradebook(tmp_path, ["Ada"])
    assert (book.scores, book.unmatched) == ({"Ada": {TITLE: 6}}, [])


def test_an_unreachable_folder_is_told_of_and_catches_up(tmp_path, capsys):
    folder = tmp_path / "drive"
    work = worked("Ada", QUIZ[:2], hand_in=folder)
    assert capsys.readouterr().err.count("Not handed in yet") == 1
    assert "it is not there" in notes(work.quiz) and work.score == 2
    assert work.quiz.effects().tick and not folder.exists()
    folder.mkdir()
    work.quiz.tick()
    assert "Handed in" in notes(work.quiz)
    assert lessons.Gradebook(folder).scores == {"Ada": {TITLE: 2}}


def test_a_sheet_that_was_deleted_is_written_again(tmp_path):
    work = worked("Ada", QUIZ[:2], hand_in=tmp_path)
    [file] = tmp_path.iterdir()
    inode = file.stat().st_ino
    work.quiz.tick()
    assert file.stat().st_ino == inode and work.quiz.effects().tick
    file.unlink()
    work.quiz.tick()
    assert file.read_bytes().decode() == work.to_csv()


def test_a_sheet_carries_the_identities_and_the_points():
    def hard(dice):
        return lessons.ShortAnswer("?", 1, points=2.5)

    work = lessons.Workbook(["far_apart", hard], "Ada", student_id="007", assignment="a1")
    work.answer("hard", 1)
    wanted = {"student_id": "007", "assignment": "a1", "points": "2.5", "score": "1", "history": ""}
    assert row(work, "hard").items() >= wanted.items() and (work.score, work.out_of) == (2.5, 3.5)
    assert repr(work.quiz).startswith(repr(lessons.Workbook("far_apart", "Ada").quiz))
    with pytest.raises(ValueError, match="not for these questions"):
        lessons.Workbook(["far_apart", hard], "Ada", assignment="a2").resume(work.backup().text)


def test_a_folder_that_hangs_does_not_hold_the_student_up(tmp_path, monkeypatch):
    back, write = threading.Event(), _folder.SharedFolder.write
    monkeypatch.setattr(_folder, "_PATIENCE", 0.01)
    monkeypatch.setattr(_folder.SharedFolder, "write", lambda *given: back.wait() and write(*given))
    work = worked("Ada", hand_in=tmp_path)
    assert "does not answer" in notes(work.summary)
    writer = work.live_sheet._file._writer
    back.set()
    writer.join()
    assert "Handed in" in notes(work.summary)
    assert lessons.Gradebook(tmp_path).scores == {"Ada": {TITLE: 6}}


@pytest.mark.parametrize("folder", ["", True, 5])
def test_hand_in_must_be_a_folders_name(folder):
    with pytest.raises((TypeError, ValueError), match="folder's name"):
        lessons.Workbook("far_apart", hand_in=folder)
