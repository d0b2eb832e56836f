"""Seeds and names deal what they dealt, since saves, codes and results sheets are dealt again."""

import pytest

from hexwidgets import lessons
from hexwidgets.games import stack, unscramble, vertex
from tests.stored_data import facts

NEW = {"stack": stack.new, "unscramble": unscramble.new}
QUESTIONS = {
    commit: facts.recorded(f"deals/{commit}/questions.json") for commit in ("25e004c", "fe48531")
}
DRILLS = facts.recorded("deals/fe48531/drills.json")


def label(deal):
    return " ".join(map(str, deal["arguments"].values()))


@pytest.mark.parametrize("deal", facts.recorded("deals/25e004c/games.json"), ids=label)
def test_a_seed_deals_the_same_game(deal):
    assert facts.future(NEW[deal["game"]](**deal["arguments"])) == deal["future"]


@pytest.mark.parametrize("deal", facts.recorded("deals/fe48531/puzzles.json"), ids=label)
def test_a_seed_deals_the_same_puzzle(deal):
    assert facts.future(vertex.puzzle(**deal["arguments"])) == deal["future"]


@pytest.mark.parametrize("deal", facts.recorded("deals/25e004c/vertex-replies.json"), ids=label)
def test_a_seeded_opponent_makes_the_same_replies(deal):
    """A Vertex code's result to beat was reached against these replies."""
    assert facts.replies(vertex.new(**deal["arguments"])) == deal["moves"]


@pytest.mark.parametrize(
    ("commit", "topic"),
    [(commit, topic) for commit in QUESTIONS for topic in QUESTIONS[commit]["topics"]],
)
def test_a_name_and_a_seed_deal_questions_with_the_same_answers(commit, topic):
    students, expected = QUESTIONS[commit]["students"], QUESTIONS[commit]["topics"][topic]
    found = facts.answers(lessons.Workbook(topic, name, seed) for name, seed in students)
    assert facts.kept_of(expected, found) == expected


@pytest.mark.parametrize("topic", DRILLS)
def test_a_drill_draws_the_same_questions_in_the_same_order(topic):
    found = {}
    for name in DRILLS[topic]:
        answers = facts.answers([lessons.Workbook(lessons.Drill(name, 8), "Ada", 1)])
        found[name] = facts.digest(list(answers.values()))
    assert found == DRILLS[topic]
