"""Choosing a workbook's exercises, and dealing their numbers."""

import pytest

import hexwidgets as hw
from hexwidgets import lessons


def say(dice):
    return lessons.ShortAnswer("Where?", hw.Hex(2, -1))


def test_one_exercise_by_name_has_the_numbers_that_it_has_in_its_topic():
    whole = lessons.Workbook("distance", "Ada")
    work = lessons.Workbook([" Far_Apart", "distance.distance"], "Ada")
    assert {name: question.prompt for name, question in work.questions.items()} == {
        name: whole.questions[name].prompt for name in ("far_apart", "distance")
    }
    assert work.title == "Far apart, Distance"


def test_a_drill_repeats_nothing_until_it_must():
    def answers(name, count):
        work = lessons.Workbook(lessons.Drill(name, count), "Ada")
        assert list(work.questions) == [f"{name}_{n}" for n in range(1, count + 1)]
        return [question.answer for question in work.questions.values()]

    eight = answers("same_s", 8)  # There are six values of s to ask about.
    assert len(set(eight[:6])) == 6
    assert answers("same_s", 3) == eight[:3]
    assert len(set(answers("name_the_cell", 12))) == 12  # These differ only in their pictures.


def test_names_are_matched_however_they_are_typed():
    def prompts(student, seed=0):
        return repr(lessons.Workbook("coordinates", student, seed).quiz)

    assert prompts("Zoë  Ng") == prompts(" zoe\u0308 ng") != prompts("Zoe Ng")
    assert prompts("Ada") != prompts("Ada", seed=1)


def test_adding_an_exercise_changes_no_other():
    alone, mixed = lessons.Workbook("coordinates"), lessons.Workbook([say, " Coordinates"])
    assert all(mixed.questions[n].prompt == q.prompt for n, q in alone.questions.items())


@pytest.mark.parametrize(
    ("contents", "complaint"),
    [
        ("algebra", "topic must be one of"),
        ([], "at least one"),
        ([say, say], "two exercises are called say"),
        (say(None), "a function of the dice"),
        (lambda dice: 3, "must return a PickCells"),
        (lambda dice: lessons.PickCells("?", [(5, 5)], hw.Picture()), "does not show"),
        (lambda dice: dice.sample([1], 2), "cannot choose 2 from 1"),
    ],
)
def test_a_teachers_slip_is_named(contents, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        lessons.Workbook(contents)
