"""Every answer key against the page. scripts/check_keys.py does the same at length."""

import copy
import math
import re

import pytest

from hexwidgets import lessons
from tests.lessons.keys import audit

SEEDS = range(12)


def test_all_51_are_audited():
    assert len(audit.EXERCISES) == 51


@pytest.mark.parametrize("name", audit.EXERCISES)
def test_the_key_is_what_the_page_leads_to(name):
    for seed in SEEDS:
        question = audit.deal(audit.EXERCISES[name], seed)
        answer = audit.solve(name, question)
        assert audit.is_the_key(answer, question), (seed, question.prompt, answer, question.answer)
        assert question.check(answer)


@pytest.mark.parametrize("name", audit.EXERCISES)
def test_the_check_fails_when_the_key_is_slightly_off(name):
    question = audit.deal(audit.EXERCISES[name], 0)
    key = question.answer
    if isinstance(question, lessons.PickCells):
        near = [key - {min(key)}, key | {min(set(question.picture.drawn_cells) - key)}]
    elif isinstance(key, str):
        near = {"yes", "no"} - {key}
    elif isinstance(key, tuple):
        near = [(key[0] + 0.1, key[1]), (key[0], key[1] - 0.1)]
    else:
        near = [key + 0.1, key - 1]
    assert audit.holds(name, question)
    for wrong in near:
        spoiled = copy.copy(question)
        spoiled.answer = wrong
        assert not audit.holds(name, spoiled)


@pytest.mark.parametrize(
    ("name", "change"), [("size_of_a_range", "3 * n * (n + 1) + 2"), ("far_apart", "a.distance(),")]
)
def test_the_check_fails_when_the_source_is_mutated(name, change):
    mutants = dict(audit.with_wrong_keys(name, range(2)))
    assert any(change in source for source in mutants)
    for source, dealt in mutants.items():
        assert not all(audit.holds(name, question) for question in dealt), source


@pytest.mark.parametrize(
    "name",
    [
        "missing_coordinate",
        "cell_height",
        "board_width",
        "size_of_a_range",
        "wrap_around",
        "cheapest_through_mud",
        "rank_in_a_star",
        "order_from_lengths",
        "order_from_arrows",
        "count_the_openings",
    ],
)
def test_the_sum_in_the_working_comes_to_the_key(name):
    for seed in range(5):
        question = audit.deal(audit.EXERCISES[name], seed)
        formula = re.sub(r".*(= |costs )|\.$", "", question.working).replace("×", "*")
        value = eval(formula.replace("√3", "3**0.5"), {"lcm": math.lcm})
        assert value == pytest.approx(question.answer, abs=0.05)
