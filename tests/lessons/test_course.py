import random
import re
from itertools import combinations

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from tests.lessons.course import NOTEBOOKS, ROOT, define, functions_of, solution_code, sources

# For every function of the course: a line of its worked solution, and a usual slip in that line.
SLIPS = [
    ("coordinates", "neighbors", "(q + dq, r + dr)", "(dq, dr)"),
    ("coordinates", "to_offset", "r + q // 2", "r + int(q / 2)"),
    ("coordinates", "from_offset", "row - col // 2", "row + col // 2"),
    ("pixels", "to_pixel", "r + q / 2", "r + q // 2"),
    ("pixels", "round_to_cell", "moved_r > moved_s:", "False:"),
    ("pixels", "pixel_to_cell", "(-x / 3", "(x / 3"),
    ("distance", "distance", "abs(dq + dr))", "abs(dq - dr))"),
    ("distance", "cells_within", "range(-n, n + 1)", "range(-n, n)"),
    ("distance", "ring", "cell) == n", "cell) == n > 0"),
    ("lines", "line", "if n == 0", "if False"),
    ("lines", "is_clear", "[1:-1]", ""),
    ("paths", "flood", "pop(0)", "pop()"),
    ("paths", "shortest_path", "return None", "return []"),
    ("symmetry", "turn", "(-r, q + r)", "(q + r, -q)"),
    ("symmetry", "turn_about", "steps % 6", "steps"),
    ("symmetry", "orbit", "(cell, mirrored)", "(cell,)"),
    ("permutations", "compose", "second[first[cell]]", "first[second[cell]]"),
    ("permutations", "order", "math.lcm(*", "math.prod("),
    ("permutations", "can_be_solved", " % 6 == 0", " == 0"),
    ("games", "three_in_a_row", "hw.DIRECTIONS", "hw.DIRECTIONS[:2]"),
    ("games", "winning_moves", "stones | {cell}", "stones.add(cell) or stones"),
    ("bots", "win_now", ".winner == state.turn:", ".winner:"),
    ("bots", "minimax", "state.turn == 0 else min", "state.turn == 1 else min"),
    (
        "bots",
        "play_out",
        "state = state.after(cell)",
        "state = state.after(min(state.legal_moves()))",
    ),
]


@pytest.mark.parametrize("topic", lessons.TOPICS)
def test_the_worked_solutions_pass(topic):
    work, solved = lessons.Workbook(topic, "Ada"), define(topic, solution_code(topic))
    assert set(functions_of(work)) == {name for each, name, *_ in SLIPS if each == topic}
    for name in functions_of(work):
        result = work.check(solved[name])
        assert result, result.message


@pytest.mark.parametrize(("topic", "name", "right", "wrong"), SLIPS)
def test_a_usual_slip_fails_and_is_drawn(topic, name, right, wrong):
    names = define(topic, solution_code(topic).replace(right, wrong))
    result = names["work"].check(names[name])
    assert result.verdict == "not yet"
    assert result.counterexample is not None
    assert "<svg" in result._repr_html_()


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


def test_every_link_leads_to_a_file():
    pages = [(NOTEBOOKS[t], "\n".join(sources(t, "markdown"))) for t in lessons.TOPICS]
    for name in "teaching", "pictures", "your-own-game":
        pages.append((page := ROOT / "docs" / f"{name}.md", page.read_text("utf-8")))
    for page, text in pages:
        links = re.findall(r"\]\(([^)]+)\)", text)
        assert links
        assert [link for link in links if not (page.parent / link.split("#")[0]).is_file()] == []


@pytest.mark.parametrize("topic", lessons.TOPICS)
def test_students_get_different_questions_that_can_all_be_answered(topic):
    seen = {}
    for seed in range(8):
        for name, question in lessons.Workbook(topic, seed=seed).questions.items():
            if isinstance(question, lessons.WriteFunction):
                continue
            assert question.answer != frozenset()
            assert question.check(question.check(question.answer).answer)
            assert question.hint
            drawn = question.picture and tuple(question.picture.shapes)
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
