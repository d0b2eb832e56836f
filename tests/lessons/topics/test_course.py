import random
import re
from itertools import combinations

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.lessons import topics
from scripts.audit.course import NOTEBOOKS, ROOT, define, functions_of, solution_code, sources


@pytest.mark.parametrize("topic", lessons.TOPICS)
def test_the_worked_solutions_pass(topic):
    work, solved = lessons.Workbook(topic, "Ada"), define(topic, solution_code(topic))
    for name in functions_of(work):
        result = work.check(solved[name])
        assert result, result.message


@pytest.mark.parametrize("topic", lessons.TOPICS)
def test_each_known_mistake_gets_its_own_advice(topic):
    for question in functions_of(lessons.Workbook(topic, "Alan")).values():
        assert question.mistakes
        for mistake, advice in question.mistakes.items():
            assert advice in question.check(mistake).message


@pytest.mark.parametrize("topic", lessons.TOPICS)
def test_the_notebook_hands_out_every_function_unwritten(topic):
    work = lessons.Workbook(topic)
    for cell in sources(topic):
        if "work.check(" in cell:
            exec(cell, {"work": work})
    for name, question in functions_of(work).items():
        assert question.prompt in work.results[name].message
    assert not any(work.attempts.values())


@pytest.mark.parametrize("topic", lessons.TOPICS)
def test_students_get_different_questions_that_can_all_be_answered(topic):
    seen = {}
    for seed in range(8):
        for name, question in lessons.Workbook(topic, seed=seed).questions.items():
            if isinstance(question, lessons.WriteFunction):
                continue
            if question.marked:
                assert question.answer != frozenset()
                assert question.check(question.check(question.answer).answer)
            assert question.hint
            drawn = question.picture and question.picture.to_svg()
            seen.setdefault(name, set()).add((question.prompt, drawn))
    assert min(map(len, seen.values())) >= 3


def test_a_name_means_the_same_numbers_everywhere():
    prompt = lessons.Workbook("coordinates", "Ada").questions["find_cells"].prompt
    assert prompt == "Mark the cells (-2, 2), (3, -1) and (2, -3)."


def test_only_one_pair_of_clicks_puts_the_lights_out():
    board = set(hw.hexagon(2))
    lit = [frozenset(board & ({*a.spiral(1)} ^ {*b.spiral(1)})) for a, b in combinations(board, 2)]
    assert len(set(lit)) == len(lit)


@pytest.fixture(scope="module")
def connect():
    [cell] = [cell for cell in sources("games") if "class Connect" in cell]
    assert len(cell.splitlines()) < 60
    return define("games", cell)


def test_the_two_player_game_is_won_by_joining_sides(connect):
    game = hw.Game(connect["Connect"]())
    for q in range(4):
        game.play((q, 2))
        game.play((q, 0))
    assert not game.over
    game.play((4, 2))
    assert game.state.describe() == "Orange wins!"


def test_its_computer_beats_random_play(connect):
    game, dice = connect["game"], random.Random(1)
    while not game.over:
        game.play(dice.choice(game.legal_moves()))
    assert game.state.describe() == "Blue wins!"


def test_every_notebook_is_a_lessons():
    assert set(ROOT.glob("notebooks/lessons/*.ipynb")) == set(NOTEBOOKS.values())


@pytest.mark.parametrize("page", ["notebooks/start.ipynb", "docs/teach/course.md"])
def test_the_lists_for_readers_have_every_lesson_in_order(page):
    links = re.findall(r"lessons/([\w-]+\.ipynb)", (ROOT / page).read_text("utf-8"))
    assert list(dict.fromkeys(links)) == [lesson.notebook for lesson in topics.LESSONS.values()]


@pytest.mark.parametrize("topic", lessons.TOPICS)
def test_a_lesson_has_its_thumbnail_on_the_start_page(topic):
    assert topics.LESSONS[topic].thumbnail().drawn_cells
    assert f"images/{topic}.webp" in (ROOT / "notebooks/start.ipynb").read_text("utf-8")
