"""Check every answer key against its page: python -m scripts.check_keys [NAME ...]

Each question is answered from its prompt and picture alone, by the solvers in audit/keys.
"""

import sys

import pytest

from hexwidgets import lessons
from hexwidgets.lessons import topics
from scripts.audit.keys import bots, grid, moves
from scripts.audit.keys.page import Page

SEEDS = range(1000)
SOLVERS = vars(grid) | vars(moves) | vars(bots)
EXERCISES = {
    name: exercise
    for name, exercise in topics.EXERCISES.items()
    if not isinstance(exercise(lessons.Dice("")), lessons.WriteFunction | lessons.OpenAnswer)
}


def deal(name, seed):
    return EXERCISES[name](lessons.Dice(f"audit {seed}"))


def faults(name, seeds):
    """Describe each question whose key is not the answer that its page leads to."""
    for seed in seeds:
        question = deal(name, seed)
        try:
            answer = SOLVERS[name](Page(question.prompt, question.picture))
        except (AssertionError, KeyError, TypeError, ValueError) as error:
            yield f"{name}, seed {seed}: the page is unreadable or ambiguous: {error!r}"
            continue
        if not (is_the_key(answer, question) and question.check(answer)):
            yield f"{name}, seed {seed}: the page gives {answer}, but the key is {question.answer}"


def is_the_key(answer, question):
    if isinstance(answer, set | str):
        return answer == question.answer
    key = tuple(question.answer) if isinstance(question.answer, tuple) else question.answer
    return key == pytest.approx(answer, rel=0, abs=1e-9)


if __name__ == "__main__":
    names = sys.argv[1:] or EXERCISES
    found = [fault for name in names for fault in faults(name, SEEDS)]
    print(*found, f"{len(found)} faults in {len(names)} keys, on {len(SEEDS)} seeds each", sep="\n")
    sys.exit(bool(found))
