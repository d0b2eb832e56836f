import csv
import subprocess
import sys

import pytest

import hexwidgets as hw
from hexwidgets import lessons


def pick(dice):
    return lessons.PickCells(
        "Mark two.", [(1, 0), (0, -1)], hw.Picture().cells(hw.hexagon(1)), hint="Look."
    )


def say(dice):
    return lessons.ShortAnswer("Where?", hw.Hex(2, -1), mistakes={(2, 1): "Mind the sign."})


def double(dice):
    return lessons.WriteFunction("Double it.", lambda n: 2 * n, range(5))


@pytest.fixture
def work():
    return lessons.Workbook([pick, say, double], student="Zoë")


@pytest.mark.parametrize(
    "typed",
    ["2,-1", " (2, −1) ", "Hex(2, -1)", "q = 2, r = -1", "2 -1", "2.0; - 1", "４/2,–1", [2, -1]],
)
def test_a_cell_may_be_typed_in_many_ways(typed):
    assert say(None).check(typed)


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        (1261, "1,261 cells"),
        (1261, "1 261"),
        (0.5, ".5"),
        (0.5, "½"),
        (True, " Yes. "),
        ("no", False),
    ],
)
def test_numbers_and_words_may_too(answer, typed):
    assert lessons.ShortAnswer("?", answer).check(typed)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("2, 1", "Mind the sign."), ("-1, 2", "wrong order"), ("3, -1", "not the first")],
)
def test_a_wrong_answer_gets_advice(typed, advice):
    result = say(None).check(typed)
    assert not result
    assert advice in result.message


def test_tolerance():
    question = lessons.ShortAnswer("?", 17.3, tolerance=0.1)
    assert question.check("17.32")
    assert question.check(17).message == "17 is too small."


@pytest.mark.parametrize("typed", ["", "banana", "2", "1, 2, 3", "9" * 400 + ", 1", "1" * 9000])
def test_an_unreadable_answer_is_refused_and_not_counted(work, typed):
    with pytest.raises(ValueError, match="answer"):
        work.answer("say", typed)
    assert work.attempts["say"] == 0


def test_marked_cells_show_what_is_missing_and_extra(work):
    result = work.answer("pick", [(1, 0), (0, 1)])
    assert (result.passed, result.missing, result.extra) == (False, ((0, -1),), ((0, 1),))


def test_names_are_matched_however_they_are_typed():
    def prompts(student, seed=0):
        return repr(lessons.Workbook("coordinates", student, seed).quiz)

    assert prompts("Zoë  Ng") == prompts(" zoe\u0308 ng") != prompts("Zoe Ng")
    assert prompts("Ada") != prompts("Ada", seed=1)


def test_adding_an_exercise_changes_no_other():
    alone, mixed = lessons.Workbook("coordinates"), lessons.Workbook([say, " Coordinates"])
    assert all(mixed.questions[n].prompt == q.prompt for n, q in alone.questions.items())


def test_check_explains_a_misnamed_or_called_function(work):
    assert "The functions are: double" in work.check(pick).message
    assert "no brackets" in work.check(4).message


def test_the_results_sheet(work, tmp_path):
    for answer in "0, 0", "2, -1", "2, -1":
        work.answer("say", answer)
    work.answer("double", lambda n: n + 2)
    work.save(tmp_path / "results.csv")
    with (tmp_path / "results.csv").open(encoding="utf-8-sig") as file:
        assert [row[:7] for row in csv.reader(file)] == [
            ["student", "workbook", "seed", "exercise", "score", "attempts", "answer"],
            ["Zoë", "Exercises", "0", "pick", "0", "0", ""],
            ["Zoë", "Exercises", "0", "say", "1", "2", "(2, -1)"],
            ["Zoë", "Exercises", "0", "double", "0", "1", "fails on f(0)"],
        ]


def test_a_forgotten_name_can_be_added_without_losing_anything():
    work = lessons.Workbook(say)
    work.answer("say", "2, -1")
    work.summary.widget.press("Name", " Ada ")
    assert "Ada,Exercises,0,say,1" in work.to_csv()


def test_a_name_is_never_a_spreadsheet_formula():
    assert "\n'=1+1," in lessons.Workbook(say, student="=1+1").to_csv()


@pytest.mark.parametrize(
    ("contents", "complaint"),
    [
        ("algebra", "topic must be one of"),
        ([], "at least one"),
        ([say, say], "two exercises are called say"),
        (say(None), "a function of the dice"),
        (lambda dice: 3, "must return a PickCells"),
        (lambda dice: lessons.PickCells("?", [(5, 5)], hw.Picture()), "does not show"),
        (lambda dice: dice.sample([1], 2), "cannot choose 2 from 1"),
    ],
)
def test_a_teachers_slip_is_named(contents, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        lessons.Workbook(contents)


def test_the_quiz_by_clicks_and_keys(work):
    board = work.quiz.widget
    board.press("Check")
    assert board.message == "Click some cells first."
    for cell in (1, 0), (0, 0), (0, 1), (0, 0):
        board.click(cell)
    board.press("c")
    assert work.results["pick"].extra == ((0, 1),)
    board.click((0, 1))
    board.click((0, -1))
    board.press("Check")
    assert board.status == "Right! That makes 1 of 2."
    board.press("Next")
    board.press("Answer 2", "two")
    assert "2 numbers" in board.message
    board.press("Answer 2", "2, -1")
    assert (work.score, work.attempts["pick"], board.error) == (2, 2, "")


def test_a_new_quiz_resumes_from_the_browsers_backup(work):
    work.answer("pick", [(1, 0)])
    work.answer("say", "0, 0")
    work.answer("say", "2, -1")
    again = lessons.Workbook([pick, say, double], student="zoë")
    assert again.quiz.backup().name == work.quiz.backup().name
    for text in "[1]", '{"other": ["1", 1]}', "{":
        with pytest.raises(ValueError, match="not for these questions"):
            again.quiz.resume(text)
    assert again.score == 0
    again.quiz.resume(work.quiz.backup().text)
    assert (again.results, again.attempts) == (work.results, work.attempts)
    assert again.quiz.picked == {(1, 0)}


@pytest.mark.parametrize("topic", lessons.TOPICS)
def test_every_question_can_be_answered_on_the_board(topic):
    work = lessons.Workbook(topic, "Grace")
    board, number = work.quiz.widget, 0
    while not board.status.startswith("All"):
        question, number = work.questions[work.quiz.name], number + 1
        if isinstance(question, lessons.PickCells):
            for cell in question.answer:
                board.click(cell)
            board.press("Check")
        else:
            board.press(f"Answer {number}", str(question.answer))
        assert (work.score, board.error) == (number, "")
        board.press("Next")
    assert work.summary.widget.error == ""


def test_lessons_load_only_when_asked_for_and_make_no_widget():
    code = (
        "import sys, hexwidgets; assert 'hexwidgets.lessons' not in sys.modules;"
        "from hexwidgets import lessons; lessons.Workbook('lines').quiz; lessons.Paths();"
        "assert 'ipywidgets' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
