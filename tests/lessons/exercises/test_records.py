"""Tests with a limit on tries, and merging saved answers."""

import json
import random

import pytest

from hexwidgets import lessons
from hexwidgets.lessons.exercises import records
from hexwidgets.widget import Note, Row
from tests.lessons.own_lesson import LESSON, RIGHT, price


def everything_shown(work, name):
    """All that a student can see of one question, but for the quiz's other tabs."""
    quiz, result = work.quiz, work.results[name]
    quiz.widget.press(str(list(work.questions).index(name) + 1))
    controls = [c for each in quiz.controls() for c in getattr(each, "controls", [each])]
    assert not any(isinstance(control, Row) for control in controls)
    words = [c.text if isinstance(c, Note) else (c.label, getattr(c, "tip", "")) for c in controls]
    seen = quiz.prompt_html(), quiz.status(), quiz.draw().shapes, quiz.help, work.to_csv()
    return words, seen, result._repr_html_(), result.missing, result.extra


def test_a_wrong_answer_looks_the_same_whatever_the_right_one_is(restart, monkeypatch):
    monkeypatch.setattr(records.time, "time", lambda: 10**9)
    monkeypatch.setattr(records.secrets, "token_hex", str)
    board = lessons.Workbook("find_cells").questions["find_cells"].picture

    def shown(kind, answer, given, tries):
        def question(dice):
            return kind("?", answer, board, hint=f"{answer}", working=f"{answer}")

        restart()
        work = lessons.Workbook(question, tries=tries)
        assert not work.answer("question", given)
        return everything_shown(work, "question")

    for kind, answers, given in [
        (lessons.ShortAnswer, [3, 30], "10"),
        (lessons.ShortAnswer, [(1, 2), (2, 0), (0, 0)], "2, 1"),
        (lessons.PickCells, [[(0, 0)], [(0, 0), (1, 0), (2, 0)], [(0, 1)]], "0,0 1,0"),
    ]:
        for tries, alike in (1, True), (2, True), (None, False):
            first, *others = (shown(kind, answer, given, tries) for answer in answers)
            assert [other == first for other in others] == [alike] * len(others)


def test_a_test_gives_no_hint_advice_working_or_counterexample():
    work = lessons.Workbook([*LESSON, "distance.distance"], tries=3)
    wrong = {"area": "A", "ring_size": "6n+6", "any_path": [(0, 0)], "distance": lambda a, b: 0}
    for name, answer in wrong.items():
        result = work.answer(name, answer)
        assert (repr(result), result.counterexample) == ("Not yet. 2 tries left.", None)
    assert {repr(work.answer(name, answer)) for name, answer in RIGHT.items()} == {"Right."}
    with pytest.raises(ValueError, match="not a key or a control"):
        work.quiz.widget.press("h")


def test_only_new_and_readable_answers_cost_a_try_and_the_last_one_closes_it():
    work = lessons.Workbook(price, tries=2)
    board = work.quiz.widget
    for typed in "10", "5 + 5", "ten":
        board.press("Answer 1", typed)
    assert work.tries_left == {"price": 1}
    board.press("Answer 1", "12")
    assert board.status == "That was the last try at this one."
    assert not work.answer("price", 11)
    assert (work.results["price"].verdict, work.score, work.attempts) == ("wrong", 0, {"price": 2})


def test_there_are_never_enough_tries_for_every_option():
    work = lessons.Workbook([*LESSON, "is_it_solvable"], tries=5)
    assert list(work.tries_left.values()) == [3, 5, 5, 5, None, 5, 1]


def test_running_a_function_again_unchanged_or_unwritten_costs_no_try():
    work = lessons.Workbook("distance.distance", tries=2)
    for body in "...", "return 0", "return 0", "...":
        exec(f"def distance(a, b): {body}", names := {})
        work.check(names["distance"])
    assert work.tries_left == {"distance": 1}
    work.answer("distance", lambda a, b: a.q * 0)
    assert work.tries_left == {"distance": 0}


def test_running_the_cell_again_gives_no_tries_back():
    lessons.Workbook(price, "Ada", tries=1).answer("price", 10)
    again = lessons.Workbook(LESSON, "ada", title="Other", tries=1)
    assert not again.answer("price", 11)
    assert lessons.Workbook(price, "Bo", tries=1).answer("price", 11)


@pytest.mark.parametrize(
    ("before", "after", "score"), [([1, 2], 11, 0), ([1], 11, 1), ([11], 1, 1)]
)
def test_after_a_restart_tries_count_in_the_order_made(restart, monkeypatch, before, after, score):
    monkeypatch.setattr(records.time, "time", iter(range(10**6)).__next__)
    first = lessons.Workbook(price, tries=2)
    for answer in before:
        first.answer("price", answer)
    saved = first.quiz.backup().text
    restart()
    second = lessons.Workbook(price, tries=2)
    second.answer("price", after)
    first.quiz.resume(second.quiz.backup().text)
    for _ in range(2):
        second.quiz.resume(saved)
    for work in first, second:
        assert (work.score, work.attempts["price"]) == (score, len(before) + 1)


def test_a_test_takes_nothing_from_practice():
    practice, test = lessons.Workbook(price), lessons.Workbook(price, tries=1)
    practice.answer("price", 11)
    assert practice.quiz.backup().name != test.quiz.backup().name
    with pytest.raises(ValueError, match="not for these questions"):
        test.quiz.resume(practice.quiz.backup().text)
    assert test.score == 0


def test_merging_keeps_right_answers_then_present_ones_and_never_lowers_attempts():
    dice, contents = random.Random(4), lessons.Drill(price, 4)
    for _ in range(30):
        saved, present = lessons.Workbook(contents), lessons.Workbook(contents)
        for work, wrong in (saved, "1"), (present, "2"):
            for name in work.questions:
                for answer in dice.choices([wrong, "11"], k=dice.randint(0, 3)):
                    work.answer(name, answer)
        wanted = {}
        for name in saved.questions:
            old, new = saved.results[name].answer, present.results[name].answer
            tries = max(saved.attempts[name], present.attempts[name])
            wanted[name] = ("11" if "11" in (old, new) else new or old), tries
        for _ in range(2):
            present.quiz.resume(saved.quiz.backup().text)
            assert {
                n: (r.answer, present.attempts[n]) for n, r in present.results.items()
            } == wanted


def test_saved_answers_that_fit_nothing_spoil_nothing_and_are_kept():
    work = lessons.Workbook(LESSON)
    saved = {"gone": ["1", 1], "area": ["no such option", 2], "why": 5, "price": ["11", 3]}
    work.quiz.resume(json.dumps(saved))
    assert (work.score, work.attempts["price"]) == (1, 3)
    assert json.loads(work.quiz.backup().text) == saved


def test_resuming_leaves_marks_that_are_not_yet_checked():
    work = lessons.Workbook("find_cells")
    work.answer("find_cells", [(0, 0)])
    work.quiz.widget.click((1, 0))
    work.quiz.resume(work.quiz.backup().text)
    assert work.quiz.picked == {(0, 0), (1, 0)}
