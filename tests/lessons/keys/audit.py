"""Sets each answer key against an answer that was worked out from the page."""

import ast
import inspect
from unittest import mock

import pytest

from hexwidgets import lessons
from hexwidgets.lessons.exercises import guard
from hexwidgets.lessons.exercises.running import run
from hexwidgets.lessons.topics import exercises_in
from tests.lessons.keys import bots, grid, moves
from tests.lessons.keys.page import Page
from tests.lessons.mutants import built, mutants

SOLVERS = vars(grid) | vars(moves) | vars(bots)
EXERCISES = {
    exercise.__name__: exercise
    for topic in lessons.TOPICS
    for exercise in exercises_in(topic)
    if not isinstance(exercise(lessons.Dice("")), lessons.WriteFunction)
}


def deal(exercise, seed):
    return exercise(lessons.Dice(f"audit {seed}"))


def solve(name, question):
    return SOLVERS[name](Page(question.prompt, question.picture))


def is_the_key(answer, question):
    if isinstance(answer, set | str):
        return answer == question.answer
    key = tuple(question.answer) if isinstance(question.answer, tuple) else question.answer
    return key == pytest.approx(answer, rel=0, abs=1e-9)


def holds(name, question):
    try:
        return is_the_key(solve(name, question), question)
    except (AssertionError, KeyError, TypeError, ValueError):  # Unreadable, or ambiguous.
        return False


def with_wrong_keys(name, seeds):
    """Mutants of the exercise's source that show a page as before, but with another key.

    Each comes as its source, and the questions that it deals.
    """
    exercise = EXERCISES[name]
    originals = [deal(exercise, seed) for seed in seeds]
    original = inspect.getsource(exercise)
    for source in *mutants(original), *_answer_changed(original):
        try:
            mutant = built(source, exercise.__globals__)
        except SyntaxError:  # A `break` that has slipped out of its loop.
            continue
        with mock.patch.object(guard, "MOST_LINES", 5000):  # Some mutants deal for ever.
            dealt = [run(_dealt_and_drawn, (mutant, seed)).value for seed in seeds]
        if None not in dealt and any(map(_only_the_key_differs, dealt, originals)):
            yield source, dealt


def _answer_changed(source):
    tree = ast.parse(source)
    arguments = tree.body[0].body[-1].value.args
    answer = ast.unparse(arguments[1])
    for change in "({}) + 1", "({}) + (1, 0)", "({})[::-1]", "sorted({})[1:]":
        arguments[1] = ast.parse(change.format(answer), mode="eval").body
        yield ast.unparse(tree)


def _dealt_and_drawn(exercise, seed):
    question = deal(exercise, seed)
    Page(question.prompt, question.picture)
    return question


def _only_the_key_differs(new, old):
    shapes = [question.picture and question.picture.shapes for question in (new, old)]
    return new.answer != old.answer and new.prompt == old.prompt and shapes[0] == shapes[1]
