"""Marking a sheet again, with the questions that its name and seed deal. No student's code runs."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, lru_cache

from hexwidgets._common.checks import short_repr
from hexwidgets.grid import Hex
from hexwidgets.lessons.classroom.sheets import ResultsSheet, SheetRow
from hexwidgets.lessons.exercises.contents import MOST_DRAWS, Drill, deal, deal_round
from hexwidgets.lessons.exercises.exercise import Exercise, Question
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import PickCells, QuizQuestion, read_cells
from hexwidgets.lessons.exercises.result import UNANSWERED, Result
from hexwidgets.lessons.topics import EXERCISES, LESSONS, TOPICS
from hexwidgets.reading import name_key

# For each row: its exercise and which draw of a drill it is, or 0. None if it is not known.
Exercises = dict[str, tuple[Exercise, int] | None]

SCORED_WORDS = "A score was typed into the sheet, and does not count. Mark it in the report."

_ONE, _NOUGHT = re.compile(r"1([.,]0*)?|true", re.I), re.compile(r"0([.,]0*)?|false|", re.I)
_CELL = re.compile(r"\((-?\d{1,3}), (-?\d{1,3})\)")
_WRITTEN_CELLS = re.compile(rf"({_CELL.pattern} ?){{1,200}}")
_PASSES = re.compile(r"passes\s+all\s+\d+\s+inputs?")


@dataclass(frozen=True, slots=True)
class Mark:
    """The mark for one exercise. `right` is None for an answer in words that has no mark yet.

    `flag` says how the sheet disagreed. `checked` is whether the answer was marked again.
    `points` is what the exercise is worth, and `given` is the teacher's own score for it. For an
    extra, which is worth 0, that is out of 1 and does not count.
    """

    right: bool | None
    attempts: int
    answer: str
    when: datetime | None
    question: str
    mistakes: tuple[str, ...]
    code: str
    is_function: bool
    flag: str = ""
    checked: bool = False
    wanted: str = ""  # A right answer, where the student's was not one.
    points: float = 1
    given: float | None = None
    comment: str = ""

    @property
    def score(self) -> float:
        if self.given is not None and self.points:
            return self.given
        return self.points if self.right else 0

    @property
    def tried(self) -> bool:
        return bool(self.attempts or self.answer or self.right or self.given)


class Marker:
    """Marks sheets of the built-in exercises, and of the teacher's `own`."""

    def __init__(self, own: Iterable[Exercise] = ()) -> None:
        self._own = {exercise.__name__: exercise for exercise in own}

    def built_in(self, sheet: ResultsSheet) -> set[str]:
        """Return the names of a sheet's built-in exercises. Format 1 had only whole topics."""
        names = {name for name, row in sheet.rows.items() if row.built_in}
        if len(names) == len(sheet.rows):
            return names
        for topic, title in TOPICS.items():
            its = _topic_names(topic)
            silent = {
                name for name in its if name in sheet.rows and sheet.rows[name].built_in is None
            }
            if title in sheet.workbook.split(", ") and silent:
                names |= silent
            present = sheet.rows.keys() & its
            if 2 * len(present) > len(its):  # Not all: it may be older, or have no Python.
                names |= present
        return {name for name in names if sheet.rows[name].built_in or name not in self._own}

    def mark(
        self, sheet: ResultsSheet, built_in: Collection[str], keys: Iterable[str]
    ) -> dict[str, Mark]:
        """Mark a sheet with each deal that it may have had, and return the best fit."""
        exercises = {name: self._exercise(name, name in built_in) for name in sheet.rows}
        best: dict[str, Mark] = {}
        for key in keys:
            marks = {
                name: _mark(row, _question(name, row, exercises, f"{sheet.seed} {key}"))
                for name, row in sheet.rows.items()
            }
            if not best or _merit(marks) > _merit(best):
                best = marks
            if not any(mark.flag and mark.checked for mark in marks.values()):
                break
        if sheet.dealt_to is None and not any(m.right and m.checked for m in best.values()):
            # With no right answer to go by, the numbers that the student saw are not known.
            unknown = {n: replace(m, question="", wanted="") for n, m in best.items() if m.checked}
            return best | unknown
        return best

    def example(self, name: str, built_in: bool) -> Question | None:
        """Deal an exercise with numbers that no student has. Returns None if it is not known."""
        found = self._exercise(name, built_in)
        return _sample(found[0]) if found else None

    def _exercise(self, name: str, built_in: bool) -> tuple[Exercise, int] | None:
        known = EXERCISES if built_in else self._own
        if name in known:
            return known[name], 0
        found = re.fullmatch(r"(.+)_([1-9][0-9]?)", name)
        if found and found[1] in known and int(found[2]) <= MOST_DRAWS:
            exercise = known[found[1]]
            if not isinstance(_sample(exercise), WriteFunction):
                return exercise, int(found[2])
        return None


def _question(name: str, row: SheetRow, exercises: Exercises, key: str) -> Question | None:
    """Deal a row's question. That is slow, so an unanswered row gets the sample instead."""
    if (found := exercises[name]) is None:
        return None
    exercise, draw = found
    sample = _sample(exercise)
    if isinstance(sample, WriteFunction) or (row.question and not (row.answer or row.attempts)):
        return sample
    if row.round and (fresh := deal_round(exercise, key, row.round, draw)):
        return fresh
    drill = (each[1] for each in exercises.values() if each and each[0] is exercise)
    return _dealt(exercise, max(drill) if draw else 0, key)[name]


@lru_cache(maxsize=128)
def _dealt(exercise: Exercise, draws: int, key: str) -> dict[str, Question]:
    return deal(Drill(exercise, draws) if draws else exercise, key)[0]


def _cells(text: str) -> set[Hex]:
    """Read a set of cells. A workbook's own way of writing them needs no slow, general reader."""
    if not _WRITTEN_CELLS.fullmatch(text):
        return set(read_cells(text))
    return {Hex(int(q), int(r)) for q, r in _CELL.findall(text)}


@cache
def _topic_names(topic: str) -> tuple[str, ...]:
    return tuple(exercise.__name__ for exercise in LESSONS[topic].exercises)


@cache
def _sample(exercise: Exercise) -> Question:
    return deal(exercise, "")[0][exercise.__name__]


def deal_keys(student: str, dealt_to: str | None, label: str) -> tuple[str, ...]:
    """List the names that may have dealt a sheet. The list's is last, for a garbled sheet."""
    if dealt_to is not None:
        names = [dealt_to, label] if dealt_to else [""]
        return tuple(dict.fromkeys(map(name_key, names)))
    # Format 1 compared names in its own way, and may have been signed only at the end.
    released = " ".join(unicodedata.normalize("NFKC", student).split()).casefold()
    return tuple(dict.fromkeys([released, "", name_key(student), name_key(label)]))


def _merit(marks: dict[str, Mark]) -> tuple[int, int]:
    borne_out = [mark for mark in marks.values() if not mark.flag]
    return sum(bool(mark.right) for mark in borne_out), len(borne_out)


def _mark(row: SheetRow, question: Question | None) -> Mark:
    if question is None:
        is_function = bool(row.code or re.match(r"passes\sall\s|fails\son\s", row.answer))
    else:
        is_function = isinstance(question, WriteFunction)
    prompt = row.question or (str(question.prompt) if question else "")
    claimed = bool(_ONE.fullmatch(row.score))
    right, mistakes, checked, wanted = None, row.mistakes, False, ""
    if isinstance(question, QuizQuestion):
        if question.marked:
            result = _recheck(question, row)
            right, checked = result.passed, True
            mistakes = tuple(dict.fromkeys(filter(None, [*row.mistakes, result.mistake])))
            wanted = question.check(question.answer).answer if row.answer and not result else ""
    elif is_function:
        right = claimed and bool(row.attempts and _PASSES.fullmatch(row.answer))
    elif row.score:
        right = claimed and bool(row.attempts and row.answer)
    flag = _disagreement(row, claimed, right)
    work = row.attempts, row.answer, row.when, prompt, mistakes, row.code
    return Mark(right, *work, is_function, flag, checked, wanted)


def _recheck(question: QuizQuestion, row: SheetRow) -> Result:
    if not row.answer and not row.attempts:
        return UNANSWERED
    # Where decimals have a comma, a spreadsheet saves 17.3 as 17,3.
    spellings = [row.answer, re.sub(r"^(-?\d+),(\d+)$", r"\1.\2", row.answer)]
    results = []
    for text in dict.fromkeys(spellings):
        try:
            is_cells = isinstance(question, PickCells)
            results.append(question.check(_cells(text)) if is_cells else question.recheck(text))
        except (ValueError, TypeError, ArithmeticError):
            continue
    for result in results:
        if result.passed:
            return result
    # An empty answer is no answer, unless "no cells" was the right one.
    return results[0] if results and row.answer else UNANSWERED


def _disagreement(row: SheetRow, claimed: bool, right: bool | None) -> str:
    """Say how a row's score differs from its mark, or return "" if it does not."""
    if right is None:
        return SCORED_WORDS if row.score else ""
    if not claimed and not _NOUGHT.fullmatch(row.score):
        given = short_repr(row.score)
        return f"The sheet gives it {given}, which is no score. It counts as {int(right)}."
    if claimed and not right:
        if not row.answer:
            reason = "there is no answer"
        elif not row.attempts:
            reason = "it was never tried"
        else:
            reason = f"{short_repr(row.answer)} is not right"
        return f"The sheet gives it a point, but {reason}. It does not count."
    if right and not claimed:
        return "The sheet gives it no point, but the answer is right. It counts."
    return ""
