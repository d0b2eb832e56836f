"""Marking a sheet again, from the name and the seed. No student's code is run, here or anywhere."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, lru_cache

from hexwidgets._common.checks import short_repr
from hexwidgets.grid import Hex
from hexwidgets.lessons.classroom.sheets import ResultsSheet, SheetRow
from hexwidgets.lessons.exercises.contents import MOST_DRAWS, Drill, deal
from hexwidgets.lessons.exercises.exercise import Exercise, Question
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import PickCells, QuizQuestion, read_cells
from hexwidgets.lessons.exercises.result import UNANSWERED, Result
from hexwidgets.lessons.topics import EXERCISES, LESSONS, TOPICS
from hexwidgets.reading import name_key

# For each row: its exercise and which draw of a drill it is, or 0. None if it is not known.
Exercises = dict[str, tuple[Exercise, int] | None]

_ONE, _NOUGHT = re.compile(r"1([.,]0*)?|true", re.I), re.compile(r"0([.,]0*)?|false|", re.I)
_PASSES = re.compile(r"passes\s+all\s+\d+\s+inputs?")


@dataclass(frozen=True, slots=True)
class Mark:
    """What counts for one exercise. `right` is None for an answer in words.

    `flag` says how the sheet disagreed. `checked` is whether the answer was marked again.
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

    @property
    def tried(self) -> bool:
        return bool(self.attempts or self.answer or self.right)


class Marker:
    """Knows the built-in exercises, and any of the teacher's `own`."""

    def __init__(self, own: Iterable[Exercise] = ()) -> None:
        own = list(own)
        if own:
            deal(own, "")  # A slip in one is the teacher's to hear of, before any sheet is blamed.
        self._own = {exercise.__name__: exercise for exercise in own}

    def built_in(self, sheet: ResultsSheet) -> set[str]:
        """The sheet's exercises that are ours. The first release dealt only whole topics."""
        names = {name for name, row in sheet.rows.items() if row.built_in}
        for topic, title in TOPICS.items():
            its = topic_names(topic)
            silent = {
                name for name in its if name in sheet.rows and sheet.rows[name].built_in is None
            }
            if title in sheet.workbook.split(", ") and silent:
                names |= silent
            if sheet.rows.keys() >= set(its):
                names |= set(its)
        return {name for name in names if sheet.rows[name].built_in or name not in self._own}

    def mark(
        self, sheet: ResultsSheet, built_in: Collection[str], keys: Iterable[str]
    ) -> dict[str, Mark]:
        """Marks with the one deal that bears out most of the sheet, of those it may have had."""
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
        """The exercise with numbers that no student has been dealt."""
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
    """Dealing is much of the cost of grading, so only what was answered is dealt."""
    if (found := exercises[name]) is None:
        return None
    exercise, draw = found
    sample = _sample(exercise)
    if isinstance(sample, WriteFunction) or (row.question and not (row.answer or row.attempts)):
        return sample
    drill = (each[1] for each in exercises.values() if each and each[0] is exercise)
    return _dealt(exercise, max(drill) if draw else 0, key)[name]


@lru_cache(maxsize=128)
def _dealt(exercise: Exercise, draws: int, key: str) -> dict[str, Question]:
    return deal(Drill(exercise, draws) if draws else exercise, key)[0]


@lru_cache(maxsize=4096)
def _cells(text: str) -> frozenset[Hex]:
    """Reading them is slow, and a class gives the same ones again and again."""
    return frozenset(read_cells(text))


@cache
def topic_names(topic: str) -> tuple[str, ...]:
    return tuple(exercise.__name__ for exercise in LESSONS[topic].exercises)


@cache
def _sample(exercise: Exercise) -> Question:
    return deal(exercise, "")[0][exercise.__name__]


def deal_keys(student: str, dealt_to: str | None, label: str) -> tuple[str, ...]:
    """What the numbers may have come from; last the list's name, as a sheet's can be garbled."""
    if dealt_to is not None:
        names = [dealt_to, label] if dealt_to else [""]
        return tuple(dict.fromkeys(map(name_key, names)))
    # The first release's own key; and no name, which is the deal of a sheet signed at Hand in.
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
    mark = Mark(
        None, row.attempts, row.answer, row.when, prompt, row.mistakes, row.code, is_function
    )
    claimed = bool(_ONE.fullmatch(row.score))
    if isinstance(question, QuizQuestion):
        if not question.marked:
            return mark
        result = _recheck(question, row)
        mistakes = tuple(dict.fromkeys(filter(None, [*row.mistakes, result.mistake])))
        wanted = question.check(question.answer).answer if row.answer and not result else ""
        mark = replace(mark, right=result.passed, mistakes=mistakes, checked=True, wanted=wanted)
    elif is_function:
        mark = replace(mark, right=claimed and bool(row.attempts and _PASSES.fullmatch(row.answer)))
    elif row.score:
        mark = replace(mark, right=claimed and bool(row.attempts and row.answer))
    return replace(mark, flag=_disagreement(row, claimed, bool(mark.right)))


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


def _disagreement(row: SheetRow, claimed: bool, right: bool) -> str:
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
