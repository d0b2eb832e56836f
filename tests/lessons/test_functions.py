import sys

import numpy as np
import pytest

from hexwidgets import Hex, hexagon, lessons

AROUND = lessons.WriteFunction(
    "List the neighbours.", lambda cell: set(cell.neighbors()), hexagon(2), hint="Six steps."
)


@pytest.mark.parametrize(
    "convert", [list, set, tuple, iter, np.array, lambda cells: [[q / 1, r / 1] for q, r in cells]]
)
def test_cells_may_come_in_any_usual_form(convert):
    assert AROUND.check(lambda cell: convert(cell.neighbors()[::-1]))


def test_the_smallest_failure_is_reported_with_what_is_missing_and_extra():
    result = AROUND.check(lambda c: [*c.neighbors()[1:], c] if c.q < 0 else c.neighbors())
    assert result.counterexample == ((-1, 0),)
    assert (result.missing, result.extra) == (((0, 0),), ((-1, 0),))
    assert "Hint: Six steps." in result.message


def test_code_that_is_not_written_is_not_an_attempt():
    def dots(cell): ...

    def passes(cell):
        """Later."""

    def raises(cell):
        raise NotImplementedError

    for function in dots, passes, raises, lambda cell: ...:
        result = AROUND.check(function)
        assert result.verdict == "to do"
        assert "List the neighbours." in result.message


def test_an_error_is_shown_with_its_line():
    def broken(cell):
        return cell.neighbours()

    message = AROUND.check(broken).message
    assert "AttributeError" in message
    assert "return cell.neighbours()" in message


def test_printing_is_not_returning(capsys):
    message = AROUND.check(lambda cell: print("six of them")).message
    assert "Use return, not print." in message
    assert "six of them" in message
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "value", [6, "1,0", (1, 0), [(1, 0, -1)], [(float("nan"), 0)], {(1, 0): 1}]
)
def test_the_wrong_kind_of_value_is_named(value):
    assert "should return a list or set of cells" in AROUND.check(lambda cell: value).message


def test_an_endless_loop_is_stopped():
    def endless(cell):
        while True:
            try:
                cell = (cell[0] + 1, 0)
            except Exception:
                continue

    tracer = sys.gettrace()
    assert "never ends" in AROUND.check(endless).message
    assert sys.gettrace() is tracer


def test_endless_recursion_and_exit_are_reported():
    def again(cell):
        return again(cell)

    assert "RecursionError" in AROUND.check(again).message
    assert "SystemExit" in AROUND.check(lambda cell: sys.exit()).message


def test_the_wrong_arguments_are_explained():
    assert "(cell):" in AROUND.check(lambda q, r: []).message


def test_a_function_cannot_spoil_the_cases():
    question = lessons.WriteFunction("Count them.", len, [({Hex(0, 0)},)])
    assert not question.check(lambda cells: cells.clear() or 0)
    assert question.cases == [({Hex(0, 0)},)]


def test_a_solution_that_gives_a_tuple_of_cells_is_drawn_like_a_list():
    question = lessons.WriteFunction("In order.", Hex.neighbors, hexagon(1))
    assert question.check(lambda cell: list(cell.neighbors()))
    assert question.check(lambda cell: cell.neighbors()[1:]).missing == ((1, 0),)


def test_a_line_may_break_ties_either_way():
    question = lessons.Workbook("lines").questions["line"]
    assert question.check(lambda a, b: [-cell for cell in (-a).line_to(-b)])
    assert "Dot 0" in question.check(lambda a, b: b.line_to(a)).message


def test_a_students_text_stays_text():
    html = AROUND.check(lambda cell: print("<script>") or "<img>")._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script" not in html
    assert "<img" not in html


@pytest.mark.parametrize("topic", lessons.TOPICS)
def test_no_wild_answer_breaks_the_marking(topic):
    wild = [0.5, 1e200, (0.5, 1e9), (10**30, 0), [], [(0.5, 0.5)], [(10**30, 0)], {}, {(9, 9): 0.5}]
    wild += ["text", [None], {(0, 0): None}, {"a": "b"}, np.zeros((2, 2)), object()]
    for question in lessons.Workbook(topic).questions.values():
        for value in wild if isinstance(question, lessons.WriteFunction) else ():
            assert "Not yet" in question.check(lambda *_, value=value: value)._repr_html_()
