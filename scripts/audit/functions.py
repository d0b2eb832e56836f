"""Right and wrong functions for each exercise, and an independent comparison to judge them by."""

import ast
import inspect
from functools import cache
from importlib import import_module
from unittest import mock

from hexwidgets import lessons
from hexwidgets.lessons.exercises import line_limit
from hexwidgets.lessons.exercises.running import run
from scripts.audit.course import define, functions_of, solution_code

TOPIC_OF = {
    name: topic for topic in lessons.TOPICS for name in functions_of(lessons.Workbook(topic))
}
EXERCISES = {
    name: getattr(import_module(f"scripts.audit.attempts.{topic}"), name)
    for name, topic in TOPIC_OF.items()
}


@cache
def question(name):
    """Return the exercise's question, whose cases are the same for every student."""
    return lessons.Workbook(f"{TOPIC_OF[name]}.{name}").questions[name]


def worked_solution(name):
    """Return the function's source in docs/teach/solutions, and the names that it can use."""
    code = solution_code(TOPIC_OF[name])
    [node] = [node for node in ast.parse(code).body if node.name == name]
    return ast.unparse(node), define(TOPIC_OF[name], code)


def solutions(name):
    others = [(inspect.getsource(each), each.__globals__) for each in EXERCISES[name].rights]
    return [worked_solution(name), *others]


# Its inputs are larger, and a function that is only slow is not wrong.
@mock.patch.object(line_limit, "MOST_LINES", 50_000_000)
def differs(name, function, most=None):
    """Return a case of the large comparison that the function gets wrong, or None."""
    for case, truth in EXERCISES[name].answers(most):
        outcome = run(function, case)
        if outcome.error or outcome.stopped or not EXERCISES[name].matches(outcome.value, truth):
            return case
    return None


def is_truly_wrong(name, function, result):
    """Whether the comparison agrees with a mark of "not yet"."""
    if result.counterexample is None:
        return differs(name, function) is not None
    outcome = run(function, result.counterexample)
    failed = outcome.error or outcome.stopped
    return bool(failed) or not EXERCISES[name].accepts(outcome.value, result.counterexample)
