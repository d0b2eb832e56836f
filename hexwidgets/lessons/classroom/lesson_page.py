"""The report's page for one lesson: what to teach again, each exercise, and the heat map."""

from html import escape
from math import ceil

from hexwidgets._common.words import count_of, first_few
from hexwidgets.lessons.classroom.findings import day_and_time
from hexwidgets.lessons.classroom.grades import Lesson
from hexwidgets.lessons.classroom.insights import (
    STATES,
    Outcome,
    outcomes,
    state_of,
    to_teach_again,
)
from hexwidgets.lessons.classroom.report_parts import (
    figures,
    hexagon,
    legend,
    percent,
    section,
    student_link,
)
from hexwidgets.lessons.markup import to_html

_MOST_MISTAKES, _MOST_NAMES = 8, 8
_LARGE_CLASS = 60


def lesson_page(lesson: Lesson, labels: list[str], hide_names: bool) -> str:
    heading = f"<h2>{escape(lesson.title)}</h2>"
    if not lesson.grades:
        return f'{heading}<p class="hexr-empty">Nothing has been handed in yet.</p>'
    results = outcomes(lesson)
    states = [state for state in STATES if state != "words" or lesson.in_words]
    heat_map = _heat_map(lesson, results, labels, hide_names)
    heat = section("Students", heat_map, legend(states), "hexr-students")
    rates = section("Exercises", _rates(results), "right, of those who handed in")
    advice = _teach_again(lesson, results, hide_names)
    mistakes = section("Commonest mistakes", _mistakes(results), "students who made each")
    top = f'<div class="hexr-top">{heading}{_figures(lesson, len(labels))}</div>'
    if hide_names:
        # On a projector the class is watching: in a test, advice would give answers away.
        talk = "" if lesson.is_test else advice + mistakes
        return f'{top}<div class="hexr-pair">{rates}{heat}</div>{talk}'
    to_read = "".join(_in_words(lesson, each) for each in results if each.in_words)
    return f'{top}{advice}<div class="hexr-pair">{rates}{mistakes}</div>{heat}{to_read}'


def _figures(lesson: Lesson, class_size: int) -> str:
    scores = [grade.score for grade in lesson.grades.values()]
    items = [(f"{len(scores)} of {class_size}", "handed in")]
    if lesson.out_of:
        items.append((f"{sum(scores) / len(scores):.1f} of {lesson.out_of}", "on average"))
        items.append((str(scores.count(lesson.out_of)), "with full marks"))
    if lesson.due:
        late = sum(bool(grade.late) for grade in lesson.grades.values())
        items.append((str(late), f"late, after {day_and_time(lesson.due)}"))
    return figures(items)


def _title(outcome: Outcome) -> str:
    return f'<b class="hexr-number">{outcome.number}</b> {escape(outcome.caption)}'


def _teach_again(lesson: Lesson, results: list[Outcome], hide_names: bool) -> str:
    cards = "".join(_card(lesson, each, hide_names) for each in to_teach_again(results))
    if cards:
        body = f'<div class="hexr-cards">{cards}</div>'
    else:
        body = '<p class="hexr-soft">No exercise has beaten many of those who tried it.</p>'
    if unreached := [_title(each) for each in results if each.tried * 2 < each.total]:
        body += f'<p class="hexr-soft">Fewer than half have tried {", ".join(unreached)}.</p>'
    return section("Teach again", body)


def _card(lesson: Lesson, outcome: Outcome, hide_names: bool) -> str:
    stuck = outcome.students["wrong"]
    retried = len(outcome.students["later"])
    example = lesson.examples.get(outcome.name)
    parts = [
        f"<h4>{_title(outcome)}</h4>",
        f"<p>Of {outcome.tried} who tried, <b>{len(stuck)} not right yet</b>, "
        f"and {retried} right only after more tries.</p>",
    ]
    if outcome.mistakes:
        commonest = outcome.mistakes[0]
        parts.append(
            f"<blockquote><small>{count_of(len(commonest.students), 'student')}</small>"
            f"{to_html(commonest.text)}</blockquote>"
        )
    if outcome.question:
        picture = getattr(example, "picture", None)
        drawn = f"<figure>{picture.to_svg(150)}</figure>" if picture else ""
        parts.append(f'<div class="hexr-example"><p>{to_html(outcome.question)}</p>{drawn}</div>')
    if example and example.hint:
        parts.append(f"<p><small>Hint: {to_html(example.hint)}</small></p>")
    if stuck and not hide_names:
        names = first_few(list(map(student_link, sorted(stuck))), _MOST_NAMES)
        parts.append(f'<p class="hexr-names">Help {names}</p>')
    return f'<div class="hexr-card">{"".join(parts)}</div>'


def _rates(results: list[Outcome]) -> str:
    rows = []
    for each in results:
        bar = "".join(
            f'<i class="hexr-{state}" style="flex:{len(students)}" '
            f'title="{STATES[state]}: {len(students)}"></i>'
            for state, students in each.students.items()
            if students
        )
        rate = f"{each.tried} ✎" if each.in_words else percent(each.right, each.total)
        rows.append(
            f'<span title="{escape(each.question)}">{_title(each)}</span>'
            f'<span class="hexr-bar">{bar}</span><b>{rate}</b>'
        )
    return f'<div class="hexr-rates">{"".join(rows)}</div>'


def _mistakes(results: list[Outcome]) -> str:
    made = [(mistake, outcome) for outcome in results for mistake in outcome.mistakes]
    made.sort(key=lambda each: -len(each[0].students))
    items = "".join(
        f"<li><b>{len(mistake.students)}</b><span>{to_html(mistake.text)} "
        f"<small>{_title(outcome)}</small></span></li>"
        for mistake, outcome in made[:_MOST_MISTAKES]
    )
    return f'<ul class="hexr-mistakes">{items}</ul>' if items else ""


def _heat_map(lesson: Lesson, results: list[Outcome], labels: list[str], hide_names: bool) -> str:
    """In blocks side by side, so that a class fits on a screen."""
    if hide_names:
        # The list's order would give the names away.
        labels = sorted(lesson.grades, key=lambda label: _standing(lesson, label))
    large = len(labels) > _LARGE_CLASS
    dense = large and hide_names
    most_rows = 25 if large else 10
    blocks = 7 if dense else ceil(len(labels) / most_rows)
    height = ceil(len(labels) / blocks)
    numbers = "".join(f'<th title="{escape(each.caption)}">{each.number}</th>' for each in results)
    head = f"<tr>{numbers}</tr>" if hide_names else f"<tr><td></td>{numbers}<td></td></tr>"
    rows = [_heat_row(lesson, results, label, hide_names) for label in labels]
    tables = "".join(
        f"<table>{head}{''.join(rows[start : start + height])}</table>"
        for start in range(0, len(rows), height)
    )
    kind = " hexr-dense" if dense else ""
    return f'<div class="hexr-heat{kind}">{tables}</div>'


def _standing(lesson: Lesson, label: str) -> tuple[int, list[int]]:
    grade, order = lesson.grades[label], list(STATES)
    return -grade.score, [order.index(state_of(grade.marks.get(n))) for n in lesson.exercises]


def _heat_row(lesson: Lesson, results: list[Outcome], label: str, hide_names: bool) -> str:
    name = f'<th scope="row">{student_link(label)}</th>'
    if (grade := lesson.grades.get(label)) is None:
        return f'<tr>{name}<td class="hexr-absent" colspan="{len(results) + 1}">missing</td></tr>'
    cells = ""
    for each in results:
        mark = grade.marks.get(each.name)
        answer = mark.answer[:80] if mark and not hide_names else ""
        tip = f"{each.caption}: {answer}" if answer else ""
        cells += f"<td>{hexagon(mark, tip)}</td>"
    if hide_names:
        return f"<tr>{cells}</tr>"
    signs = [("late", "Late", grade.late), ("⚑", "Flagged", grade.flags)]
    notes = "".join(f' <em title="{tip}">{sign}</em>' for sign, tip, applies in signs if applies)
    return f'<tr>{name}{cells}<td class="hexr-score"><b>{grade.score}</b>{notes}</td></tr>'


def _in_words(lesson: Lesson, outcome: Outcome) -> str:
    items = "".join(
        f"<dt>{student_link(label)}</dt>"
        f'<dd dir="auto">{escape(lesson.grades[label].marks[outcome.name].answer)}</dd>'
        for label in sorted(outcome.students["words"])
    )
    body = f'<p>{to_html(outcome.question)}</p><dl class="hexr-list">{items}</dl>'
    return section(f"To read: {outcome.caption}", body if items else "")
