"""The cases tell right functions from wrong. scripts/mutate_functions.py does this at length."""

import pytest

from hexwidgets import Hex, hexagon, lessons
from scripts.audit import functions as audit
from scripts.audit.mutants import built, mutated


@pytest.mark.parametrize("name", audit.EXERCISES)
def test_different_right_solutions_pass(name):
    question = audit.dealt(audit.TOPIC_OF[name], 0)[name]
    solutions = [built(*solution) for solution in audit.solutions(name)]
    assert len(solutions) >= 3
    for solution in solutions:
        result = question.check(solution)
        assert result, result.message


@pytest.mark.parametrize("name", audit.EXERCISES)
def test_every_slip_is_caught_by_the_cases_that_all_students_get(name):
    question = audit.shared_question(name, 4)
    results = {slip: question.check(slip) for slip in audit.EXERCISES[name].slips}
    assert any("<svg" in result._repr_html_() for result in results.values())
    for slip, result in results.items():
        assert result.verdict == "not yet", slip.__name__
        assert audit.is_truly_wrong(name, slip, result), slip.__name__


@pytest.mark.parametrize("name", audit.EXERCISES)
def test_mutants_of_the_worked_solution_pass_only_if_they_are_right(name):
    question = audit.shared_question(name, 4)
    for source, mutant in mutated(*audit.worked_solution(name))[::12]:
        if result := question.check(mutant):
            assert audit.differs(name, mutant, 100) is None, source
        else:
            assert audit.is_truly_wrong(name, mutant, result), source


@pytest.mark.parametrize("name", audit.EXERCISES)
def test_a_right_answer_is_tried_on_as_many_inputs_as_it_is_told(name):
    question, calls = audit.dealt(audit.TOPIC_OF[name], 0)[name], []
    result = question.check(lambda *case: calls.append(case) or question.solution(*case))
    assert result
    assert f"all {len(calls)} inputs" in result.message


@pytest.mark.parametrize("student", ["", "Ada", "Bo"])
def test_sight_is_tried_with_a_wall_on_each_cell_of_a_line(student):
    cases = lessons.Workbook("is_clear", student).questions["is_clear"].cases
    for a in Hex(0, 0), Hex(-2, 1):
        for b in (cell for cell in hexagon(3) if a.distance(cell) % 2):
            assert all((a, b, {wall}) in cases for wall in a.line_to(b))
