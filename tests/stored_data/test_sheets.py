"""Results sheets and match decisions lead to the marks that they led to."""

import pytest

from hexwidgets import lessons
from tests.stored_data import facts
from tests.stored_data.programs import homework

MATCHED = facts.recorded("matches/fe48531.json")


@pytest.mark.parametrize("folder", ["1/25e004c", "1/25e004c-names", "2/fe48531", "3/0371e65"])
def test_sheets_get_the_same_marks(folder, copy_of):
    expected = facts.recorded(f"sheets/{folder}.json")
    book = lessons.Gradebook(
        copy_of(f"sheets/{folder}"),
        students=expected["students"],
        due=expected["due"],
        exercises=homework.EXERCISES,
    )
    assert facts.graded(book) == expected["graded"]


def test_decisions_beside_the_class_list_still_hold(copy_of):
    folder = copy_of("matches/fe48531")
    book = lessons.Gradebook(folder / "hand-ins", students=folder / "class.csv")
    assert facts.graded(book) == MATCHED["with the class list"]


def test_decisions_beside_the_hand_ins_still_hold(copy_of):
    book = lessons.Gradebook(copy_of("matches/fe48531") / "hand-ins")
    assert facts.graded(book) == MATCHED["with no list"]
