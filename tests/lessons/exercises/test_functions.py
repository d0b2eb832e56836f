"""Marking a student's function, and what they are told about a wrong one."""

import functools
import sys

import numpy as np
import pytest

import hexwidgets as hw
from hexwidgets import Hex, hexagon, lessons
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises import line_limit
from scripts.audit import functions as audit
from scripts.audit.attempts import distance, paths
from scripts.audit.course import solution_code
from scripts.audit.functions import question
from tests.lessons.cells import run_cells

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
    for asked in lessons.Workbook(topic).questions.values():
        for value in wild if isinstance(asked, lessons.WriteFunction) else ():
            assert "Not yet" in asked.check(lambda *_, value=value: value)._repr_html_()


def told(value, wanted, **options):
    asked = lessons.WriteFunction("", lambda _: wanted, [0], **options)
    return asked.check(lambda _: value).message


def test_a_cell_that_is_listed_twice_is_named():
    result = question("ring").check(distance.corners_twice)
    assert result.counterexample == ((0, 0), 1)
    assert "12 items instead of 6" in result.message
    assert sum(getattr(shape, "fill", "") == style.BAD for shape in result.picture.shapes) == 6
    assert "[(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]" in result.message


def test_a_teacher_may_allow_repeats():
    assert "more than once" in told([1, 2, 1.0], {1, 2})
    assert "works on" in told([1, 2, 1], {1, 2}, repeats=True)


def test_a_right_but_slow_function_is_not_called_endless(monkeypatch):
    monkeypatch.setattr(line_limit, "MOST_LINES", 30_000)

    def widening(a, b):
        reached, steps = {a}, 0
        while b not in reached:
            reached = {other for cell in reached for other in (cell, *cell.neighbors())}
            steps += 1
        return steps

    ends = [(Hex(0, 0), Hex(n, 0)) for n in (1, 12, 99)]
    message = lessons.WriteFunction("", Hex.distance, ends).check(widening).message
    assert "too slow" in message
    assert "never ends" not in message


def test_a_search_with_three_nested_loops_is_quick_enough():
    def flood(start, cells):
        steps = {start: 0}
        for count in range(len(cells)):
            for here in [cell for cell in steps if steps[cell] <= count]:
                for there in cells:
                    if there in here.neighbors() and there not in steps:
                        steps[there] = count + 1
        return steps

    longest = max(question("flood").cases, key=lambda case: len(case[1]))
    assert lessons.WriteFunction("", question("flood").solution, [longest]).check(flood)


def test_a_search_that_gives_up_is_told_that_there_is_a_way():
    for function in paths.gives_up_after_twenty, paths.zero_steps_is_no_way:
        message = question("shortest_path").check(function).message
        assert "It returned None, but there is a way:" in message
        assert "return missing" not in message


def test_a_search_with_no_return_is_asked_for_one():
    def forgetful(start, goal, cells):
        if hw.find_path(start, goal, cells) is None:
            return

    assert "Is a return missing?" in question("shortest_path").check(forgetful).message


@pytest.mark.parametrize("nudge", [0, 1e-6, -1e-6])
@pytest.mark.parametrize("apart", [True, False])
def test_a_line_that_stops_short_is_told_so_however_it_breaks_ties(nudge, apart):
    def line(a, b):
        n = a.distance(b)
        if apart and n == 0:
            return [a]
        dots = [hw.FractionalHex.between(a, b, i / n) for i in range(n)]
        return [(dot + hw.FractionalHex(nudge, 2 * nudge)).round() for dot in dots]

    assert "Hint: range(N) stops at N - 1" in question("line").check(line).message


def test_a_backwards_path_is_told_so_whichever_way_it_goes():
    result = question("shortest_path").check(lambda a, b, cells: paths.a_star(b, a, cells))
    assert "Hint: The path is backwards." in result.message


def test_a_function_that_only_starts_like_a_known_mistake_gets_the_plain_hint():
    result = question("turn").check(lambda cell: cell.rotate(-1 if cell.distance() < 2 else 3))
    assert result.message.endswith(question("turn").hint)


@pytest.mark.parametrize("wrap", [lambda f: f, functools.cache])
def test_an_error_in_a_helper_from_another_cell_shows_both_lines(wrap):
    names = run_cells(
        "def distance(a, b):\n    return max(abs(x) for x in (b.q - a.q, b.r - a.r))",
        "def ring(center, n):\n    return [c for c in [(0, 0)] if distance(center, c) == n]",
    )
    assert question("ring").check(wrap(names["ring"])).message.splitlines()[2:] == [
        "It raised AttributeError: 'tuple' object has no attribute 'q'",
        "That came from this line of distance:",
        "  return max(abs(x) for x in (b.q - a.q, b.r - a.r))",
        "which was reached from this line:",
        "  return [c for c in [(0, 0)] if distance(center, c) == n]",
        "A plain pair is not a Hex. Unpack it with q, r = cell, or use hw.Hex(q, r).",
    ]


def test_advice_on_an_error_is_given_only_where_it_fits():
    ring = question("ring")
    appending = ring.check(lambda c, n: c.neighbors().append(c))
    too_soon = ring.check(lambda c, n: list((lambda: ...)()))
    assert "plain pair" not in appending.message
    assert "still got its ..." in too_soon.message


def test_a_solution_that_uses_up_its_arguments_does_not_spoil_the_cases():
    asked = lessons.WriteFunction("The last.", lambda items: items.pop(), [([1, 2, 3],)])
    assert all(asked.check(lambda items: items[-1]) for _ in range(2))


def test_an_error_in_the_library_is_blamed_on_the_students_line():
    f = run_cells("def ring(center, n):\n    return center.ring(n - 1)")["ring"]
    assert question("ring").check(f).message.endswith("this line:\n  return center.ring(n - 1)")


@pytest.mark.parametrize("topic", lessons.TOPICS)
def test_each_worked_solution_passes_with_any_right_helper(topic):
    here = [name for name in audit.EXERCISES if audit.TOPIC_OF[name] == topic]
    for place, helper in enumerate(here):
        for right in audit.EXERCISES[helper].rights:
            names = run_cells("import math, hexwidgets as hw", solution_code(topic))
            names[helper] = right
            for name in here[place + 1 :]:
                if helper in audit.worked_solution(name)[0] and right is not distance.breadth_first:
                    assert (result := question(name).check(names[name])), (right, result.message)


@pytest.mark.parametrize("name", audit.EXERCISES)
def test_the_call_that_is_shown_can_be_pasted_and_gives_the_very_same_arguments(name):
    def exactly(case):
        return repr([list(each) if isinstance(each, set) else each for each in case])

    for case in question(name).cases[-3:]:
        given = []
        asked = lessons.WriteFunction("", question(name).solution, [case])
        call = asked.check(lambda *got, given=given: given.append(got) or "no").message.split("\n")[
            1
        ]
        pasted = eval(call, {"hw": hw, "lessons": lessons, "f": lambda *arguments: arguments})
        assert pasted == case
        assert exactly(pasted) == exactly(given[0])


def test_a_call_too_long_to_show_says_where_to_find_it():
    result = lessons.WriteFunction("", len, [(list(range(5000)),)]).check(lambda items: 0)
    assert "counterexample has all of it" in result.message
    assert len(result.message) < 300


@pytest.mark.parametrize(
    ("value", "wanted", "shown"),
    [
        ((15.0, 8.6603), (15.0, 75**0.5), "(15.0, 8.6603)\ninstead of\n  (15.0, 8.66025)"),
        ((15, 8.6603), (15.0, 75**0.5), "8.66025)"),
        (2.0000000001, 2, "2.0000000001\ninstead of\n  2"),
        ((0.9999999999999999, 2), Hex(1, 2), "(0.9999999999999999, 2)"),
        ([(0.99999999, 2)], {Hex(1, 2)}, "Extra: [(0.99999999, 2)]"),
        ([*range(9), 0], list(range(10)), "At [9] it has 0 instead of 9."),
        ([*range(9), 10], set(range(10)), "Missing: [9]\nExtra: [10]"),
        ({"a": 1 / 3, "b": 0.66667}, {"a": 0.33333333, "b": 2 / 3}, "0.66667 instead of 0.666667"),
        ("a" * 40 + "b" + "a" * 40, "a" * 81, "At [40:] it has 'baaa"),
    ],
)
def test_the_difference_can_always_be_seen(value, wanted, shown):
    assert shown in told(value, wanted)


def test_odd_values_do_not_break_the_message():
    inside_itself = []
    inside_itself.append(inside_itself)
    assert "should return a number" in told(inside_itself, 1)
    assert "should return a list or set" in told([["a"]], {"a"})
    assert "should return a number" in told(np.ndarray, 1)
    straight = question("shortest_path").check(lambda a, b, _: list(np.array(a.line_to(b))))
    assert "instead of\n  None" in straight.message


@pytest.mark.parametrize(
    "point",
    [
        lambda a, b, i, n: a + (b - a) * (i / n),
        lambda a, b, i, n: a + i / n * (b - a),
        lambda a, b, i, n: a + (b - a) * i / n,
        lambda a, b, i, n: a + (b - a) * i // n,
        lambda a, b, i, n: Hex(a.q + (b.q - a.q) * i / n, a.r + (b.r - a.r) * i / n),
        lambda a, b, i, n: a + hw.FractionalHex(*b - a) * i / n,
    ],
)
def test_the_lessons_formula_for_a_dot_leads_to_a_fractional_hex(point):
    def line(a, b):
        n = a.distance(b)
        return [point(a, b, i, n) for i in range(n + 1)] if n else [a]

    message = question("line").check(line).message
    [error] = [text for text in message.splitlines() if text.startswith("It raised")]
    assert "FractionalHex" in error
    assert ".round()" in error


@pytest.mark.parametrize(
    "turn", [lambda c: c.q * (0, 1) + c.r * (-1, 1), lambda c: (0, c.q) - (c.r, -c.r)]
)
def test_the_lessons_formula_for_a_turn_leads_to_a_hex(turn):
    assert "Write hw.Hex(q, r)" in question("turn").check(turn).message


def test_random_cases_are_drawn_only_when_a_function_is_checked():
    sizes = []

    def random_case(dice, size):
        sizes.append(size)
        return dice.number(0, 10 * size)

    asked = lessons.WriteFunction("Double it.", lambda n: 2 * n, [7], random_case=random_case)
    assert not sizes
    calls = []
    assert asked.check(lambda n: calls.append(n) or n + n)
    assert set(sizes) == set(range(1, 11))
    assert calls == sorted(set(calls))
    assert asked.check(lambda n: 2 * min(n, 6)).counterexample == (7,)


def test_using_a_counterexample_does_not_spoil_the_cases():
    asked = lessons.WriteFunction("Count them.", len, [([1, 2],)])
    asked.check(lambda items: 0).counterexample[0].clear()
    assert not asked.check(lambda items: 0)
