"""Every answer key against the page. scripts/check_keys.py does the same at length."""

import re

import pytest

from scripts import check_keys


@pytest.mark.parametrize("name", check_keys.EXERCISES)
def test_the_key_is_what_the_page_leads_to(name):
    assert list(check_keys.faults(name, range(12))) == []


@pytest.mark.parametrize(
    "name",
    [
        "missing_coordinate",
        "cell_height",
        "board_width",
        "size_of_a_range",
        "cheapest_through_mud",
        "rank_in_a_star",
        "count_the_openings",
    ],
)
def test_the_sum_in_the_working_comes_to_the_key(name):
    for seed in range(5):
        question = check_keys.deal(name, seed)
        formula = re.sub(r".*(= |costs )|\.$", "", question.working).replace("×", "*")
        value = eval(formula.replace("√3", "3**0.5"))
        assert value == pytest.approx(question.answer, abs=0.05)
