"""Whose sheet is it, as students join, leave and are renamed?"""

import shutil
from pathlib import Path

import pytest

from hexwidgets import lessons
from hexwidgets.cli import main
from tests.lessons.hand_ins import QUIZ, TITLE, hand_out, opened, worked, write_list

OTHERS = "Cy Sample,103", "Di Sample,104"


def scores(students="class.csv"):
    return {name: each for name, each in lessons.Gradebook("in", students).scores.items() if each}


def test_a_decision_covers_only_the_sheets_that_it_was_made_for(folder):
    write_list("Ada Quill,101", "Ada Reed,102")
    worked("Ada", QUIZ[:2]).save("in/a.csv")
    lessons.Gradebook("in", "class.csv").match("Ada", "Ada Quill")
    worked("Ada", QUIZ[:5]).save("in/b.csv")
    book = lessons.Gradebook("in", "class.csv")
    assert [sheet.file for sheet in book.unmatched] == ["b.csv"]
    book.match("Ada", "Ada Reed")
    assert scores() == {"Ada Quill": {TITLE: 2}, "Ada Reed": {TITLE: 5}}


@pytest.mark.parametrize("is_handed_out", [True, False])
@pytest.mark.parametrize("stays", [True, False])
@pytest.mark.parametrize("other", ["Lee Morgan,102", "Morgan Lee,102"])
def test_a_leavers_sheets_and_notebook_go_to_nobody(folder, other, stays, is_handed_out):
    write_list("Lee Morgan,101", *OTHERS, *[other] * stays)
    hand_out("3")
    leaver = lessons.Gradebook("in", "class.csv").students[0].label
    if is_handed_out:
        opened(f"handouts/{leaver}", QUIZ)
    else:
        worked(leaver).save("in/a.csv")
    assert scores() == {leaver: {TITLE: 6}}
    write_list(other, *OTHERS)
    hand_out("3")
    book = lessons.Gradebook("in", "class.csv")
    assert (scores(), book.unmatched, len(book.skipped)) == ({}, [], 1)
    opened(f"handouts/{book.students[0].label}", QUIZ[:1])
    assert scores() == {book.students[0].label: {TITLE: 1}}
    write_list("Lee Morgan,101", *OTHERS)
    assert scores() == {leaver: {TITLE: 6}}


def test_a_dropped_student_is_left_out_and_keeps_their_sheets(folder):
    rows = "Name,ID,Status", "Lee Morgan,1,Dropped", "Morgan Lee,2,Enrolled", "Cy Sample,3,Enrolled"
    Path("class.csv").write_text("\n".join(rows))
    worked("Lee Morgan").save("in/a.csv")
    assert lessons.Gradebook("in", "class.csv").scores == {"Morgan Lee": {}, "Cy Sample": {}}


def test_when_a_namesake_joins_the_first_keeps_folder_numbers_and_marks(folder):
    write_list("Bo Reed,101", *OTHERS)
    hand_out("3")
    first = opened("handouts/Bo Reed", QUIZ[:2])
    worked("bo reed", ["same_s"], "same_s").save("in/typed.csv")
    before = scores()
    write_list("Bo Reed,102", "Bo Reed,101", *OTHERS)
    hand_out("3")
    second = opened("handouts/Bo Reed (102)", QUIZ[:3])
    assert len(list(Path("handouts").iterdir())) == 4
    assert first.questions["far_apart"].prompt != second.questions["far_apart"].prompt
    assert scores() == before | {"Bo Reed (102)": {TITLE: 3}}
    assert before == {"Bo Reed": {TITLE: 2, "Same s": 1}}


def test_a_renamed_student_in_a_renamed_and_re_exported_list_is_the_same(folder):
    write_list("Ada Quill,101", *OTHERS)
    hand_out("3")
    lessons.Gradebook("in", "class.csv").extend("Ada Quill", "distance", "2999-01-01")
    Path("new.csv").write_text(
        "ID;Last name;First name\n104;Sample;Di\n101;Reed;Ada\n103;Sample;Cy"
    )
    hand_out("3", students="new.csv")
    opened("handouts/Ada Quill", QUIZ[:2])
    book = lessons.Gradebook("in", "new.csv", due="2001-01-01")
    assert (book.scores["Ada Reed"], book.late, book.flagged) == ({TITLE: 2}, [], [])
    assert not Path("handouts/Ada Reed").exists()


def test_two_classes_in_one_folder_are_never_mixed(folder, capsys):
    write_list("Ada Quill,1", "Bo Reed,2", "Cy Sample,3", file="a.csv")
    write_list("Di Test,1", "Ed Test,2", "Ada Quill,7", file="b.csv")
    hand_out("3", students="a.csv")
    assert main(["hand-out", "1", "--students", "b.csv"]) == 1
    assert "handed out to another student" in capsys.readouterr().err
    hand_out("3", "-o", "b", students="b.csv")
    opened("handouts/Ada Quill", QUIZ[:1])
    opened("b/Ada Quill", QUIZ[:4])
    lessons.Gradebook("in", "a.csv").set_mark("Bo Reed", "distance", 5)
    assert scores("a.csv") == {"Ada Quill": {TITLE: 1}, "Bo Reed": {TITLE: 5}}
    assert scores("b.csv") == {"Ada Quill": {TITLE: 4}}


@pytest.mark.parametrize(
    "path",
    [
        "Bo Reed_9_assignsubmission_file_/results.csv",
        "Bo Reed_9_assignsubmission_file_/Ada Quill/results.csv",
        "reedbo_102_55_results.csv",
        "reedbobby_LATE_102_55_results.csv",
        "Homework_102_attempt_2027-03-05-10-00-00_results.csv",
        "Bo Reed/results.csv",
    ],
)
def test_a_sheet_from_one_account_with_anothers_name_waits_for_a_decision(folder, path):
    write_list("Ada Quill,101", "Bo Reed,102")
    worked("Ada Quill", QUIZ[:1]).save("in/Ada Quill_102_assignsubmission_file_results.csv")
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    worked("Ada Quill").save(folder / path)
    book = lessons.Gradebook(shutil.make_archive("all", "zip", "in"), "class.csv")
    assert book.scores == {"Ada Quill": {TITLE: 1}, "Bo Reed": {}}
    [(_, _, why)], [sheet] = book.flagged, book.unmatched
    assert "came from Bo Reed" in why and set(book.offers(sheet)) == {"Ada Quill", "Bo Reed"}
    book.match(sheet, "Ada Quill")
    assert (book.scores["Ada Quill"], book.flagged) == ({TITLE: 6}, [])


def test_a_notebook_that_is_signed_with_a_classmates_name_waits_too(folder):
    write_list("Ada Quill,101", "Bo Reed,102")
    hand_out("3")
    opened("handouts/Bo Reed", QUIZ, change=("Bo Reed", "Ada Quill"))
    opened("handouts/Ada Quill", QUIZ[:2], change=("Ada Quill", "Addie"))
    book = lessons.Gradebook("in", "class.csv")
    assert (book.scores, len(book.flagged)) == ({"Ada Quill": {TITLE: 2}, "Bo Reed": {}}, 1)
