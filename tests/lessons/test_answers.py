"""Typed answers, and each kind of question."""

import csv
import io
import json
import math
import random

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.drawing.shapes import Circle
from hexwidgets.widget import Entry, Note
from tests.lessons import own_lesson
from tests.lessons.own_lesson import LESSON, RIGHT


def outcome(question, typed):
    try:
        return "right" if question.check(typed) else "wrong"
    except ValueError:
        return "refused"


def notes(quiz):
    return [control.text for control in quiz.controls() if isinstance(control, Note)]


def rows(work):
    return list(csv.reader(io.StringIO(work.to_csv().removeprefix("\ufeff"), newline="")))


@pytest.mark.parametrize(
    ("answer", "tolerance", "typed", "expected"),
    [
        (hw.Hex(2, 1), 0, "r=1, q=2", "right"),
        (hw.Hex(2, 1), 0, "r=2, q=1", "wrong"),
        (hw.Hex(2, 1), 0, "2,0, 1", "refused"),
        ((15.0, 26.0), 0, "15,0, 26,0", "right"),
        ((2, 1), 0, "row=1, column=2", "right"),
        (15, 0, "minus 15", "wrong"),
        (3, 0, "√3", "wrong"),
        (3, 0, "-(3)", "wrong"),
        (3, 0, "√3√3", "right"),
        (3, 0, "3.000", "right"),
        (3, 0, "3,000", "refused"),
        (41.569, 0.05, "41,6", "right"),
        (41.569, 0, "41,569", "right"),
        (41.569, 0, "41.569", "right"),
        (0.333, 0, "0,333", "right"),
        (0.333, 0, "1/3", "right"),
        (0.333, 0, "0.3334", "wrong"),
        (13800, 0, "13.800", "refused"),
        (13800, 0, "13,800", "right"),
        (0.866, 0, "√3/2", "right"),
        (0.004, 0, "1/240", "wrong"),
        (3.5, 0, "2√3", "wrong"),
        (1.5, 0, "1½", "right"),
        (4, 0, "2²", "right"),
        (22, 0, "2²", "wrong"),
        (-11, 0, "\u30fc11", "right"),
        (-11, 0, "-\u200f11", "right"),
        (math.factorial(25), 0, str(math.factorial(25) + 1), "wrong"),
        (math.sqrt(3) * 1e9, 0, "10^9 √3", "right"),
        ("it's odd", 0, "It\u2019s\u200b odd.", "right"),
    ],
)
def test_an_answer_is_read_whole_or_refused(answer, tolerance, typed, expected):
    assert outcome(lessons.ShortAnswer("?", answer, tolerance=tolerance), typed) == expected


def test_the_prompt_gives_the_labels_and_units():
    question = lessons.ShortAnswer("Turn (q, r) into (row, col).", (1, 2))
    assert [outcome(question, text) for text in ("col=2, row=1", "q=1, r=2")] == [
        "right",
        "refused",
    ]
    question = lessons.ShortAnswer("How many bees fit in 9 mm?", 5)
    outcomes = [outcome(question, text) for text in ("5 bees", "5 mm", "5 cm", "5 hundred")]
    assert outcomes == ["right", "right", "refused", "refused"]


def test_one_decimal_place_means_that_place():
    for seed in range(60):
        work = lessons.Workbook(["cell_height", "center_pixel"], seed=seed)
        height, center = work.questions.values()
        size = int(height.prompt.split()[4].strip(","))
        for right in f"{size}√3", f"{size * 3**0.5:.1f}", f"{size * 3**0.5:.2f}":
            assert height.check(right)
        x, y = center.answer
        for slip in -0.1, 0.1:
            assert not height.check(f"{round(size * 3**0.5, 1) + slip:.1f}")
            assert not center.check(f"{x}, {y + slip:.1f}")


def test_the_quiz_shows_how_an_answer_was_read_and_keeps_it_as_typed():
    work = lessons.Workbook(own_lesson.price)
    for typed, attempts in ("11 or so", 0), ("2²+1", 1):
        work.quiz.widget.press("Answer 1", typed)
        [box] = [control for control in work.quiz.controls() if isinstance(control, Entry)]
        assert (box.value, work.attempts["price"]) == (typed, attempts)
    assert notes(work.quiz) == ["Read as 2^2 + 1 = 5", "✗ Not yet. 5 is too small."]
    assert "Read as 2^2 + 1 = 5" in work.results["price"]._repr_html_()


def test_what_is_stored_marks_the_same_when_it_is_read_again():
    dice, verdicts = random.Random(3), set()
    for _ in range(300):
        size = 10 ** dice.randint(-12, 22)
        answer = dice.choice([dice.randint(1, 9) * size, dice.random() * size])
        tolerance = dice.choice([0, 0.05, 1])
        question = lessons.ShortAnswer("?", answer, tolerance=tolerance)
        edge = answer + tolerance + dice.choice([0, 1e-9, 1.1e-9, 1])
        for given in answer, edge, -answer, f"{dice.randint(1000, 99999)}/1000", f"√({answer:e})":
            first = question.check(given)
            verdicts.add(first.passed)
            assert question.check(first.answer) == question.recheck(first.answer) == first
    assert verdicts == {True, False}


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


def test_every_cell_of_a_large_board_can_be_stored():
    board = hw.hexagon(15)
    question = lessons.PickCells("Mark them all.", board, hw.Picture().cells(board))
    assert question.recheck(question.check(board).answer)


def test_a_name_that_looks_the_same_gets_the_same_numbers_and_backup():
    plain, pasted = (lessons.Workbook("coordinates", n).quiz for n in ("O'Neil", "O’Neil\u200f"))
    assert repr(plain) == repr(pasted)
    assert plain.backup().name == pasted.backup().name == "Quiz Coordinates 0 o'neil"


def test_a_legend_is_never_ticked_or_crossed_but_a_board_is():
    def badges(name, cell):
        picture = lessons.Workbook(name).questions[name].check(cell).picture
        return sum(isinstance(shape, Circle) for shape in picture.shapes)

    assert (badges("take_a_walk", (1, -1)), badges("name_the_cell", (1, -1))) == (0, 1)


@pytest.mark.parametrize(
    ("answer", "right", "wrong", "refused"),
    [
        ("6n", ["6*n", "6 n", "N × 6", "f(n) = 3(n + n)"], ["n^6", "6", "6n + 1e-9"], ["6x", "n6"]),
        ("3n(n+1)+1", ["3n²+3n+1", "(n+1)^3 - n**3"], ["3n(n+1)", "6n + 1"], ["3n2", "n/0", ""]),
        ("sqrt(3) s^2 * 3/2", ["1½√3 s²", "√(27) ss/2"], ["2.598s²"], ["3√3/2s²"]),
        ("-q - r", ["-(r + q)"], ["-2q", "q - r"], ["s"]),
        ("(-1)^n", ["(-1)^(n + 2)"], ["1", "-1^n"], []),
        ("n", ["(n² - n)/(n - 1)"], ["n + (n-1)(n-2)(n-3)(n-4)(n-5)(n-6)(n-7)"], []),
        ("2e+1", ["1 + 2e"], ["20"], []),
    ],
)
def test_equal_formulas_are_the_same(answer, right, wrong, refused):
    question = lessons.Formula("?", answer)
    for expected, texts in {"right": right, "wrong": wrong, "refused": refused}.items():
        assert {text: outcome(question, text) for text in texts} == dict.fromkeys(texts, expected)


def test_an_option_is_named_by_its_text_or_its_label():
    question = lessons.MultipleChoice("?", "x²", ["x2", "x²", "-1", "Up", "up, then down"])
    names = ["x²", "b", "(B)", "X2", "'-1", " up ", "up, then down"]
    assert ["".join(question.chosen(name)) for name in names] == list("BBBACDE")
    assert [outcome(question, name) for name in ("F", "A, B", "", 7)] == ["refused"] * 4


def test_options_that_are_letters_get_other_labels():
    question = lessons.MultipleChoice("Which is nearest?", "A", ["C", "A", "B"])
    assert question.options == {"P": "C", "Q": "A", "R": "B"}
    assert [outcome(question, name) for name in "AQB"] == ["right", "right", "wrong"]


def test_all_that_apply_must_be_chosen():
    question = own_lesson.neighbours(None)
    answers = ["d and b", [(0, 1), hw.Hex(1, -1)], "(1,-1) | (0,1)", "B", "A B D"]
    assert [outcome(question, each) for each in answers] == ["right"] * 3 + ["wrong"] * 2


def test_a_judge_accepts_each_shortest_path_and_nothing_else():
    question = own_lesson.any_path(None)
    pairs = {frozenset((a, b)) for a in own_lesson.BOARD for b in own_lesson.BOARD}
    assert {pair for pair in pairs if question.check(pair)} == {
        frozenset([(0, -1), (1, -1)]),
        frozenset([(0, -1), (0, 0)]),
        frozenset([(-1, 0), (0, 0)]),
    }
    result = question.check([(0, -1), (2, 0)])
    assert (result.message, result.missing, result.extra) == ("There is a gap.", (), ())
    assert not question.check([])
    assert question.check([(9, 9)]).message == "(9, 9) is not on the board."


def judged(judge):
    return lessons.PickCells("?", [(0, 0)], hw.Picture().cells(hw.hexagon(1)), judge=judge)


def test_a_judge_may_say_true_or_false():
    question = judged(lambda cells: len(cells) == 1)
    assert question.check([(1, 0)])
    assert not question.check([(1, 0), (0, 1)])


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: judged(lambda cells: "No."), "turns down the question's own answer: No."),
        (lambda: judged(lambda cells: None), "must return what is wrong"),
        (lambda: lessons.MultipleChoice("?", 5, [4, 6]), "5 is not one of the options"),
        (lambda: lessons.MultipleChoice("?", 4, [4, "4"]), "two options are both"),
        (lambda: lessons.MultipleChoice("?", 4, {4, 6}), "must be a list"),
        (lambda: lessons.MultipleChoice("?", 4, [4]), "2 to 8 options"),
        (lambda: lessons.Formula("?", "6"), "has no letter"),
        (lambda: lessons.Formula("?", "max(q, r)"), "may hold only"),
        (lambda: lessons.Formula("?", "6n +"), "missing at the end"),
        (lambda: lessons.Drill("far_apart", 0), "count must be at least 1"),
        (lambda: lessons.Workbook(lessons.Drill("ring", 2)), "makes no drill"),
        (lambda: lessons.Workbook("far_appart"), "did you mean 'far_apart'"),
        (lambda: lessons.Workbook("lines", tries=0), "tries must be at least 1"),
    ],
)
def test_a_teachers_slip_is_named(make, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        make()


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
    assert notes(work.quiz) == ["✗ Not yet. That is the way round."]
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


def test_one_exercise_by_name_has_the_numbers_that_it_has_in_its_topic():
    whole = lessons.Workbook("distance", "Ada")
    work = lessons.Workbook([" Far_Apart", "distance.distance"], "Ada")
    assert {name: question.prompt for name, question in work.questions.items()} == {
        name: whole.questions[name].prompt for name in ("far_apart", "distance")
    }
    assert work.title == "Far apart, Distance"


def test_no_two_built_in_exercises_share_a_name():
    assert len(lessons.Workbook(list(lessons.TOPICS)).questions) == sum(
        len(lessons.topics.exercises_in(topic)) for topic in lessons.TOPICS
    )


def test_a_drill_repeats_nothing_until_it_must():
    def answers(name, count):
        work = lessons.Workbook(lessons.Drill(name, count), "Ada")
        assert list(work.questions) == [f"{name}_{n}" for n in range(1, count + 1)]
        return [question.answer for question in work.questions.values()]

    eight = answers("same_s", 8)  # There are six values of s to ask about.
    assert len(set(eight[:6])) == 6
    assert answers("same_s", 3) == eight[:3]
    assert len(set(answers("name_the_cell", 12))) == 12  # These differ only in their pictures.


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
