"""Rounds in practice, tests with a limit on tries, and merging saved tries."""

import json
import random

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.lessons.exercises import records
from hexwidgets.lessons.exercises.contents import deal_round
from hexwidgets.lessons.topics import EXERCISES
from hexwidgets.widget import Note, Row
from tests.lessons.cells import run_cells
from tests.lessons.hand_ins import records as rows_of
from tests.lessons.own_lesson import LESSON, RIGHT, area, price, why


def everything_shown(work, name):
    """All that a student can see of one question, but for the quiz's other tabs."""
    quiz, result = work.quiz, work.results[name]
    if len(work.quiz_questions) > 1:
        quiz.widget.press(str(list(work.questions).index(name) + 1))
    controls = [c for each in quiz.controls() for c in getattr(each, "controls", [each])]
    assert not any(isinstance(control, Row) for control in controls)
    words = [c.text if isinstance(c, Note) else (c.label, getattr(c, "tip", "")) for c in controls]
    seen = quiz.prompt_html(), quiz.status(), quiz.draw().shapes, quiz.help, work.to_csv()
    return words, seen, result._repr_html_(), result.missing, result.extra


def test_a_wrong_answer_looks_the_same_whatever_the_right_one_is(monkeypatch):
    monkeypatch.setattr(records.time, "time", lambda: 10**9)
    monkeypatch.setattr(records.secrets, "token_hex", str)
    board = lessons.Workbook("find_cells").questions["find_cells"].picture

    def shown(kind, answer, given, tries):
        def question(dice):
            return kind("?", answer, board, hint=f"{answer}", working=f"{answer}")

        work = lessons.Workbook(question, tries=tries)
        assert not work.answer("question", given)
        return everything_shown(work, "question")

    for kind, answers, given in [
        (lessons.ShortAnswer, [3, 30], "10"),
        (lessons.ShortAnswer, [(1, 2), (2, 0), (0, 0)], "2, 1"),
        (lessons.PickCells, [[(0, 0)], [(0, 0), (1, 0), (2, 0)], [(0, 1)]], "0,0 1,0"),
    ]:
        for tries, alike in (1, True), (2, True), (None, False):
            first, *others = (shown(kind, answer, given, tries) for answer in answers)
            assert [other == first for other in others] == [alike] * len(others)


def test_a_test_gives_no_hint_advice_working_or_counterexample():
    work = lessons.Workbook([*LESSON, "distance.distance"], tries=3)
    wrong = {"area": "A", "ring_size": "6n+6", "any_path": [(0, 0)], "distance": lambda a, b: 0}
    for name, answer in wrong.items():
        result = work.answer(name, answer)
        assert (repr(result), result.counterexample) == ("Not yet. 2 tries left.", None)
    assert {repr(work.answer(name, answer)) for name, answer in RIGHT.items()} == {"Right."}
    with pytest.raises(ValueError, match="not a key or a control"):
        work.quiz.widget.press("h")


def test_only_new_and_readable_answers_cost_a_try_and_the_last_one_closes_it():
    work = lessons.Workbook(price, tries=2)
    board = work.quiz.widget
    for typed in "10", "5 + 5", "ten":
        board.press("Answer 1", typed)
    assert work.tries_left == {"price": 1}
    board.press("Answer 1", "12")
    assert board.status == "That was the last try at this one."
    assert not work.answer("price", 11)
    assert (work.results["price"].verdict, work.score, work.attempts) == ("wrong", 0, {"price": 2})


def test_there_are_never_enough_tries_for_every_option():
    work = lessons.Workbook([*LESSON, "is_it_solvable"], tries=5)
    assert list(work.tries_left.values()) == [3, 5, 5, 5, None, 5, 1]


def test_running_a_function_again_unchanged_or_unwritten_costs_no_try():
    work = lessons.Workbook("distance.distance", tries=2)
    for body in "...", "return 0", "return 0", "...":
        exec(f"def distance(a, b): {body}", names := {})
        work.check(names["distance"])
    assert work.tries_left == {"distance": 1}
    work.answer("distance", lambda a, b: a.q * 0)
    assert work.tries_left == {"distance": 0}


def test_running_the_cell_again_gives_no_tries_back(run_first_cell):
    run_first_cell()
    lessons.Workbook(price, "Ada", tries=1).answer("price", 10)
    for _ in range(2):
        run_first_cell()
        assert not lessons.Workbook(price, "ada", tries=1).answer("price", 11)
    assert lessons.Workbook(price, "Bo", tries=1).answer("price", 11)


def test_tries_at_a_function_outlast_a_restart_and_running_it_again_costs_none():
    def check(work, body):
        return work.check(run_cells(f"def distance(a, b): return {body}")["distance"])

    before, after = (lessons.Workbook("distance.distance", "Ada", tries=2) for _ in range(2))
    check(before, "0")
    check(before, "1")
    check(after, "1")  # Run All gets there before the browser does.
    after.resume(before.backup().text)
    assert not check(after, "a.distance(b)")
    first, second = (json.loads(rows_of(w.to_csv())[0]["history"]) for w in (before, after))
    assert first == second and [each["right"] for each in first] == [False, False]


@pytest.mark.parametrize(
    ("before", "after", "score"), [([1, 2], 11, 0), ([1], 11, 1), ([11], 1, 1)]
)
def test_after_a_restart_tries_count_in_the_order_made(monkeypatch, before, after, score):
    monkeypatch.setattr(records.time, "time", iter(range(10**6)).__next__)
    first = lessons.Workbook(price, tries=2)
    for answer in before:
        first.answer("price", answer)
    saved = first.quiz.backup().text
    second = lessons.Workbook(price, tries=2)
    second.answer("price", after)
    first.quiz.resume(second.quiz.backup().text)
    for _ in range(2):
        second.quiz.resume(saved)
    for work in first, second:
        assert (work.score, work.attempts["price"]) == (score, len(before) + 1)


def test_a_test_takes_nothing_from_practice():
    practice, test = lessons.Workbook(price), lessons.Workbook(price, tries=1)
    practice.answer("price", 11)
    assert practice.quiz.backup().name != test.quiz.backup().name
    with pytest.raises(ValueError, match="not for these questions"):
        test.quiz.resume(practice.quiz.backup().text)
    assert test.score == 0


def test_merging_gives_what_one_workbook_would_have(monkeypatch):
    monkeypatch.setattr(records.time, "time", iter(range(1, 10**6)).__next__)
    dice = random.Random(4)
    for _ in range(60):
        answers = dice.choices(["1", "2", "3", "4", "11"], k=dice.randint(1, 5))
        tabs = [lessons.Workbook(price, "Ada") for _ in range(2)]
        for answer in answers:
            dice.choice(tabs).answer("price", answer)
        for first, second in tabs, tabs[::-1], tabs:
            first.resume(second.backup().text)
        stands = "11" if "11" in answers else list(dict.fromkeys(answers))[-1]
        assert tabs[0].results["price"].answer == stands
        assert tabs[0].to_csv() == tabs[1].to_csv()


def test_saved_answers_that_fit_nothing_spoil_nothing_and_are_kept():
    work = lessons.Workbook(LESSON)
    saved = {"gone": ["1", 1], "area": ["no such option", 2], "why": 5, "price": ["11", 3]}
    work.quiz.resume(json.dumps(saved))
    assert (work.score, work.attempts["price"]) == (1, 3)
    kept = json.loads(work.quiz.backup().text)["answers"]
    assert kept | {"price": saved["price"]} == saved


def test_resuming_leaves_marks_that_are_not_yet_checked():
    work = lessons.Workbook("find_cells", "Ada")
    work.answer("find_cells", [(0, 0)])
    work.quiz.widget.click((1, 0))
    work.quiz.resume(work.quiz.backup().text)
    assert work.quiz.picked == {(0, 0), (1, 0)}


CLICKED = [
    name
    for name, exercise in EXERCISES.items()
    if exercise.__annotations__.get("return") is lessons.PickCells
]
BOARD = hw.Picture().cells(hw.hexagon(2))


def only(question):
    """A workbook whose one exercise has no other numbers."""
    return lessons.Workbook(lambda dice: question, "Ada"), "<lambda>"


def test_a_count_says_how_many_cells_are_right_but_not_which():
    def told(answer, given):
        result = lessons.PickCells("?", answer, BOARD).check(given)
        return repr(result), result._repr_html_(), result.picture.shapes

    given = [(0, 0), (1, 0), (2, 0)]
    assert told([(0, 0), (1, 0), (0, 1)], given) == told([(2, 0), (1, 0), (0, 2), (1, 1)], given)
    assert "2 of your 3" in told([(0, 0), (1, 0), (0, 1)], given)[0]
    half = [cell for cell in hw.hexagon(2) if cell.q > 0]
    assert told([(1, 0)], half) == told([(-1, 0)], half)


@pytest.mark.parametrize("name", CLICKED)
def test_cells_that_were_shown_earn_nothing_and_new_numbers_do(name):
    work = lessons.Workbook(name, "Ada")
    first, board = work.questions[name], work.quiz.widget
    board.click(min(set(first.picture.drawn_cells) - first.answer))
    for button in "Check", "Show me":
        board.press(button)
    assert board.error == "" and work.quiz.draw().shapes != first.picture.shapes

    # Another tab, or a restarted kernel, gives the old answer before the backup is merged.
    other = lessons.Workbook(name, "Ada")
    other.answer(name, first.answer)
    other.resume(work.backup().text)
    assert not work.answer(name, first.answer) and (work.score, other.score) == (0, 0)

    assert other.answer(name, other.questions[name].answer)
    [row] = rows_of(other.to_csv())
    assert (row["score"], row["round"]) == ("1", "1")
    assert deal_round(EXERCISES[name], "0 ada", 1).recheck(row["answer"])


def test_probing_one_cell_at_a_time_runs_into_new_numbers():
    work = lessons.Workbook("pick_a_pixel", "Ada")
    first = work.questions["pick_a_pixel"]
    for cell in sorted(set(first.picture.drawn_cells) - first.answer)[:3]:
        assert work.questions["pick_a_pixel"] is first
        result = work.answer("pick_a_pixel", cell)
    assert (set(result.missing), result.extra) == (first.answer, (cell,))
    assert work.questions["pick_a_pixel"].prompt in result.message
    assert not work.answer("pick_a_pixel", first.answer)


def test_each_draw_of_a_drill_has_rounds_of_its_own():
    work = lessons.Workbook(lessons.Drill("far_apart", 3), "Ada", 7)
    for draw, name in enumerate(work.questions, 1):
        for round in range(3):
            dealt = deal_round(EXERCISES["far_apart"], "7 ada", round, draw)
            assert work.questions[name].prompt == dealt.prompt
            work.give_up(name)
    assert len({question.prompt for question in work.questions.values()}) == 3


def test_options_cannot_be_eliminated():
    work = lessons.Workbook(area)
    assert [work.answer("area", label).verdict for label in "ACB"] == ["not yet", "wrong", "wrong"]
    assert work.score == 0


def test_a_new_look_with_the_same_answer_is_not_new_numbers():
    def corners(dice):
        prompt = f"How many corners has a cell of size {dice.number(1, 99)}?"
        return lessons.MultipleChoice(prompt, 6, dice.sample([4, 5, 6, 8], 4))

    assert deal_round(corners, "0 ada", 1) is None


def test_with_no_other_numbers_clues_run_out_but_tries_do_not():
    work, name = only(lessons.PickCells("?", [(1, 0), (2, 0)], BOARD))
    for cell in (0, 0), (0, 1), (0, 2):
        assert work.answer(name, cell).message
    sheet = rows_of(work.to_csv())[0]["mistakes"]
    for cell in (1, 0), (1, 1):
        result, again = work.answer(name, cell), only(work.questions[name])[0]
        again.resume(work.backup().text)
        assert (result.message, again.results[name].message) == ("", "") and result.missing
    assert rows_of(work.to_csv())[0]["mistakes"] == sheet
    assert work.answer(name, [(1, 0), (2, 0)]) and work.score == 1


def test_with_no_other_numbers_being_shown_gives_up_the_point():
    work = lessons.Workbook(price, "Ada")
    work.quiz.widget.press("Answer 1", "10")
    work.quiz.widget.press("Show me, for no point")
    assert any("is 11" in each.text for each in work.quiz.controls() if isinstance(each, Note))
    assert not work.answer("price", 11)
    assert [rows_of(work.to_csv())[0][column] for column in ("score", "answer")] == ["0", "10"]


def test_an_earned_point_stays_and_comes_back_without_running_the_code(capsys):
    code = "def distance(a, b):\n    print('ran')\n    return a.distance(b)"
    work = lessons.Workbook("distance", "Ada")
    work.check(run_cells(code)["distance"])
    work.answer("far_apart", work.questions["far_apart"].answer)
    sheet = work.to_csv()
    for body in "...", "return 0":
        assert not work.check(run_cells(f"def distance(a, b): {body}")["distance"])
    assert not work.answer("far_apart", -1)

    restarted = lessons.Workbook("distance", "Ada")
    restarted.resume(work.backup().text)
    assert (restarted.score, restarted.to_csv(), work.to_csv()) == (2, sheet, sheet)
    assert code in sheet and "ran" not in capsys.readouterr().out


def test_words_can_be_changed_back():
    work = lessons.Workbook(why)
    for words in "One.", "Two.", "One.":
        work.answer("why", words)
    assert (work.results["why"].answer, work.attempts["why"]) == ("One.", 3)
