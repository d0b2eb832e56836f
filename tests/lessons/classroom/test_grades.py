"""Columns, tries, and the teacher's own marks, comments and deadlines."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from hexwidgets import lessons
from hexwidgets.lessons.exercises.contents import deal_round
from hexwidgets.lessons.topics import EXERCISES
from tests.lessons.hand_ins import (
    QUIZ,
    TITLE,
    edit,
    hand_out,
    opened,
    records,
    worked,
    write,
    write_list,
    write_notebook,
)
from tests.lessons.own_lesson import price, why

NAMES = "Ada Quill", "Bo Reed", "Cy Sample"


@pytest.fixture(autouse=True)
def class_list(folder):
    write_list(*(f"{name},{number}" for number, name in enumerate(NAMES, 101)))


def graded(**options):
    return lessons.Gradebook("in", "class.csv", **options)


@pytest.mark.parametrize("extra", [[], ["distance"]])
def test_a_drill_of_the_topic_is_a_column_of_its_own(extra):
    for name in NAMES:
        worked(name, hand_in="in")
    for name in NAMES[:2]:
        worked(name, ["far_apart_1"], [*extra, lessons.Drill("distance", 2)], hand_in="in")
    book = graded()
    assert (book.lessons[TITLE].out_of, book.flagged) == (10, [])
    assert book.scores["Ada Quill"] == {TITLE: 6, f"{TITLE} (drill)": 1}
    assert book.scores["Cy Sample"] == {TITLE: 6}


def test_classwork_and_homework_on_one_topic_are_two_columns():
    hand_out("3")
    hand_out("3", "-o", "home")
    hand_out("3", "-o", "more", "--title", "Revision")
    for count, folder in enumerate(["handouts", "home", "more"], 1):
        opened(f"{folder}/Ada Quill", QUIZ[:count])
    worked("Ada Quill", QUIZ[:4], seed=7, hand_in="in")
    assert graded().scores["Ada Quill"] == {
        TITLE: 1,
        f"{TITLE} (no. 2)": 2,
        "Revision": 3,
        f"{TITLE} (seed 7)": 4,
    }


def test_work_from_before_a_hand_out_is_not_part_of_it():
    hand_out("3")
    worked("Ada Quill", QUIZ[:4]).save("in/last term.csv")
    edit(Path("in/last term.csv"), when="2020-01-01T10:00:00+00:00")
    opened("handouts/Ada Quill", QUIZ[:1])
    worked("Bo Reed", QUIZ[:2]).save("in/own notebook.csv")
    book, later = graded(), f"{TITLE} (no. 2)"
    assert list(book.scores.values()) == [{TITLE: 4, later: 1}, {later: 2}, {}]
    assert book.flagged == []


def test_two_tests_with_no_title_are_two_columns_which_keep_their_names():
    def second(dice):
        return lessons.ShortAnswer("One more than 1?", 2)

    worked("Ada Quill", ["price"], price, tries=1).save("in/a.csv")
    worked("Ada Quill", [], second, tries=1).save("in/b.csv")
    graded().save("marks.csv")
    both = graded().scores["Ada Quill"]
    assert sorted(both.values()) == [0, 1]
    for file, score in ("a", 1), ("b", 0):
        alone = lessons.Gradebook(f"in/{file}.csv", "class.csv").scores["Ada Quill"]
        assert alone.items() < both.items() and list(alone.values()) == [score]


def test_a_live_sheet_and_a_download_are_joined():
    worked("Ada Quill", QUIZ[:2], hand_in="in")
    worked("Ada Quill", QUIZ[2:5]).save("in/download.csv")
    book = graded()
    assert (book.scores["Ada Quill"], book.twice) == ({TITLE: 5}, [])


def test_an_answer_on_fresh_numbers_is_marked_with_those():
    work = worked("Ada Quill", ["mark_a_ring"])
    work.save("in/a.csv")
    edit(Path("in/a.csv"), "mark_a_ring", round="1")
    assert graded().scores["Ada Quill"] == {TITLE: 0}
    fresh = deal_round(EXERCISES["mark_a_ring"], "0 ada quill", 1)
    edit(Path("in/a.csv"), "mark_a_ring", answer=fresh.check(fresh.answer).answer)
    assert graded().scores["Ada Quill"] == {TITLE: 1}


# Each answer is given in a new process, as after a restart with nothing resumed.
SITTING = """
import os, sys, time
from tests.lessons.hand_ins import opened
clock = time.time
for folder, answer, seconds in {!r}:
    if not os.fork():
        time.time = lambda: clock() + seconds
        opened(folder).answer("price", answer)
        os._exit(0)
    os.wait()
    time.sleep(0.02)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="restarts are forks")
def test_neither_a_restart_nor_a_slow_clock_gives_a_try_back():
    tries = {
        "Wrong Twice": [(1, 0), (2, 1), (11, 2)],
        "Slow Clock": [(1, 0), (2, 1), (11, -300)],
        "Wrong Once": [(1, 0), (11, 1)],
        "Right First": [(11, 0), (1, 1), (2, 2)],
    }
    write_list(*(f"{name},{number}" for number, name in enumerate(tries, 101)))
    write_notebook(
        "from tests.lessons.own_lesson import price\nwork = lessons.Workbook(price, tries=2)"
    )
    hand_out("own.ipynb")
    steps = [(f"handouts/{name}", *each) for name, given in tries.items() for each in given]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    subprocess.run([sys.executable, "-c", SITTING.format(steps)], env=environment, check=True)
    book = graded()
    assert [each["Exercises"] for each in book.scores.values()] == [0, 0, 1, 1]
    assert {who for who, _, _ in book.flagged} == {"Wrong Twice", "Slow Clock"}
    assert {who for who, _, flag in book.flagged if "implausible" in flag} == {"Slow Clock"}


def test_taking_the_limit_out_of_the_notebook_gives_no_more_tries():
    write_notebook('work = lessons.Workbook("far_apart", tries=2)')
    hand_out("own.ipynb")
    work = opened("handouts/Bo Reed", change=("tries=2, ", ""))
    for answer in 998, 999, work.questions["far_apart"].answer:
        work.answer("far_apart", answer)
    book = graded()
    assert book.scores["Bo Reed"] == {"Far apart": 0} and book.flagged


def test_work_that_is_dated_on_time_and_arrived_late_is_flagged():
    hand_out("3")
    opened("handouts/Bo Reed", QUIZ[:1])
    due = time.strftime("%Y-%m-%d %H:%M", time.localtime(time.time() + 300))
    assert graded(due=due).flagged == []
    os.utime(next(Path("in").iterdir()), (time.time() + 600,) * 2)
    assert "arrived late" in graded(due=due).flagged[0][2]


@pytest.fixture
def homework():
    for name in NAMES[:2]:
        work = worked(name, ["price"], [price, why], title="Homework")
        work.answer("why", f"The words of {name}.")
        work.save(f"in/{name}.csv")
    return graded()


def test_words_wait_for_a_mark_and_are_never_shown_as_0(homework):
    assert homework.waiting == [("Ada Quill", "Homework"), ("Bo Reed", "Homework")]
    homework.set_mark("Ada Quill", "Homework", 0.5, exercise="why", comment="Say why.")
    book = graded()
    assert book.waiting == [("Bo Reed", "Homework")]
    assert [row[2:-1] for row in book.table(by_exercise=True)] == [
        ["Homework: price", "Homework: why", "Homework", "Total", "Out of"],
        [1, 0.5, 1.5, 1.5, 2],
        [1, "waiting", "waiting", "waiting", 2],
        [None, None, None, 0, 2],
    ]
    assert "Bo Reed" in book.fill_in("upload.csv")[-1]
    assert [row["Homework"] for row in records(Path("upload.csv").read_text())] == ["1.5", "", ""]


def test_any_mark_can_be_corrected_and_taken_back(homework):
    homework.set_mark("ada quill", "homework", 0, exercise="price", comment="Copied.")
    homework.set_mark("102", "Homework", 1.25)
    homework.set_mark("Cy Sample", "Homework", 2)
    assert [each["Homework"] for each in graded().scores.values()] == [0, 1.25, 2]
    for name, exercise in zip(NAMES, ["price", None, None], strict=True):
        homework.set_mark(name, "Homework", None, exercise=exercise)
    assert graded().scores == {NAMES[0]: {"Homework": 1}, NAMES[1]: {"Homework": 1}, NAMES[2]: {}}
    assert graded().lessons["Homework"].grades["Ada Quill"].marks["price"].comment == "Copied."


def test_new_points_scale_the_marks_that_were_given(homework):
    homework.set_mark("Ada Quill", "Homework", 0.5, exercise="why")
    homework.set_points("Homework", "why", 4)
    homework.set_points("Homework", "price", 3)
    assert graded().table()[1][2:5] == [5, 5, 7]


@pytest.mark.parametrize(
    ("arguments", "options", "complaint"),
    [
        (("Ada Quil", "Homework", 1), {}, "did you mean 'Ada Quill'"),
        (("Ada Quill", "Housework", 1), {}, "one of 'Homework'"),
        (("Ada Quill", "Homework", 1), {"exercise": "how"}, "one of 'price', 'why'"),
        (("Ada Quill", "Homework", 2), {"exercise": "why"}, "at most 1"),
        (("Ada Quill", "Homework", -1), {}, "at least 0"),
        (("Ada Quill", "Homework", float("nan")), {}, "finite"),
        (("Ada Quill", "Homework", "1"), {}, "must be a number"),
        (("Ada Quill", "Homework", 1), {"comment": 5}, "must be text"),
    ],
)
def test_a_bad_mark_is_refused(homework, arguments, options, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        homework.set_mark(*arguments, **options)
    assert graded().table() == homework.table()


@pytest.mark.parametrize("edited", [1, 2])
def test_a_score_typed_into_a_sheet_never_counts_however_many_have_one(homework, edited):
    worked("Cy Sample", [], [price, why], title="Homework").save("in/Cy Sample.csv")
    for name in NAMES[:edited]:
        edit(Path(f"in/{name}.csv"), "why", score="1")
    book = graded()
    assert (book.scores["Ada Quill"], len(book.flagged)) == ({"Homework": 1}, edited)


def test_words_on_an_older_sheet_have_a_point_once_one_is_marked(homework):
    for file in Path("in").iterdir():
        write(file, [dict(list(row.items())[:14]) for row in records(file.read_text("utf-8"))])
    assert graded().table()[1][2:5] == [1, 1, 1]
    graded().set_mark("Ada Quill", "Homework", 1, exercise="why")
    assert [row[2:5] for row in graded().table()[1:3]] == [[2, 2, 2], ["waiting", "waiting", 2]]


def test_deadlines_have_a_time_zone_and_extensions(homework):
    for file in Path("in").iterdir():
        edit(file, when="2027-03-06T03:00:00+00:00")  # It is still the 5th in New York.
    assert graded(due="2027-03-05", timezone="America/New_York").late == []
    assert len(graded(due="2027-03-05 Europe/Berlin", timezone="America/New_York").late) == 2
    homework.set_deadline("Homework", "2027-03-05 UTC")
    homework.extend("Ada Quill", "Homework", "2027-03-08")
    assert graded().late == [("Bo Reed", "Homework")]
    homework.extend("Ada Quill", "Homework", None)
    assert len(graded().late) == 2


def test_a_feedback_page_has_nothing_of_anyone_else(homework):
    for name in NAMES[:2]:
        homework.set_mark(name, "Homework", 0.5, exercise="why", comment=f"Say why, {name}.")
    worked("Bo Reed").save("in/from Bo Reed.csv")
    edit(Path("in/from Bo Reed.csv"), student="Ada Quill")
    files = homework.save_feedback("returned")
    for name, file in zip(NAMES, files, strict=True):
        page = file.read_text("utf-8")
        assert set(re.findall("|".join(NAMES), page)) == {name} == {file.stem}
        theirs = f"The words of {name}.", f"Say why, {name}.", "1.5 of 2"
        assert [text in page for text in theirs] == [name != "Cy Sample"] * 3


def test_marks_for_extras_count_only_once_they_are_given_points():
    for name in NAMES[:2]:
        work = worked(name, [*QUIZ, "count_shortest_walks"], hand_in="in", python=False)
        work.answer("explain_a_distance", "One step changes both.")
    book = graded()
    book.set_mark("Ada Quill", TITLE, 0.5, exercise="explain_a_distance", comment="Which step?")
    assert [row[2] for row in book.table()[1:3]] == [6, 6] and book.lessons[TITLE].out_of == 7
    assert book.waiting == [("Bo Reed", TITLE)]
    book.set_points(TITLE, "explain_a_distance", 2)
    book.set_points(TITLE, "count_shortest_walks", 1)
    assert [row[2] for row in book.table()[1:3]] == [8, "waiting"]
    book.set_points(TITLE, "explain_a_distance", 0)
    assert [row[2] for row in book.table()[1:3]] == [7, 7] and book.lessons[TITLE].out_of == 8
