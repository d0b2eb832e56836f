import csv
import io
import json
import subprocess
import sys

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.widget import Entry, Note
from tests.lessons import own_lesson
from tests.lessons.own_lesson import LESSON, RIGHT


def pick(dice):
    return lessons.PickCells(
        "Mark two.", [(1, 0), (0, -1)], hw.Picture().cells(hw.hexagon(1)), hint="Look."
    )


def say(dice):
    return lessons.ShortAnswer("Where?", hw.Hex(2, -1), mistakes={(2, 1): "Mind the sign."})


def double(dice):
    return lessons.WriteFunction("Double it.", lambda n: 2 * n, range(5))


def notes(quiz):
    return [control.text for control in quiz.controls() if isinstance(control, Note)]


def rows(work):
    return list(csv.reader(io.StringIO(work.to_csv().removeprefix("\ufeff"), newline="")))


@pytest.fixture
def work():
    return lessons.Workbook([pick, say, double], student="Zoë")


@pytest.mark.parametrize("typed", ["", "banana", "2", "1, 2, 3", "9" * 400 + ", 1", "1" * 9000])
def test_an_unreadable_answer_is_refused_and_not_counted(work, typed):
    with pytest.raises(ValueError, match="answer"):
        work.answer("say", typed)
    assert work.attempts["say"] == 0


def test_marked_cells_show_what_is_missing_and_extra(work):
    result = work.answer("pick", [(1, 0), (0, 1)])
    assert (result.passed, result.missing, result.extra) == (False, ((0, -1),), ((0, 1),))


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


def test_a_name_typed_on_the_board_deals_that_students_numbers():
    work, named = lessons.Workbook("distance"), lessons.Workbook("distance", "Ada")
    work.answer("distance", lambda a, b: a.distance(b))
    work.quiz.widget.press("Name", " \u200b")
    assert work.quiz.banner().cover and work.summary.banner().cover
    work.quiz.widget.press("Name", "Ada")
    assert (work.quiz.banner(), repr(work.quiz), work.score) == (None, repr(named.quiz), 1)
    assert (work.backup().name, work.backup().personal) == (named.backup().name, True)


@pytest.mark.parametrize("tries", [None, 2])
@pytest.mark.parametrize("signs_first", [True, False])
def test_the_next_student_gets_nothing_unasked(run_first_cell, signs_first, tries):
    run_first_cell()
    first = lessons.Workbook("far_apart", tries=tries)
    if signs_first:
        first.sign("Ada")
    first.answer("far_apart", first.questions["far_apart"].answer)
    first.sign("Ada")
    run_first_cell()
    second = lessons.Workbook("far_apart", tries=tries)
    assert (second.score, second.backup().merges, first.backup().owner) == (0, False, "Ada")
    second.answer("far_apart", 0)
    second.sign("Bo")
    with pytest.raises(ValueError, match="belong to Ada"):
        second.resume(first.backup().text)
    assert second.score == 0


def test_resumed_answers_bring_their_owners_name():
    first, second = lessons.Workbook(say), lessons.Workbook(say)
    first.answer("say", "2, -1")
    first.sign("Ada")
    second.resume(first.backup().text)
    assert (second.student, second.to_csv()) == ("Ada", first.to_csv())


@pytest.mark.parametrize(("workbooks", "score"), [(1, 1), (2, 0)])
def test_a_cell_run_again_keeps_one_students_work_but_not_a_graders(
    run_first_cell, workbooks, score
):
    run_first_cell()
    for _ in range(workbooks):
        lessons.Workbook(double).answer("double", lambda n: n + n)
    run_first_cell()
    assert lessons.Workbook(double).score == score


def test_a_name_is_never_a_spreadsheet_formula():
    assert "\n'=1+1," in lessons.Workbook(say, student="=1+1").to_csv()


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
    board = work.quiz.widget
    for number, (name, question) in enumerate(work.quiz_questions.items(), 1):
        if isinstance(question, lessons.PickCells):
            for cell in question.answer:
                board.click(cell)
            board.press("Check")
        elif isinstance(question, lessons.MultipleChoice):
            for label in question.chosen(question.answer):
                board.press(label)
            board.press("Check")
        else:
            board.press(f"Answer {number}", str(getattr(question, "answer", "Because.")))
        wanted = "right" if question.marked else "unmarked"
        assert (work.results[name].verdict, board.error) == (wanted, "")
        board.press("Next")
    assert work.summary.widget.error == ""


def test_lessons_load_only_when_asked_for_and_make_no_widget():
    code = (
        "import sys, hexwidgets; assert 'hexwidgets.lessons' not in sys.modules;"
        "from hexwidgets import lessons; lessons.Workbook('lines').quiz; lessons.Paths();"
        "assert 'ipywidgets' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_quiz_shows_how_an_answer_was_read_and_keeps_it_as_typed():
    work = lessons.Workbook(own_lesson.price)
    for typed, attempts in ("11 or so", 0), ("2²+1", 1):
        work.quiz.widget.press("Answer 1", typed)
        [box] = [control for control in work.quiz.controls() if isinstance(control, Entry)]
        assert (box.value, work.attempts["price"]) == (typed, attempts)
    assert notes(work.quiz) == ["Read as 2^2 + 1 = 5", "✗ Not yet. 5 is too small."]
    assert "Read as 2^2 + 1 = 5" in work.results["price"]._repr_html_()


@pytest.mark.parametrize(
    ("answer", "stored", "right"),
    [
        (13856, "13.856", False),
        (1.732, "1.732", True),
        (1e20, "1e+20", True),
        (-1e-5, "'-1e-05", True),
        ((1500, 1.732), "(1500, 1.732)", True),
        (hw.Hex(0, 1), "(0.5, 1)", False),
        (True, "yes", True),
    ],
)
def test_what_the_first_release_stored_is_still_read(answer, stored, right):
    work = lessons.Workbook(lambda dice: lessons.ShortAnswer("?", answer))
    work.quiz.resume(json.dumps({"<lambda>": [stored, 2]}))
    assert (work.results["<lambda>"].passed, work.attempts["<lambda>"]) == (right, 2)


def test_a_name_that_looks_the_same_gets_the_same_numbers_and_backup():
    plain, pasted = (lessons.Workbook("coordinates", n).quiz for n in ("O'Neil", "O’Neil\u200f"))
    assert repr(plain) == repr(pasted)
    assert plain.backup().name == pasted.backup().name == "Quiz Coordinates 0 o'neil"


def test_words_go_to_the_teacher_and_count_for_nothing():
    work = lessons.Workbook([own_lesson.price, own_lesson.why], "Ada")
    work.answer("price", 11)
    assert (work.summary.banner(), rows(work)[2][4:7]) == (None, ["", "0", ""])
    words = '-1, then "+1";\nso they Cancel.'
    for _ in range(2):
        result = work.answer("why", words)
    assert (result.passed, result.verdict, work.score, work.out_of) == (False, "unmarked", 1, 1)
    assert "Each step" not in result._repr_html_()
    assert rows(work)[2][3:7] == ["why", "", "1", f"'{words}"]
    assert repr(work) == "Exercises for Ada: 1 of 1 right\n  right    price\n  unmarked why"
    assert work.summary.status().endswith("1 of 1 right. 1 of 1 written for your teacher to read.")
    assert work.summary.banner().title == "All done"
    with pytest.raises(ValueError, match="Nothing was typed"):
        work.answer("why", " \u200b")


def test_every_kind_is_answered_in_the_quiz_and_marks_the_same_from_the_sheet_and_backup():
    work = lessons.Workbook(LESSON)
    board = work.quiz.widget
    board.press("Check")
    assert board.message == "Choose an option first."
    board.click("A")
    board.press("Check")
    assert notes(work.quiz) == ["✗ Not yet. That is the way round.", "1 try left."]
    for key in "b", "Check", "n", "b", "c", "d", "c", "Check", "3":
        board.press(key)
    board.press("Answer 3", "6 n")
    board.press("n")
    for cell in RIGHT["any_path"]:
        board.click(cell)
    for key in "c", "n":
        board.press(key)
    board.press("Answer 5", "They cancel.")
    board.press("n")
    board.press("Answer 6", "11")
    assert (board.status, board.error) == ("Right! That makes 5 of 5.", "")

    again = lessons.Workbook(LESSON)
    again.quiz.resume(work.quiz.backup().text)
    assert again.to_csv() == work.to_csv()
    for _, _, _, name, _, _, stored, *_ in rows(work)[1:]:
        assert work.questions[name].recheck(stored) == work.results[name]


@pytest.mark.parametrize(
    "title",
    ["\t=1+1", "\r=1+1", "\n@SUM(1)", " +1", "\u200b=1", "\uff1d1+1", "-1+1", "a\r=1", "a\t=1"],
)
def test_text_in_the_sheet_is_one_cell_and_no_formula(title):
    [header, row] = rows(lessons.Workbook(own_lesson.price, title=title))
    assert row[1] == (title if title[0] == "a" else f"'{title}")
    assert len(row) == len(header)


def test_no_formula_appears_where_semicolons_part_the_cells():
    text = lessons.Workbook(own_lesson.price, title="a;=1+1;@b").to_csv()
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=";") for cell in row]
    assert [cell[0] for cell in cells[2:]] == ["'", "'"]


def test_boards_for_some_questions_stay_in_step_and_share_one_name_and_autosave():
    work = lessons.Workbook([pick, say])
    boards = first, second, quiz = work.ask("pick"), work.ask("say"), work.quiz
    assert [board.backup() is not None for board in boards] == [True, False, False]
    second.widget.press("Name", "Ada")
    assert not any(board.banner() for board in boards)
    second.widget.press("Answer 2", "2, -1")
    quiz.widget.click((1, 0))
    quiz.widget.click((0, -1))
    quiz.widget.press("Check")
    assert first.picked == {(1, 0), (0, -1)}
    assert (first.status(), quiz.status()) == ("Right. Well done!", "Both are right. Well done!")
    assert len({board.backup() for board in boards}) == 1
    assert work.ask("say") is second
    with pytest.raises(ValueError, match=r"a question must be .*'sya'"):
        work.ask("sya")


def test_without_python_a_function_is_neither_marked_nor_lost():
    def ring(center, n):
        return center.ring(n)

    whole, part = (lessons.Workbook("distance", "Ada", python=each) for each in (True, False))
    assert whole.check(ring) and part.check(ring).verdict == "to do"
    whole.answer("far_apart", whole.questions["far_apart"].answer)
    part.resume(whole.backup().text)
    again = lessons.Workbook("distance", "Ada")
    again.resume(part.backup().text)
    assert (part.score, again.score) == (1, 2)


def test_a_drill_of_a_topic_has_no_extras():
    questions = lessons.Workbook(lessons.Drill("distance", 2)).questions.values()
    assert [question.points for question in questions] == [1] * 14
