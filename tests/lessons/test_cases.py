"""The cases tell right functions from wrong. scripts/mutate_functions.py does this at length."""

import pytest

from hexwidgets import lessons
from tests.lessons import survey
from tests.lessons.course import functions_of
from tests.lessons.mutants import built, mutants, mutated

# What has been printed in "works on all N inputs", for the students below.
STUDENTS = ("", 0), ("Ada", 1), ("ada  QUILL", 0), ("José García", 1)
COUNTS = {
    "neighbors": 101,
    "to_offset": 101,
    "from_offset": 101,
    "to_pixel": 74,
    "round_to_cell": (128, 129, 129, 127),
    "pixel_to_cell": (258, 254, 254, 260),
    "distance": 405,
    "cells_within": 48,
    "ring": 48,
    "line": 213,
    "is_clear": 194,
    "flood": 62,
    "shortest_path": 62,
    "turn": 47,
    "turn_about": 231,
    "orbit": 62,
    "compose": 48,
    "order": 40,
    "can_be_solved": 72,
    "three_in_a_row": 57,
    "winning_moves": (86, 86, 88, 88),
    "win_now": 70,
    "minimax": 52,
    "play_out": 58,
}


@pytest.mark.parametrize("topic", lessons.TOPICS)
def test_a_right_answer_prints_its_released_count_and_is_tried_that_often(topic):
    for place, (student, seed) in enumerate(STUDENTS):
        for name, question in functions_of(lessons.Workbook(topic, student, seed)).items():
            count = COUNTS[name] if isinstance(COUNTS[name], int) else COUNTS[name][place]
            calls = []

            def counted(*case, calls=calls, solution=question.solution):
                calls.append(case)
                return solution(*case)

            assert repr(question.check(counted)) == f"Right. counted works on all {count} inputs."
            assert len(calls) == count
            assert name in survey.EXERCISES


@pytest.mark.parametrize("name", survey.EXERCISES)
def test_different_right_solutions_pass(name):
    question = survey.dealt(survey.TOPIC_OF[name], 0)[name]
    solutions = [built(*solution) for solution in survey.solutions(name)]
    assert len(solutions) >= 3
    for solution in solutions:
        result = question.check(solution)
        assert result, result.message


@pytest.mark.parametrize("name", survey.EXERCISES)
def test_every_slip_is_caught_by_the_cases_that_all_students_get(name):
    question = survey.shared_question(name, 4)
    for slip in survey.EXERCISES[name].slips:
        result = question.check(slip)
        assert result.verdict == "not yet", slip.__name__
        assert survey.is_truly_wrong(name, slip, result), slip.__name__


@pytest.mark.parametrize("name", survey.EXERCISES)
def test_mutants_of_the_worked_solution_pass_only_if_they_are_right(name):
    question = survey.shared_question(name, 4)
    for source, mutant in mutated(*survey.worked_solution(name))[::12]:
        if result := question.check(mutant):
            assert survey.differs(name, mutant, 100) is None, source
        else:
            assert survey.is_truly_wrong(name, mutant, result), source


def test_the_mutants_include_a_return_that_has_slipped_into_a_loop():
    source = "def f(xs):\n    for x in xs:\n        g(x)\n    return 1"
    assert source.replace("return", "    return") in mutants(source)
    assert source.replace("1", "2") in mutants(source)
    assert source not in mutants(source)
