"""Typed answers, and each kind of question."""

import math
import random
import re

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.drawing.shapes import Circle
from tests.lessons import own_lesson


def outcome(question, typed):
    try:
        return "right" if question.check(typed) else "wrong"
    except ValueError:
        return "refused"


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


@pytest.mark.parametrize(
    ("prompt", "answer", "right", "refused"),
    [
        (
            "The turns are in sixths. What is the hidden one?",
            3,
            ["3 sixths", "3 Sixths of a turn.", "3 6ths", "3/6", "3/6 of a turn", "18/6"],
            ["3 tenths", "3°", "sixths", "3 6", "3 sixths or more", "3 of a"],
        ),
        ("How many sixths is that?", 1, ["1 sixth", "1/6th"], ["1 half"]),
        ("Write 1/2 + 1/3 in sixths.", 5 / 6, ["5/6"], ["5 sixths"]),
        ("How many different shortest paths?", 5, ["5 shortest paths", "5 different ways"], []),
        ("How many pixels wide is it?", 5, ["5 pixels wide", "5px"], ["5 cm"]),
        ("Find the number of ladybirds.", 1, ["1 ladybird"], ["1 bee"]),
        ("How many lorries are there?", 1, ["1 lorry"], ["1 there"]),
        ("How many boxes?", 1, ["1 box"], []),
        ("It is 50 mm. Give that in centimetres.", 5, ["5cm", "5 centimeters"], ["5 mm"]),
        ("Its side is 3 m. What is its area?", 9, ["9 m²", "9m^2", "9 sq m"], ["9 m³", "9 km"]),
        ("What percent is gold?", 15, ["15%", "15 percent"], []),
        ("What share is gold?", 15, [], ["15%"]),
        ("Which pixel is it?", (15, 8), ["(15, 8) pixels", "15 px, 8 px"], ["(15, 8) cm"]),
    ],
)
def test_a_number_may_have_the_unit_that_the_prompt_names(prompt, answer, right, refused):
    question = lessons.ShortAnswer(prompt, answer)
    for expected, texts in {"right": right, "refused": refused}.items():
        assert {text: outcome(question, text) for text in texts} == dict.fromkeys(texts, expected)


def test_the_missing_turn_may_be_given_in_sixths():
    question = lessons.Workbook("the_missing_turn", "Ada").questions["the_missing_turn"]
    assert question.check(f"{question.answer} sixths")


def test_a_number_cannot_leave_its_work_to_a_function():
    question = lessons.ShortAnswer("Which is largest?", 7)
    assert [outcome(question, text) for text in ("max(3; 7)", "|-7|")] == ["refused"] * 2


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


def test_every_cell_of_a_large_board_can_be_stored():
    board = hw.hexagon(15)
    question = lessons.PickCells("Mark them all.", board, hw.Picture().cells(board))
    assert question.recheck(question.check(board).answer)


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
        ("2e+1", ["1 + 2e", "2E+1"], ["20"], []),
        ("R^2-r^2", ["(R - r)(R + r)", "SQRT(R^4) - rr"], ["0", "r^2 - R^2"], ["R - s"]),
        ("2N", ["2n", "N + n"], ["n"], []),
        (
            "(|q|+|r|+|q+r|)/2",
            ["max(|q|,|r|,|q+r|)", "MAX(abs(q); abs(r); abs(-q-r))", "max(q,r,q+r,-q,-r,-q-r)"],
            ["q+r", "|q+r|", "max(|q|,|r|)", "|q|+|r|", "max(q,r,-q-r)", "max(|q|,|r|,q+r)"],
            ["|q", "q|", "||", "|(q|)", "max(q)", "abs(q, r)", "max q", "q, r", "max(q,)"],
        ),
        ("abs(abs(q) - 2abs(r))", ["||q|-2|r||", "|2|r|-|q||", "||q|-|2r||"], ["|q|-2|r|"], []),
        ("abs(q r)", ["|q||r|", "|q||-r|", "|q|r||", "√(q²r²)"], ["q|r|", "|q|r"], []),
        ("abs(2abs(q) - r)", ["|2|q|-r|", "|r-2|q||"], ["|2|*q*|-r|"], []),
        ("abs(q - 2) r", ["|q-2|r", "r|2-q|", "rabs(q-2)"], ["(q-2)r"], []),
        ("max(n, 1, 5)", ["max(1,5,n)", "max(n; 4,5; 5)", "-min(-n,-5)"], ["max(n; 1,5)"], []),
        ("min(n, 100)", ["(n + 100 - |n - 100|)/2"], ["n", "min(n, 101)"], []),
        ("floor(n/2)", ["math.floor(0.5n)"], ["n/2", "floor(|n|/2)", "(n-1)/2"], []),
        ("floor(n)", ["floor(n/3*3)", "floor(n √2 √2 / 2)"], ["n"], []),
        ("m i n", ["min", "nim"], ["min(m, i, n)"], ["m\u0131n(m, n)"]),
        ("n", [], ["√(n²)", "|n|", "√n √n", "√(n + 100)^2 - 100"], []),
        ("√n", ["√|n|", "n^0.5", "n/√n"], ["n/2"], []),
        ("1/(q - r)", ["(q + r)/(q² - r²)"], ["1/|q - r|"], []),
        ("√(1 - n²)", ["√((1-n)(1+n))"], ["1 - n²"], []),
        ("2^n", ["4^n / 2^n"], ["2^|n|"], []),
    ],
)
def test_equal_formulas_are_the_same(answer, right, wrong, refused):
    question = lessons.Formula("?", answer)
    for expected, texts in {"right": right, "wrong": wrong, "refused": refused}.items():
        assert {text: outcome(question, text) for text in texts} == dict.fromkeys(texts, expected)


@pytest.mark.parametrize(
    ("answer", "options", "typed"),
    [
        ("n", {"positive": "n"}, "√(n²)"),
        ("√(a b)", {"positive": "a, b"}, "√a √b"),
        ("n - floor(n/2)", {"whole": "n"}, "floor((n + 1)/2)"),
    ],
)
def test_a_teacher_may_narrow_what_a_letter_stands_for(answer, options, typed):
    assert lessons.Formula("?", answer, **options).check(typed)
    assert not lessons.Formula("?", answer).check(typed)


def test_letters_keep_two_cases_apart():
    assert not lessons.Formula("?", "2R", letters="Rr").check("2r")
    assert not lessons.Formula("?", "R - r", letters="r").check("0")
    assert not lessons.Formula("?", "q + |r|", positive="q").check("q + r")


def test_a_wrong_formula_is_given_values_at_which_it_is_wrong():
    message = lessons.Formula("?", "(|q|+|r|+|q+r|)/2").check("|q| + |r|").message
    q, r = map(int, re.findall(r"= (-?\d+)", message))
    assert abs(q) + abs(r) != hw.Hex(q, r).distance()


def test_any_formula_of_bars_reads_as_it_was_built():
    dice = random.Random(1)

    def build(depth):
        """Return a formula with bars, and the same with abs."""
        if not depth:
            return (dice.choice("qr"),) * 2
        form = dice.choice(["|{}|", "|{} - {}|", "{} + 2|{}|", "|{}||{}|", "|-{}|", "|3|{}| - {}|"])
        parts = build(depth - 1), build(dice.randrange(depth))
        named = re.sub(r"\|(?=[-{3])", "abs(", form).replace("|", ")")
        return form.format(*(part[0] for part in parts)), named.format(*(part[1] for part in parts))

    for _ in range(40):
        bars, named = build(2)
        assert lessons.Formula("?", named, letters="qr").check(bars), bars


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
        (lambda: lessons.Formula("?", "sin(q)"), "may hold only"),
        (lambda: lessons.Formula("?", "6n", positive="m"), "m, which is not a letter"),
        (lambda: lessons.Formula("?", "6n", whole=True), "whole must be some letters"),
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


WHERE = lessons.ShortAnswer("Where?", hw.Hex(2, -1), mistakes={(2, 1): "Mind the sign."})


@pytest.mark.parametrize(
    "typed",
    ["2,-1", " (2, −1) ", "Hex(2, -1)", "q = 2, r = -1", "2 -1", "2.0; - 1", "４/2,–1", [2, -1]],
)
def test_a_cell_may_be_typed_in_many_ways(typed):
    assert WHERE.check(typed)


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
    result = WHERE.check(typed)
    assert not result
    assert advice in result.message


def test_tolerance():
    question = lessons.ShortAnswer("?", 17.3, tolerance=0.1)
    assert question.check("17.32")
    assert question.check(17).message == "17 is too small."


@pytest.mark.parametrize(
    ("kind", "arguments"),
    [
        (lessons.ShortAnswer, [6]),
        (lessons.Formula, ["6n"]),
        (lessons.MultipleChoice, [6, [4, 6]]),
        (lessons.OpenAnswer, []),
        (lessons.PickCells, [[(0, 0)], hw.Picture().cells(hw.hexagon(1))]),
        (lessons.WriteFunction, [abs, [1, -1]]),
    ],
)
def test_every_kind_of_question_is_worth_any_number_of_points_from_0(kind, arguments):
    assert kind("?", *arguments).points == 1
    assert kind("?", *arguments, points=2.5).points == 2.5
    for points in (-1, math.nan, math.inf, True, "2"):
        with pytest.raises((TypeError, ValueError), match="points must be"):
            kind("?", *arguments, points=points)
