"""The cases tell right functions from wrong. scripts/mutate_functions.py does this at length."""

import pytest

from hexwidgets import lessons
from scripts.audit import functions as audit
from scripts.audit.mutants import built, mutated


@pytest.mark.parametrize("name", audit.EXERCISES)
def test_different_right_solutions_pass(name):
    question = audit.question(name)
    solutions = [built(*solution) for solution in audit.solutions(name)]
    assert len(solutions) >= 3
    for solution in solutions:
        result = question.check(solution)
        assert result, result.message


@pytest.mark.parametrize("name", audit.EXERCISES)
def test_every_slip_is_caught(name):
    question = audit.question(name)
    results = {slip: question.check(slip) for slip in audit.EXERCISES[name].slips}
    assert any("<svg" in result._repr_html_() for result in results.values())
    for slip, result in results.items():
        assert result.verdict == "not yet", slip.__name__
        assert audit.is_truly_wrong(name, slip, result), slip.__name__


@pytest.mark.parametrize("name", audit.EXERCISES)
def test_mutants_of_the_worked_solution_pass_only_if_they_are_right(name):
    question = audit.question(name)
    for source, mutant in mutated(*audit.worked_solution(name))[::24]:
        if result := question.check(mutant):
            assert audit.differs(name, mutant, 100) is None, source
        else:
            assert audit.is_truly_wrong(name, mutant, result), source


def test_a_right_answer_is_tried_on_as_many_inputs_as_it_is_told():
    question, calls = audit.question("turn"), []
    result = question.check(lambda cell: calls.append(cell) or cell.rotate())
    assert f"all {len(calls)} inputs" in result.message


@pytest.mark.parametrize("name", audit.EXERCISES)
def test_every_student_gets_the_same_cases(name):
    theirs = lessons.Workbook(audit.TOPIC_OF[name], "Ada", seed=7).questions[name]
    assert theirs.cases == audit.question(name).cases


@pytest.mark.parametrize("place", [*range(10), *range(-10, 0)])
def test_sight_that_overlooks_one_place_on_the_line_is_caught(place):
    def is_clear(a, b, walls):
        between = a.line_to(b)[1:-1]
        return walls.isdisjoint(set(between) - set(between[place:][:1]))

    assert not audit.question("is_clear").check(is_clear)
